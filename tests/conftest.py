import random
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import settings

from bot.store.db import Database
from bot.store.schema import migrate
from bot.ui.app import App
from bot.worker import Worker

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Clock:
    def __init__(self):
        self.now = datetime(2031, 3, 4, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def db(tmp_path):
    database = Database(f"sqlite:///{tmp_path / 'games.db'}")
    await migrate(database)
    yield database
    await database.close()


@pytest.fixture
def app(db, clock, worker):
    return App(db, clock, random.Random(1), worker, countdown=timedelta())


@pytest.fixture(scope="session")
def worker():
    shared = Worker()
    yield shared
    shared.close()
