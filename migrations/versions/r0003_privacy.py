"""What is left of a ranked try once its player has deleted their data."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "spent_tries",
        sa.Column("mark", sa.Text, primary_key=True),
        sa.Column("closes_at", sa.BigInteger, nullable=False),
    )
