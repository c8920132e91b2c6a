"""Writing a database file so that it is either whole or not there."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from bot.errors import HostError

_PREFIX, _LOCK = ".freecell-", ".in-use"


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """A file to fill, which only its owner can read. It becomes `target` if all goes well."""
    sweep(target.parent)
    try:
        with TemporaryDirectory(prefix=_PREFIX, dir=target.parent) as folder, FileLock(Path(folder, _LOCK)):
            unfinished = Path(folder, target.name)
            unfinished.touch(0o600)
            yield unfinished
            with unfinished.open("r+b") as written:
                os.fsync(written.fileno())
            unfinished.replace(target)
        _flush_names(target.parent)
    except OSError as error:
        raise HostError(f"Can't write {target}: {error.strerror}") from None


def _flush_names(folder: Path) -> None:
    """Or a power cut could undo a renaming."""
    with suppress(OSError):  # Windows and some network drives open no folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def sweep(folder: Path) -> None:
    """Remove the unfinished files of killed processes. They hold players' data, out of anyone's sight."""
    for left in folder.glob(_PREFIX + "?" * 8):
        with suppress(OSError):  # also when its process is alive and holds the lock
            if left.is_dir() and not left.is_symlink():
                FileLock(left / _LOCK, timeout=0).acquire().lock.release()
                shutil.rmtree(left)


def copy_sqlite(source: Path, target: Path) -> None:
    """The database as it stood at one moment. Writers need not wait for it."""
    try:
        with (
            written_whole(target) as unfinished,
            closing(sqlite3.connect(source)) as live,
            closing(sqlite3.connect(unfinished)) as copy,
        ):
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
    except sqlite3.Error as error:
        raise HostError(f"Can't copy {source} to {target}: {error}") from None
