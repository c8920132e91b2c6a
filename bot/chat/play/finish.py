"""What a game came to. For a ranked one, nothing here tells the deal or a move."""

from bot.chat import words
from bot.chat.play import race_news
from bot.language import _, ngettext
from bot.model import days
from bot.model.game import SavedGame
from bot.model.modes.casual import ChosenDealMode
from bot.model.modes.exercises import DailyPuzzleMode, PuzzleMode
from bot.model.modes.mode import Tally
from bot.model.modes.ranked import DailyMode, EventMode, RaceMode, RankedMode
from bot.model.player import Asker
from bot.model.race import Stage
from bot.model.standings import PUZZLES, RACES
from bot.model.streak import Streak
from bot.service.app import App
from bot.service.play import pars
from bot.store.reports import records, stats
from bot.store.reports.leaderboards import Leaderboard


async def summary(app: App, player: Asker, saved: SavedGame) -> list[str]:
    """While the game is in full swing, only a race has anything to add."""
    mode = saved.mode
    if isinstance(mode, RaceMode) and saved.is_open:
        return [await _race_so_far(app, player, saved, mode)]
    if isinstance(mode, RankedMode):
        if saved.is_open and mode.is_at_stake(player.now):
            return []
        return [*await ranked(app, player, saved, mode), *await _streak_news(app, player, saved)]
    if isinstance(mode, DailyPuzzleMode) and saved.is_won and saved.game.assisted:
        return [_("-# You saw the solution, so the daily post does not count you.")]
    if isinstance(mode, PuzzleMode) and saved.rating_change and (saved.is_out_of_moves or not saved.is_open):
        rating = await stats.rating(app.db, player.id, PUZZLES)
        return [
            "-# "
            + _(
                "Your first try counts: puzzle rating {change:+}, now {rating}",
                change=saved.rating_change,
                rating=rating,
            )
        ]
    return await _casual(app, player, saved, mode.deal) if mode.deal and shows_records(saved) else []


def shows_records(saved: SavedGame) -> bool:
    """Whether it is a casual win, which is set beside its deal's par and records."""
    return saved.is_won and not saved.mode.ranked and Tally.DEAL_RECORDS in saved.mode.tallies


async def ranked(app: App, player: Asker, saved: SavedGame, mode: RankedMode) -> list[str]:
    lines = [_verdict(saved, mode)] if saved.is_won else []
    match mode:
        case RaceMode():
            standing = await _race_standing(app, saved, mode)
        case DailyMode() if mode.is_ranked_win(saved):
            standing = await _daily_standing(app, player, saved, mode)
        case EventMode() if mode.is_ranked_win(saved):
            standing = await _event_standing(app, saved, mode)
        case _:
            standing = []
    return [*lines, " · ".join(standing)] if standing else lines


def _verdict(won: SavedGame, mode: RankedMode) -> str:
    if mode.is_perfect(won):
        return _("💎 **A perfect game!** No win is shorter than {par} moves.", par=mode.par)
    if mode.is_ranked_win(won):
        return against_par(won, mode.par)
    if mode.is_too_late(won.finished_at):
        return _("That was after the close, so the win is on no leaderboard.")
    return _("That took under half a second a move, which nobody can play, so the win is on no leaderboard.")


def against_par(saved: SavedGame, par: int) -> str:
    return f"**{words.moves(saved.game.moves)}**, {words.against_par(saved.game.moves, par)}"


async def _casual(app: App, player: Asker, saved: SavedGame, deal: int) -> list[str]:
    par = await app.pars.of_win(saved, pars.GLANCE)
    lines = [against_par(saved, par)] if par else []
    if isinstance(saved.mode, ChosenDealMode) and saved.mode.to_beat:
        lines.append(_against_the_number(saved.game.moves, saved.mode.to_beat))
    if best := await records.best_on(app.db, deal, saved.mode.cells, player_id=player.id):
        lines.append(_("Your best on this deal: {moves}", moves=best.moves))
    if player.guild_id and (
        best := await records.best_on(app.db, deal, saved.mode.cells, guild_id=player.guild_id)
    ):
        lines.append(await _server_record(app, player.guild_id, saved, deal, best))
    return lines


def _against_the_number(moves: int, to_beat: int) -> str:
    if moves < to_beat:
        return _("🎯 You beat {to_beat} by {n}!", to_beat=to_beat, n=to_beat - moves)
    if moves == to_beat:
        return _("You matched the {to_beat} that you had to beat.", to_beat=to_beat)
    return _("That is {n} over the {to_beat} that you had to beat.", to_beat=to_beat, n=moves - to_beat)


