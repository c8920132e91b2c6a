import asyncio
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from bot import cli, config
from engine.deals import deal
from tests.support.boards import after
from tests.support.reading import read_text

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def a_bare_machine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///games.db")
    monkeypatch.setenv("DISCORD_API_URL", "http://127.0.0.1:1")
    monkeypatch.setenv("DISCORD_GATEWAY_URL", "ws://127.0.0.1:1")


def test_show_prints_and_draws_a_deal_or_a_file(capsys):
    assert cli.main(["show", "617", "--png", "board.png"]) == 0
    Path("board.txt").write_text(capsys.readouterr().out)
    assert cli.main(["show", "board.txt"]) == 0
    assert capsys.readouterr().out == f"{deal(617)}\n"
    assert Image.open("board.png").width == 800


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        ("show 0", {}, "numbered from 1"),
        ("show nothing.txt", {}, "nothing.txt"),
        ("show 1 --png no/where.png", {}, "Can't write"),
        ("solve 9-2", {}, "a range runs upward"),
        ("solve 1 --effort exact --seconds 0", {}, "--seconds must be"),
        ("solve 1 --effort exact --seconds nan", {}, "--seconds must be"),
        ("run", {}, "DISCORD_TOKEN is not set"),
        ("run", {"DISCORD_TOKEN": "two words"}, "DISCORD_TOKEN has characters"),
        ("run", {"DISCORD_TOKEN": "x", "DATABASE_URL": "games.db"}, "DATABASE_URL"),
        ("run", {"DISCORD_TOKEN": "x", "DISCORD_API_URL": "nowhere"}, "DISCORD_API_URL"),
        ("run", {"DISCORD_TOKEN": "x"}, "Can't log in"),
        ("run", {"DISCORD_TOKEN": "x", "DATABASE_URL": "postgres://a:s3cret@127.0.0.1:1/b"}, "Can't open"),
        ("run", {"SHARD_COUNT": "two"}, "SHARD_COUNT must be"),
        ("run", {"SHARD_IDS": "0"}, "needs SHARD_COUNT"),
        ("run", {"SHARD_COUNT": "2", "SHARD_IDS": "0,2"}, "from 0 to 1"),
        ("run", {"METRICS_PORT": "70000"}, "METRICS_PORT"),
        ("backup copy.db", {"DATABASE_URL": "sqlite:///~nobody-here/x"}, "does not exist"),
        ("ban @someone", {}, "Discord id"),
        ("unban 7", {}, "no database at"),
        ("backup copy.db", {}, "no database at"),
        ("transfer mysql://a:s3cret@127.0.0.1:1/b", {}, "The target must begin"),
    ],
)
@pytest.mark.full
def test_mistakes_end_with_one_line(arguments, settings, cause):
    command = [sys.executable, "-m", "bot.cli", *arguments.split()]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert done.returncode == 1
    assert cause in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr and "s3cret" not in done.stderr


WITHOUT_THE_SOLVER = """
import asyncio, sys, bot.cli, bot.host.doctor
bot.host.doctor._solver = lambda _: asyncio.sleep(0)
sys.exit(bot.cli.main())
"""


@pytest.mark.full
async def test_doctor_names_what_is_wrong_and_changes_nothing(loopback, tmp_path):
    async def doctor(program=("-m", "bot.cli"), **settings):
        environment = os.environ | loopback.environment(tmp_path) | settings
        command = [sys.executable, *program, "doctor"]
        return await asyncio.to_thread(
            subprocess.run, command, env=environment, capture_output=True, text=True
        )

    done = await doctor()
    assert done.returncode == 0 and "Public Bot is on, so anyone" in done.stdout
    assert not list(tmp_path.iterdir())
    for scopes, status in ((["applications.commands"], 1), (["applications.commands", "bot"], 0)):
        defaults = {"oauth2_install_params": {"scopes": scopes, "permissions": "0"}}
        loopback.application = {"integration_types_config": {"0": defaults}, "bot_public": False}
        done = await doctor(["-c", WITHOUT_THE_SOLVER])
        assert (done.returncode, "add the scope `bot`" in done.stdout) == (status, bool(status))
    assert "Public Bot is off, so only you" in done.stdout
    (tmp_path / "games.db").write_text("This is a letter, not a database. " * 9)
    done = await doctor(DISCORD_TOKEN="wrong")
    assert done.returncode == 1
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["ok", "FAIL", "FAIL", "ok"]
    assert "not a database" in done.stdout and "refused DISCORD_TOKEN" in done.stdout


