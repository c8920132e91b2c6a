"""A race, from its lobby to its ratings."""

import asyncio
from datetime import datetime, timedelta

from bot.language import refused
from bot.model import days
from bot.model.game import SavedGame
from bot.model.modes.mode import Kind
from bot.model.modes.ranked import RaceMode
from bot.model.notice import Topic
from bot.model.player import Asker
from bot.model.race import ENDED, LOBBY_LIFE, MOST, Race, Racer, Stage
from bot.model.server import Shards
from bot.service.account.servers import Servers
from bot.service.capacity.allowance import NEW_GAME, RACE_DEAL
from bot.service.capacity.locks import Locks
from bot.service.capacity.queues import Queues
from bot.service.capacity.resources import Resources, Service
from bot.service.play.dealer import Dealer
from bot.service.play.playing import Playing
from bot.store import players, races
from bot.store.db.connection import retried
from bot.store.races import RaceBook
from engine.board import ALL_CELLS

MINUTES, MOST_MINUTES = 30, 180


class Races(Service):
    def __init__(
        self,
        resources: Resources,
        playing: Playing,
        servers: Servers,
        dealer: Dealer,
        queues: Queues,
        countdown: timedelta,
    ) -> None:
        super().__init__(resources)
        self._playing, self._servers, self._dealer, self._queues = playing, servers, dealer, queues
        self.countdown = countdown
        self._announced: dict[int, Race] = {}  # as each last went into the outbox
        self._posting = Locks()  # by channel

    def posting_in(self, channel_id: int) -> asyncio.Lock:
        """Held from opening a lobby until its message is noted, or a second player would post it too."""
        return self._posting.of(channel_id)

    async def by_id(self, race_id: int) -> Race:
        return await races.by_id(self._db, race_id)

    @retried
    async def open(self, asker: Asker, channel_id: int, minutes: int | None, cells: int | None) -> Race:
        """The lobby that the player is in here goes on, unless they are a guest who names other terms."""
        if minutes is not None and not 1 <= minutes <= MOST_MINUTES:
            raise refused("A race lasts from 1 to {most_minutes} minutes.", most_minutes=MOST_MINUTES)
        await self._servers.require_unstruck(asker.guild_id, asker.id)
        self._allowance.store(asker.id, NEW_GAME)
        async with races.editing(self._db) as book:
            here = (race for race in await book.of_player(asker.id) if race.channel_id == channel_id)
            lobby = next((race for race in here if race.is_open_lobby(asker.now)), None)
            if lobby and lobby.host_id == asker.id:
                await _renew(book, lobby, asker.now, minutes, cells)
            elif not (lobby and minutes is None and cells is None):
                cells = ALL_CELLS if cells is None else cells
                lobby = await book.get(await _open(book, asker, channel_id, minutes or MINUTES, cells))
        return await self._enrolled(asker, lobby.id)

    @retried
    async def rematch(self, asker: Asker, race_id: int, channel_id: int) -> Race:
        """The first to ask hosts it, and the others join."""
        await self._servers.require_unstruck(asker.guild_id, asker.id)
        async with races.editing(self._db) as book:
            race = await book.get(race_id)
            if not race.racer(asker.id):
                raise refused("A rematch is for those who raced. `/race` opens a new one.")
            if lobby_id := await book.rematch_lobby(race_id):
                if not (await book.get(lobby_id)).racer(asker.id):
                    await _join(book, asker, lobby_id)
            else:
                self._allowance.store(asker.id, NEW_GAME)
                lobby_id = await _open(
                    book, asker, channel_id, race.minutes, race.contest.deal.cells, rematch_of=race_id
                )
        return await self._enrolled(asker, lobby_id)

    @retried
    async def join(self, asker: Asker, race_id: int) -> Race:
        await self._servers.require_unstruck(asker.guild_id, asker.id)
        async with races.editing(self._db) as book:
            await _join(book, asker, race_id)
        return await self._enrolled(asker, race_id)

    @retried
    async def leave(self, asker: Asker, race_id: int) -> Race:
        async with races.editing(self._db) as book:
            race = await book.get(race_id)
            race.require_lobby(asker.now)
            if not race.racer(asker.id):
                raise refused("You are not in this race.")
            await _leave(book, race, asker.id)
            return await book.get(race_id)

    @retried
    async def start(self, asker: Asker, race_id: int) -> Race:
        await self._servers.require_unstruck(asker.guild_id, asker.id)
        lobby = await self.by_id(race_id)
        lobby.require_startable(asker.id, asker.now)  # before the dealing
        self._allowance.spend_aside(asker.id, RACE_DEAL)
        cells = lobby.contest.deal.cells  # stored with the deal, since the host may change them meanwhile
        deal, par = await self._dealer.race(asker.id, cells)
        starts_at = self._clock() + self.countdown
        async with races.editing(self._db) as book:
            race = await _without_the_struck(book, race_id)
            race.require_startable(asker.id, starts_at)
            closes_at = starts_at + timedelta(minutes=race.minutes)
            await book.change_contest(race_id, deal=deal, cells=cells, par=par, closes_at=closes_at)
            await book.change(race_id, stage=Stage.COUNTDOWN, starts_at=starts_at)
            return await book.get(race_id)

    async def enter(self, asker: Asker, race_id: int) -> SavedGame:
        """Also after the end, when the game is no longer ranked."""
        race = await self.by_id(race_id)
        await self._servers.require_unstruck(race.guild_id, asker.id)
        if not race.racer(asker.id):
            raise refused("You are not in this race. `/race` opens another.")
        if race.starts_at is None:
            raise refused("The race has not begun.")
        if race.is_counting_down(self._clock()):
            raise refused("The race has not begun. It begins {when}.", when=days.moment(race.starts_at))
        # Everyone is timed from the start, whenever they open their board.
        return await self._playing.enter(asker, RaceMode(race.contest), race.starts_at)

    async def switch_to(self, asker: Asker) -> SavedGame:
        """The race under way, even if its board was never opened, or else the last."""
        async with races.reading(self._db) as book:
            running = [race for race in await book.of_player(asker.id) if race.is_under_way(asker.now)]
        return await (
            self.enter(asker, running[-1].id) if running else self._playing.switch_to(asker, Kind.RACE)
        )

    async def to_watch(self, asker: Asker, race_id: int, player_id: int) -> tuple[SavedGame, Racer]:
        """A racer's game, for one who raced against them."""
        race = await self.by_id(race_id)
        if race.stage is not Stage.FINISHED or not race.racer(asker.id):
            raise refused("A race's games can be replayed after its end, by those who were in it.")
        racer = race.racer(player_id)
        saved = await self._games.by_id(racer.game_id) if racer and racer.game_id else None
        is_hidden = player_id != asker.id and (await players.preferences(self._db, player_id)).hidden
        if not racer or not saved or is_hidden:
            raise refused("There is no game of theirs to show from that race.")
        return saved, racer

    async def recent_with(self, asker: Asker, player_id: int) -> Race | None:
        """The last race between the two, if it ended within a day and the other player moved in it."""
        async with races.reading(self._db) as book:
            race = await book.last_between(asker.id, player_id)
        racer = race.racer(player_id) if race else None
        is_recent = race and asker.now < race.contest.closes_at + days.DAY
        return race if is_recent and racer and racer.moved else None

    @retried
    async def note_message(self, race_id: int, message_id: int) -> None:
        async with races.editing(self._db) as book:
            await book.change(race_id, message_id=message_id)

    @retried
    async def forget_message(self, race_id: int, message_id: int) -> None:
        async with races.editing(self._db) as book:
            await book.forget_message(race_id, message_id)

    @retried
    async def watch(self, shards: Shards) -> None:
        """Move races on, and queue an edit for each that has changed."""
        async with races.reading(self._db) as book:
            watched = await book.watched(shards)
        for race in watched:
            await self.advance(race)
        if changed := [race for race in watched if race != self._announced.get(race.id)]:
            async with races.editing(self._db) as book:
                await book.announce([race.notice(Topic.RACE_PROGRESS) for race in changed], self._clock())
        self._announced = {race.id: race for race in watched}

    @retried
    async def advance(self, race: Race) -> None:
        """Take the step that is due, if any."""
        if race.has_a_win_to_announce:
            race = await self._call_the_end(race.id)
        now, closes_at = self._clock(), race.contest.closes_at
        must_clear_lobby = race.stage is Stage.LOBBY and race.barred
        if race.stage_due(now) is race.stage and race.stage not in ENDED and not must_clear_lobby:
            return
        if now >= closes_at and self._queues.holds_any_from_before(closes_at, race.places):
            return  # a waiting move could be a win
        async with races.editing(self._db) as book:
            race = await _without_the_struck(book, race.id)
            stage, topics = race.stage_due(now), [Topic.RACE_PROGRESS]
            if stage is Stage.RUNNING and race.stage is not stage:
                topics.append(Topic.RACE_CALL)
            if stage is Stage.FINISHED and race.stage is not stage:
                topics.append(Topic.RACE_RESULT)
                await book.change_contest(race.id, closes_at=min(now, closes_at), settled=True)
                await book.settle(await book.get(race.id))  # read again, now that no win can come between
            await book.change(race.id, stage=stage, watched=stage not in ENDED)
            await book.announce([race.notice(topic) for topic in topics], now)

    @retried
    async def _call_the_end(self, race_id: int) -> Race:
        """After the first win. If that is also the last, the result says it all."""
        async with races.editing(self._db) as book:
            await book.change_contest(race_id, closes_at=(await book.get(race_id)).last_call)
            race, now = await book.get(race_id), self._clock()
            if race.has_a_win_to_announce and race.stage_due(now) is not Stage.FINISHED:
                await book.change(race_id, win_announced=True)
                await book.announce([race.notice(Topic.RACE_WIN), race.notice(Topic.RACE_PROGRESS)], now)
            return race

    async def _enrolled(self, asker: Asker, race_id: int) -> Race:
        """The race, with its newcomer's name in it."""
        await self._servers.enrol(asker)
        return await self.by_id(race_id)


