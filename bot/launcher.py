"""Sets up `.venv` in a checkout, for `python -m bot` and `python -m tests`. Standard library only."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NEWEST_PYTHON = (3, 15)  # that constraints.txt has packages for


def launch(extra: str, *arguments: str) -> NoReturn:
    """Install the project with `extra` if that is still to do, then become Python with `arguments`."""
    if sys.version_info < (3, 11):  # noqa: UP036  # this runs before any installer has checked
        sys.exit("freecell-bot needs Python 3.11 or newer.")
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{extra}-{hashlib.sha256(recipe + bytes(ROOT)).hexdigest()[:12]}"
    if not stamp.exists() or not PYTHON.exists():
        _install(extra)
        stamp.touch()
    command = [str(PYTHON), *arguments]
    if os.name == "nt":  # Windows has no exec
        sys.exit(wait_for(command))
    os.execv(PYTHON, command)


def wait_for(command: list[str]) -> int:
    """Ctrl+C reaches the child too, which must be left to finish. An interrupted `call` would kill it."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def _install(extra: str) -> None:
    print("Installing into .venv. This takes a minute, once.", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Could not make .venv. On Debian and Ubuntu, install python3-venv first.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", "constraints.txt", "--editable", f".[{extra}]"], cwd=ROOT):
        sys.exit(_why_not_installed(sys.version_info[:2]))


def _why_not_installed(python: tuple[int, int]) -> str:
    if python > NEWEST_PYTHON:
        return "Could not install the packages for so new a Python. Use Python {}.{}.".format(*NEWEST_PYTHON)
    return "Could not install the packages; pip says why above."
