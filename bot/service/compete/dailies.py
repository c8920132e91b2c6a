"""Who may play which daily, share it, or watch another's."""

from datetime import date

from bot.language import refused
from bot.model import days
from bot.model.contest import Contest
from bot.model.game import SavedGame
from bot.model.modes.daily import DailyMode
from bot.model.player import Asker
from bot.service.account.servers import Servers
from bot.service.capacity.resources import Resources, Service
from bot.service.play.dealer import Dealer
from bot.service.play.playing import Playing, Started
from bot.store import dailies, entries, players, servers


class Dailies(Service):
    def __init__(self, resources: Resources, playing: Playing, servers: Servers, dealer: Dealer) -> None:
        super().__init__(resources)
        self._playing, self._servers, self._dealer = playing, servers, dealer

    async def today(self, asker: Asker) -> date:
        return (await self._servers.settings(asker.guild_id)).today(asker.now)

    async def other_date_meant(self, asker: Asker, posted: date | None = None) -> date | None:
        """A date besides today that the player may mean, so that they are asked before any clock starts."""
        today = await self.today(asker)
        if posted and posted != today and await dailies.of_day(self._db, posted):
            return posted
        return await dailies.unfinished_before(self._db, asker.id, today, asker.now)

    async def play(self, asker: Asker, day: date) -> Started:
        """Their ranked game, or after the close a casual one, unless they left theirs unfinished."""
        daily = await self._find(asker, day)
        if daily.is_open(asker.now):
            # Not `asker.now`: the clock starts when the board is shown, however long the dealing took.
            return Started(await self._playing.enter(asker, DailyMode(daily, day), self._clock()))
        if (theirs := await self._game_in(daily, asker.id)) and theirs.is_open:
            return await self._playing.resume(asker, theirs.id)
        return await self._playing.deal(asker, daily.deal)

    async def to_watch(self, asker: Asker, player_id: int, day: date | None) -> SavedGame:
        """A player's game of that date, or of the last that has closed. Another's is for fellow members."""
        day = day or days.first_open(asker.now) - days.DAY
        if player_id != asker.id:
            if days.closing(day) > asker.now:
                raise refused(
                    "Others' games can be seen once that daily closes, {when}.",
                    when=days.moment(days.closing(day)),
                )
            if not asker.guild_id or not await servers.member(self._db, asker.guild_id, player_id):
                raise refused("You can see the dailies of those who play in this server.")
        daily = await dailies.of_day(self._db, day)
        saved = daily and await self._game_in(daily, player_id)
        if not saved or (player_id != asker.id and (await players.preferences(self._db, player_id)).hidden):
            raise refused("There is no game of theirs to show for {date}.", date=days.in_words(day))
        return saved

    async def _find(self, asker: Asker, day: date) -> Contest:
        today = await self.today(asker)
        if days.first_open(asker.now) <= day <= today:
            return await self._dealer.daily(day)
        daily = await dailies.of_day(self._db, day)
        if daily and (day <= today or await entries.game_id(self._db, daily, asker.id)):
            return daily
        if day > today:
            raise refused(
                "The daily of {day} is in the future here. It opens at midnight on that date.", day=day
            )
        first = await dailies.first_day(self._db)
        if first is None:
            raise refused("There was no daily on {day}.", day=day)
        raise refused("There was no daily on {day}. The first was on {first}.", day=day, first=first)

    async def _game_in(self, daily: Contest, player_id: int) -> SavedGame | None:
        game_id = await entries.game_id(self._db, daily, player_id)
        return await self._games.by_id(game_id) if game_id else None
