"""Starting a game, finding the one that is meant, and playing on it."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import NamedTuple

from bot.errors import Damaged, Refusal, Unavailable
from bot.language import _, listed, refused
from bot.model.game import ListedGame, SavedGame
from bot.model.modes.casual import CasualMode, ChosenDealMode, ImportMode, RandomDealMode
from bot.model.modes.mode import Kind, Mode
from bot.model.modes.onward import NextPuzzle
from bot.model.modes.ranked import RankedMode
from bot.model.outcome import Outcome
from bot.model.player import Asker
from bot.model.state import Status
from bot.service.account.servers import Servers
from bot.service.capacity.allowance import NEW_GAME
from bot.service.capacity.resources import Resources, Service
from bot.service.play import fair_play
from bot.service.play.dealer import Dealer
from bot.service.play.judge import Judge
from bot.store import board_messages, casual, entries, players, saving
from bot.store.results import PlacesAreFinal
from engine.board import ALL_CELLS
from engine.cards import DECK
from engine.deals import Deal
from engine.difficulty import Difficulty
from engine.game import Game
from engine.phrase import say

MOST_OFFERED = 3  # games to go back to, when the current one is over


class Started(NamedTuple):
    saved: SavedGame
    set_aside_id: int | None = None
    discarded_id: int | None = None  # a game whose board is not worth keeping


class NotYours(Refusal):
    message = say("That is someone else's game. `/new` deals you your own.")


class Onlooker(NotYours):
    """The game is another player's, and one whose cards anyone may try."""

    def __init__(self, game: SavedGame) -> None:
        super().__init__()
        self.game = game


class GameOver(Refusal):
    """The current game takes no move. The player may have meant one of their games `in_progress`."""

    def __init__(self, saved: SavedGame, in_progress: list[ListedGame]) -> None:
        # The casual game is never left out, since `/new` would give it up.
        self.in_progress = sorted(in_progress, key=lambda one: one.mode.kind is not Kind.CASUAL)[
            :MOST_OFFERED
        ]
        sentences = [_why_over(saved)]
        if isinstance(onward := saved.mode.onward(saved), NextPuzzle):
            command = f"/puzzle kind:{onward.kind}" if onward.kind else "/puzzle"
            sentences.append(_("`{command}` brings the next.", command=command))
        elif all(one.mode.kind is not Kind.CASUAL for one in in_progress):
            sentences.append(_("`/new` deals another."))
        if in_progress:
            titles = listed(f"**{one.mode.title}**" for one in self.in_progress)
            sentences.append(_("Still in progress: {games}.", games=titles))
        super().__init__(" ".join(sentences))


