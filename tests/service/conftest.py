import pytest

from bot.model.player import Asker


@pytest.fixture
def asker(clock):
    """The same player, a minute later each time."""

    def later():
        clock.advance(minutes=1)
        return Asker(1, "one", None, clock())

    return later