def test_solve_prints_a_line_for_each_board_in_order(capsys):
    Path("board.txt").write_text(str(deal(617)))
    assert cli.main(["solve", "11981-11982", "board.txt", "--effort", "quick", "--json"]) == 0
    found = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    verdicts = [(line["board"], line["verdict"]) for line in found]
    assert verdicts == [(11981, "winnable"), (11982, "lost"), ("board.txt", "winnable")]
    assert after(617, " ".join(found[2]["moves"])).board.won


def test_show_and_solve_take_a_number_of_cells_from_the_flag_or_else_the_file(capsys):
    assert cli.main(["show", "1", "--cells", "2"]) == 0
    Path("board.txt").write_text(shown := capsys.readouterr().out)
    assert shown == f"{deal(1, 2)}\n"
    for arguments, verdict in (
        ("1 --cells 2", "lost"),
        ("board.txt", "lost"),
        ("board.txt --cells 3", "winnable"),
    ):
        assert cli.main(["solve", *arguments.split(), "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["verdict"] == verdict
    assert cli.main(["solve", "3", "--cells", "2"]) == 0
    assert read_text(capsys.readouterr().out).game.start == deal(3, 2)
    Path("game.txt").write_text("#1\n1c")
    assert cli.main(["show", "game.txt", "--cells", "2"]) == 1
    assert "game.txt: 6♠ is in cell c" in capsys.readouterr().err


@pytest.mark.full
def test_an_exact_solve_gives_its_bound_and_says_shortest_only_when_they_agree(capsys):
    assert cli.main(["solve", "4", "--effort", "exact", "--seconds", "0.01", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert 0 < found["at_least"] < len(found["moves"])
    assert cli.main(["solve", "4", "--effort", "exact", "--seconds", "0.01"]) == 0
    assert "(at least " in capsys.readouterr().out
    assert cli.main(["solve", "2", "--effort", "exact"]) == 0
    assert capsys.readouterr().out.startswith("2: winnable in 30 (the shortest): ")


def test_a_token_in_dot_env_chooses_discord_over_the_demo(monkeypatch):
    assert cli.default_command() == ["demo"]
    Path(".env").write_text("DISCORD_TOKEN=from.file\r\n", encoding="utf-8-sig")
    assert cli.default_command() == ["run"]
    assert "from.file" not in repr(config.load())
    monkeypatch.setenv("DISCORD_TOKEN", "from.environment")
    assert config.load().token == "from.environment"


@pytest.mark.full
def test_the_wheel_migrates_and_draws_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    zipfile.ZipFile(shutil.move(next(tmp_path.glob("*.whl")), "built.zip")).extractall("site")
    script = (
        "import asyncio, bot.cli, migrations; print(migrations.__file__)\n"
        "from bot.store.db import connection, migrate\n"
        "async def go(): await migrate.migrate(d := connection.Database('sqlite:///100%.db'));"
        " await d.close()\n"
        "import bot.language as l; assert l.language_for('de').catalog.gettext('Hint') != 'Hint'\n"
        "asyncio.run(go()); bot.cli.main(['show', '1', '--png', 'board.png'])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd="site", capture_output=True, text=True, check=True
    )
    assert done.stdout.startswith(str(tmp_path.resolve() / "site"))
    assert Path("site/100%.db").exists() and Path("site/board.png").exists()


def test_a_remark_on_a_file_goes_to_standard_error(tmp_path, capsys):
    (file := tmp_path / "game.txt").write_text("PySolFC game #74321")
    assert cli.main(["show", str(file)]) == 0
    out, err = capsys.readouterr()
    assert "as Microsoft does" in err and out.startswith("Foundations") and "Microsoft" not in out
