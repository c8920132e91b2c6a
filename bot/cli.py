"""The `freecell-bot` command. Each subcommand imports what it needs, so the small ones start quickly."""

import argparse
import asyncio
import logging
import math
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from bot import config
from bot.errors import HostError
from bot.host import logs
from engine.board import CELL_COUNTS
from engine.errors import FreeCellError
from engine.solver.answers import Effort


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
        sys.stdout.flush()
    except (HostError, FreeCellError) as error:
        print(f"freecell-bot: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as after `| head`; Python would complain again on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def default_command() -> list[str]:
    """Discord if there is a token, and otherwise the demo."""
    try:
        return ["run" if config.load().token else "demo"]
    except HostError:
        return ["run"]  # which says what is wrong


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="freecell-bot", description="FreeCell inside Discord.")
    parser.add_argument("--version", action="version", version=version("freecell-bot"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    commands.add_parser("run", help="serve Discord").set_defaults(run=_run)

    demo = commands.add_parser("demo", help="try the bot in your browser, with no token")
    demo.add_argument("--port", type=int, help="the local port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument(
        "--data", type=Path, default=config.data_folder(), metavar="FOLDER", help="where to keep demo.db"
    )
    demo.set_defaults(run=_demo)

    show = commands.add_parser("show", help="print a position")
    show.add_argument("board", metavar="BOARD", help="a deal number or a file")
    show.add_argument("--png", type=Path, metavar="FILE", help="also draw it into this file")
    show.set_defaults(run=_show)

    solve = commands.add_parser("solve", help="find winning lines")
    solve.add_argument(
        "boards", nargs="+", metavar="BOARD", help="a deal number, a range such as 1-100, or a file"
    )
    solve.add_argument(
        "--effort", choices=[effort.value for effort in Effort], default="hint", help="default: hint"
    )
    solve.add_argument(
        "--seconds",
        type=float,
        default=60,
        metavar="N",
        help="how long exact may work on each board (default: %(default)s)",
    )
    solve.add_argument("--json", action="store_true", help="print a line of JSON for each board")
    solve.set_defaults(run=_solve)

    for command in (show, solve):
        command.add_argument(
            "--cells",
            type=int,
            choices=CELL_COUNTS,
            metavar="N",
            help="how many cells the game has, 0-4 (default: 4, or what the file says)",
        )

    backup = commands.add_parser("backup", help="copy the database, also while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="a new file, which will be a SQLite database")
    backup.set_defaults(run=_backup)

    transfer = commands.add_parser(
        "transfer", help="copy everything into an empty database; stop the bot first"
    )
    transfer.add_argument("url", metavar="URL", help="postgresql://... or sqlite:///...")
    transfer.set_defaults(run=_transfer)

    for name, banned, about in (("ban", True, "take a player off"), ("unban", False, "put a player back on")):
        ban = commands.add_parser(name, help=f"{about} the global leaderboards")
        ban.add_argument("player", metavar="PLAYER", help="their Discord id")
        ban.set_defaults(run=_ban, banned=banned)

    commands.add_parser("doctor", help="check the settings, database and token").set_defaults(run=_doctor)
    return parser


def _run(_options: argparse.Namespace) -> None:
    settings = config.load()
    logs.start(logging.INFO, settings.require_token())  # before the import, which takes seconds
    from bot.host.run import run

    run(settings)


def _demo(options: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise HostError("The demo needs the `demo` extra: install freecell-bot[demo].")
    if options.port is not None and options.port not in range(65536):
        raise HostError("--port must be from 0 to 65535.")
    from bot.host.demo.run import demo

    logs.start(logging.WARNING)
    # Never DATABASE_URL: the demo's made-up players have no place among real ones.
    asyncio.run(demo(f"sqlite:///{options.data / 'demo.db'}", options.port, not options.no_browser))


def _show(options: argparse.Namespace) -> None:
    from bot.host.offline import show

    show(options.board, options.png, options.cells)


def _solve(options: argparse.Namespace) -> None:
    if not 0 < options.seconds < math.inf:
        raise HostError("--seconds must be a number above 0.")
    from bot.host.offline import solve_all

    solve_all(options.boards, options.effort, options.json, options.seconds, options.cells)


def _backup(options: argparse.Namespace) -> None:
    from bot.store.db.backup import back_up
    from bot.store.db.connection import Database

    db = Database(config.load().database_url)
    asyncio.run(back_up(db, options.file))
    print(f"Copied {db} to {options.file}")


def _transfer(options: argparse.Namespace) -> None:
    from bot.store.db.backup import transfer
    from bot.store.db.connection import Database

    source, target = Database(config.load().database_url), Database(options.url, name="The target")
    rows = asyncio.run(transfer(source, target))
    print(f"Copied and verified {rows:,} rows into {target}. Set DATABASE_URL to its URL to use them.")


def _ban(options: argparse.Namespace) -> None:
    from bot.host.bans import set_banned
    from bot.store.db.connection import Database

    asyncio.run(set_banned(Database(config.load().database_url), options.player, options.banned))


def _doctor(_options: argparse.Namespace) -> None:
    from bot.host.doctor import examine

    settings = config.load()
    logs.start(logging.ERROR, settings.token)
    asyncio.run(examine(settings))


if __name__ == "__main__":
    sys.exit(main())