class Playing(Service):
    """Whatever changes a game is committed before it returns, so nothing that a player sees can be lost."""

    def __init__(self, resources: Resources, servers: Servers, dealer: Dealer) -> None:
        super().__init__(resources)
        self._servers, self._dealer, self._judge = servers, dealer, Judge(resources)
        self.board_message = partial(board_messages.message_id, self._db)
        self.note_board_message = partial(board_messages.record, self._db)

    async def current(self, asker: Asker) -> SavedGame:
        if (saved := await self._games.current(asker.id)) is None:
            raise refused("You have no game yet. `/new` deals one, and `/help` explains the rules.")
        return saved

    async def peek(self, player_id: int, game_id: int | None = None) -> SavedGame | None:
        """That game of theirs, or else their current one. None if it is damaged, gone or another's."""
        with suppress(Damaged):
            saved = await (self._games.by_id(game_id) if game_id else self._games.current(player_id))
            return saved if saved and saved.player_id == player_id else None
        return None

    async def listed(self, asker: Asker, count: int, skip: int) -> list[ListedGame]:
        return await self._games.listed(asker.id, count, skip)

    async def all_in_progress(self, asker: Asker) -> list[ListedGame]:
        return await self._games.in_progress(asker.id, asker.now)

    async def in_progress(self, asker: Asker) -> SavedGame:
        saved = await self.current(asker)
        if not saved.is_open:
            raise GameOver(saved, await self.all_in_progress(asker))
        if saved.is_unseen:
            raise refused(
                "I could not show you this game ({title}), so its clock is waiting. "
                "`/board` shows it and starts the clock, and `/games` has your others.",
                title=saved.mode.title,
            )
        return saved

    async def own(self, asker: Asker, game_id: int) -> SavedGame:
        if (saved := await self._stored(game_id)).player_id != asker.id:
            raise Onlooker(saved) if saved.is_open_to_onlookers else NotYours
        return saved

    async def deal(
        self, asker: Asker, deal: Deal, private: bool | None = None, to_beat: int | None = None
    ) -> Started:
        """A casual game on the deal that the player names."""
        # Without autoplay each card takes a move, so a lower number is out of reach.
        autoplay = (await players.preferences(self._db, asker.id)).autoplay
        to_beat = to_beat if to_beat and (autoplay or to_beat > len(DECK)) else None
        return await self.start(asker, ChosenDealMode(*deal, to_beat), Game.begin(deal.start), private)

    async def deal_at_random(
        self, asker: Asker, cells: int, difficulty: Difficulty | None, private: bool | None
    ) -> Started:
        deal = self._dealer.casual(cells, difficulty)
        return await self.start(asker, RandomDealMode(*deal), Game.begin(deal.start), private)

    async def casual_game(self, asker: Asker) -> Started:
        """The one in progress, or else a new one, which is easy until the player has won something."""
        with suppress(Damaged):
            if (last := await self._games.latest(asker.id, Kind.CASUAL, asker.now)) and last.is_open:
                return await self.resume(asker, last.id)
        has_won = (await players.preferences(self._db, asker.id)).has_won
        return await self.deal_at_random(asker, ALL_CELLS, None if has_won else Difficulty.EASY, private=None)

    async def copy(self, asker: Asker, game_id: int) -> Started:
        """An onlooker's own game on the cards of one that has no deal number."""
        if not (theirs := await self._stored(game_id)).is_open_to_onlookers:
            raise NotYours
        game = Game.begin(theirs.game.start, theirs.game.autoplay)
        return await self.start(asker, ImportMode.of(game, None), game)

    async def start(
        self,
        asker: Asker,
        mode: CasualMode,
        game: Game,
        private: bool | None = None,
        keeps_autoplay: bool = False,
    ) -> Started:
        """With `keeps_autoplay`, the player's setting does not apply."""
        self._allowance.store(asker.id, NEW_GAME + len(game.unsaved))
        # A public board would show everyone the moves that win an open daily.
        if mode.could_be_secret and await fair_play.is_secret(self._db, game.start, mode.deal, asker.now):
            private = True
        if not keeps_autoplay:
            game = replace(game, autoplay=await self._autoplay(asker, mode, game))
        switch = await casual.start(self._db, asker.id, mode, game, asker.now, private)
        await self._servers.enrol(asker, switch.game_id)
        return await self._started(switch)

    async def enter(self, asker: Asker, mode: RankedMode, timed_from: datetime) -> SavedGame:
        """The player's one game in a contest, begun if need be."""
        game_id, begun = await entries.enter(self._db, mode, asker, timed_from)
        self._servers.note_enrolled(asker, game_id)
        if not (begun and mode.has_own_clock):
            return await self._games.reload(game_id, begun)
        try:
            return replace(await self._games.reload(game_id, begun), is_unseen=True)
        except Unavailable:
            await self.start_clock(game_id, None)
            raise

    async def start_clock(self, game_id: int, delivered_at: datetime | None) -> None:
        """After a try at delivering a ranked game's first board. Without a time, the clock is set to wait."""
        with suppress(Unavailable):  # then it runs from the game's beginning
            await saving.start_clock(self._db, game_id, delivered_at)

    async def resume(self, asker: Asker, game_id: int) -> Started:
        saved = await self.own(asker, game_id)
        if saved.status not in (Status.SET_ASIDE, Status.OFFERED):
            await self.make_current(saved)
            return Started(saved)
        autoplay = await self._autoplay(asker, saved.mode, saved.game)
        return await self._started(await casual.take_up(self._db, saved, autoplay, asker.now))

    async def switch_to(self, asker: Asker, kind: Kind) -> SavedGame:
        if (saved := await self._games.latest(asker.id, kind, asker.now)) is None:
            raise refused("You have no such game yet. `{command}` starts one.", command=kind.command)
        await self.make_current(saved)
        return saved

    async def make_current(self, saved: SavedGame) -> None:
        """Make it the game that the player's commands act on."""
        if not saved.is_current:
            await self._db.write(saving.make_current(saved.player_id, saved.id))

    async def play(self, asker: Asker, saved: SavedGame, game: Game) -> SavedGame:
        """`game` is what the player has made of `saved`."""
        game = await self._judge.what_stands(saved, game)
        outcome = saved.mode.outcome(saved, game, asker.now)  # first, since a refusal must change nothing
        self._allowance.store(asker.id, len(game.unsaved))
        await self._servers.enrol(asker, saved.id)
        await self.make_current(saved)
        return await self._write(saved, game, outcome, asker.now) if game.unsaved else saved

    async def save(self, saved: SavedGame, game: Game, now: datetime) -> SavedGame:
        """For a change that is no move of the player's, such as a hint."""
        self._allowance.store(saved.player_id, len(game.unsaved))
        return await self._write(saved, game, saved.mode.outcome(saved, game, now), now)

    async def take_back(self, asker: Asker, before: SavedGame) -> None:
        """Return to where the game stood, after moves that the player can't be shown. A win stays."""
        saved = await self.own(asker, before.id)
        if saved.is_open and not saved.mode.has_one_try and (steps := saved.game.moves - before.game.moves):
            await self.save(
                saved, saved.game.undo(steps) if steps > 0 else saved.game.redo(-steps), asker.now
            )

    async def resign(self, asker: Asker, saved: SavedGame) -> SavedGame:
        if not saved.is_open:
            return saved
        outcome = saved.mode.outcome(saved, saved.game, asker.now, resigned=True)
        return await self._write(saved, saved.game, outcome, asker.now)

    async def _started(self, switch: casual.Switch) -> Started:
        return Started(await self._games.reload(switch.game_id), switch.set_aside_id, switch.discarded_id)

    async def _stored(self, game_id: int) -> SavedGame:
        if (saved := await self._games.by_id(game_id)) is None:
            raise refused("That game is gone. `/board` shows your current one, and `/new` deals another.")
        return saved

    async def _write(self, saved: SavedGame, game: Game, outcome: Outcome, now: datetime) -> SavedGame:
        try:
            after = await saving.append(self._db, saved, game, outcome, now)
        except PlacesAreFinal:  # the winning board must agree with them
            assert saved.mode.contest
            late = saved.mode.outcome(saved, game, saved.mode.contest.just_too_late(now))
            after = await saving.append(self._db, saved, game, late, now)
        self._games.remember(after.id, after.version, after.game)
        return after

    async def _autoplay(self, asker: Asker, mode: Mode, game: Game) -> bool:
        return mode.autoplay(game, (await players.preferences(self._db, asker.id)).autoplay)


def _why_over(saved: SavedGame) -> str:
    title = saved.mode.title
    match saved.status:
        case _ if saved.mode.puzzle:
            return _("This puzzle ({title}) is over.", title=title)
        case Status.WON if saved.unranked or saved.mode.can_be_outplayed:
            return _("You have finished this game ({title}), so it takes no more moves.", title=title)
        case Status.WON:
            return _("You have won this game ({title}), and a finished game is final.", title=title)
        case Status.RESIGNED:
            return _("You resigned this game ({title}), and a finished game is final.", title=title)
    return _("You set this game ({title}) aside. `/games` brings it back.", title=title)
