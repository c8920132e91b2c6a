"""Judging a game that someone plays: what to do next, where it was lost, and where moves were wasted."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from math import ceil

from engine.board import HOME, Board, Move
from engine.cards import DECK
from engine.game import Game
from engine.plan import ending_at_home, settled, shape
from engine.rules import next_automatic
from engine.solver.answers import Advice, Downfall, Effort, Review, Slip, Solution, Verdict
from engine.solver.exact import shortest
from engine.solver.guard import turning_point
from engine.solver.ledger import Ledger
from engine.solver.solve import solve

MOST_POSITIONS = 100  # that a review solves; a longer game is sampled
MOST_SLIPS = 12  # that it lists
SECONDS = 6  # after which no further search begins, since others' hints wait behind a review
_DOWNFALL_SECONDS = 12
_HINT_PROOF, _REVIEW_PROOF = 0.15, 0.3  # seconds for one exact search
_MOST_MISSES = 3  # exact searches that run out of time, before a review tries no more
_SECOND_LOOKS = 3  # at the costliest slips
_NOISE = 1  # a cost that may be only the luck of two searches


def advise(game: Game, exact: bool) -> Advice:
    """Without `exact` it leaves the exact search alone, which takes long to compile."""
    verdict, line = _solve(game.board, Effort.HINT, game.autoplay)
    if verdict is Verdict.LOST:
        return Advice(Solution(verdict), _downfall(list(game.positions()), verdict, game.autoplay))
    if line and game.autoplay and exact:
        line = shortest(game.board, _HINT_PROOF, line).line
    return Advice(Solution(verdict, ending_at_home(game.board, line, game.autoplay)))


def review(game: Game, par: int | None, exact: bool) -> Review:
    """`par` is the length of a win from the start that is known to exist. `exact` is as for `advise`."""
    positions = list(game.positions())
    autoplay, verdict = _had_autoplay(game, positions), _verdict(game.board)
    downfall = _downfall(positions, verdict, autoplay) if verdict is not Verdict.WINNABLE else None
    if verdict is not Verdict.WINNABLE and not downfall:
        return Review(verdict, (None,) * len(positions), (), None, frozenset())

    study = _Study(game, positions[: downfall.moves + 1] if downfall else positions, autoplay, exact)
    study.search(par)
    to_win = study.to_win()
    returns = tuple(study.returns())
    slips = [slip for slip in study.slips(to_win) if not study.unsearched(slip)]
    charged = {slip.moves for slip in slips}
    slips += islice(study.idle_slips(one for one in returns if one not in charged), MOST_SLIPS - len(slips))
    if downfall:
        downfall = downfall._replace(
            better=study.ledger.best_move(positions[downfall.moves]) or downfall.better
        )
    proved = frozenset(moves for moves, least in enumerate(study.at_least) if least == to_win[moves])
    to_win += [None] * (len(positions) - len(to_win))
    downfall = downfall if verdict is Verdict.LOST else None
    return Review(verdict, tuple(to_win), tuple(slips), downfall, proved, returns)


class _Study:
    """The search for short wins from the positions of a game, all of which are winnable."""

    def __init__(self, game: Game, positions: list[Board], autoplay: bool, exact: bool) -> None:
        self._game, self._positions, self._autoplay = game, positions, autoplay
        self._may_prove = exact and autoplay
        self._deadline = time.monotonic() + SECONDS
        self._looked: set[object] = set()  # by shape
        self._first_seen = {shape(board): moves for moves, board in reversed(list(enumerate(positions)))}
        self._looked_hard = {0, len(positions) - 1}
        self._unreached = range(0)  # when time ran out
        self.ledger = Ledger(positions, autoplay)
        # Without autoplay, every card takes a move.
        self.at_least = [0 if autoplay else len(DECK) - board.cards_home for board in positions]

    def search(self, par: int | None) -> None:
        last = len(self._positions) - 1
        if par:
            self.ledger.add_length(self._positions[0], par)
        for moves in self._looked_hard:
            if not self._prove(moves, self._look(moves, Effort.HINT)):
                self._look(moves, Effort.PAR)
        misses = 0
        # Backwards, as proofs get dearer with every move to go.
        for moves in range(last - 1, 0, -ceil(len(self._positions) / MOST_POSITIONS)):
            if not self._has_time():
                self._unreached = range(1, moves + 1)
                break
            line = self._look(moves, Effort.HINT)
            if misses < _MOST_MISSES and self._has_time(SECONDS * 2 / 3):
                misses += not self._prove(moves, line)
        # A move may look bad only because the search after it was unlucky.
        while self._has_time() and (doubtful := self._doubtful(self.ledger.to_win())):
            self._looked_hard.add(doubtful[0])
            self._look(doubtful[0], Effort.PAR)

    def to_win(self) -> list[int | None]:
        """Without the figures that there was no time to search for, or to check."""
        to_win, unsure = self.ledger.to_win(), list(self._unreached)
        while True:
            to_win = [None if moves in unsure else left for moves, left in enumerate(to_win)]
            if not (unsure := self._doubtful(to_win)):
                return to_win

    def unsearched(self, slip: Slip) -> list[int]:
        around = (slip.moves + 1, slip.moves)
        return [moves for moves in around if shape(self._positions[moves]) not in self._looked]

    def slips(self, to_win: list[int | None]) -> list[Slip]:
        """The costliest first."""
        costs = []
        for moves, (before, after) in enumerate(pairwise(to_win)):
            if before is None or after is None or self._is_blameless(moves):
                continue
            certain = self.at_least[moves + 1] >= before or self._goes_back(moves)
            if (cost := after + 1 - before) > (0 if certain else _NOISE):
                costs.append((moves, cost))
        costs.sort(key=lambda slip: -slip[1])
        proved = {moves for moves, least in enumerate(self.at_least) if least == to_win[moves]}
        return [
            Slip(moves, better, cost, is_exact={moves, moves + 1} <= proved or self._is_idle(moves))
            for moves, cost in costs[:MOST_SLIPS]
            if (better := self.ledger.best_move(self._positions[moves]))
        ]

    def returns(self) -> Iterator[int]:
        """The player's own moves back to an earlier position, which it takes no search to find."""
        played = range(len(self._positions) - 1)
        return (moves for moves in played if self._goes_back(moves) and not self._is_blameless(moves))

    def idle_slips(self, among: Iterable[int]) -> Iterator[Slip]:
        """A move that changes nothing costs exactly one, however far the win is."""
        for moves in filter(self._is_idle, among):
            if better := self.ledger.best_move(self._positions[moves]):
                yield Slip(moves, better, cost=1, is_exact=True)

    def _goes_back(self, moves: int) -> bool:
        return self._first_seen[shape(self._positions[moves + 1])] <= moves

    def _is_idle(self, moves: int) -> bool:
        return shape(self._positions[moves]) == shape(self._positions[moves + 1])

    def _is_blameless(self, moves: int) -> bool:
        """The coach's own move, or one that autoplay would have made. An old hint may have been any move."""
        board, move = self._positions[moves], self._game.steps[moves].move
        advised = (hint.move or move for hint in self._game.hints if hint.board == board)
        if any(shape(board.after(one)) == shape(board.after(move)) for one in advised):
            return not self._is_idle(moves)
        return move.target == HOME and settled(board)[1].find(board.moving(move)[0]) == HOME

    def _doubtful(self, to_win: list[int | None]) -> list[int]:
        """The positions that need a closer look before the costliest slips can be charged."""
        doubtful = []
        for slip in self.slips(to_win)[:_SECOND_LOOKS]:
            after = slip.moves + 1
            is_proved = self.at_least[after] == to_win[after]
            is_sure = is_proved or after in self._looked_hard or self._is_idle(slip.moves)
            doubtful += self.unsearched(slip) + [after] * (not is_sure)
        return doubtful

    def _look(self, moves: int, effort: Effort) -> tuple[Move, ...]:
        board = self._positions[moves]
        self._looked.add(shape(board))
        found = _solve(board, effort, self._autoplay)
        if found.verdict is Verdict.WINNABLE:
            self.ledger.add_line(board, ending_at_home(board, found.line, self._autoplay))
        self.ledger.add_options(board)
        return found.line

    def _prove(self, moves: int, line: tuple[Move, ...]) -> bool:
        """Whether the shortest win was found. The exact search knows only games with autoplay."""
        if not (line and self._may_prove):
            return False
        found = shortest(self._positions[moves], _REVIEW_PROOF, line)
        self.ledger.add_line(self._positions[moves], found.line)
        for ahead in range(min(found.at_least, len(self._positions) - moves)):  # a move gains one at most
            self.at_least[moves + ahead] = max(self.at_least[moves + ahead], found.at_least - ahead)
        return found.is_shortest

    def _has_time(self, to_spare: float = 0) -> bool:
        return time.monotonic() + to_spare < self._deadline


def _had_autoplay(game: Game, positions: list[Board]) -> bool:
    """As the moves show, since the setting can change. A game that had it only in part is judged without."""
    if any(next_automatic(board) for board in positions[1:]):
        return False
    return game.autoplay or any(step.automatic for step in game.line)


def _solve(board: Board, effort: Effort, autoplay: bool) -> Solution:
    """Without autoplay the safe cards go home first, as the search would count on that after any move."""
    first, board = ((), board) if autoplay else settled(board)
    verdict, line = solve(board, effort, autoplay)
    return Solution(verdict, first + line if verdict is Verdict.WINNABLE else ())


def _verdict(board: Board) -> Verdict:
    return solve(board, Effort.QUICK).verdict


def _downfall(positions: list[Board], last: Verdict, autoplay: bool) -> Downfall | None:
    """None if not even the deal is known to be winnable."""
    deadline = time.monotonic() + _DOWNFALL_SECONDS
    if _verdict(positions[0]) is not Verdict.WINNABLE:
        return None
    winnable, lost = turning_point(positions, last, _verdict, deadline)
    return Downfall(winnable, solve(positions[winnable], Effort.HINT, autoplay).line[0], lost == winnable + 1)
