"""Numbers and names as players read them."""

from datetime import timedelta

from bot.store.saved import SavedGame


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clock(duration: timedelta) -> str:
    """4:07, 1:04:07, or 3 days."""
    if duration.days > 1:
        return count(duration.days, "day")
    minutes, seconds = divmod(max(int(duration.total_seconds()), 0), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def mention(player_id: int) -> str:
    """Discord shows the name, so a name never has to be stored or escaped. It pings nobody."""
    return f"<@{player_id}>"


def title(saved: SavedGame) -> str:
    return f"Deal {saved.deal}"


def caption(saved: SavedGame) -> str:
    parts = [title(saved), count(saved.game.moves, "move")]
    return " · ".join([*parts, clock(saved.duration)] if saved.game.board.won else parts)
