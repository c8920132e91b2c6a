"""An event with 2,000 entrants in one server, against the same steps with its first hundred."""

import asyncio
import random
import statistics
import time
from datetime import UTC, datetime, timedelta
from tempfile import TemporaryDirectory

from bot.chat.play import finish
from bot.model.player import Asker
from bot.service.app import App
from bot.store import events, news
from bot.store.db.connection import Database
from bot.store.db.migrate import migrate
from bot.store.reports.leaderboards import PAGE, Leaderboard
from engine.typed import play_text
from tests.support.lines import WINS

ENTRANTS, SERVER, START = range(1, 2001), 1, datetime(2031, 3, 8, tzinfo=UTC)


async def play(app: App, player_id: int, event_id: int) -> float:
    """Milliseconds to open a deal, win it, and find the winner's place."""
    asker = Asker(
        player_id, f"player {player_id}", SERVER, START + timedelta(seconds=random.randint(60, 600))
    )
    began = time.perf_counter()
    saved = await app.events.enter(asker, event_id)
    won = await app.playing.play(asker, saved, play_text(saved.game, " ".join(WINS[617])))
    await finish.worded(app, asker, won, won.mode.figures(won, asker.now))
    return 1000 * (time.perf_counter() - began)


async def main() -> None:
    with TemporaryDirectory() as folder:
        await migrate(db := Database(f"sqlite:///{folder}/games.db"))
        app = App(db, lambda: START)
        event = await events.add(db, SERVER, 1, [(617, 38)] * 4, START + timedelta(days=2))
        assert event
        times = [await play(app, player_id, event.id) for player_id in ENTRANTS]
        first, last = statistics.median(times[:100]), statistics.median(times[-100:])
        print(
            f"a deal: {first:.0f} ms for the first hundred, {last:.0f} ms for the last: {last / first:.2f}x"
        )
        began = time.perf_counter()
        while await news.spread(db, START):
            pass
        await events.end(db, event, event.closes_at)
        await Leaderboard.of_event(db, event.id, SERVER).top(PAGE)
        print(f"all their news, the end and the results: {1000 * (time.perf_counter() - began):.0f} ms")
        await app.close()


if __name__ == "__main__":
    asyncio.run(main())
