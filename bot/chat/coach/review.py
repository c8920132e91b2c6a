"""/review: where a game went wrong, a closer look at each such move, and playing on from it."""

from discord import ButtonStyle

from bot.chat import words
from bot.chat.coach import review_text
from bot.chat.dispatch.details import UnknownButton
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Reply, Upload, button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play import pictures
from bot.chat.play.board_message import show_started
from bot.language import _
from bot.model.game import SavedGame
from engine import notation
from engine.board import Board, Move
from render.chart import review_chart
from render.comparison import draw_comparison
from render.png import png

routes = Routes()


@routes.command("review", "After a game: the move that lost it, or where moves were wasted", queued=False)
async def review(request: Request) -> None:
    await _review(request, await request.app.playing.current(request.asker))


@routes.button("review", queued=False, new_message=True)
async def tap_review(request: Tap, game_id: int) -> None:
    await _review(request, await request.app.playing.own(request.asker, game_id))


@routes.button("compare", new_message=True)
async def compare(request: Tap, game_id: int, version: int, number: int, better: str) -> None:
    """In private, so that a closer look fills no channel."""
    saved = await _reviewed(request, game_id, version, number)
    board, played = list(saved.game.positions())[number - 1], saved.game.steps[number - 1].move
    instead, preferences = _move(board, better), request.preferences
    said = review_text.compared(board, played, instead, preferences.in_words)
    text = _("**Move {n}**", n=number) + f" · {saved.mode.title}\n{said}"
    upload = None
    if request.shows_pictures:
        picture = draw_comparison(board, pictures.look_of(preferences), played, instead)
        upload = pictures.of_board("move.png", picture, board, preferences)
    play_on = button(
        _("Play on from here"), "playon", game_id, version, number, better, style=ButtonStyle.primary
    )
    await request.send(
        pictures.or_as_text(Reply(text, [[play_on]], upload), board, preferences), private=True
    )


@routes.button("playon")
async def play_on(request: Tap, game_id: int, version: int, number: int, better: str) -> None:
    saved = await _reviewed(request, game_id, version, number)
    board = list(saved.game.positions())[number - 1]
    move = _move(board, better)
    started = await request.app.coaching.play_on(request.asker, saved, number - 1, move)
    note = _("💡 Try **{move}**.", move=words.move(board, move, request.preferences.in_words))
    await request.dismiss()
    await show_started(request, started, note, hint=move)


async def _reviewed(request: Tap, game_id: int, version: int, move_number: int) -> SavedGame:
    saved = await request.app.coaching.reviewed(request.asker, game_id, version)
    if not 1 <= move_number <= saved.game.moves:
        raise UnknownButton
    return saved


async def _review(request: Request, saved: SavedGame) -> None:
    saved = saved.in_retrospect()
    await request.prepare_to_show(saved)
    found, is_help = await request.app.coaching.review(request.asker, saved)
    named, to_win, chart = review_text.named_moves(found), found.to_win, None
    if request.shows_pictures and to_win[0] is not None:
        flags = {
            one.number: str(one.number) if one.cost else _("{number}: lost", number=one.number)
            for one in named
        }
        picture = png(review_chart(pictures.look_of(request.preferences), to_win, flags))
        chart = Upload(
            "review.png", picture, _("A chart of the moves needed to win, {n} at the start.", n=to_win[0])
        )
    heading = " · ".join(
        [_("**Review**"), saved.mode.title, words.name(request.asker.id, request.asker.name)]
    )
    row = [
        button(
            _("Move {number}", number=one.number), "compare", saved.id, saved.version, one.number, one.better
        )
        for one in named
    ]
    text = "\n".join([heading, *review_text.findings(saved, found, request.preferences.in_words)])
    if is_help:
        text += "\n" + _(
            "-# You have an unfinished game with these cards, so they now set no record for you."
        )
    is_lost_by_a_move = any(one.cost is None for one in named)
    escape = button(_("Escape from there"), "escape", saved.id, saved.version, style=ButtonStyle.primary)
    offers = [escape] * (is_lost_by_a_move and not (saved.mode.is_at_stake(request.now) or saved.mode.puzzle))
    await request.send(Reply(text, [row, offers], chart), private=await request.is_private(saved))


def _move(board: Board, written: str) -> Move:
    return notation.resolve(board, notation.read(written)[0][0])
