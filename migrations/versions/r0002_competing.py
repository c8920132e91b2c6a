"""Dailies, races, leaderboards and servers' settings."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _key(name: str, table: str) -> sa.Column[int]:
    return sa.Column(
        name,
        sa.BigInteger,
        sa.ForeignKey(f"{table}.id", ondelete="CASCADE"),
        primary_key=True,
        autoincrement=False,
    )


def upgrade() -> None:
    op.add_column("players", sa.Column("name", sa.Text))
    op.add_column("players", sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("games", sa.Column("challenge_id", sa.BigInteger))
    op.create_table(
        "challenges",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("day", sa.Date),
        sa.Column("deal", sa.BigInteger),
        sa.Column("par", sa.Integer),
        sa.Column("closes_at", sa.BigInteger, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("one_daily_a_day", "challenges", ["day"], unique=True)
    op.create_index("challenges_by_close", "challenges", ["closes_at"])
    op.create_table(
        "entries",
        _key("challenge_id", "challenges"),
        _key("player_id", "players"),
        sa.Column("game_id", sa.BigInteger),
        sa.Column("moves", sa.Integer),
        sa.Column("milliseconds", sa.BigInteger),
        sa.Column("points", sa.Integer),
        sa.Column("place", sa.Integer),
    )
    op.create_index("entries_by_moves", "entries", ["challenge_id", "moves", "milliseconds", "player_id"])
    op.create_index("entries_by_time", "entries", ["challenge_id", "milliseconds", "moves", "player_id"])
    op.create_index("entries_by_player", "entries", ["player_id", "challenge_id"])
    op.create_table(
        "races",
        _key("id", "challenges"),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("host_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="SET NULL")),
        sa.Column("minutes", sa.Integer, nullable=False),
        sa.Column("starts_at", sa.BigInteger),
        sa.Column("rematch_of", sa.BigInteger),
        sa.Column("watched", sa.Boolean, nullable=False),
    )
    op.create_index("races_to_watch", "races", ["watched"])
    op.create_table(
        "ratings",
        _key("player_id", "players"),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
    )
    op.create_table(
        "standings",
        _key("player_id", "players"),
        sa.Column("board", sa.Text, primary_key=True),
        sa.Column("score", sa.BigInteger, nullable=False),
        sa.Column("tiebreak", sa.BigInteger, nullable=False),
        sa.Column("last_day", sa.Date),
    )
    op.create_index(
        "standings_in_order", "standings", ["board", "score", "tiebreak", "player_id", "last_day"]
    )
    op.execute(
        "INSERT INTO standings (player_id, board, score, tiebreak) "
        "SELECT player_id, 'wins', count(*), -max(finished_at) FROM games "
        "WHERE status = 'won' AND origin = 'bot' AND NOT assisted GROUP BY player_id"
    )
    op.create_table(
        "guilds",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("timezone", sa.Text, nullable=False),
        sa.Column("public_channels", sa.Text, nullable=False),
        sa.Column("post_channel_id", sa.BigInteger),
        sa.Column("post_hour", sa.Integer, nullable=False),
        sa.Column("post_due_at", sa.BigInteger),
        sa.Column("posted_day", sa.Date),
    )
    op.create_index("guilds_by_post", "guilds", ["post_due_at"])
    op.create_table(
        "members",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        _key("player_id", "players"),
        sa.Column("struck", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_index("members_by_player", "members", ["player_id"])
