"""A channel's shared game: dealing it, taking a seat, and each deed in it."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from weakref import WeakValueDictionary

from bot.errors import Damaged, Refusal
from bot.language import Language, _
from bot.model.player import Asker
from bot.model.shared import SharedGame, Someone
from bot.service import jobs
from bot.service.allowance import HINT, Allowance
from bot.service.guard import Guard
from bot.service.servers import Servers
from bot.service.worker import Urgency, Worker
from bot.store import players
from bot.store.db.connection import Database
from bot.store.shared_games import SharedGames
from engine.board import Move
from engine.game import Game
from engine.solver.answers import Ruling
from engine.stock import winnable_deal


class Together:
    """Whoever changes a game holds its channel's `turn`, until the change has been shown."""

    def __init__(
        self,
        db: Database,
        servers: Servers,
        worker: Worker,
        allowance: Allowance,
        chance: random.Random,
        clock: Callable[[], datetime],
    ) -> None:
        self._db, self._servers, self._worker, self._allowance = db, servers, worker, allowance
        self._chance, self._clock = chance, clock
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

    async def sit(self, asker: Asker, channel_id: int, is_seated: bool) -> None:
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

    async def open(self, asker: Asker, channel_id: int, language: Language) -> SharedGame:
        """The game in progress, dealt if there is none. `language` is the asker's."""
        with suppress(Damaged):
            if (shared := await self._games.of_channel(channel_id)) and shared.is_open:
                return shared
        streak = await self._games.streak(channel_id)
        # Stock deals have low numbers, and ranked ones high, so the guard gives none away.
        number = winnable_deal(streak.rung.cells, self._chance, streak.rung.difficulty)
        code = None if asker.guild_id else language.code
        return await self._games.begin(asker.guild_id, channel_id, code, number, streak, self._clock())

    async def play(self, asker: Asker, shared: SharedGame, game: Game) -> SharedGame:
        """`game` is what the player has made of the shared one. A move that loses at once never shows."""
        now = self._clock()
        after = shared.moved(game, _someone(asker), now)
        if shared.is_fresh_from_a_move(now):
            shared.require_turn(await self._games.company(shared, asker.id), now)
        if after.is_in_doubt and (ruling := await self.guard.at_once(after)):
            if ruling.lost and after.winnable_after + ruling.lost < game.moves:  # an earlier move lost it
                after = replace(after, latest_by=await self._loser(after, ruling))
            after = after.ruled(ruling)
        # Dated after the wait, so that a command which arrived meanwhile is known to have missed this move.
        return await self._games.save(replace(after, latest_at=self._clock()))

    async def take_back(self, shared: SharedGame, ruling: Ruling) -> SharedGame:
        """For a loss that the solver has proved late."""
        loser = await self._loser(shared, ruling)
        return await self._games.save(shared.overruled(ruling, loser, self._clock()))

    async def find_hint(self, asker: Asker, shared: SharedGame) -> Move:
        """It can take a while, so it is looked for outside the channel's turn."""
        shared.require_life_to_spare()
        with self._allowance.spend(asker.id, HINT, asker.now):
            exact = self._worker.has_exact_search
            advice = await self._worker.run(Urgency.QUICK, jobs.advise, shared.game, exact)
        if not advice.solution.line:
            raise Refusal(_("I found no win from here, so that cost nothing."))
        return advice.solution.line[0]

    async def pay_for_hint(self, asker: Asker, shared: SharedGame, move: Move) -> SharedGame:
        return await self._games.save(shared.hinted(move, _someone(asker), self._clock()))

    async def give_up(self, asker: Asker, shared: SharedGame) -> SharedGame:
        company = await self._games.company(shared, asker.id)
        return await self._games.save(shared.asked_to_give_up(_someone(asker), company, self._clock()))

    async def note_message(self, game_id: int, message_id: int) -> None:
        await self._games.note_message(game_id, message_id)

    async def _loser(self, shared: SharedGame, ruling: Ruling) -> Someone | None:
        assert ruling.lost
        return await self._games.mover(shared, shared.winnable_after + ruling.lost)


def _someone(asker: Asker) -> Someone:
    return Someone(asker.id, asker.name)
