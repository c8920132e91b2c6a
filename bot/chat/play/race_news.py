"""The line on a racer's board that says how the race stands."""

from bot.chat import words
from bot.language import _, percent
from bot.model import days
from bot.model.race import Race, Racer

_LONGEST_NAME = 14  # that leaves room for the rest of the line


def leader(race: Race, player_id: int) -> str:
    """Whoever is ahead or, for the one who is, whoever comes next."""
    ends = days.moment(race.challenge.closes_at)
    if winner := race.winner:
        return _("🥇 {name} won. It ends {when}.", name=_name(winner), when=ends)
    if race.win_announced:  # the winner has been struck or has gone, and the end stays as it was announced
        return _("🏁 The race ends {when}.", when=ends)
    own = race.racer(player_id)
    rival = next((one for one in race.racers if one is not own and not one.done), None)
    if rival is None:
        return _("🏁 You are the last one racing.")
    fields = {"name": _name(rival), "theirs": percent(rival.share), "yours": percent(own.share if own else 0)}
    # Translators: a rival's progress in a race and then the player's own, both in percent. Keep it short.
    return f"{words.bar(rival.share)} " + _("{name} {theirs} · you {yours}", **fields)


def _name(racer: Racer) -> str:
    return f"**{words.name(racer.player_id, racer.name, _LONGEST_NAME)}**"
