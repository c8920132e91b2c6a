"""/hint: the next move of a winning line, or the way back to one."""

from functools import partial

from discord import ButtonStyle

from bot import jobs
from bot.errors import Refusal
from bot.store import games
from bot.store.saved import SavedGame
from bot.ui import allowance, fair_play, words
from bot.ui.board_message import show
from bot.ui.reply import button
from bot.ui.request import Interaction, Request
from bot.ui.routes import Routes
from bot.ui.table import open_game, tapped_game
from bot.ui.taps import on_board
from engine import notation
from engine.plan import Plan
from engine.solver.answers import Advice, Solution, Verdict
from engine.typed import play_text

routes = Routes()


@routes.command("hint", "Show the next move of a short winning line", in_turn=False)
async def hint(request: Request) -> None:
    await _give_hint(request, await open_game(request), in_place=False)


@routes.button("hint", in_turn=False)
async def tap_hint(request: Interaction, game_id: str, version: str) -> None:
    if saved := await tapped_game(request, game_id, version):
        await _give_hint(request, saved, in_place=True)


@routes.button("follow")
async def follow(request: Interaction, game_id: str, version: str, move: str) -> None:
    await on_board(request, game_id, version, partial(play_text, text=move))


@routes.button("rewind")
async def rewind(request: Interaction, game_id: str, version: str, steps: str) -> None:
    note = f"Took back {words.count(int(steps), 'move')}. This position can be won."
    await on_board(request, game_id, version, lambda game: game.undo(int(steps)), note)


async def _give_hint(request: Request, saved: SavedGame, in_place: bool) -> None:
    if saved.ranked:
        raise Refusal("Dailies and races have no hints. Undo is free, though.")
    await fair_play.allow_coaching(request, saved)
    solution, downfall = await _advice(request, saved)
    if solution.verdict is Verdict.UNKNOWN:
        raise Refusal("I couldn't tell: I found neither a win from here nor proof that there is none.")
    async with request.app.turns.of(request.user.id):
        saved = await games.save(request.db, saved, saved.game.with_hint(), request.now)
        stamp, move, offer = (saved.id, saved.version), None, None
        if solution.line:
            move, board = solution.line[0], saved.game.board
            said = f"**{notation.describe(board, move)}** (`{notation.write(board, move)}`)"
            note = f"💡 {said} leads to a win in {words.count(len(solution.line), 'move')}."
            offer = button("Play", "follow", *stamp, move, style=ButtonStyle.primary)
        elif downfall:
            steps = saved.game.moves - downfall.moves
            note = f"💡 **This position is lost.** It could still be won {words.count(steps, 'move')} ago."
            offer = button("Rewind", "rewind", *stamp, steps, style=ButtonStyle.primary)
        else:
            note = (
                "💡 **This position is lost**, and I found no win from the deal either. `/new` deals another."
            )
        await show(request, saved, in_place=in_place, note=note, hint=move, offer=offer)


async def _advice(request: Request, saved: SavedGame) -> Advice:
    app, game = request.app, saved.game
    if (plan := app.plans.get(saved.id)) and (rest := plan.rest(game)):
        return Advice(Solution(Verdict.WINNABLE, rest))
    with app.allowance.spend(request.user.id, allowance.HINT, request.now):
        advice = await app.worker.run(jobs.advise, game)
    app.plans[saved.id] = Plan(game.board, game.autoplay, advice.solution.line)
    return advice
