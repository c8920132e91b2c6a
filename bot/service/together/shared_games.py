"""Finding a channel's shared game, taking a seat at it, and what is noted about its board."""

from contextlib import suppress
from dataclasses import replace

from bot.errors import Damaged, Refusal
from bot.model.company import Company
from bot.model.days import DAY
from bot.model.player import Asker
from bot.model.server import Shards
from bot.model.shared import COSTS, IDLE_LIFE, Owed, SharedGame, Stamp
from bot.service.account.servers import Servers
from bot.service.capacity.resources import Resources, Service
from bot.store import company, players
from bot.store.shared_games import SharedGames
from engine.phrase import say


class SharedGameOver(Refusal):
    message = say("This channel's shared game is over.")


class NoSharedGame(Refusal):
    message = say("I have no shared game to show here. `/together` deals one.")


class Excluded(Refusal):
    message = say("This server's managers have excluded you: you can't play together here.")


class Together(Service):
    """Nothing here makes a game's next version. That takes the channel's turn: see `Turns`."""

    def __init__(self, resources: Resources, shared_games: SharedGames, servers: Servers) -> None:
        super().__init__(resources)
        self._shared_games, self._servers = shared_games, servers

    async def current(self, channel_id: int) -> SharedGame:
        """The game in progress, or else the last."""
        with suppress(Damaged):
            if shared := await self._shared_games.of_channel(channel_id):
                return shared
        raise NoSharedGame

    async def in_progress(self, channel_id: int) -> SharedGame:
        if not (shared := await self.current(channel_id)).is_open:
            raise SharedGameOver
        return shared

    async def sit(self, asker: Asker, channel_id: int, is_seated: bool, in_own_dm: bool) -> None:
        """From now on, the player's commands in that channel mean its shared game."""
        if await self._servers.is_struck(asker.guild_id, asker.id):
            raise Excluded
        # Deleting one's data also takes the seat, so an enrolment is trusted only for as long as that lasts.
        await self._servers.enrol(asker, "seat" if is_seated else None)
        if not is_seated:
            await players.seat(self._db, asker.id, channel_id)
            if not asker.guild_id:  # for a game from before format 0015, this was a guess
                await self._shared_games.note_dm(channel_id, asker.id if in_own_dm else None)

    async def stand_up(self, asker: Asker) -> None:
        """From now on, the player's commands mean their own game again."""
        await players.seat(self._db, asker.id, None)

    async def company(self, shared: SharedGame, player_id: int) -> Company:
        return await company.of(self._db, shared, player_id)

    async def has_just_sat_someone_out(self, shared: SharedGame) -> bool:
        """Whether the latest deed has made its player sit out."""
        if not (shared.may_have_a_player_out and shared.latest in COSTS and shared.latest_by):
            return False
        return (await self.company(shared, shared.latest_by.id)).sits_out(self._clock())

    async def owing(self, shards: Shards) -> dict[int, tuple[Stamp, Owed]]:
        """By channel. A board that could not be edited for a day is left to the channel's next request."""
        return await self._shared_games.owing(shards, self._clock() - DAY)

    async def note_token(self, shared: SharedGame, token: str | None) -> None:
        await self._shared_games.amend(replace(shared, token=token))

    async def note_edited(self, shared: SharedGame) -> None:
        if (shown := shared.as_shown()).owed is not shared.owed:
            await self._shared_games.amend(shown)

    async def forget_idle(self, shards: Shards) -> None:
        await self._shared_games.forget_idle(shards, self._clock() - IDLE_LIFE)

    async def note_message(self, game_id: int, message_id: int) -> None:
        await self._shared_games.note_message(game_id, message_id)
