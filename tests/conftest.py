import asyncio
import gc
import os
import random
import secrets
import shutil
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta

import asyncpg
import pytest
import simcord
from hypothesis import settings
from sqlalchemy import make_url

from bot.service.app import App
from bot.store.db.connection import Database
from bot.store.db.migrate import migrate
from tests.support import samples
from tests.support.clock import Clock
from tests.support.worker import RememberingWorker

pytest_plugins = ["tests.support.chat"]

POSTGRES = os.environ.get("TEST_POSTGRES_URL")

# After nearly every action simcord sleeps this long before it sees that the bot is done. Its own is 0.05.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.002


class CompiledStatements(dict):
    """SQLAlchemy keeps them by engine, and each test has a new one. Here the dialect's name is enough."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


COMPILED = CompiledStatements()


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="add the slow tests, and try whole samples")


def pytest_configure(config):
    samples.full = config.getoption("full")
    settings.register_profile(
        "seeded", max_examples=samples.sample_size(100), derandomize=True, deadline=None, database=None
    )
    settings.load_profile("seeded")
    config.option.loadscopereorder = False  # xdist would begin with the files that have the most tests


def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests also wait for processes and threads."""
    return os.cpu_count() + 1


def pytest_collection_modifyitems(items):
    """The longest files go first, so that no core is left alone with one at the end."""
    items.sort(key=lambda item: (item.path.name != "test_everything.py", item.path.parent.name != "host"))


def pytest_collection_finish():
    """Or the collector walks through all that was imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("full") and not item.config.getoption("full"):
        pytest.skip("needs --full")


@pytest.fixture
def clock():
    return Clock()


@asynccontextmanager
async def _on_postgres(template="template1"):
    name, server = f"freecell_test_{secrets.token_hex(6)}", await asyncpg.connect(POSTGRES)
    await server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


@pytest.fixture(scope="session")
def migrated_template():
    """The name of an empty PostgreSQL database in today's format."""
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL is not set")
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        stack = AsyncExitStack()
        url = runner.run(stack.enter_async_context(_on_postgres()))
        runner.run(migrate(Database(url)))
        yield make_url(url).database
        runner.run(stack.aclose())


@pytest.fixture
async def postgres_url(request, migrated_template):
    """A database on the server that TEST_POSTGRES_URL names. It has no tables, unless the test uses `db`."""
    async with _on_postgres(migrated_template if "db" in request.fixturenames else "template1") as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"] if POSTGRES else ["sqlite"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'games.db'}"
    return request.getfixturevalue("postgres_url")


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """An empty SQLite database in today's format. Copying it is much quicker than migrating."""
    template = Database(f"sqlite:///{tmp_path_factory.mktemp('template') / 'games.db'}")
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(migrate(template))
    return template.file


@pytest.fixture
async def db(database_url, migrated_file):
    database = Database(database_url)
    if database.file:
        shutil.copy(migrated_file, database.file)
    database.engine.update_execution_options(compiled_cache=COMPILED)
    yield database
    await database.close()


@pytest.fixture
def app(db, clock, worker):
    return App(db, clock, random.Random(1), worker, timedelta(), clock.stopwatch)


@pytest.fixture(scope="session")
def worker():
    shared = RememberingWorker()
    shared.has_exact_search = True
    yield shared
    shared.close()
