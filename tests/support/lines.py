"""Winning lines, with autoplay, for benchmarks and tests to play."""

_LINES = {
    1: """
        4a 7b 74 7c 32 63 63 47 24 87 18 82 18 84 8h 1d 1h dh 61 56 5d
        8h ah 18 18 51 35 38 38 d3 28 21 2h 56 25 2a 6h 42 45 4c 15 71
    """,
    617: """
        2a 27 72 4b 46 42 4c 4d ch 47 74 1c 71 83 83 d8 74 16 1h 21 2d
        c2 82 87 27 2c 4h 32 a4 38 3a 34 54 5h 51 53 5h 13 12 14
    """,
}
WINS = {deal: line.split() for deal, line in _LINES.items()}
WIN_OF_3_WITH_TWO_CELLS = """
    28 5a 45 27 72 57 56 85 3b 3h 8h 36 a3 13 12 5h 45 bh 4h 74
    36 5h 1a 5h 42 2h ah 15 35 38 16 21 83x2 23 82 63 68x3 42 6a
"""
