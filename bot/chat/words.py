"""Numbers and names as players read them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import timedelta

import discord

from bot.chat.names import marked
from bot.language import _, listed, ngettext, pgettext, spoken
from bot.model.game import SavedGame
from bot.model.modes.mode import Tally
from bot.model.race import SETTLING
from bot.store.reports.leaderboards import Leaders
from engine import notation
from engine.board import ALL_CELLS, COLUMNS, Board, Move
from engine.cards import KING
from engine.rules import capacity

_BAR_LENGTH = 8


def moves(count: int) -> str:
    return ngettext("{n:,} move", "{n:,} moves", count)


def points(count: int) -> str:
    return ngettext("{n:,} point", "{n:,} points", count)


def days(count: int) -> str:
    return ngettext("{n:,} day", "{n:,} days", count)


def cards_home(count: int) -> str:
    return ngettext("{n} card home", "{n} cards home", count)


def fewer_cells(count: int) -> list[str]:
    """A line, unless there are all four."""
    if count == ALL_CELLS:
        return []
    return [ngettext("With **{n} cell** instead of four.", "With **{n} cells** instead of four.", count)]


def best_climb(solved: int | None) -> list[str]:
    """A few words, if there has been a climb."""
    return [_("best climb {n}", n=solved)] if solved else []


def settling(rated_races: int) -> str:
    """In place of a race rating that is not shown yet."""
    return ngettext("shown after {n} more race", "shown after {n} more races", SETTLING - rated_races)


def move(board: Board, one: Move, aloud: bool = False) -> str:
    return spoken()(notation.describe(board, one, aloud))


def move_in_brief(board: Board, one: Move, aloud: bool = False) -> str:
    """A run goes by its highest card, since the picture marks the rest."""
    if aloud or one.size == 1:
        return move(board, one, aloud)
    card, onto = board.moving(one)[0], board[one.target]
    if onto:
        return _("{card} on {onto}", card=card, onto=onto[-1])
    return _("{card} to column {pile}", card=card, pile=one.target)


def run_limit(board: Board) -> str:
    """It gives only numbers that some run could still exceed."""
    longest_possible = KING - min(board.home)
    most = capacity(board)
    to_an_empty_column = capacity(board, into_empty_column=True) if board.empty(COLUMNS) else most
    if to_an_empty_column >= longest_possible:
        return _("There is room to move any run of cards.")
    if most >= longest_possible:
        return ngettext(
            "Move only {n} card to an empty column.",
            "Move up to {n} cards to an empty column.",
            to_an_empty_column,
        )
    if to_an_empty_column < most:
        return _("Move up to {n} cards, or {fewer} to an empty column.", n=most, fewer=to_an_empty_column)
    return ngettext("Move only {n} card at a time.", "Move up to {n} cards at a time.", most)


def bar(share: float) -> str:
    """It is full only for the whole."""
    filled = min(round(share * _BAR_LENGTH), _BAR_LENGTH - (share < 1))
    return "▰" * filled + "▱" * (_BAR_LENGTH - filled)


def clock(duration: timedelta) -> str:
    """4:07, 1:04:07, or 3 days."""
    if duration.days > 1:
        return days(duration.days)
    minutes, seconds = divmod(max(int(duration.total_seconds()), 0), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def milliseconds(number: int) -> str:
    return clock(timedelta(milliseconds=number))


def place(rank: int) -> str:
    match spoken().locale.ordinal_form(rank):
        case "one":
            return pgettext("ordinal, CLDR's form one", "{n:,}st", n=rank)
        case "two":
            return pgettext("ordinal, CLDR's form two", "{n:,}nd", n=rank)
        case "few":
            return pgettext("ordinal, CLDR's form few", "{n:,}rd", n=rank)
    return pgettext("ordinal, any other form", "{n:,}th", n=rank)


def medal(rank: int) -> str:
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(rank, f"`{rank:>2}`")


def against_par(count: int, par: int) -> str:
    if count == par:
        return _("level with par ({par}, what the bot needed)", par=par)
    if count > par:
        return _("{n} over par ({par}, what the bot needed)", n=count - par, par=par)
    return _("{n} under par ({par}, what the bot needed)", n=par - count, par=par)


def plain_name(chosen: str | None, longest: int = 32) -> str:
    """For where Discord reads no markup."""
    visible = "".join(filter(str.isprintable, chosen or "")).strip()
    return visible if len(visible) <= longest else visible[: longest - 1].rstrip() + "…"


def name(player_id: int, chosen: str | None, longest: int = 32) -> str:
    """A player's name as plain text: no markup, link, emoji code or ping, and nothing invisible."""
    visible = plain_name(chosen, longest)
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", visible).replace("@", "@\u200b")
    if not visible.isascii() and any(
        unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in visible
    ):
        escaped = f"\u2068{escaped}\u2069"  # isolated, or it would turn the rest of its line around
    return marked(escaped) if escaped else mention(player_id)


def names(leaders: Leaders) -> str:
    # Translators: the end of a list of names, as in "Ann, Bob and 2 more".
    more = [ngettext("{n:,} more", "{n:,} more", leaders.more)] if leaders.more else []
    return listed([*(f"**{name(line.player_id, line.name)}**" for line in leaders.lines), *more])


def pings(users: Iterable[int] = (), roles: Iterable[int] = ()) -> discord.AllowedMentions:
    return discord.AllowedMentions(
        everyone=False, users=list(map(discord.Object, users)), roles=list(map(discord.Object, roles))
    )


def mention(player_id: int) -> str:
    """Discord shows it as the name. It pings only where a message allows that."""
    return f"<@{player_id}>"


def caption(saved: SavedGame) -> str:
    parts = [saved.mode.title, moves(saved.game.moves)]
    is_timed = saved.is_won and Tally.STATS in saved.mode.tallies
    return " · ".join([*parts, clock(saved.duration)] if is_timed else parts)
