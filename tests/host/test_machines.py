"""Hosts' machines as they are: old, new, locked down or damaged."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from bot import cli, launcher
from tests.support.forks import printed
from tests.support.samples import first_then_full

CACHED_KERNEL = """
from engine.solver.kernel import entry

@entry
def double(number):
    return 2 * number

print(double(21), sum(double.stats.cache_hits.values()))
"""
AS_A_SCRIPT = """
import os, runpy, sys, numba
numba.config.reload_config()  # a fork has read its parent's
sys.path.insert(0, os.path.dirname(sys.argv[1]))
runpy.run_path(sys.argv[1], run_name="__main__")
"""


@pytest.mark.parametrize("kind", ["nbc", "nbi"])
@pytest.mark.parametrize("left", first_then_full(40, 0))
def test_a_damaged_compiler_cache_mends_itself(tmp_path, kind, left):
    (script := tmp_path / "double.py").write_text(CACHED_KERNEL)

    def run():
        return printed(AS_A_SCRIPT, str(script), NUMBA_CACHE_DIR=str(tmp_path / "cache")).split()

    run()
    (file,) = tmp_path.rglob(f"*.{kind}")
    file.write_bytes(file.read_bytes()[:left])
    assert [run(), run()] == [["42", "0"], ["42", "1"]]


def test_an_upgrade_compiles_afresh_also_where_the_cache_falls_back_on_the_home_folder(tmp_path):
    (solver := tmp_path / "engine" / "solver").mkdir(parents=True)
    shutil.copy(launcher.ROOT / "engine" / "solver" / "kernel.py", solver)
    (solver / "double.py").write_text(
        CACHED_KERNEL.replace(
            "engine.solver.kernel import entry", "kernel import entry\nfrom factor import FACTOR"
        ).replace("2 *", "FACTOR *")
    )
    (solver / "__pycache__").touch()  # which even root can't write into

    def run(factor):
        (solver / "factor.py").write_text(f"FACTOR = {factor}")
        settings = {"NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(tmp_path / "home")}
        return printed(AS_A_SCRIPT, str(solver / "double.py"), **settings).split()

    assert [run(2), run(2), run(3)] == [["42", "0"], ["42", "1"], ["63", "0"]]


def test_dates_follow_the_package_whatever_zone_files_the_host_has(tmp_path):
    (tmp_path / "Asia").mkdir()
    for name in ("Tokyo", "Atlantis"):
        (tmp_path / "Asia" / name).write_bytes((files("tzdata") / "zoneinfo" / "UTC").read_bytes())
    script = "import datetime as d, bot.model.zones as z; now = d.datetime.now(d.UTC)\n"
    script += "print(z.read_zone('Tokyo', now).utcoffset(now), z.zones_like('Atlantis', now))"
    environment = os.environ | {"PYTHONTZPATH": str(tmp_path)}
    assert (
        subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "9:00:00 []\n"
    )


def test_an_old_sqlite_is_named_in_one_line(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'games.db'}")
    assert cli.main(["ban", "7"]) == 1
    assert (
        capsys.readouterr().err
        == "freecell-bot: This Python has SQLite 3.31.1, and the bot needs 3.35 or newer.\n"
    )


def test_a_python_without_packages_is_told_which_to_use(monkeypatch):
    monkeypatch.setattr(subprocess, "call", lambda command, **_: "pip" in command)
    monkeypatch.setattr(launcher, "NEWEST_PYTHON", (3, 10))
    with pytest.raises(SystemExit, match=r"Use Python 3\.10\.$"):
        launcher._install("dev")


@pytest.mark.skipif(sys.platform == "win32", reason="it stands in for Windows with a process group")
def test_ctrl_c_lets_a_launched_bot_finish_where_there_is_no_exec():
    child = """
import signal, time
signal.signal(signal.SIGINT, lambda *_: (time.sleep(1), print("drained"), exit(0)))
print("ready", flush=True)
time.sleep(60)
"""
    parent = (
        f"import sys; from bot import launcher; exit(launcher.wait_for([sys.executable, '-c', {child!r}]))"
    )
    command = [sys.executable, "-c", parent]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as process:
        assert process.stdout.readline() == "ready\n"
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == ("drained\n", 0)


def test_the_systemd_unit_has_a_home_that_it_does_not_hide():
    unit = (launcher.ROOT / "docs" / "freecell-bot.service").read_text()
    home, state = (
        re.search(f"^{key}=(.+)", unit, re.MULTILINE)[1] for key in ("Environment=HOME", "StateDirectory")
    )
    assert Path(home) == Path("/var/lib", state)
