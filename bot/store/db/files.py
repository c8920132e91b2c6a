"""The files of a SQLite database: who may read them, and the copies that upgrades leave."""

import glob
import logging
import os
import sqlite3
import stat
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.config import data_folder
from bot.errors import HostError
from bot.store.db.whole_files import copy_sqlite, sweep

log = logging.getLogger(__name__)

COPY_LIFE = timedelta(days=7)
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def make_private(file: Path) -> None:
    """Make the file if it is missing. SQLite gives the files that it adds the same mode."""
    real = Path(os.path.realpath(file))
    try:
        real.parent.mkdir(0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            real.touch(0o600, exist_ok=False)
    except OSError as error:
        raise HostError(f"Can't make the database {file}: {error.strerror}") from None
    for part in filter(Path.is_file, [*_parts(real), *copies(file)]):
        _close_to_others(part)
    if file.parent == data_folder():  # any other folder is the host's, and may hold more than ours
        _close_to_others(file.parent)


def keep_copy(file: Path, old_format: str) -> Path:
    copy_sqlite(file, copy := file.with_stem(f"{file.stem}.format-{old_format}"))
    now = datetime.now(UTC).timestamp()
    os.utime(copy, (now, now))  # its age counts by the bot's clock, which a network drive need not share
    return copy


def copies(file: Path) -> list[Path]:
    """Those that upgrades have made."""
    return sorted(
        file.parent.glob(f"{glob.escape(file.stem)}.format-{'[0-9]' * 4}{glob.escape(file.suffix)}")
    )


def remove_old_copies(file: Path, now: datetime) -> None:
    for copy in copies(file):
        if datetime.fromtimestamp(copy.stat().st_mtime, UTC) + COPY_LIFE <= now:
            _remove(copy)
            log.info("Removed %s, which an upgrade made %d days ago or more", copy, COPY_LIFE.days)


def erase_from_copies(file: Path, player_id: int, dm_channels: Sequence[int]) -> None:
    """Every format deletes a player's rows with their own. A copy that can't be changed is removed."""
    sweep(file.parent)
    for copy in copies(file):
        try:
            made = copy.stat()
            with closing(sqlite3.connect(copy, isolation_level=None)) as old:
                old.execute("PRAGMA foreign_keys = ON")
                old.execute("DELETE FROM players WHERE id = ?", [player_id])
                if old.execute("PRAGMA table_info(shared_games)").fetchall():
                    old.executemany("DELETE FROM shared_games WHERE channel_id = ?", zip(dm_channels))
                if "friend_id" in [column[1] for column in old.execute("PRAGMA table_info(challenges)")]:
                    old.execute("DELETE FROM challenges WHERE friend_id = ?", [player_id])
                if old.total_changes:
                    old.execute("VACUUM")
            os.utime(copy, ns=(made.st_atime_ns, made.st_mtime_ns))  # which tells its age
        except (sqlite3.Error, OSError) as error:
            log.warning("Removing %s, because a player can't be deleted from it: %s", copy, error)
            _remove(copy)


def _parts(file: Path) -> list[Path]:
    """With the files that SQLite may keep beside it."""
    return [Path(f"{file}{ending}") for ending in ("-journal", "-wal", "-shm", "")]


def _remove(copy: Path) -> None:
    for part in _parts(copy):
        part.unlink(missing_ok=True)


def _close_to_others(path: Path) -> None:
    try:
        if (mode := path.stat().st_mode) & _OTHERS:
            path.chmod(mode & ~_OTHERS)
    except FileNotFoundError:  # another process has just closed the database
        pass
    except OSError as error:
        log.warning("Other users can read %s, and I can't change that: %s", path, error.strerror)
