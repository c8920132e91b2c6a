"""The figures under a board, looked up and in words. The game's mode has chosen them."""

from collections.abc import Iterable
from datetime import date

from bot.chat import words
from bot.chat.play import challenge_news, daily_news, race_news
from bot.language import _
from bot.model.game import SavedGame
from bot.model.modes.figures import (
    AgainstPar,
    ChallengeStanding,
    Cheer,
    DailyStanding,
    DealRecords,
    EventStanding,
    Figure,
    PuzzleRating,
    RaceStanding,
    Squares,
    StreakNews,
)
from bot.model.player import Asker
from bot.model.standings import PUZZLES
from bot.service.app import App
from bot.service.play import pars
from bot.store.reports import records, stats
from bot.store.reports.leaderboards import Leaderboard
from engine.deals import Deal


async def worded(app: App, player: Asker, saved: SavedGame, figures: Iterable[Figure]) -> list[str]:
    return [line for figure in figures for line in await _lines(app, player, saved, figure) if line]


async def _lines(app: App, player: Asker, saved: SavedGame, figure: Figure) -> list[str]:
    match figure:
        case str():
            return [figure]
        case AgainstPar(par):
            return [against_par(saved, par)]
        case DealRecords(deal, to_beat):
            return await _records(app, player, saved, deal, to_beat)
        case PuzzleRating(change):
            now = await stats.rating(app.db, player.id, PUZZLES)
            return [
                "-# "
                + _(
                    "Your first try counts: puzzle rating {change:+}, now {rating}", change=change, rating=now
                )
            ]
        case RaceStanding(contest):
            return [await race_news.standing(app, saved, contest, player.now)]
        case ChallengeStanding(challenge_id):
            return await challenge_news.standing(app, player, saved, challenge_id)
        case DailyStanding(day, points):
            return [await _daily_standing(app, player, day, points)]
        case Squares(squares, is_win):
            return daily_news.story(squares, is_win)
        case Cheer(daily, moves):
            return [await daily_news.cheer(app, player, daily, moves)]
        case StreakNews(day):
            return await daily_news.of_the_streak(app, player, day)
        case EventStanding(event_id, points):
            return [await _event_standing(app, player, event_id, points)]


def against_par(saved: SavedGame, par: int) -> str:
    return f"**{words.moves(saved.game.moves)}**, {words.against_par(saved.game.moves, par)}"


async def _records(app: App, player: Asker, won: SavedGame, deal: Deal, to_beat: int | None) -> list[str]:
    par = await app.pars.of(won, pars.GLANCE)
    lines = [against_par(won, par)] if par else []
    if to_beat:
        lines.append(_against_the_number(won.game.moves, to_beat))
    if best := await records.best_on(app.db, deal, player_id=player.id):
        lines.append(_("Your best on this deal: {moves}", moves=best.moves))
    if player.guild_id and (best := await records.best_on(app.db, deal, guild_id=player.guild_id)):
        lines.append(await _server_record(app, player.guild_id, won, deal, best))
    return lines


def _against_the_number(moves: int, to_beat: int) -> str:
    if moves < to_beat:
        return _("🎯 You beat {to_beat} by {n}!", to_beat=to_beat, n=to_beat - moves)
    if moves == to_beat:
        return _("You matched the {to_beat} that you had to beat.", to_beat=to_beat)
    return _("That is {n} over the {to_beat} that you had to beat.", to_beat=to_beat, n=moves - to_beat)


async def _server_record(app: App, guild_id: int, won: SavedGame, deal: Deal, best: records.Best) -> str:
    old = best.game_id == won.id and await records.best_on(app.db, deal, guild_id=guild_id, before=won)
    if not old or old.moves == best.moves:
        return _(
            "Server record: {moves}, by {name}", moves=best.moves, name=words.name(best.player_id, best.name)
        )
    if old.player_id == won.player_id:
        return _("🏆 **New server record!** It beats your own {moves}.", moves=old.moves)
    holder = words.name(old.player_id, old.name)
    return _("🏆 **New server record!** Taken from {name}, who had {moves}.", name=holder, moves=old.moves)


async def _daily_standing(app: App, player: Asker, day: date, points: int) -> str:
    leaderboard = Leaderboard.of_day(app.db, "today", day, player.guild_id)
    standing = await _points_and_place(leaderboard, player.guild_id, player.id, points)
    return " · ".join(filter(None, [standing, await daily_news.streak(app, player, day)]))


async def _event_standing(app: App, player: Asker, event_id: int, points: int) -> str:
    if (event := await app.events.by_id(event_id)) is None:
        return ""
    leaderboard = Leaderboard.of_event(app.db, event.id, event.guild_id)
    return await _points_and_place(leaderboard, event.guild_id, player.id, points)


async def _points_and_place(
    leaderboard: Leaderboard, guild_id: int | None, player_id: int, points: int
) -> str:
    if not (line := await leaderboard.line_of(player_id)):
        return words.points(points)
    fields = {"place": words.place(line.rank), "n": await leaderboard.size()}
    if guild_id:
        return " · ".join([words.points(points), _("{place} of {n:,} in this server", **fields)])
    return " · ".join([words.points(points), _("{place} of {n:,} overall", **fields)])
