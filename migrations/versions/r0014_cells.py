"""Games with fewer cells, the best lines that have been found, and who has seen one."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    for table in ("games", "challenges", "shared_games"):
        op.add_column(table, sa.Column("cells", sa.Integer, nullable=False, server_default="4"))
    op.create_table(
        "best_lines",
        sa.Column("position", sa.Text, primary_key=True),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("proved", sa.Boolean),
    )
    op.create_table(
        "seen_lines",
        sa.Column(
            "player_id",
            sa.BigInteger,
            sa.ForeignKey("players.id", ondelete="CASCADE"),
            primary_key=True,
            autoincrement=False,
        ),
        sa.Column("position", sa.Text, primary_key=True),
    )
