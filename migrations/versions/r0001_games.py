"""Players, their games, and where each game's board is posted."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "facts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("current_game_id", sa.BigInteger),
        sa.Column("theme", sa.Text, nullable=False, server_default="felt"),
        sa.Column("four_colours", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("autoplay", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("private_boards", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("text_boards", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column(
            "player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("deal", sa.BigInteger),
        sa.Column("autoplay", sa.Boolean, nullable=False),
        sa.Column("private", sa.Boolean),
        sa.Column("replaced_id", sa.BigInteger),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("cards_home", sa.Integer, nullable=False),
        sa.Column("assisted", sa.Boolean, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("finished_at", sa.BigInteger),
        sa.Column("start", sa.Text, nullable=False),
        sa.Column("log_format", sa.Integer, nullable=False),
        sa.Column("log", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("games_by_player", "games", ["player_id", "kind", "id"])
    open_casual = sa.text("kind = 'casual' AND status = 'open'")
    op.create_index(
        "one_open_casual_game",
        "games",
        ["player_id"],
        unique=True,
        sqlite_where=open_casual,
        postgresql_where=open_casual,
    )
    op.create_table(
        "boards",
        sa.Column("game_id", sa.BigInteger, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("channel_id", sa.BigInteger, primary_key=True),
        sa.Column("message_id", sa.BigInteger, nullable=False),
    )
