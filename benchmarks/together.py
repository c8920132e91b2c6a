"""200 channels of five players: the CPU of a move beside the same move played alone, and a hint's wait."""

import argparse
import asyncio
import random
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from bot.model.shared import CROSSING, SharedGame
from bot.store.db.connection import Database
from bot.store.shared_games import SharedGames
from engine import suggestions
from engine.game import Game
from engine.solver.answers import Verdict
from engine.solver.ladder import verdict
from engine.solver.solve import solve
from tests.support.loopback import NO_SOLVER_CHORES, Loopback, loopback

CHANNELS, PLAYERS, ROUNDS, MOVES = range(1000, 1200), 5, 7, 2  # moves in a round, typed and again tapped
WAYS = ("typed", "tapped")
TWO_CELLS = 5  # the level


def crowd_line(game: Game, chance: random.Random) -> list[str]:
    """Each is one of the three likeliest moves that neither win nor lose."""
    for _ in range(ROUNDS * len(WAYS) * MOVES):
        options = map(game.play, suggestions.likeliest_first(game, suggestions.for_board(game.board)))
        safe = (one for one in options if not one.board.won and verdict(one.board) is Verdict.WINNABLE)
        game = chance.choice(list(islice(safe, 3)) or [game.play(solve(game.board).line[0])])
    return [str(step.move) for step in game.line]


class Table:
    """One game, and those who take turns at it."""

    def __init__(self, discord: Loopback, channel: int, players: range, line: list[str]) -> None:
        self._discord, self._channel, self._turns = discord, channel, zip(cycle(players), line)

    async def play(self, way: str) -> None:
        player, move = next(self._turns)
        if way == "typed":
            self._shown = await self._discord.ask(player, "move", channel=self._channel, moves=move)
        else:
            self._shown = await self._discord.choose(player, self._shown, move)
        assert self._shown.file, self._shown.text

    async def keep_playing(self, pause: float) -> None:
        await asyncio.sleep(pause)
        for _ in range(ROUNDS * len(WAYS) * MOVES):
            await self.play("typed")
            await asyncio.sleep(CROSSING.total_seconds())


def cpu_seconds(process: psutil.Popen) -> float:
    return float(sum(sum(one.cpu_times()[:2]) for one in (process, *process.children())))


async def milliseconds_a_move(process: psutil.Popen, tables: list[Table], way: str) -> float:
    before = cpu_seconds(process)
    for _ in range(MOVES):
        await asyncio.gather(*(table.play(way) for table in tables))
        await asyncio.sleep(CROSSING.total_seconds())  # or the next typed move may be held back
    await asyncio.sleep(3)  # for old boards to go, and for rulings and warnings that came late
    return 1000 * (cpu_seconds(process) - before) / (len(tables) * MOVES)


async def stored(store: SharedGames, channel: int) -> SharedGame:
    shared = await store.of_channel(channel)
    assert shared
    return shared


@asynccontextmanager
async def running() -> AsyncIterator[tuple[Loopback, psutil.Popen, SharedGames]]:
    with TemporaryDirectory() as folder:
        async with loopback() as discord:
            discord.preamble = NO_SOLVER_CHORES
            db = Database(discord.environment(Path(folder))["DATABASE_URL"])
            async with discord.bot(Path(folder)) as process:
                await hint_seconds(discord, 1)  # which starts the worker
                yield discord, process, SharedGames(db)
            await db.close()


async def hint_seconds(discord: Loopback, player: int) -> float:
    await discord.ask(player, "new", deal=player)
    began = time.perf_counter()
    assert (await discord.ask(player, "hint")).file
    return time.perf_counter() - began


async def seat(
    discord: Loopback, store: SharedGames, channel: int, level: int | None = None
) -> tuple[range, SharedGame]:
    players = range(10 * channel, 10 * channel + PLAYERS)
    if level:
        await discord.ask(players[0], "together", channel=channel, level=level)
    for player in players:
        await discord.ask(player, "together", channel=channel)
    return players, await stored(store, channel)


async def hints(at_once: bool) -> None:
    """Each channel moves two seconds after its last answer."""
    chance, tables = random.Random(1), []
    async with running() as (discord, _, store):
        for channel in CHANNELS:
            players, shared = await seat(discord, store, channel, level=TWO_CELLS)
            tables.append(Table(discord, channel, players, crowd_line(shared.game, chance)))
        idle, busy = [await hint_seconds(discord, player) for player in range(2, 22)], list[float]()
        spread = 0 if at_once else CROSSING.total_seconds()
        playing = asyncio.gather(*(table.keep_playing(chance.uniform(0, spread)) for table in tables))
        while not playing.done():
            busy.append(await hint_seconds(discord, 100 + len(busy)))
            await asyncio.sleep(chance.uniform(0, 0.5))
        await playing
    for name, waits in (("idle", idle), ("busy", busy)):
        print(
            f"{len(waits)} hints while {name}: {statistics.median(waits):.2f} s, at most {max(waits):.2f} s"
        )


async def costs() -> None:
    chance, together, alone = random.Random(1), [], []
    async with running() as (discord, process, store):
        for channel in CHANNELS:
            players, shared = await seat(discord, store, channel)
            await discord.ask(players.stop, "new", channel=channel, deal=shared.deal.number)
            line = crowd_line(shared.game, chance)
            together.append(Table(discord, channel, players, line))
            alone.append(Table(discord, channel, range(players.stop, players.stop + 1), line))
        costs: dict[str, list[list[float]]] = {way: [] for way in WAYS}
        for _, way in product(range(ROUNDS), WAYS):
            costs[way].append([await milliseconds_a_move(process, one, way) for one in (together, alone)])
        owing = sum([(await stored(store, channel)).owed is not None for channel in CHANNELS])
    for way, rounds in costs.items():
        ours, plain = map(statistics.median, zip(*rounds, strict=True))
        ratios = sorted(shared / own for shared, own in rounds)
        print(
            f"{way}: {ours:.2f} ms together, {plain:.2f} ms alone; "
            f"ratio {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        )
    print(f"boards that still owe a ruling or a warning: {owing} of {len(CHANNELS)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hints", action="store_true", help="while the channels play with two cells")
    parser.add_argument(
        "--at-once", action="store_true", help="for --hints: all channels begin in one instant"
    )
    options = parser.parse_args()
    asyncio.run(hints(options.at_once) if options.hints else costs())
