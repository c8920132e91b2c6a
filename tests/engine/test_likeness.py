from engine.deals import deal
from engine.likeness import resembles


def test_unrelated_deals_are_not_taken_for_each_other():
    assert [number for number in range(1, 2000) if resembles(deal(number), deal(617))] == [617]