async def _open(
    book: RaceBook, host: Asker, channel_id: int, minutes: int, cells: int, rematch_of: int | None = None
) -> int:
    about = {
        "guild_id": host.guild_id,
        "channel_id": channel_id,
        "minutes": minutes,
        "rematch_of": rematch_of,
    }
    await _join(book, host, race_id := await book.add(host.id, host.now + LOBBY_LIFE, cells, **about))
    return race_id


async def _renew(book: RaceBook, lobby: Race, now: datetime, minutes: int | None, cells: int | None) -> None:
    """It keeps its players, and whichever terms are not given."""
    cells = lobby.contest.deal.cells if cells is None else cells
    await book.change_contest(lobby.id, closes_at=now + LOBBY_LIFE, cells=cells)
    await book.change(lobby.id, minutes=minutes or lobby.minutes)


async def _join(book: RaceBook, asker: Asker, race_id: int) -> None:
    """One race at a time: a running one must be finished first, and another lobby is left."""
    race = await book.get(race_id)
    race.require_lobby(asker.now)
    if race.guild_id != asker.guild_id:
        raise refused("That race is in another server.")
    if race.racer(asker.id):
        raise refused("You are already in this race.")
    if len(race.entrants) >= MOST:
        raise refused("This race is full: it takes {most} players. `/race` opens another.", most=MOST)
    for other in await book.of_player(asker.id):
        if other.stage is Stage.LOBBY:
            await _leave(book, other, asker.id)
        elif other.is_under_way(asker.now) and (own := other.racer(asker.id)) and not own.done:
            raise refused("You are still in a race. `/board game:race` shows it: finish or resign it first.")
    await book.add_racer(race_id, asker.id)


async def _without_the_struck(book: RaceBook, race_id: int) -> Race:
    """They leave a lobby at once. After the start they keep their entries, in case they are reinstated."""
    race = await book.get(race_id)
    if race.stage is not Stage.LOBBY or not race.barred:
        return race
    for racer in race.barred:
        await _leave(book, race, racer.player_id)
    return await book.get(race_id)


async def _leave(book: RaceBook, race: Race, player_id: int) -> None:
    await book.remove_racer(race.id, player_id)
    if player_id == race.host_id:
        await book.change(race.id, stage=Stage.CALLED_OFF)
