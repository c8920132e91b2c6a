"""The commands that start, play and end a game."""

from collections.abc import Mapping
from functools import partial
from typing import Literal

from discord import ButtonStyle
from discord.app_commands import Range

from bot.errors import Refusal
from bot.store import casual, games
from bot.store.saved import Origin, SavedGame, Status
from bot.ui import autocomplete, fair_play, words
from bot.ui.board_message import replace_board, show
from bot.ui.reply import button
from bot.ui.request import Interaction, Request
from bot.ui.routes import Routes
from bot.ui.table import act, open_game, own_game, tapped_game
from engine import deals, notation, suggestions
from engine.board import HOME
from engine.difficulty import Difficulty, deal_of
from engine.errors import Ambiguous
from engine.game import MAX_ACTIONS, Game
from engine.notation import ANY_CELL, Wish
from engine.typed import play_text, play_wishes

routes = Routes()


@routes.command(
    "new",
    "Deal a new game",
    deal="A Microsoft FreeCell deal number. Leave it out for a random winnable deal.",
    difficulty="How hard a random deal should be",
    private="Show the board only to you",
)
async def new(
    request: Request,
    deal: Range[int, 1, deals.LAST_DEAL] | None = None,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    private: bool | None = None,
) -> None:
    if deal is not None and difficulty:
        raise Refusal("Give a deal number or a difficulty, not both: a deal is as hard as it is.")
    if deal is not None:
        number = deal
    elif difficulty:
        number = deal_of(Difficulty(difficulty), request.app.chance)
    else:
        number = deals.random_deal(request.app.chance)
    await deal_casual(request, number, Origin.BOT if deal is None else Origin.PLAYER, private)


async def deal_casual(
    request: Request, number: int, origin: Origin, private: bool | None = None, note: str = ""
) -> None:
    game = Game.begin(deals.deal(number))
    if origin is Origin.PLAYER and await fair_play.is_secret(request, game.start):
        private = True
    switch = await casual.start(
        request.db, request.user.id, game, request.now, deal=number, origin=origin, private=private
    )
    await show_switch(request, switch, note)


@routes.button("new")
async def next_game(request: Interaction, game_id: str) -> None:
    await new(request, private=(await own_game(request, game_id)).private)


@routes.button("resume")
async def go_back(request: Interaction, game_id: str) -> None:
    saved = await own_game(request, game_id)
    if saved.status is Status.SET_ASIDE:
        await show_switch(request, await casual.take_up(request.db, saved, request.now))
    else:
        await games.touch(request.db, saved)
        await show(request, saved)


async def show_switch(request: Request, switch: casual.Switch, note: str = "") -> None:
    await show(request, switch.saved, note=note)
    if switch.discarded_id:
        replace_board(request, switch.discarded_id, None)


@routes.command(
    "move",
    "Play a move, or several",
    moves="From and to, such as 3 7. Columns are 1-8, cells a-d, home h.",
    suggest={"moves": autocomplete.moves},
)
async def move(request: Request, moves: str) -> None:
    saved = await open_game(request)
    try:
        await act(request, saved, partial(play_text, text=moves))
    except Ambiguous as doubt:
        await _ask(request, saved, str(doubt), doubt.readings)


@routes.command("cell", "Move a column's exposed card to the first empty cell", column="The column, 1-8")
async def cell(request: Request, column: Range[int, 1, 8]) -> None:
    wish = Wish(notation.read_pile(str(column)), ANY_CELL)
    await act(request, await open_game(request), partial(play_wishes, wishes=[wish]))


@routes.command(
    "home",
    "Send a card home",
    pile="Its column (1-8) or cell (a-d). Leave it out and I'll find it.",
    suggest={"pile": autocomplete.homeward},
)
async def home(request: Request, pile: str | None = None) -> None:
    saved = await open_game(request)
    board = saved.game.board
    if pile is not None:
        await act(request, saved, partial(play_wishes, wishes=[Wish(notation.read_pile(pile), HOME)]))
        return
    match suggestions.going_home(board):
        case []:
            raise Refusal("No exposed card can go home yet.")
        case [only]:
            await act(request, saved, lambda game: game.play(only))
        case several:
            choices = {str(one): f"{one.source} · {board[one.source][-1]}" for one in several}
            await _ask(request, saved, "Which card should go home?", choices)


async def _ask(request: Request, saved: SavedGame, question: str, choices: Mapping[str, str]) -> None:
    """`choices` maps moves to their labels."""
    if any(len(moves) > 60 for moves in choices):  # they must fit in a button's id
        raise Refusal(f"{question} Write cards as `6♣ on 7♦`, or piles as `6-c 7-d`.")
    row = [button(label, "meant", saved.id, saved.version, moves) for moves, label in choices.items()]
    await request.tell(question, [row])


@routes.button("meant")
async def answer(request: Interaction, game_id: str, version: str, moves: str) -> None:
    await request.dismiss()
    if saved := await tapped_game(request, game_id, version, in_place=False):
        await act(request, saved, partial(play_text, text=moves))


@routes.command("undo", "Take back your last move", steps="How many moves to take back")
async def undo(request: Request, steps: Range[int, 1, MAX_ACTIONS] = 1) -> None:
    saved = await open_game(request)
    note = f"Took back {words.count(min(steps, saved.game.moves), 'move')}."
    await act(request, saved, lambda game: game.undo(steps), note=note)


@routes.command("redo", "Play again what you took back", steps="How many moves to play again")
async def redo(request: Request, steps: Range[int, 1, MAX_ACTIONS] = 1) -> None:
    await act(request, await open_game(request), lambda game: game.redo(steps))


@routes.command("restart", "Go back to the deal. The clock keeps running.")
async def restart(request: Request) -> None:
    await act(request, await open_game(request), Game.restart, note="Back at the deal.")


@routes.command("resign", "Give up this game")
async def resign(request: Request) -> None:
    saved = await open_game(request)
    if saved.challenge and saved.challenge.is_open(request.now):
        row = [
            button("Resign", "resign", saved.id, style=ButtonStyle.danger),
            button("Keep playing", "dismiss"),
        ]
        await request.tell(
            f"Resign this {saved.kind}? It is your only ranked try, and `/restart` is free.", [row]
        )
    else:
        await show(request, await games.resign(request.db, saved, request.now))


@routes.button("resign")
async def confirm_resign(request: Interaction, game_id: str) -> None:
    saved = await own_game(request, game_id)
    await show(
        request, await games.resign(request.db, saved, request.now) if saved.is_open else saved, in_place=True
    )


@routes.button("dismiss")
async def dismiss(request: Interaction) -> None:
    await request.dismiss()
