"""/together, its buttons, and what the usual commands mean to those who sit at a shared board."""

from contextlib import suppress
from functools import partial

from discord.app_commands import Range

from bot.chat.dispatch.details import Count
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play import choosing, moving
from bot.chat.play.acting import ask_first
from bot.chat.play.pictures import as_text
from bot.chat.together import live_board, turns
from bot.language import _, ngettext
from bot.model.level import FIRST_LEVEL, TOP_LEVEL
from bot.model.shared import Place, SharedGame, Someone, Stamp
from bot.service.together.shared_games import NoSharedGame
from engine.phrase import say
from engine.typed import play_text

routes = Routes()

_RULES = say("""\
### Playing together
Everyone here plays this one board. Tap a move, or type `/move 3 7`. `/help` explains FreeCell itself.
- **Take turns.** While others are playing, wait for one of them, or 15 seconds, before you move again.
- **Three lives, and no undo.** A move after which the game can't be won is taken back, and costs a life. \
So does a hint, but never the last life.
- **Mind the warning.** The board says how many of its buttons lose, but not which. \
If half of them or more lose, finding a safe way on is a **save**.
- **The level** goes from 1 to 7. A win raises it by one, or by two with all three lives, \
and losing or giving up lowers it by one. **The streak** counts wins in a row. \
`/together level` is for practice.
- **Nobody alone ends the game.** If others have played here lately, giving up takes two players, \
and whoever has cost two lives sits out.

Your commands here now mean this game. Your own games and statistics stay as they are.""")


@routes.command(
    "together",
    "Play one board with everyone in this channel",
    level="Practise at this level, from 1 (easy) to 7 (no cells). It changes neither level nor streak",
)
async def open_board(request: Request, level: Range[int, FIRST_LEVEL, TOP_LEVEL] | None = None) -> None:
    if level:  # checked before the player is seated too, since a refused command changes nothing
        with suppress(NoSharedGame):
            (await request.app.together.current(request.channel.id)).require_room_for_practice()
    async with turns.taking(request, request.app.turns.opening(await _place(request), level)) as shared:
        await _present(request, shared)


@routes.button("together", new_message=True)
async def tap_together(request: Tap) -> None:
    await open_board(request)


@routes.button("ownlevel")
async def leave_practice(request: Tap, game_id: int) -> None:
    async with turns.taking(
        request, request.app.turns.leaving_practice(await _place(request), game_id)
    ) as shared:
        await live_board.show(request, shared, in_place=True)


@routes.when_seated("board", unless=["game"])
async def board(request: Request, text: bool = False) -> None:
    async with turns.taking(request, request.app.turns.looking(request.channel.id)) as shared:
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
    raise turns.not_here(_("You are at the shared game, which has lives instead of undo."))


@routes.when_seated("review", "export", "replay", unless=["player", "date"])
async def only_for_own_games(request: Request) -> None:
    raise turns.not_here(_("That is for your own games, and you are at the shared one."))


@routes.button("owngame", new_message=True)
async def back_to_own_game(request: Tap) -> None:
    if request.is_seated:
        await request.app.together.stand_up(request.asker)
    await choosing.board(request)


@routes.when_seated("hint")
@routes.button("lifeline", new_message=True)
async def ask_before_a_hint(request: Request, _game_id: int = 0, _version: int = 0) -> None:
    """The player may have aimed at the Play that stood in its place, or meant their own game."""
    async with turns.seated(request):
        shared = await request.app.together.in_progress(request.channel.id)
    company = await request.app.together.company(shared, request.user.id)
    shared.require_hint_on_offer(company)
    question = _("Spend one of the shared game's {lives} lives on a hint?", lives=shared.lives)
    if company._replace(lives_spent=company.lives_spent + 1).sits_out(request.app.clock()):
        question += " " + _("You would then have cost two, and sit out the rest of this game.")
    await ask_first(request, question, _("Hint −❤️"), "paylife", *shared.stamp)


@routes.button("paylife", queued=False)
async def take_a_hint(request: Tap, game_id: int, version: int) -> None:
    await turns.hint(request, Stamp(game_id, version))


@routes.when_seated("resign")
@routes.button("giveup", new_message=True)
async def ask_before_giving_up(request: Request) -> None:
    async with turns.seated(request):
        shared = await request.app.together.in_progress(request.channel.id)
    if shared.is_practice and shared.is_untouched:
        question = _(
            "Nobody has moved in this practice game. Deal the channel's level {n} instead?",
            n=shared.record.level,
        )
        await ask_first(request, question, _("Deal it"), "ownlevel", shared.id)
        return
    company = await request.app.together.company(shared, request.user.id)
    if shared.ends_if_given_up(Someone.of(request.asker), company, request.app.clock()):
        lines = [_("Give up the shared game? Your tap ends it for everyone.")]
    else:
        lines = [_("Ask to give up the shared game? It ends once a second player agrees.")]
    if (wins := shared.record.streak) and not shared.is_practice:
        lines.append(ngettext("The streak would end at {n} win.", "The streak would end at {n} wins.", wins))
    if (level := shared.record.after_a_loss().level) < shared.record.level and not shared.is_practice:
        lines.append(_("The channel would drop to level {n}.", n=level))
    await ask_first(request, " ".join(lines), _("Give up"), "whiteflag", shared.id, len(shared.dead_ends))


@routes.button("whiteflag")
async def give_up(request: Tap, game_id: int, losses: Count | None = None) -> None:
    """`losses` counts the losing moves at the time of asking. One more may have been the reason to ask."""
    giving_up = request.app.turns.giving_up(request.asker, request.channel.id, game_id, losses)
    async with turns.taking(request, giving_up) as turn:
        await live_board.show(request, turn.shared, in_place=True)
    if turn.miss:
        await request.tell(_("I have taken back a losing move, so the game can be won again. It goes on."))


@routes.button("houserules", new_message=True)
async def rules(request: Tap) -> None:
    async with turns.seated(request):
        await request.tell(_RULES, [[turns.own_game_button()]])


async def _place(request: Request) -> Place:
    language, dm_of = await request.channel_language(), request.user.id if request.in_own_dm else None
    return Place(request.guild_id, request.channel.id, dm_of, language.code)


async def _present(request: Request, shared: SharedGame, with_text: bool = False) -> None:
    """The board for all, and then what only this player needs."""
    if not await live_board.show(request, shared, with_text=with_text):
        await request.tell(
            _("Discord shows that only to you, since apps may not post for you here. A friend can try.")
        )
    if request.preferences.in_words:
        await request.tell(as_text(shared.game.board, request.preferences))
