"""Reminders as promised, the closes that a post has seen, and the move that a review advised."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("games", sa.Column("advice", sa.Text))
    op.add_column("posts", sa.Column("first_open", sa.Date, nullable=False, server_default="2000-01-01"))
    op.create_index("posts_by_close", "posts", ["first_open"])
    op.create_table(
        "reminders",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column(
            "player_id",
            sa.BigInteger,
            sa.ForeignKey("players.id", ondelete="CASCADE"),
            primary_key=True,
            autoincrement=False,
        ),
        sa.Column("part", sa.Integer),
    )
    op.create_index("reminders_by_player", "reminders", ["player_id"])
    op.execute(
        "INSERT INTO reminders (guild_id, day, player_id) "
        "SELECT guild_id, remind_since, player_id FROM members WHERE remind_since IS NOT NULL"
    )
