"""A name for each game's puzzle, the kind of puzzle that a player last chose, and their misses."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("players", sa.Column("puzzle_kind", sa.Text, nullable=False, server_default="win"))
    op.add_column("games", sa.Column("puzzle", sa.Text))
    op.execute(
        "UPDATE games SET puzzle = 'win ' || CAST(goal AS TEXT) || ' ' || CAST(series_index AS TEXT), "
        "series_index = NULL WHERE kind = 'puzzle'"
    )
    op.drop_column("games", "goal")
    _index_where(
        "kind = 'puzzle' AND status = 'open'", "open_puzzles", "games", "player_id", "kind", "origin"
    )

    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "misses",
        sa.Column("player_id", sa.BigInteger, player, primary_key=True, autoincrement=False),
        sa.Column("turn", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("puzzle", sa.Text),
        sa.Column("game_id", sa.BigInteger),
        sa.Column("held_until", sa.BigInteger),
    )
    op.create_index("misses_by_puzzle", "misses", ["player_id", "puzzle"])
    _index_where("puzzle IS NULL", "misses_to_examine", "misses", "game_id")
    # What went wrong so far comes back too. Only a rated puzzle tells that its first try failed.
    op.execute(
        "INSERT INTO misses (player_id, turn, puzzle) SELECT player_id, max(id), puzzle FROM games "
        "WHERE puzzle IS NOT NULL AND origin = 'stock' "
        "AND (rating_change < 0 OR (rating_change = 0 AND status <> 'won')) GROUP BY player_id, puzzle"
    )
    op.execute(
        "INSERT INTO misses (player_id, turn, game_id) SELECT player_id, id, id FROM games "
        "WHERE status = 'resigned' AND played AND kind NOT IN ('puzzle', 'lesson')"
    )


def _index_where(condition: str, name: str, table: str, *columns: str) -> None:
    where = sa.text(condition)
    op.create_index(name, table, list(columns), sqlite_where=where, postgresql_where=where)
