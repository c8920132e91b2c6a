"""A clock that waits for its board, a notice's first try, a server's streak, and an index of open deals."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("games", sa.Column("undelivered", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("outbox", sa.Column("in_doubt_since", sa.BigInteger))
    op.add_column("guilds", sa.Column("streak_day", sa.Date))
    op.add_column("guilds", sa.Column("streak", sa.Integer, nullable=False, server_default="0"))

    op.add_column("challenges", sa.Column("indexed", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("challenges_to_index", "challenges", ["indexed", "closes_at"])
    op.create_index("challenges_by_deal", "challenges", ["deal", "closes_at"])
    op.create_table(
        "telltales",
        sa.Column("cards", sa.Text, primary_key=True),
        sa.Column(
            "challenge_id",
            sa.BigInteger,
            sa.ForeignKey("challenges.id", ondelete="CASCADE"),
            primary_key=True,
            autoincrement=False,
        ),
    )
    op.create_index("telltales_by_challenge", "telltales", ["challenge_id"])