async def _server_record(app: App, guild_id: int, won: SavedGame, deal: int, best: records.Best) -> str:
    old = best.game_id == won.id and await records.best_on(
        app.db, deal, won.mode.cells, guild_id=guild_id, before=won
    )
    if not old or old.moves == best.moves:
        return _(
            "Server record: {moves}, by {name}", moves=best.moves, name=words.name(best.player_id, best.name)
        )
    if old.player_id == won.player_id:
        return _("🏆 **New server record!** It beats your own {moves}.", moves=old.moves)
    holder = words.name(old.player_id, old.name)
    return _("🏆 **New server record!** Taken from {name}, who had {moves}.", name=holder, moves=old.moves)


async def _streak_news(app: App, player: Asker, saved: SavedGame) -> list[str]:
    """On the win of a daily that is still open: a freeze spent or earned, and a date that is missing."""
    daily = saved.mode
    if not (isinstance(daily, DailyMode) and daily.is_ranked_win(saved) and daily.is_at_stake(player.now)):
        return []
    lines, won, off = [], await stats.days_won(app.db, player.id), await stats.dates_off(app.db)
    whole = Streak.of(won, off, player.now)
    streak = Streak.of((day for day in won if day <= daily.day), off, player.now)
    if spent := streak.freezes_spent_before(daily.day, off):
        lines.append(
            ngettext(
                "🧊 You missed {n} daily. A freeze was spent on it, so your streak goes on.",
                "🧊 You missed {n} dailies. A freeze was spent on each, so your streak goes on.",
                spent,
            )
        )
    if (streak.just_earned or whole.just_earned) and not whole.pending:  # or a close could take it away
        lines.append(_("🧊 You earned a **freeze**: it keeps your streak going through one missed daily."))
    if (missing := whole.pending) and not await app.dailies.has_finished(player, missing):
        closes_at = days.closing(missing)
        fields = {"missing": missing, "closes": days.moment(closes_at)}
        lines.append(
            _("-# To keep your streak, also win `/daily date:{missing}`. It closes {closes}.", **fields)
            if Streak.of(won, off, closes_at).current < whole.current
            else _("-# To save a freeze, also win `/daily date:{missing}`. It closes {closes}.", **fields)
        )
    return lines


async def _race_so_far(app: App, player: Asker, saved: SavedGame, mode: RaceMode) -> str:
    race = await app.races.by_id(mode.challenge.id)
    if mode.is_at_stake(player.now) and race.racer(saved.player_id):
        return race_news.leader(race, saved.player_id)
    return " · ".join(await _race_standing(app, saved, mode)) or _("Time is up, but you can still finish.")


async def _race_standing(app: App, saved: SavedGame, mode: RaceMode) -> list[str]:
    race = await app.races.by_id(mode.challenge.id)
    if (racer := race.racer(saved.player_id)) is None:
        return [_("No place in the race: this server's managers took you out of it.")]
    has_a_place = mode.is_ranked_win(saved) or (race.stage is Stage.FINISHED and race.winner and racer.moved)
    if not has_a_place:
        return []
    place = words.place(race.places[saved.player_id])
    if not saved.unranked:
        parts = [_("**{place}** in the race", place=place)]
    elif mode.is_too_late(saved.finished_at):
        parts = [_("**{place}** when the race ended", place=place)]
    else:
        parts = [_("In the race it counts as not finished")]
    if racer.rating_change is not None:
        rating = await stats.rating(app.db, saved.player_id, RACES)
        parts.append(_("race rating {change:+}, now {rating}", change=racer.rating_change, rating=rating))
    return parts


async def _daily_standing(app: App, player: Asker, won: SavedGame, mode: DailyMode) -> list[str]:
    leaderboard = Leaderboard.of_day(app.db, "today", mode.day, player.guild_id)
    parts = await _points_and_place(leaderboard, player.guild_id, won, mode)
    if mode.is_at_stake(player.now):
        streak = await stats.streak(app.db, won.player_id, player.now)
        return [*parts, ngettext("🔥 {n}-day streak", "🔥 {n}-day streak", streak.current)]
    # That streak may have grown or ended since.
    streak = await stats.streak(app.db, won.player_id, days.closing(mode.day), through=mode.day)
    return [*parts, _("🔥 day {n} of a streak", n=streak.current)]


async def _event_standing(app: App, won: SavedGame, mode: EventMode) -> list[str]:
    if (event := await app.events.by_id(mode.event_id)) is None:
        return []
    leaderboard = Leaderboard.of_event(app.db, event.id, event.guild_id)
    return await _points_and_place(leaderboard, event.guild_id, won, mode)


async def _points_and_place(
    leaderboard: Leaderboard, guild_id: int | None, won: SavedGame, mode: RankedMode
) -> list[str]:
    parts = [words.points(mode.points(won.game.moves) or 0)]
    if line := await leaderboard.line_of(won.player_id):
        fields = {"place": words.place(line.rank), "n": await leaderboard.size()}
        parts.append(
            _("{place} of {n:,} in this server", **fields)
            if guild_id
            else _("{place} of {n:,} overall", **fields)
        )
    return parts
