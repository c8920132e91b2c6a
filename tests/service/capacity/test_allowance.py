import pytest

from bot.errors import Refusal
from bot.service.capacity import allowance


def test_the_rate_limit_is_per_player_and_recovers(clock):
    limit = allowance.Allowance(clock.stopwatch)

    def spend(player):
        with limit.spend(player, allowance.REVIEW):
            pass

    for _ in range(9):
        spend(1)
    with pytest.raises(Refusal, match=r"limit on hints.* 20 seconds"):
        spend(1)
    spend(2)
    clock.advance(seconds=20)
    spend(1)
