"""The setting for highlights, and which servers have been greeted."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("players", sa.Column("highlights", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("guilds", sa.Column("greeted", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute("UPDATE guilds SET greeted = true")  # they have found `/setup` already
