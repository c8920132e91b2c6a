from bot.model import puzzle_rating


def test_longer_puzzles_suit_stronger_players():
    assert [sorted(puzzle_rating.suitable_lengths(rating)) for rating in (0, 1500, 9000)] == [
        [3, 4],
        [7, 8],
        [11, 12],
    ]
