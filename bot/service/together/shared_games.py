"""A channel's shared game: dealing it, taking a seat, and each deed in it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from weakref import WeakValueDictionary

from bot.errors import Damaged, Refusal
from bot.language import Language, _
from bot.model.days import DAY
from bot.model.player import Asker
from bot.model.server import Shards
from bot.model.shared import IDLE_LIFE, Owed, SharedGame, Someone, Stamp
from bot.service.account.servers import Servers
from bot.service.capacity import jobs
from bot.service.capacity.allowance import HINT, Allowance
from bot.service.capacity.worker import Urgency, Worker
from bot.service.play.dealer import Dealer
from bot.service.together.guard import Guard
from bot.store import players
from bot.store.db.connection import Database
from bot.store.shared_games import SharedGames
from engine.board import Move
from engine.game import Game
from engine.solver.answers import Ruling


class Together:
    """Whoever changes a game holds its channel's `turn`, until the change has been shown."""

    def __init__(
        self,
        db: Database,
        servers: Servers,
        worker: Worker,
        allowance: Allowance,
        dealer: Dealer,
        clock: Callable[[], datetime],
    ) -> None:
        self._db, self._servers, self._worker, self._allowance = db, servers, worker, allowance
        self._dealer, self._clock = dealer, clock
        self._games, self.guard = SharedGames(db), Guard(worker)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def turn(self, channel_id: int) -> asyncio.Lock:
        return self._turns.setdefault(channel_id, asyncio.Lock())

    async def current(self, channel_id: int) -> SharedGame:
        """The game in progress, or else the last."""
        with suppress(Damaged):
            if shared := await self._games.of_channel(channel_id):
                return shared
        raise Refusal(_("I have no shared game to show here. `/together` deals one."))

    async def sit(self, asker: Asker, channel_id: int, is_seated: bool, in_own_dm: bool) -> None:
        """From now on, the player's commands in that channel mean its shared game."""
        if await self._servers.is_struck(asker.guild_id, asker.id):
            raise Refusal(
                _(
                    "This server's managers have excluded you: you can't play together here. "
                    "`/games` and `/new` lead to your own games."
                )
            )
        # Deleting one's data also takes the seat, so an enrolment is trusted only for as long as that lasts.
        await self._servers.enrol(asker, "seat" if is_seated else None)
        if not is_seated:
            await players.seat(self._db, asker.id, channel_id)
            if not asker.guild_id:  # for a game from before format 0015, this was a guess
                await self._games.note_dm(channel_id, asker.id if in_own_dm else None)

    async def open(self, asker: Asker, channel_id: int, in_own_dm: bool, language: Language) -> SharedGame:
        """The game in progress, dealt if there is none."""
        with suppress(Damaged):
            if (shared := await self._games.of_channel(channel_id)) and shared.is_open:
                return shared
        streak = await self._games.streak(channel_id)
        deal, dm_of = self._dealer.shared(streak.rung), asker.id if in_own_dm else None
        return await self._games.begin(
            asker.guild_id, channel_id, dm_of, language.code, deal, streak, self._clock()
        )

    async def play(self, asker: Asker, shared: SharedGame, game: Game) -> SharedGame:
        """`game` is what the player has made of the shared one. A move that loses at once never shows."""
        now = self._clock()
        after = shared.moved(game, _someone(asker), now)
        if shared.is_fresh_from_a_move(now):
            shared.require_turn(await self._games.company(shared, asker.id), now)
        if after.owed and (ruling := await self.guard.at_once(after)):
            if ruling.lost and after.winnable_after + ruling.lost < game.moves:  # an earlier move lost it
                after = replace(after, latest_by=await self._loser(after, ruling))
            after = after.ruled(ruling)
        # Dated after the wait, so that a command which arrived meanwhile is known to have missed this move.
        return await self._games.save(replace(after, latest_at=self._clock()))

    async def owing(self, shards: Shards) -> dict[int, Stamp]:
        """By channel. A board that could not be edited for a day is left to the channel's next request."""
        return await self._games.owing(shards, self._clock() - DAY)

    async def rule_late(self, channel_id: int) -> None:
        """Wait for a ruling that is owed, outside the channel's turn, and apply it if it comes."""
        shared = await self.current(channel_id)
        if shared.owed is Owed.RULING and (ruling := await self.guard.in_the_end(shared)):
            async with self.turn(channel_id):
                latest = await self.current(channel_id)
                if latest.stamp == shared.stamp and latest.owed:  # a later move has its own ruling
                    await self._apply(latest, ruling)

    async def note_token(self, shared: SharedGame, token: str | None) -> None:
        await self._games.amend(replace(shared, token=token))

    async def note_edited(self, shared: SharedGame) -> None:
        await self._games.amend(replace(shared, owed=None))

    async def forget_idle(self, shards: Shards) -> None:
        await self._games.forget_idle(shards, self._clock() - IDLE_LIFE)

    async def find_hint(self, asker: Asker, shared: SharedGame) -> Move:
        """It can take a while, so it is looked for outside the channel's turn."""
        shared.require_hint_on_offer()
        with self._allowance.spend(asker.id, HINT):
            exact = self._worker.has_exact_search
            advice = await self._worker.run(Urgency.HINT, asker.id, jobs.advise, shared.game, exact)
        if not advice.solution.line:
            raise Refusal(_("I found no win from here, so that cost nothing."))
        return advice.solution.line[0]

    async def pay_for_hint(self, asker: Asker, shared: SharedGame, move: Move) -> SharedGame:
        return await self._games.save(shared.hinted(move, _someone(asker), self._clock()))

    async def give_up(self, asker: Asker, shared: SharedGame) -> SharedGame:
        """Nobody gives up a position that is to be taken back: then this returns the game as it is."""
        if shared.owed is Owed.RULING:
            if not (ruling := await self.guard.at_once(shared)):
                raise Refusal(
                    _("I'm still checking the last move, and may take it back. Try again in a moment.")
                )
            shared = await self._apply(shared, ruling)
        if shared.owed:
            return shared
        company = await self._games.company(shared, asker.id)
        return await self._games.save(shared.asked_to_give_up(_someone(asker), company, self._clock()))

    async def note_message(self, game_id: int, message_id: int) -> None:
        await self._games.note_message(game_id, message_id)

    async def _apply(self, shared: SharedGame, ruling: Ruling) -> SharedGame:
        """For a ruling that comes after its moves have been shown."""
        if not ruling.lost:
            return await self._games.amend(shared.ruled(ruling))
        return await self._games.save(
            shared.overruled(ruling, await self._loser(shared, ruling), self._clock())
        )

    async def _loser(self, shared: SharedGame, ruling: Ruling) -> Someone | None:
        assert ruling.lost
        return await self._games.mover(shared, shared.winnable_after + ruling.lost)


def _someone(asker: Asker) -> Someone:
    return Someone(asker.id, asker.name)
