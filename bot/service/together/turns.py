"""Taking turns at a shared game: one deed at a time, each ruled on and shown before the next."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from cachetools import LRUCache

from bot.errors import Damaged
from bot.language import Language, refused
from bot.model.player import Asker
from bot.model.shared import CROSSING, Owed, SharedGame, Someone, Stamp
from bot.service.capacity import jobs
from bot.service.capacity.allowance import HINT
from bot.service.capacity.locks import Locks
from bot.service.capacity.resources import Resources, Service
from bot.service.capacity.worker import Urgency
from bot.service.play.dealer import Dealer
from bot.service.together.guard import Guard
from bot.service.together.shared_games import Together
from bot.store.shared_games import SharedGames
from engine.board import Move
from engine.errors import Ambiguous
from engine.game import Game
from engine.solver.answers import Ruling


class Miss(Enum):
    """Why a request did nothing."""

    OUTDATED = auto()  # it was meant for an earlier board
    TOO_SLOW = auto()  # another player was quicker, and the channel has seen that
    TAKEN_BACK = auto()  # a late ruling has changed the position that the player had in mind


class Turn(NamedTuple):
    shared: SharedGame  # as it stands afterwards
    miss: Miss | None = None


class AmbiguousMove(Exception):
    def __init__(self, doubt: Ambiguous, stamp: Stamp) -> None:
        self.doubt, self.stamp = doubt, stamp


class Turns(Service):
    """Each context holds the channel's turn. Show its game within it, and the board never goes back.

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
        self._shown[shared.channel_id] = shared.stamp

    @asynccontextmanager
    async def opening(
        self, asker: Asker, channel_id: int, in_own_dm: bool, language: Language
    ) -> AsyncIterator[SharedGame]:
        """The game in progress, dealt if there is none."""
        async with self._locks.of(channel_id):
            shared = None
            with suppress(Damaged):
                shared = await self._shared_games.of_channel(channel_id)
            if not (shared and shared.is_open):
                streak, dm_of = await self._shared_games.streak(channel_id), asker.id if in_own_dm else None
                deal = self._dealer.shared(streak.rung)
                shared = await self._shared_games.begin(
                    asker.guild_id, channel_id, dm_of, language.code, deal, streak, self._clock()
                )
            yield shared

    @asynccontextmanager
    async def looking(self, channel_id: int) -> AsyncIterator[SharedGame]:
        async with self._locks.of(channel_id):
            yield await self._together.current(channel_id)

    @asynccontextmanager
    async def moving(
        self, asker: Asker, channel_id: int, change: Callable[[Game], Game], aimed_at: Stamp | None
    ) -> AsyncIterator[Turn]:
        async with self._locks.of(channel_id):
            turn = await self._begin(asker, channel_id, aimed_at)
            if not (turn.miss or aimed_at) and await self._has_crossed(asker, turn.shared, change):
                turn = Turn(turn.shared, Miss.TOO_SLOW if self._is_shown(turn.shared) else Miss.OUTDATED)
            yield turn if turn.miss else Turn(await self._move(asker, turn.shared, change))

    @asynccontextmanager
    async def hinting(self, asker: Asker, channel_id: int, aimed_at: Stamp) -> AsyncIterator[Turn]:
        """The search can take a while, so it comes before the turn."""
        shared = await self._together.current(channel_id)
        move = await self._find_hint(asker, shared) if aimed_at == shared.stamp else None
        async with self._locks.of(channel_id):
            turn = await self._begin(asker, channel_id, aimed_at)
            if move and not turn.miss:
                hinted = turn.shared.hinted(move, Someone.of(asker), self._clock())
                turn = Turn(await self._shared_games.save(hinted))
            yield turn

    @asynccontextmanager
    async def giving_up(
        self, asker: Asker, channel_id: int, game_id: int, losses: int | None
    ) -> AsyncIterator[Turn]:
        """Nobody gives up a position that is taken back. `losses` counts those at the time of asking."""
        async with self._locks.of(channel_id):
            if (shared := await self._together.in_progress(channel_id)).id != game_id:
                raise refused("That game is over already, so I left the new one alone.")
            is_as_asked = losses in (None, len(shared.dead_ends))
            if is_as_asked and shared.owed is Owed.RULING:
                if not (ruling := await self._guard.at_once(shared)):
                    raise refused(
                        "I'm still checking the last move, and may take it back. Try again in a moment."
                    )
                shared = await self._apply(shared, ruling)
            if is_as_asked and not shared.owed:
                company = await self._shared_games.company(shared, asker.id)
                asked = shared.asked_to_give_up(Someone.of(asker), company, self._clock())
                yield Turn(await self._shared_games.save(asked))
            else:
                yield Turn(shared, Miss.TAKEN_BACK if shared.is_open else None)

    @asynccontextmanager
    async def ruling_late(self, channel_id: int) -> AsyncIterator[SharedGame]:
        """Wait for a ruling that is owed, before the turn, and apply it if it comes."""
        asked = await self._together.current(channel_id)
        ruling = await self._guard.in_the_end(asked) if asked.owed is Owed.RULING else None
        async with self.looking(channel_id) as shared:
            is_still_owed = shared.stamp == asked.stamp and shared.owed  # a later move has its own ruling
            yield await self._apply(shared, ruling) if ruling and is_still_owed else shared

    async def _begin(self, asker: Asker, channel_id: int, aimed_at: Stamp | None) -> Turn:
        # A tap on a game that is over is shown the ending, and a command is refused.
        shared = await (self._together.current if aimed_at else self._together.in_progress)(channel_id)
        is_outdated = aimed_at is not None and (aimed_at != shared.stamp or not shared.is_open)
        # A command that has waited for its turn was meant for the position before, like an outdated tap.
        is_late = is_outdated if aimed_at else asker.now < shared.latest_at
        if is_late and self._is_shown(shared) and shared.was_quicker_than(asker.id, asker.now, self._clock()):
            return Turn(shared, Miss.TOO_SLOW)
        if shared.owed is Owed.EDIT:
            return Turn(shared, Miss.TAKEN_BACK)
        return Turn(shared, Miss.OUTDATED if is_outdated else None)

    def _is_shown(self, shared: SharedGame) -> bool:
        return self._shown.get(shared.channel_id) == shared.stamp

    async def _has_crossed(self, asker: Asker, shared: SharedGame, change: Callable[[Game], Game]) -> bool:
        """Whether another's move came as this one was being typed, and has made it mean other cards."""
        since = asker.now - CROSSING
        if shared.latest_at <= since or not shared.was_quicker_than(asker.id, asker.now, self._clock()):
            return False
        unseen_from = await self._shared_games.first_move_since(shared, since, besides=asker.id)
        return unseen_from is not None and shared.has_changed_the_meaning(change, unseen_from)

    async def _move(self, asker: Asker, shared: SharedGame, change: Callable[[Game], Game]) -> SharedGame:
        """A move that loses at once never shows."""
        try:
            game, now = change(shared.game), self._clock()
        except Ambiguous as doubt:
            raise AmbiguousMove(doubt, shared.stamp) from None
        after = shared.moved(game, Someone.of(asker), now)
        if shared.is_fresh_from_a_move(now):
            shared.require_turn(await self._shared_games.company(shared, asker.id), now)
        if after.owed and (ruling := await self._guard.at_once(after)):
            if ruling.lost and after.winnable_after + ruling.lost < game.moves:  # an earlier move lost it
                after = replace(after, latest_by=await self._loser(after, ruling))
            after = after.ruled(ruling)
        # Dated after the wait, so that a command which arrived meanwhile is known to have missed this move.
        return await self._shared_games.save(replace(after, latest_at=self._clock()))

    async def _find_hint(self, asker: Asker, shared: SharedGame) -> Move:
        shared.require_hint_on_offer()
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
        return await self._shared_games.mover(shared, shared.winnable_after + ruling.lost)
