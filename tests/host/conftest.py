import pytest

from tests.support.driven import DrivenLoopback
from tests.support.loopback import loopback as discord_on_loopback


@pytest.fixture
async def loopback(migrated_file):
    async with discord_on_loopback(DrivenLoopback(migrated_file)) as server:
        yield server
