"""Challenges between friends. What had that name becomes a contest, and race ratings count their races."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_INDEXES = {
    "to_index": ["indexed", "closes_at"],
    "by_deal": ["deal", "closes_at"],
    "by_event": ["event_id"],
    "by_close": ["closes_at"],
}


def upgrade() -> None:
    _rename_to_contests()
    _add_challenges()
    op.create_table("blocks", _key("player_id", "players"), sa.Column("mark", sa.Text, primary_key=True))
    op.create_table(
        "challenge_totals",
        _key("player_id", "players"),
        sa.Column("cells", sa.Integer, primary_key=True),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("moves", sa.Integer),
        sa.Column("milliseconds", sa.BigInteger),
    )
    op.add_column(
        "players", sa.Column("takes_challenges", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.execute(
        "UPDATE standings SET tiebreak = (SELECT count(rating_change) FROM entries "
        "WHERE entries.player_id = standings.player_id) WHERE leaderboard = 'races'"
    )


def _rename_to_contests() -> None:
    op.rename_table("challenges", "contests")
    for table in ("games", "entries", "telltales"):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN challenge_id TO contest_id")
    if op.get_bind().dialect.name == "postgresql":
        op.execute("ALTER INDEX challenges_pkey RENAME TO contests_pkey")
        op.execute("ALTER SEQUENCE challenges_id_seq RENAME TO contests_id_seq")
    for purpose, columns in _INDEXES.items():
        op.drop_index(f"challenges_{purpose}")
        op.create_index(f"contests_{purpose}", "contests", columns)
    op.drop_index("telltales_by_challenge")
    op.create_index("telltales_by_contest", "telltales", ["contest_id"])


def _add_challenges() -> None:
    op.create_table(
        "challenges",
        _key("id", "contests"),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("challenger_id", sa.BigInteger, _to("players"), nullable=False),
        sa.Column("friend_id", sa.BigInteger, nullable=False),
        sa.Column("called_at", sa.BigInteger, nullable=False),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("can_post", sa.Boolean, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("wins", "losses", "in_a_row")),
    )
    op.create_index("challenges_by_pair", "challenges", ["friend_id", "challenger_id", "id"])
    op.create_index("challenges_by_challenger", "challenges", ["challenger_id", "called_at"])
    op.create_index("challenges_by_message", "challenges", ["message_id"])
    op.create_index("challenges_by_server", "challenges", ["guild_id"])
    unsettled = sa.text("kind = 'challenge' AND NOT settled")
    op.create_index(
        "challenges_to_close", "contests", ["closes_at"], sqlite_where=unsettled, postgresql_where=unsettled
    )


def _to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def _key(name: str, table: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, _to(table), primary_key=True, autoincrement=False)
