"""A daily's squares and cheer, late reminders, and posts without a picture."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("entries", sa.Column("squares", sa.Text))
    op.add_column("entries", sa.Column("feat", sa.Text))
    op.add_column("reminders", sa.Column("late_at", sa.BigInteger))
    op.add_column("posts", sa.Column("is_text", sa.Boolean, nullable=False, server_default=sa.false()))
    # Only a clean win's squares can be told without replaying its game.
    clean_wins = sa.text(
        "UPDATE entries SET squares = :clean WHERE moves IS NOT NULL AND EXISTS (SELECT 1 FROM games "
        "WHERE games.id = entries.game_id AND kind = 'daily' "
        "AND log NOT LIKE '%undo%' AND log NOT LIKE '%restart%')"
    )
    op.get_bind().execute(clean_wins, {"clean": "🟩" * 10})
    # A resigned daily now ends a streak at once, which matters for those that may still be open.
    op.execute(
        "UPDATE players SET recount_at = 0 WHERE id IN (SELECT player_id FROM games "
        "JOIN challenges ON challenges.id = games.challenge_id "
        "WHERE games.kind = 'daily' AND (status = 'resigned' OR unranked) "
        "AND closes_at > (SELECT max(started_at) FROM games))"
    )
