"""A channel's level, practice games, the danger on a shared board, and who moved in the game before."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    for column in (
        sa.Column("level", sa.Integer, nullable=False, server_default="1"),
        sa.Column("is_practice", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("channel_level", sa.Integer, nullable=False, server_default="1"),
        sa.Column("streak", sa.Integer, nullable=False, server_default="0"),
        sa.Column("best_streak", sa.Integer, nullable=False, server_default="0"),
        sa.Column("danger", sa.Text),
    ):
        op.add_column("shared_games", column)
    op.execute(
        "UPDATE shared_games SET streak = CASE WHEN latest = 'won' THEN streak_before + 1 "
        "WHEN latest IN ('lost', 'gave up') THEN 0 ELSE streak_before END"
    )
    op.execute(
        f"UPDATE shared_games SET level = {_reached_by('streak_before')}, "
        f"channel_level = {_reached_by('streak')}, "
        "best_streak = CASE WHEN streak > best_before THEN streak ELSE best_before END"
    )
    op.create_table(
        "earlier_movers",
        _key("game_id", "shared_games"),
        _key("player_id", "players"),
        sa.Column("moved_at", sa.BigInteger, nullable=False),
    )
    op.create_index("earlier_movers_by_player", "earlier_movers", ["player_id"])


def _reached_by(streak: str) -> str:
    """Until now, every second win in a row made the deals one level harder."""
    return f"CASE WHEN {streak} >= 12 THEN 7 ELSE {streak} / 2 + 1 END"


def _key(name: str, table: str) -> sa.Column[int]:
    to = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.BigInteger, to, primary_key=True, autoincrement=False)
