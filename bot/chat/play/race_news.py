"""The line on a racer's board that says how the race stands."""

from datetime import datetime

from bot.chat import words
from bot.language import _, percent
from bot.model import days
from bot.model.contest import Contest
from bot.model.game import SavedGame
from bot.model.race import Race, Racer, Stage
from bot.model.standings import RACES
from bot.service.app import App
from bot.store.reports import stats

_LONGEST_NAME = 10  # that leaves room for the rest of the line


async def standing(app: App, saved: SavedGame, contest: Contest, now: datetime) -> str:
    race = await app.races.by_id(contest.id)
    if (racer := race.racer(saved.player_id)) is None:
        return _("No place in the race: this server's managers took you out of it.")
    if saved.is_open and contest.is_open(now):
        return _leader(race, saved.player_id, now)
    if not (saved.is_ranked_win or (race.stage is Stage.FINISHED and race.winner and racer.moved)):
        return _("Time is up, but you can still finish.") if saved.is_open else ""
    place = words.place(race.places[saved.player_id])
    if not saved.unranked:
        parts = [_("**{place}** in the race", place=place)]
    elif contest.is_too_late(saved.finished_at):
        parts = [_("**{place}** when the race ended", place=place)]
    else:
        parts = [_("In the race it counts as not finished")]
    if racer.is_settling:
        parts.append(_("race rating: {when}", when=words.settling(racer.rated_races)))
    elif racer.rating_change is not None:
        rating = await stats.rating(app.db, saved.player_id, RACES)
        parts.append(_("race rating {change:+}, now {rating}", change=racer.rating_change, rating=rating))
    return " · ".join(parts)


def _leader(race: Race, player_id: int, now: datetime) -> str:
    """Whoever is ahead or, for the one who is, whoever comes next.

    A board changes only when its player acts, so each of these lines must be true however late it is read.
    """
    ends = days.moment(race.contest.closes_at)
    if winner := race.winner:
        # Translators: {when} is "in 2 minutes" or, later, "2 minutes ago". Keep it short.
        return _("🥇 {name} won. End: {when}", name=_name(winner), when=ends)
    if race.win_announced:  # the winner has been struck or has gone, and the end stays as it was announced
        return _("🏁 End of the race: {when}", when=ends)
    own = race.racer(player_id)
    rival = next((one for one in race.racers if one is not own and not one.done), None)
    if rival is None:
        return "-# " + _("🏁 You are the last one racing · at {time}", time=days.time_of_day(now))
    fields = {"name": _name(rival), "theirs": percent(rival.share), "yours": percent(own.share if own else 0)}
    # Translators: a rival's progress and the player's own, in percent, as of a time of day. Keep it short.
    progress = _("{name} {theirs} · you {yours} · at {time}", time=days.time_of_day(now), **fields)
    return f"-# {words.bar(rival.share)} {progress}"


def _name(racer: Racer) -> str:
    return f"**{words.name(racer.player_id, racer.name, _LONGEST_NAME)}**"
