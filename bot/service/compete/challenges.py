"""A challenge, from its call to its result."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.errors import Damaged
from bot.language import _, refused
from bot.model.challenge import Challenge, NoResult, RunningScore, Side, Stage, Venue
from bot.model.contest import Contest
from bot.model.game import SavedGame
from bot.model.modes.challenge import ChallengeMode
from bot.model.outcome import EndOfTry
from bot.model.player import Asker
from bot.service.account.servers import Servers
from bot.service.capacity.allowance import NEW_GAME, RACE_DEAL
from bot.service.capacity.queues import Queues
from bot.service.capacity.resources import Resources, Service
from bot.service.play.dealer import Dealer
from bot.service.play.playing import Playing
from bot.store import blocks, challenge_endings, challenges, players
from bot.store.challenges import AlreadyOpen
from engine.game import Game

__all__ = ["AlreadyOpen", "Challenges"]


class Challenges(Service):
    def __init__(
        self, resources: Resources, playing: Playing, servers: Servers, dealer: Dealer, queues: Queues
    ) -> None:
        super().__init__(resources)
        self._playing, self._servers, self._dealer, self._queues = playing, servers, dealer, queues
        self.called_in = partial(challenges.called_in, self._db)
        self.among = partial(challenges.among, self._db)
        self.note_message = partial(challenges.note_message, self._db)
        self.note_announced = partial(challenges.note_announced, self._db)
        self.note_owed = partial(challenges.note_owed, self._db)
        self.will_post_result = partial(challenges.result_is_in_the_outbox, self._db)
        self.withdraw = partial(challenge_endings.withdraw, self._db)
        self.block, self.unblock = partial(blocks.add, self._db), partial(blocks.lift, self._db)

    async def find(self, challenge_id: int) -> Challenge | None:
        """None if it has ended without a result."""
        return await self._up_to_date(partial(challenges.by_id, self._db, challenge_id))

    async def by_id(self, challenge_id: int) -> Challenge:
        if (challenge := await self.find(challenge_id)) is None:
            raise NoResult
        return challenge

    async def last_between(self, player_id: int, other_id: int) -> Challenge | None:
        return await self._up_to_date(partial(challenges.last_between, self._db, player_id, other_id))

    async def for_viewer(self, asker: Asker, challenge_id: int) -> Challenge:
        challenge = await self.by_id(challenge_id)
        if challenge.has_a_result and await self._has_a_struck_player(asker, challenge):
            raise NoResult(_("This server's managers have excluded one of that challenge's players."))
        return challenge

    async def score_against(self, asker: Asker, other_id: int) -> RunningScore:
        last = await self.last_between(asker.id, other_id)
        if not last or await self._has_a_struck_player(asker, last):
            return RunningScore()
        return last.score_of(asker.id)

    async def to_offer(self, asker: Asker) -> list[Challenge]:
        """The open challenges that the player has yet to begin, unless they are in the middle of one."""
        theirs = await challenges.open_of(self._db, asker.id, asker.now)
        unplayed = [one for one in theirs if not one.side_of(asker.id).is_done]
        return [] if any(one.side_of(asker.id).game_id for one in unplayed) else unplayed

    async def call(self, asker: Asker, friend_id: int, cells: int, venue: Venue) -> Challenge:
        """It deals nothing, so it never waits for the solver. Raises AlreadyOpen, with the open one."""
        if friend_id == asker.id:
            raise refused("You can't challenge yourself. Pick a friend, or play alone with `/new`.")
        await self._servers.require_unstruck(asker.guild_id, asker.id)
        last = await self.last_between(asker.id, friend_id)
        if last and last.stage is Stage.OPEN and not last.was_lost_on_the_way(asker.id):
            raise AlreadyOpen(last)
        await self._require_willing(asker, friend_id)
        self._allowance.store(asker.id, NEW_GAME)
        if last and last.stage is Stage.OPEN:
            await self.withdraw(last.id)
        challenge_id = await challenges.add(self._db, asker.id, friend_id, cells, venue, asker.now)
        await self._servers.enrol(asker)
        await self.unblock(asker.id, friend_id)
        return await self.by_id(challenge_id)

    async def enter(self, asker: Asker, challenge: Challenge) -> SavedGame:
        """The player's one try, on their own clock."""
        challenge.require_player(asker.id)
        challenge.require_open(asker.now)
        if not challenge.contest.deal.number:
            self._allowance.spend_aside(asker.id, RACE_DEAL)
            number, par = await self._dealer.challenge(challenge.contest.deal.cells)
            await challenges.note_deal(self._db, challenge.id, number, par)
            challenge = await self.by_id(challenge.id)
        return await self._playing.enter(asker, ChallengeMode(challenge.contest), self._clock())

    async def decline(self, asker: Asker, challenge_id: int) -> Challenge:
        return await challenge_endings.decline(self._db, challenge_id, asker.id, asker.now)

    async def to_watch(self, asker: Asker, challenge: Challenge, side: Side) -> Game:
        """A player's game as it stood at the close, for either of the two."""
        challenge.require_player(asker.id)
        if not challenge.has_a_result:
            raise refused("A challenge's games can be seen once both of you have played.")
        is_hidden = (
            side.player_id != asker.id and (await players.preferences(self._db, side.player_id)).hidden
        )
        if is_hidden:
            raise refused("They have hidden their games, in `/settings`.")
        game = await self._at_the_close(challenge.contest, side.game_id or 0)
        if not (game and game.steps):
            raise refused("That game has no moves to look back at.")
        return game.in_retrospect()

    async def watch(self) -> None:
        for contest in await challenge_endings.overdue(self._db, self._clock()):
            await self._close(contest)

    async def _require_willing(self, asker: Asker, friend_id: int) -> None:
        """One answer for every reason, so that it tells the challenger of no block."""
        if (
            not (await players.preferences(self._db, friend_id)).takes_challenges
            or await blocks.find(self._db, friend_id, asker.id)
            or await self._servers.is_struck(asker.guild_id, friend_id)
        ):
            raise refused("That player is not taking challenges.")

    async def _has_a_struck_player(self, asker: Asker, challenge: Challenge) -> bool:
        """In the asker's server, which then shows neither the result nor the running score."""
        return any([await self._servers.is_struck(asker.guild_id, one) for one in challenge.player_ids])

    async def _up_to_date(self, read: Callable[[], Awaitable[Challenge | None]]) -> Challenge | None:
        """A request can come before the scheduler has seen that the time is up."""
        challenge = await read()
        if not challenge or challenge.stage is not Stage.OPEN or challenge.is_open(self._clock()):
            return challenge
        await self._close(challenge.contest)
        return await read()

    async def _close(self, contest: Contest) -> None:
        running, tries = await challenge_endings.running_tries(self._db, contest.id), {}
        if self._queues.holds_any_from_before(contest.closes_at, running):
            return  # a waiting move could be a win
        for player_id, game_id in running.items():
            if game := await self._at_the_close(contest, game_id):
                tries[player_id] = EndOfTry.of(contest.id, game)
        await challenge_endings.close(self._db, contest.id, tries, self._clock())

    async def _at_the_close(self, contest: Contest, game_id: int) -> Game | None:
        """None for what was no try: a game whose board never came, or one that is damaged."""
        with suppress(Damaged):
            if (saved := await self._games.by_id(game_id)) and not saved.is_unseen:
                return await self._games.as_it_stood(saved, contest.closes_at)
        return None
