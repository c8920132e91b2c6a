"""/together, its buttons, and what the usual commands mean to those who sit at a shared board."""

from functools import partial

from discord import ButtonStyle

from bot.chat.dispatch.details import Count
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play import moving
from bot.chat.play.pictures import as_text
from bot.chat.together import live_board, turns
from bot.language import _, refused, spoken
from bot.model.shared import SharedGame, Stamp
from engine.phrase import say
from engine.typed import play_text

routes = Routes()

_RULES = say("""\
### Playing together
Everyone here plays this one board. Tap a move, or type `/move 3 7`. `/help` explains FreeCell itself.
- **Take turns.** While others are playing, wait for one of them, or 15 seconds, before you move again.
- **Three lives, and no undo.** A move after which the game can't be won is taken back, and costs a life. \
With no life left, the game is over.
- **A hint costs a life**, but never the last.
- **Giving up** takes two players, or the only one, or five minutes in which nobody answers.
- **The streak** counts this channel's wins in a row. The longer it is, the harder the deals. \
From six wins on, they have fewer cells.

Your own games and statistics stay as they are. `/games` takes you back to them.""")


@routes.command("together", "Play one board with everyone in this channel")
@routes.button("together", new_message=True)
async def open_board(request: Request) -> None:
    await turns.sit(request)
    language = await request.server_language() if request.guild_id else spoken()
    async with request.app.turns.opening(
        request.asker, request.channel.id, request.in_own_dm, language
    ) as shared:
        await _present(request, shared)


@routes.when_seated("board", unless=["game"])
async def board(request: Request, text: bool = False) -> None:
    await turns.sit(request)
    async with request.app.turns.looking(request.channel.id) as shared:
        if shared.is_open:
            await _present(request, shared, with_text=text)
        else:  # the channel's own message of the ending stays where it is
            await request.send(await live_board.reply_to(request, shared, text), private=True)


@routes.when_seated("move")
async def move(request: Request, moves: str) -> None:
    await turns.play(request, moving.as_typed(request, moves))


@routes.when_seated("cell")
async def cell(request: Request, column: int) -> None:
    await turns.play(request, moving.to_a_cell(column))


@routes.when_seated("home")
async def home(request: Request, pile: str | None = None) -> None:
    await turns.play(request, moving.homeward(pile))


@routes.button("turn", light=True)
async def tap_move(request: Tap, game_id: int, version: int, move: str, _unique: str = "") -> None:
    """A hint's Play button has one detail more, since no two buttons of a message may share an id."""
    await turns.play(request, partial(play_text, text=move), Stamp(game_id, version))


@routes.button("turnmenu", light=True)
async def choose_move(request: Tap, game_id: int, version: int) -> None:
    await tap_move(request, game_id, version, " ".join(request.chosen))


@routes.when_seated("undo", "redo", "restart")
async def no_undo(request: Request, steps: int = 1) -> None:
    raise refused("The shared game has lives instead of undo. `/games` and `/new` lead to your own games.")


@routes.when_seated("review", "export", "replay", unless=["player", "date"])
async def only_for_own_games(request: Request) -> None:
    raise refused(
        "That is for your own games, and you are at the shared one. `/games` and `/new` lead to yours."
    )


@routes.when_seated("hint")
async def hint(request: Request) -> None:
    await turns.hint(request)


@routes.button("lifeline", queued=False)
async def tap_hint(request: Tap, game_id: int, version: int) -> None:
    await turns.hint(request, Stamp(game_id, version))


@routes.when_seated("resign")
@routes.button("giveup", new_message=True)
async def ask_first(request: Request) -> None:
    await turns.sit(request)
    with turns.offering_the_next_game():
        shared = await request.app.together.in_progress(request.channel.id)
    give_up = button(_("Give up"), "whiteflag", shared.id, len(shared.dead_ends), style=ButtonStyle.danger)
    await request.tell(
        _(
            "Give up the shared game? That ends this channel's streak. "
            "If others have played in it, one more player has to agree."
        ),
        [[give_up, button(_("Keep playing"), "dismiss")]],
    )


@routes.button("whiteflag")
async def give_up(request: Tap, game_id: int, losses: Count | None = None) -> None:
    """`losses` counts the losing moves at the time of asking. One more may have been the reason to ask."""
    await turns.sit(request)
    with turns.offering_the_next_game():
        async with request.app.turns.giving_up(request.asker, request.channel.id, game_id, losses) as turn:
            await live_board.show(request, turn.shared, in_place=True)
    if turn.miss:
        await request.tell(_("I have taken back a losing move, so the game can be won again. It goes on."))


@routes.button("houserules", new_message=True)
async def rules(request: Tap) -> None:
    await request.tell(_RULES)


async def _present(request: Request, shared: SharedGame, with_text: bool = False) -> None:
    """The board for all, and then what only this player needs."""
    if (await live_board.show(request, shared, with_text=with_text)).private:
        await request.tell(
            _("Discord shows that only to you, since apps may not post for you here. A friend can try.")
        )
    if request.preferences.in_words:
        await request.tell(as_text(shared.game.board, request.preferences))
