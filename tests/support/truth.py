"""What the bot has said and promised in a `World`, held against what is so."""

import re
from collections import Counter
from datetime import date

from sqlalchemy import select

from bot.chat import words
from bot.language import LANGUAGES, speaking
from bot.model import days
from bot.model.standings import ending_with
from bot.store.db.tables import contests, entries, games, members, posts, titles
from bot.store.reports import stats
from bot.store.reports.leaderboards import Leaderboard


def dated_by(verb, message):
    found = re.search(rf"fc:{verb}:([\d-]+)'", str(message.components))
    return found and date.fromisoformat(found[1])


class Truth:
    def __init__(self, world):
        self._world, self._db = world, world.db
        self._promised, self._pings, self._counted = set(), Counter(), set()  # by player and date
        self._crowned = set()  # the last dates of weeks and months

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
            theirs = select(games).join(contests, contests.c.id == games.c.contest_id)
            game = await self._db.first(theirs.where(contests.c.day == day, games.c.player_id == player_id))
            is_excused = days.closing(day) > self._world.clock() or (game and game.status != "open")
            assert is_excused, "a promised reminder never came"

    async def check_posts(self):
        """Once the outbox is empty."""
        guild_id, now = self._world.server.guild.id, self._world.clock()
        live = {row.message_id for row in await self._db.all(select(posts))}
        for post in self._messages():
            if not (day := dated_by("daypuzzle", post)):
                continue
            is_open = now < days.closing(day)
            assert (days.moment(days.closing(day)) in post.content) == is_open, (
                "a post is wrong about its close"
            )
            assert len(post.attachments) == 1, "a post has lost its picture"
            assert "🏆" not in post.content, "a post crowns somebody"
            if post.id not in live:
                continue
            top = await Leaderboard.of_day(self._db, "today", day - days.DAY, guild_id).top(3)
            shown = [(words.medal(line.rank), line.squares, line.name, str(line.score)) for line in top]
            assert re.findall(r"(?m)^-# ([🥇🥈🥉]) (\S+) \*\*(.+)\*\* · (\d+)$", post.content) == shown, (
                "a post and the boards differ"
            )
            due = await self._finishers(day - days.DAY) | await self._leaders(day)
            assert self._named_in(post.content) == due, "a post must name just those who finished or lead"
            said = re.search(r"🔥\D*(\d+)", post.content)
            assert int(said[1] if said else 0) == await self._server_streak(day), (
                "the server's streak is wrong"
            )
        await self._check_champions()

    async def check_win_card(self, message, player_id, day):
        now, said = self._world.clock(), re.search(r"🔥\D*(\d+)", message.content)
        if said and now < days.closing(day):
            record = await stats.record(self._db, player_id, None, now)
            assert int(said[1]) == record.streak.current, "a win card and /stats differ about the streak"
        elif said:
            assert not re.search(r"🔥 \d", message.content), (
                "an old win speaks of its streak as the present one"
            )

    async def _check_champions(self):
        """Each message is checked when it is new, since deleting one's data takes one's titles too."""
        for message in self._messages():
            ended = re.findall(r"fc:ranks:(week|month):([\d-]+)'", str(message.components))
            if not ended or message.id in self._counted:
                continue
            self._counted.add(message.id)
            last = date.fromisoformat(ended[0][1])
            assert last not in self._crowned, "champions are announced twice"
            self._crowned.add(last)
            for (period, _), told in zip(ended, re.findall("🏆.*\n(.*)", message.content), strict=True):
                holders = await self._db.all(select(titles).filter_by(leaderboard=ending_with(last)[period]))
                named = self._named_in(told)
                assert named and named <= {row.player_id for row in holders}, "a champion has no title"

    def _named_in(self, text):
        return {one.id for one in self._world.players if re.search(rf"\b{one.member.name}\b", text)}

    async def _finishers(self, day):
        theirs = select(members.c.player_id).filter_by(guild_id=self._world.server.guild.id, struck=False)
        finished = select(entries).join(contests).where(contests.c.day == day, entries.c.points > 0)
        return {row.player_id for row in await self._db.all(finished.where(entries.c.player_id.in_(theirs)))}

    async def _leaders(self, day):
        """Of that date, and of a week or a month that its eve is about to decide."""
        eve, guild_id = day - days.DAY, self._world.server.guild.id
        undecided = ending_with(eve) if self._world.clock() < days.closing(eve) else ()
        return {
            line.player_id
            for name, dated in [("today", day), *((period, eve) for period in undecided)]
            for line in (await Leaderboard.of_day(self._db, name, dated, guild_id).leaders()).lines
        }

    async def _server_streak(self, day):
        length, off = 0, await stats.dates_off(self._db)
        while (
            (finished := await self._finishers(day)) or self._world.clock() < days.closing(day) or day in off
        ):
            length, day = length + bool(finished), day - days.DAY
        return length

    def _messages(self):
        return [
            one for channel in self._world.server.env.backend.messages.values() for one in channel.values()
        ]
