"""An event, from its opening to its results."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from bot.errors import Refusal
from bot.language import _, refused
from bot.model import days
from bot.model.event import MOST_DEALS, MOST_HOURS, Event
from bot.model.game import SavedGame
from bot.model.player import Asker
from bot.model.server import Shards
from bot.service.account.servers import Servers
from bot.service.capacity.allowance import EVENT_DEAL, NEW_GAME
from bot.service.capacity.queues import Queues
from bot.service.capacity.resources import Resources, Service
from bot.service.play.dealer import Dealer
from bot.service.play.playing import Playing
from bot.store import events, servers
from bot.store.entries import TrySpent
from engine.phrase import say


class _AlreadyOne(Refusal):
    message = say("This server has an event already, and can have one at a time.")


class NothingLeft(Refusal):
    """Of an event but its leaderboard."""

    message = say("That event is over.")


class Events(Service):
    def __init__(
        self, resources: Resources, playing: Playing, servers: Servers, dealer: Dealer, queues: Queues
    ) -> None:
        super().__init__(resources)
        self._playing, self._servers, self._dealer, self._queues = playing, servers, dealer, queues
        self._being_dealt: set[int] = set()  # by server
        self.by_id, self.latest = partial(events.by_id, self._db), partial(events.latest, self._db)
        self.shown_in = partial(events.shown_in, self._db)
        self.note_message = partial(events.note_message, self._db)

    async def running(self, guild_id: int) -> Event | None:
        event = await self.latest(guild_id)
        return event if event and not event.ended else None

    async def open(self, asker: Asker, guild_id: int, channel_id: int, deals: int, hours: int) -> Event:
        if not (1 <= deals <= MOST_DEALS and 1 <= hours <= MOST_HOURS):
            raise refused(
                "An event has 1 to {most_deals} deals, and lasts 1 to {most_hours} hours.",
                most_deals=MOST_DEALS,
                most_hours=MOST_HOURS,
            )
        if guild_id in self._being_dealt:
            raise _AlreadyOne
        self._allowance.spend_aside(asker.id, deals * EVENT_DEAL)
        self._being_dealt.add(guild_id)
        drawn: list[tuple[int, int]] = []
        try:
            while len(drawn) < deals:
                drawn.append(await self._dealer.event(asker.id))
            self._allowance.store(asker.id, deals * NEW_GAME)
            closes_at = self._clock() + timedelta(hours=hours)
            if event := await events.add(self._db, guild_id, channel_id, drawn, closes_at):
                return event
        finally:
            self._being_dealt.remove(guild_id)
            self._allowance.refund(asker.id, (deals - len(drawn)) * EVENT_DEAL)
        raise _AlreadyOne

    async def recover_message(self, event_id: int, channel_id: int, message_id: int) -> None:
        """A kill can come between the notice and the note of its id, which a tap on it then tells."""
        event = await self.by_id(event_id)
        if event and event.channel_id == channel_id and event.message_id is None:
            await events.recover_message(self._db, event, message_id, self._clock())

    async def to_see(self, asker: Asker, event_id: int) -> Event:
        """Games follow their players, so a member may also ask from elsewhere."""
        if (event := await self.by_id(event_id)) is None:
            raise refused("That event is over.")
        if asker.guild_id != event.guild_id and not await servers.member(self._db, event.guild_id, asker.id):
            raise refused("That event is in another server.")
        return event

    async def enter(self, asker: Asker, event_id: int) -> SavedGame:
        """The entrant's next deal, on their own clock."""
        event = await self.to_see(asker, event_id)
        if not event.is_open(asker.now):
            raise NothingLeft
        await self._servers.require_unstruck(event.guild_id, asker.id)
        for mode in await events.unfinished(self._db, event, asker.id):
            with suppress(TrySpent):
                return await self._playing.enter(asker, mode, self._clock())
        when = days.moment(event.closes_at)
        raise NothingLeft(_("You have played all of this event's deals. The results come {when}.", when=when))

    async def end(self, guild_id: int, event_id: int) -> None:
        if (event := await self.running(guild_id)) is None or event.id != event_id:
            raise NothingLeft
        await events.end(self._db, event, self._clock())

    async def watch(self, shards: Shards) -> None:
        for event in await events.overdue(self._db, shards, now := self._clock()):
            if not self._queues.holds_any_from_before(event.closes_at):  # a waiting move could be a win
                await events.end(self._db, event, now)
