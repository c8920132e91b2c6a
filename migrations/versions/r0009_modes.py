"""One meaning for each column, games played on from a review, and racers as they stood at the end."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.rename_table("boards", "board_messages")
    for table, old, new in (
        ("players", "has_news", "owed_one_tap_tip"),
        ("games", "stock_index", "series_index"),
        ("standings", "board", "leaderboard"),
        ("titles", "board", "leaderboard"),
    ):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN {old} TO {new}")

    op.add_column("entries", sa.Column("rating_change", sa.Integer))
    op.add_column("entries", sa.Column("cards_home", sa.Integer))
    # Format 8 kept no cards home at a race's end, so a racer who played on gets those of their game today.
    op.execute(
        "UPDATE entries SET rating_change = points, points = NULL, cards_home = ("
        "  SELECT CASE WHEN unranked THEN 0 ELSE games.cards_home END FROM games"
        "  WHERE games.id = entries.game_id AND played"
        ") WHERE challenge_id IN (SELECT id FROM races WHERE stage = 'finished')"
    )
    # A rated race rated everyone who had moved by its end.
    op.execute(
        "UPDATE entries SET cards_home = NULL WHERE rating_change IS NULL "
        "AND challenge_id IN (SELECT challenge_id FROM entries WHERE rating_change IS NOT NULL)"
    )

    # Only a game played on from a review has a hint at the very moment that it began.
    op.execute(
        "UPDATE games SET origin = 'review' "
        "WHERE origin = 'import' AND (log LIKE '0 hint %' OR log LIKE '%\n0 hint %')"
    )
    # Accepting an import that was already won left it open, and so it could be resigned or set aside.
    op.execute(
        "UPDATE games SET status = 'won', finished_at = COALESCE(finished_at, started_at), "
        "version = version + 1 WHERE cards_home = 52 AND status IN ('open', 'resigned', 'set aside')"
    )
    offered = sa.text("status = 'offered'")
    op.create_index("offers_by_age", "games", ["started_at"], sqlite_where=offered, postgresql_where=offered)
