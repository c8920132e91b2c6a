"""Taking turns at a shared game: one deed at a time, each ruled on and shown before the next."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, TypeVar

from cachetools import LRUCache

from bot.errors import Damaged
from bot.language import refused
from bot.model.level import LEVELS
from bot.model.player import Asker
from bot.model.shared import CROSSING, Owed, Place, SharedGame, Someone, Stamp
from bot.service.capacity import jobs
from bot.service.capacity.allowance import HINT
from bot.service.capacity.locks import Locks
from bot.service.capacity.resources import Resources, Service
from bot.service.capacity.worker import Urgency
from bot.service.play.dealer import Dealer
from bot.service.together.guard import Guard
from bot.service.together.shared_games import Together
from bot.store import company
from bot.store.shared_games import SharedGames
from engine.board import Move
from engine.errors import Ambiguous
from engine.game import Game
from engine.solver.answers import Ruling

T = TypeVar("T")

SHOWING_SECONDS = 2.0  # for which the channel's next player waits for Discord to take a board


class Miss(Enum):
    """Why a request did nothing."""

    OUTDATED = auto()  # it was meant for an earlier board
    TOO_SLOW = auto()  # another player was quicker
    TAKEN_BACK = auto()  # a late ruling has changed the position that the player had in mind


class Turn(NamedTuple):
    shared: SharedGame  # as it stands afterwards
    miss: Miss | None = None


class AmbiguousMove(Exception):
    def __init__(self, doubt: Ambiguous, stamp: Stamp) -> None:
        self.doubt, self.stamp = doubt, stamp


class Turns(Service):
    """Each context holds the channel's turn, so that its game can be shown before the next deed.

    The lock can be in memory, because all of a channel's requests reach one process.
    A tap is `aimed_at` the version on its button, and a command at none.
    """

    def __init__(
        self, resources: Resources, together: Together, shared_games: SharedGames, dealer: Dealer
    ) -> None:
        super().__init__(resources)
        self._together, self._shared_games, self._dealer = together, shared_games, dealer
        self._guard = Guard(self._worker)
        self._locks = Locks()  # by channel
        self._shown: LRUCache[int, Stamp] = LRUCache(3000)  # by channel

    def note_shown(self, shared: SharedGame) -> None:
        self._shown[shared.channel_id] = max(shared.stamp, self._shown.get(shared.channel_id, shared.stamp))

    def is_shown(self, shared: SharedGame) -> bool | None:
        """None if this process has shown no board in the channel."""
        return shown == shared.stamp if (shown := self._shown.get(shared.channel_id)) else None

    def opening(self, place: Place, practice: int | None) -> AbstractAsyncContextManager[SharedGame]:
        """The game in progress, dealt if there is none. `practice` asks for a new one at that level."""
        return self._turn(place.channel_id, partial(self._open, place, practice))

    def leaving_practice(self, place: Place, game_id: int) -> AbstractAsyncContextManager[SharedGame]:
        """A game at the channel's own level, in place of that one if nobody has moved in it."""
        return self._turn(place.channel_id, partial(self._open, place, None, unwanted=game_id))

    def looking(self, channel_id: int) -> AbstractAsyncContextManager[SharedGame]:
        async def look() -> SharedGame:
            return await self._look(await self._together.current(channel_id))

        return self._turn(channel_id, look)

    def moving(
        self, asker: Asker, channel_id: int, change: Callable[[Game], Game], aimed_at: Stamp | None
    ) -> AbstractAsyncContextManager[Turn]:
        async def move() -> Turn:
            turn = await self._begin(asker, channel_id, aimed_at)
            if not (turn.miss or aimed_at) and await self._has_crossed(asker, turn.shared, change):
                turn = Turn(turn.shared, Miss.TOO_SLOW)
            return turn if turn.miss else Turn(await self._move(asker, turn.shared, change))

        return self._turn(channel_id, move)

    @asynccontextmanager
    async def hinting(self, asker: Asker, channel_id: int, aimed_at: Stamp) -> AsyncIterator[Turn]:
        """The search can take a while, so it comes before the turn."""
        shared = await self._together.current(channel_id)
        move = await self._find_hint(asker, shared) if aimed_at == shared.stamp else None

        async def pay() -> Turn:
            turn = await self._begin(asker, channel_id, aimed_at)
            if not move or turn.miss:
                return turn
            others = await self._together.company(turn.shared, asker.id)
            return Turn(await self._save(turn.shared.hinted(move, Someone.of(asker), others, self._clock())))

        async with self._turn(channel_id, pay) as turn:
            yield turn

    def giving_up(
        self, asker: Asker, channel_id: int, game_id: int, losses: int | None
    ) -> AbstractAsyncContextManager[Turn]:
        """Nobody gives up a position that is taken back. `losses` counts those at the time of asking."""
        return self._turn(channel_id, partial(self._give_up, asker, channel_id, game_id, losses))

    @asynccontextmanager
    async def catching_up(self, channel_id: int) -> AsyncIterator[SharedGame]:
        """Wait for the solver's answer that is owed, before the turn, and apply it if it comes."""
        asked = await self._together.current(channel_id)
        ruling = await self._guard.ruling(asked) if asked.owed is Owed.RULING else None
        danger = await self._guard.danger(asked) if asked.owed is Owed.WARNING and not asked.danger else None

        async def apply() -> SharedGame:
            shared = await self._together.current(channel_id)
            if (shared.stamp, shared.owed) != (asked.stamp, asked.owed):  # a later deed owes its own
                return shared
            if danger:
                return await self._shared_games.amend(shared.with_late_danger(danger))
            return await self._apply(shared, ruling) if ruling else shared

        async with self._turn(channel_id, apply) as shared:
            yield shared

    @asynccontextmanager
    async def _turn(self, channel_id: int, deed: Callable[[], Awaitable[T]]) -> AsyncIterator[T]:
        """The turn passes on by itself if showing the deed takes too long."""
        lock = self._locks.of(channel_id)
        await lock.acquire()
        with ExitStack() as turn:
            turn.callback(lock.release)
            done = await deed()
            turn.callback(asyncio.get_running_loop().call_later(SHOWING_SECONDS, turn.close).cancel)
            yield done

    async def _open(self, place: Place, practice: int | None, unwanted: int | None = None) -> SharedGame:
        shared = None
        with suppress(Damaged):
            shared = await self._shared_games.of_channel(place.channel_id)
        if shared and shared.is_open:
            if practice:
                shared.require_room_for_practice()
            if not (shared.is_untouched and (practice or shared.id == unwanted)):
                return await self._look(shared)
            place = place._replace(message_id=shared.message_id)
        record = await self._shared_games.record(place.channel_id)
        deal = self._dealer.shared(LEVELS[practice or record.level])
        return await self._look(await self._shared_games.begin(place, deal, record, practice, self._clock()))

    async def _give_up(self, asker: Asker, channel_id: int, game_id: int, losses: int | None) -> Turn:
        if (shared := await self._together.in_progress(channel_id)).id != game_id:
            raise refused("That game is over already, so I left the new one alone.")
        is_as_asked = losses in (None, len(shared.dead_ends))
        if is_as_asked and shared.owed is Owed.RULING:
            if not (ruling := await self._guard.ruling(shared, at_once=True)):
                raise refused(
                    "I'm still checking the last move, and may take it back. Try again in a moment."
                )
            shared = await self._apply(shared, ruling)
        if not is_as_asked or shared.owed is Owed.EDIT:
            return Turn(shared, Miss.TAKEN_BACK if shared.is_open else None)
        others = await self._together.company(shared, asker.id)
        return Turn(await self._save(shared.asked_to_give_up(Someone.of(asker), others, self._clock())))

    async def _begin(self, asker: Asker, channel_id: int, aimed_at: Stamp | None) -> Turn:
        # A tap on a game that is over is shown the ending, and a command is refused.
        shared = await (self._together.current if aimed_at else self._together.in_progress)(channel_id)
        is_outdated = aimed_at is not None and (aimed_at != shared.stamp or not shared.is_open)
        # A command that has waited for its turn was meant for the position before, like an outdated tap.
        is_late = is_outdated if aimed_at else asker.now < shared.latest_at
        if shared.owed is Owed.EDIT:
            return Turn(shared, Miss.TAKEN_BACK)
        if is_late and shared.was_quicker_than(asker.id, asker.now, self._clock()):
            return Turn(shared, Miss.TOO_SLOW)
        return Turn(shared, Miss.OUTDATED if is_outdated else None)

    async def _has_crossed(self, asker: Asker, shared: SharedGame, change: Callable[[Game], Game]) -> bool:
        """Whether another's move, which this player can't have seen, has made theirs mean other cards."""
        since = asker.now - CROSSING
        if self.is_shown(shared) is False:  # Discord has yet to take that board
            since = min(since, shared.latest_at - CROSSING)
        elif shared.latest_at <= since or not shared.was_quicker_than(asker.id, asker.now, self._clock()):
            return False
        unseen_from = await company.first_move_since(self._db, shared, since, besides=asker.id)
        return unseen_from is not None and shared.has_changed_the_meaning(change, unseen_from)

    async def _move(self, asker: Asker, shared: SharedGame, change: Callable[[Game], Game]) -> SharedGame:
        """A move that loses at once never shows."""
        try:
            game, now = change(shared.game), self._clock()
        except Ambiguous as doubt:
            raise AmbiguousMove(doubt, shared.stamp) from None
        after = shared.moved(game, Someone.of(asker), now)
        if not shared.is_anybodys_turn(now):
            (await self._together.company(shared, asker.id)).require_turn(shared.moved_at, now)
        if after.owed is Owed.RULING and (ruling := await self._guard.ruling(after, at_once=True)):
            if ruling.lost and after.winnable_after + ruling.lost < game.moves:  # an earlier move lost it
                after = replace(after, latest_by=await self._loser(after, ruling))
            after = after.ruled(ruling)
        return await self._save(after)

    async def _save(self, after: SharedGame) -> SharedGame:
        warned = await self._warned(after)
        # Dated after the waits, so that a command which arrived meanwhile is known to have missed this deed.
        return await self._shared_games.save(replace(warned, latest_at=self._clock()))

    async def _look(self, shared: SharedGame) -> SharedGame:
        return (
            await self._shared_games.amend(await self._warned(shared)) if shared.needs_its_danger else shared
        )

    async def _warned(self, shared: SharedGame) -> SharedGame:
        return shared.about_to_show(
            await self._guard.danger(shared, at_once=True) if shared.needs_its_danger else None
        )

    async def _find_hint(self, asker: Asker, shared: SharedGame) -> Move:
        shared.require_hint_on_offer(await self._together.company(shared, asker.id))
        with self._allowance.spend(asker.id, HINT):
            exact = self._worker.has_exact_search
            advice = await self._worker.run(Urgency.HINT, asker.id, jobs.advise, shared.game, exact)
        if not advice.solution.line:
            raise refused("I found no win from here, so that cost nothing.")
        return advice.solution.line[0]

    async def _apply(self, shared: SharedGame, ruling: Ruling) -> SharedGame:
        """For a ruling that comes after its moves have been shown."""
        if not ruling.lost:
            return await self._shared_games.amend(shared.ruled(ruling))
        return await self._shared_games.save(
            shared.overruled(ruling, await self._loser(shared, ruling), self._clock())
        )

    async def _loser(self, shared: SharedGame, ruling: Ruling) -> Someone | None:
        assert ruling.lost
        return await company.mover(self._db, shared, shared.winnable_after + ruling.lost)
