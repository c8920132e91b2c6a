"""Shared games, progress in races, the daily puzzle, and a number to beat."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "shared_games",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("language", sa.Text),
        sa.Column("deal", sa.BigInteger, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("streak_before", sa.Integer, nullable=False),
        sa.Column("best_before", sa.Integer, nullable=False),
        sa.Column("log_format", sa.Integer, nullable=False),
        sa.Column("log", sa.Text, nullable=False),
        sa.Column("lives", sa.Integer, nullable=False),
        sa.Column("latest", sa.Text, nullable=False),
        sa.Column("latest_at", sa.BigInteger, nullable=False),
        sa.Column("moved_at", sa.BigInteger),
        sa.Column("winnable_after", sa.Integer, nullable=False),
        sa.Column("dead_ends", sa.Text, nullable=False),
        sa.Column("paid_hint", sa.Text),
        sqlite_autoincrement=True,
    )
    op.create_index("one_shared_game_a_channel", "shared_games", ["channel_id"], unique=True)
    op.create_table(
        "credits",
        sa.Column(
            "game_id", sa.BigInteger, sa.ForeignKey("shared_games.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column(
            "player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("deed", sa.Text, nullable=False),
        sa.Column("move", sa.Integer),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_index("credits_by_player", "credits", ["player_id"])
    op.add_column("players", sa.Column("seat", sa.BigInteger))

    op.add_column("games", sa.Column("to_beat", sa.Integer))
    op.add_column("games", sa.Column("puzzle_day", sa.Date))
    dated = sa.text("puzzle_day IS NOT NULL")
    op.create_index(
        "daily_puzzles", "games", ["puzzle_day", "player_id"], sqlite_where=dated, postgresql_where=dated
    )

    op.add_column("races", sa.Column("win_announced", sa.Boolean, nullable=False, server_default=sa.false()))
    # Format 9 measured a racer by cards home, so their share of the deck stands in until the next move.
    op.add_column("games", sa.Column("progress", sa.Integer))
    op.execute(
        "UPDATE games SET progress = CASE WHEN unranked THEN 0 ELSE cards_home * 100 / 52 END "
        "WHERE kind = 'race' AND played"
    )
    op.execute("ALTER TABLE entries RENAME COLUMN cards_home TO progress")
    op.execute("UPDATE entries SET progress = progress * 100 / 52 WHERE progress IS NOT NULL")
