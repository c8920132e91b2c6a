"""What the bot has said and promised in a `World`, held against what is so."""

import re
from collections import Counter
from datetime import date

from sqlalchemy import select

from bot.chat.compete.leaderboard import describe
from bot.chat.names import unmarked
from bot.language import LANGUAGES, speaking
from bot.model import days
from bot.store.db.tables import challenges, games, posts, titles
from bot.store.reports import stats
from bot.store.reports.leaderboards import Leaderboard


def dated_by(verb, message):
    found = re.search(rf"fc:{verb}:([\d-]+)'", str(message.components))
    return found and date.fromisoformat(found[1])


class Truth:
    def __init__(self, world):
        self._world, self._db = world, world.db
        self._promised, self._pings, self._counted = set(), Counter(), set()  # by player and date

    @property
    def owes_a_reminder(self):
        return any(days.closing(day) > self._world.clock() for _, day in self._promised)

    def note_promise(self, player, answer):
        near = [self._world.clock().date() + ahead * days.DAY for ahead in range(-2, 4)]
        with speaking(LANGUAGES["en"]):
            told = "".join(line for line in answer.content.splitlines() if line.startswith("🔔"))
            promised = {(player.id, day) for day in near if days.in_words(day) in told}
        assert promised, "no reminder is promised"
        self._promised |= promised

    def release(self, player, forgotten=False):
        self._promised = {one for one in self._promised if one[0] != player.id}
        if forgotten:
            self._pings = Counter({one: count for one, count in self._pings.items() if one[0] != player.id})

    async def check_reminders(self):
        for message in self._messages():
            if (day := dated_by("dated", message)) and message.id not in self._counted:
                self._counted.add(message.id)
                self._pings.update((int(one), day) for one in re.findall(r"<@(\d+)>", message.content))
        assert set(self._pings.values()) <= {1}, "a reminder came twice"
        for player_id, day in self._promised - set(self._pings):
            theirs = select(games).join(challenges, challenges.c.id == games.c.challenge_id)
            game = await self._db.first(theirs.where(challenges.c.day == day, games.c.player_id == player_id))
            is_excused = days.closing(day) > self._world.clock() or (game and game.status != "open")
            assert is_excused, "a promised reminder never came"

    async def check_posts(self):
        """Once the outbox is empty."""
        guild_id, now = self._world.server.guild.id, self._world.clock()
        live = {row.message_id for row in await self._db.all(select(posts))}
        holders = {row.player_id for row in await self._db.all(select(titles))}
        for post in self._messages():
            if not (day := dated_by("daypuzzle", post)):
                continue
            is_open = now < days.closing(day)
            assert (days.moment(days.closing(day)) in post.content) == is_open, (
                "a post is wrong about its close"
            )
            if post.id not in live:
                continue
            crowned = "".join(line for line in post.content.splitlines() if "🏆" in line)
            assert not crowned or now >= days.closing(day - days.DAY), "a champion is crowned early"
            for player in self._world.players:
                assert f"**{player.member.name}**" not in crowned or player.id in holders, (
                    "a champion has no title"
                )
            with speaking(await self._world.server.env.bot.context.language_of(guild_id)):
                shown = []
                for one, places in ((day, 1), (day - days.DAY, 3)):
                    top = await Leaderboard.of_day(self._db, "today", one, guild_id).top(10)
                    shown += [unmarked(describe("today", line)) for line in top if line.rank <= places]
            assert re.findall("(?m)^[🥇🥈🥉].*", post.content) == shown, "a post and the boards differ"
            said = re.search(r"🔥\D*(\d+)", post.content)
            assert int(said[1] if said else 0) == await self._server_streak(day), (
                "the server's streak is wrong"
            )

    async def check_win_card(self, message, player_id, day):
        now, said = self._world.clock(), re.search(r"🔥\D*(\d+)", message.content)
        if said and now < days.closing(day):
            record = await stats.record(self._db, player_id, None, now)
            assert int(said[1]) == record.streak.current, "a win card and /stats differ about the streak"
        elif said:
            assert not re.search(r"🔥 \d", message.content), (
                "an old win speaks of its streak as the present one"
            )

    async def _server_streak(self, day):
        length, guild_id = 0, self._world.server.guild.id
        off = await stats.dates_off(self._db)
        while (won := await Leaderboard.of_day(self._db, "today", day, guild_id).size()) or (
            self._world.clock() < days.closing(day) or day in off
        ):
            length, day = length + bool(won), day - days.DAY
        return length

    def _messages(self):
        return [
            one for channel in self._world.server.env.backend.messages.values() for one in channel.values()
        ]
