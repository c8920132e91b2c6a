"""From typed text to the moves that it names. `notation` is the way in."""

import re
from typing import NamedTuple

from engine.board import HOME, Pile
from engine.cards import BY_NAME, DECK, RANK_NAMES, SUIT_SYMBOLS, SUIT_WORDS, Card
from engine.errors import Unreadable, quote, unreadable
from engine.phrase import Phrase, say

ANY_CELL = "cell"
HOW_TO = say(
    "A move is two piles, such as `3 7`: columns are `1`-`8`, cells `a`-`d` and home `h`. "
    "Two cards work too: `qs kd`."
)

# Full-width forms become ASCII and invisible characters go. NFKC would also read "²³" as a move.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(
    map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")
)
_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING".split()  # noqa: SIM905
_BY_WORDS = {
    f"{rank} OF {SUIT_WORDS[card.suit].upper()[:-1]}": str(card)
    for card in DECK
    for rank in (RANK_NAMES[card.rank], _RANK_WORDS[card.rank - 1])
}
_IN_WORDS = re.compile(r"\b(\w+ OF [A-Z]+?)S?\b")
_CARD = re.compile("|".join(BY_NAME))
_LABEL = re.compile(rf"([^·]+)·\s*((?:10|[2-9AJQK])[{SUIT_SYMBOLS}][^·]*)")

# Between moves: punctuation, small words, and the board's own remark on autoplay.
_GAP = re.compile(
    r"(?:[\s,;.!?¡¿`\"'“”„«»、。·]|\b(?:MOVE|PLAY|PUT|FROM|THE|AND|THEN|PLEASE)\b|\(\+\d+ HOME\))+"
)
_ARROW = re.compile(r"(?:[-‐-―−=>→➡⇒⟶➔➜]+|ONTO|INTO|TO|ON|IN\b)(?! ?AND\b)")
_CELL = r"(?:(?:AN? )?(?:EMPTY |FREE ?)?CELL)"
PILE = re.compile(
    rf"(?P<home>HOME|FOUNDATIONS?)|(?P<cell>{_CELL})|(?:COLUMN|COL|PILE)\s*(?P<column>[1-8])|[1-8A-DH]"
)
_NAMED_CELL = re.compile(r"(?:FREE ?)?CELL\s*([A-D])(?![0-9A-Z])")
_COUNT = re.compile(r"\s*(?:[X×*]\s*([0-9]{1,2})|V([0-9A-F]))(?![0-9A-Z])")
_REST_OF_RUN = re.compile(rf"(?:(?:…|\.\.\.)(?:{_CARD.pattern}))?(?: \(\d+ CARDS\))?")
_NEXT_CARD = re.compile(rf" ({_CARD.pattern})(?= (?:ON|TO|COLUMN)\b)")


class Wish(NamedTuple):
    """A move as it was written, before the board has had its say."""

    source: Pile | Card
    target: Pile | Card  # or ANY_CELL
    size: int | None = None

    def __str__(self) -> str:
        if isinstance(self.source, Card) or self.target == ANY_CELL:
            return f"{self.source} {self.target}"
        return f"{self.source}{self.target}" + ("" if self.size is None else f"x{self.size}")


def plain_text(text: str) -> str:
    return with_short_cards(text.translate(_PLAIN).upper().strip())


def with_short_cards(upper: str) -> str:
    """`SIX OF CLUBS` and `6 OF CLUBS` become `6♣`."""
    return _IN_WORDS.sub(lambda name: _BY_WORDS.get(name[1], name[0]), upper) if " OF " in upper else upper


def split_label(plain: str) -> tuple[str, str]:
    """What stands before a label's dot, and the cards after it. Other text has no second part."""
    label = _LABEL.fullmatch(plain)
    return (label[1].strip(), label[2].strip()) if label else (plain, "")


def _not_a_move(rest: str) -> Phrase:
    if rest in BY_NAME:
        return say("Where should {card} go? {how_to}", card=BY_NAME[rest], how_to=HOW_TO)
    if PILE.fullmatch(rest):
        return say("{text} is only half a move. {how_to}", text=quote(rest.lower()), how_to=HOW_TO)
    return say("I can't read {text}. {how_to}", text=quote(rest.lower()), how_to=HOW_TO)


class Scanner:
    """One pass over plain text.

    Where `6C` could be a card or two piles, `prefer_cards` decides. In `3 CELL A`, `name_cells` decides
    whether the A is that cell or begins the next move.
    """

    def __init__(self, text: str, prefer_cards: bool, name_cells: bool) -> None:
        self.text, self.prefer_cards, self.name_cells, self.at = text, prefer_cards, name_cells, 0

    def wishes(self) -> list[Wish]:
        wishes: list[Wish] = []
        self._take(_GAP)
        while self.at < len(self.text):
            wishes.append(self._wish(place=len(wishes) + 1))
            self._take(_GAP)
        if not wishes:
            raise unreadable("That names no move. {how_to}", how_to=HOW_TO)
        return wishes

    def _wish(self, place: int) -> Wish:
        start = self.at
        ways = (self._by_cards, self._by_piles) if self.prefer_cards else (self._by_piles, self._by_cards)
        for way in ways:
            if wish := way():
                return wish
            self.at = start
        problem = _not_a_move(self.text[start:].strip())
        if place > 1:
            # Translators: {place} counts the moves that were typed at once. {problem} is whole sentences.
            problem = say("Move {place}: {problem}", place=place, problem=problem)
        raise Unreadable(problem)

    def _by_piles(self) -> Wish | None:
        source = self._pile(may_name_cell=True)
        after_source = self.at
        self._link()
        spaced = self.at > after_source
        target = self._pile(self.name_cells)
        if source is None or source == ANY_CELL or target is None:
            return None
        if count := self._take(_COUNT):
            return Wish(source, target, int(count[1]) if count[1] else int(count[2], 16))
        # In `3 72 5` a pile was left out or doubled; pairing across the space would be a guess.
        return None if spaced and self._inside_word() else Wish(source, target)

    def _by_cards(self) -> Wish | None:
        if not (name := self._take(_CARD)):
            return None
        self._take(_REST_OF_RUN)
        if (second := _NEXT_CARD.match(self.text, self.at)) and BY_NAME[second[1]].fits_on(BY_NAME[name[0]]):
            self.at = second.end()  # a run of two, as in `9♥ 8♠ on 10♠`
        arrow = self._link()
        start = self.at
        onto = self._take(_CARD)
        target = BY_NAME[onto[0]] if onto else self._pile(self.name_cells)
        if target is None or self._inside_word():
            return None
        # `3h 2` is more likely a move and a half than the 3♥ into column 2. But no move begins with h.
        also_a_move = all(map(PILE.fullmatch, name[0]))
        if also_a_move and not arrow and self.at - start == 1 and target != HOME:
            return None
        return Wish(BY_NAME[name[0]], target)

    def _pile(self, may_name_cell: bool) -> Pile | None:
        if may_name_cell and (cell := self._take(_NAMED_CELL)):
            return cell[1].lower()
        if not (name := self._take(PILE)):
            return None
        return HOME if name["home"] else ANY_CELL if name["cell"] else name["column"] or name[0].lower()

    def _link(self) -> bool:
        """Skip what stands between the halves of a move; was it an arrow or a word?"""
        self._take(_GAP)
        arrow = self._take(_ARROW)
        self._take(_GAP)
        return arrow is not None

    def _inside_word(self) -> bool:
        return self.text[self.at : self.at + 1].isalnum()

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found
