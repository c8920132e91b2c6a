"""The tables as they are today. `migrations/` creates them, and a test holds the two together."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
    text,
    true,
)

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)


class Moment(TypeDecorator[datetime]):
    """Milliseconds since 1970. SQLite's own dates would lose the time zone."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else (value - EPOCH) // MILLISECOND

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else EPOCH + value * MILLISECOND


SERIAL = BigInteger().with_variant(Integer, "sqlite")
metadata = MetaData()

# What the installation knows about itself.
facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # Discord's
    Column("current_game_id", BigInteger),
    Column("theme", Text, nullable=False, server_default="felt"),
    Column("four_colours", Boolean, nullable=False, server_default=false()),
    Column("autoplay", Boolean, nullable=False, server_default=true()),
    Column("private_boards", Boolean, nullable=False, server_default=false()),
    Column("text_boards", Boolean, nullable=False, server_default=false()),
)

_OPEN_CASUAL = text("kind = 'casual' AND status = 'open'")
games = Table(
    "games",
    metadata,
    Column("id", SERIAL, primary_key=True),
    Column("player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("version", Integer, nullable=False),  # rises with every write
    Column("deal", BigInteger),
    Column("autoplay", Boolean, nullable=False),
    Column("private", Boolean),  # null follows the player's setting
    Column("replaced_id", BigInteger),  # the game that was set aside for this one
    # These three follow from the log, and are kept so that lists need not replay it.
    Column("moves", Integer, nullable=False),
    Column("cards_home", Integer, nullable=False),
    Column("assisted", Boolean, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("finished_at", Moment),
    Column("start", Text, nullable=False),
    Column("log_format", Integer, nullable=False),
    Column("log", Text, nullable=False),
    Index("games_by_player", "player_id", "kind", "id"),
    Index(
        "one_open_casual_game",
        "player_id",
        unique=True,
        sqlite_where=_OPEN_CASUAL,
        postgresql_where=_OPEN_CASUAL,
    ),
    sqlite_autoincrement=True,  # or an id is used again, and an old button finds a new game
)

# The message that shows a game in a channel.
boards = Table(
    "boards",
    metadata,
    Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
    Column("message_id", BigInteger, nullable=False),
)
