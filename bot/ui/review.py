"""/review and /replay: looking back at a game."""

from bot import jobs
from bot.errors import Refusal
from bot.store import games
from bot.store.saved import SavedGame, Status
from bot.ui import allowance, fair_play, words
from bot.ui.board_message import theme_of
from bot.ui.reply import Reply, Upload, legible
from bot.ui.request import Interaction, Request
from bot.ui.routes import Routes
from bot.ui.table import current_game, own_game
from engine import notation
from engine.board import Move
from engine.game import Game
from engine.solver.answers import Review, Verdict
from render.chart import review_chart
from render.png import png

routes = Routes()
MOST_SLIPS = 3


@routes.command("review", "After a game: the move that lost it, or where moves were wasted", in_turn=False)
async def review(request: Request) -> None:
    await _review(request, await current_game(request))


@routes.button("review", in_turn=False)
async def tap_review(request: Interaction, game_id: str) -> None:
    await _review(request, await own_game(request, game_id))


@routes.command("replay", "Your game as an animated GIF", in_turn=False)
async def replay(request: Request) -> None:
    await _replay(request, await current_game(request))


@routes.button("replay", in_turn=False)
async def tap_replay(request: Interaction, game_id: str) -> None:
    await _replay(request, await own_game(request, game_id))


async def _review(request: Request, saved: SavedGame) -> None:
    if saved.is_open:
        raise Refusal("A review comes after the game: win it or `/resign` first. Meanwhile there is `/hint`.")
    private = await _admit(request, saved)
    with request.app.allowance.spend(request.user.id, allowance.LONG_JOB, request.now):
        await request.think(private=private)
        found = await request.app.worker.run(jobs.review, saved.game)
    if saved.status is Status.SET_ASIDE:  # it can be taken up again, knowing this
        await games.mark_assisted(request.db, saved, request.now)
    chart = None
    if request.can_attach and found.to_win[0] is not None:
        flags = {slip.moves + 1: str(slip.moves + 1) for slip in found.slips[:MOST_SLIPS]}
        if found.downfall:
            flags[found.downfall.moves] = "lost here"
        picture = png(review_chart(theme_of(saved.preferences), found.to_win, flags))
        chart = Upload(
            "review.png", picture, f"A chart of the moves needed to win, {found.to_win[0]} at the deal."
        )
    text = "\n".join(
        [
            f"**Review** · {words.title(saved)} · {words.mention(saved.player_id)}",
            *_findings(saved.game, found),
        ]
    )
    await request.send(Reply(legible(text), upload=chart), private=private)


def _findings(game: Game, found: Review) -> list[str]:
    positions = list(game.positions())

    def compared(moves: int, better: Move | None) -> str:
        board = positions[moves]
        played = notation.describe(board, game.steps[moves].move)
        if better is None:
            return f"{played}, only to come back to the same position."
        return f"{played}. Better: {notation.describe(board, better)} (`{notation.write(board, better)}`)."

    if found.to_win[0] is None:
        return ["I found no way to win this deal, from the very start."]
    if game.board.won:
        lines = [
            f"You won in {words.count(game.moves, 'move')}; the shortest win I found takes {found.to_win[0]}."
        ]
    elif found.downfall and found.downfall.certain:
        lines = [
            f"**Move {found.downfall.moves + 1} lost the game:** "
            f"{compared(found.downfall.moves, found.downfall.better)}"
        ]
    elif found.downfall:
        lines = [
            f"It was winnable after move {found.downfall.moves} and lost at the end. "
            "I couldn't tell just where it turned."
        ]
    elif found.verdict is Verdict.WINNABLE:
        lines = [f"You could still have won, in {words.count(found.to_win[-1] or 0, 'more move')}."]
    else:
        lines = ["I couldn't tell whether the last position could be won."]
    for slip in sorted(found.slips[:MOST_SLIPS], key=lambda slip: slip.moves):
        lines.append(
            f"- **Move {slip.moves + 1}** cost {words.count(slip.cost, 'move')}: "
            f"{compared(slip.moves, slip.better)}"
        )
    return lines


async def _replay(request: Request, saved: SavedGame) -> None:
    private = await _admit(request, saved)
    if not request.can_attach:
        raise Refusal(
            "A replay is a file, and I lack the Attach Files permission here. Try it in a DM with me."
        )
    caption = words.caption(saved)
    with request.app.allowance.spend(request.user.id, allowance.LONG_JOB, request.now):
        await request.think(private=private)
        gif = await request.app.worker.run(jobs.replay, saved.game, theme_of(saved.preferences), caption)
    if len(gif) > request.upload_limit:
        raise Refusal("That replay is larger than Discord lets me upload here.")
    text = f"**Replay** · {caption} · {words.mention(saved.player_id)}"
    await request.send(
        Reply(text, upload=Upload("replay.gif", gif, f"An animated replay. {caption}")),
        private=private,
    )


async def _admit(request: Request, saved: SavedGame) -> bool:
    """Refuses a game that cannot be looked back at. Otherwise, is the answer private?"""
    await fair_play.allow_coaching(request, saved)
    if not saved.game.moves:
        raise Refusal("That game has no moves to look back at.")
    return await request.keeps_private(saved)
