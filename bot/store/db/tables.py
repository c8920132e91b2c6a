"""The tables as they are today. `migrations/` creates them, and a test holds the two together."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TextClause,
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


def _index_where(condition: TextClause, name: str, *columns: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=condition, postgresql_where=condition)


# What the installation knows about itself.
facts = Table(
    "facts", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False)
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
    Column("name", Text),  # as leaderboards show it
    Column("hidden", Boolean, nullable=False, server_default=false()),  # from the global leaderboards
    Column("one_tap", Boolean, nullable=False, server_default=true()),
    Column("owed_one_tap_tip", Boolean, nullable=False, server_default=false()),
    Column("board_style", Text, nullable=False, server_default="picture"),
    Column("has_won", Boolean, nullable=False, server_default=false()),
    Column("banned", Boolean, nullable=False, server_default=false()),  # from the global leaderboards
    Column("recount_at", Moment),  # when to recount their streak, since a date that it lacks closes then
    Column("language", Text),  # null follows their Discord
    Column("locale", Text),  # of their Discord, for DMs, which do not tell it
    Column("seat", BigInteger),  # the channel whose shared game they have used since any game of their own
    Column("highlights", Boolean, nullable=False, server_default=true()),
    Column("takes_challenges", Boolean, nullable=False, server_default=true()),
    Column("puzzle_kind", Text, nullable=False, server_default="win"),  # their last of the two rated kinds
    Index("players_to_recount", "recount_at"),
)

_OPEN_CASUAL = text("kind = 'casual' AND status = 'open'")
# SQLite uses a partial index only for a query that spells the condition in the same way.
IS_WON, IS_OFFERED = text("status = 'won'"), text("status = 'offered'")
IS_OPEN_PUZZLE, IS_CANDIDATE = text("kind = 'puzzle' AND status = 'open'"), text("puzzle IS NULL")
_NOT_ENDED, _DATED = text("NOT ended"), text("puzzle_day IS NOT NULL")
games = Table(
    "games",
    metadata,
    Column("id", SERIAL, primary_key=True),
    Column("player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("kind", Text, nullable=False),  # with the origin, it names the mode: see `store.modes`
    Column("origin", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("version", Integer, nullable=False),  # rises with every write
    Column("deal", BigInteger),
    Column("autoplay", Boolean, nullable=False),
    Column("private", Boolean),  # null follows the player's setting
    # These two follow from the log, and are kept so that lists need not replay it.
    Column("moves", Integer, nullable=False),
    Column("cards_home", Integer, nullable=False),
    Column("assisted", Boolean, nullable=False),  # by its last action, so that later help changes no record
    Column("started_at", Moment, nullable=False),
    Column("finished_at", Moment),
    Column("start", Text, nullable=False),
    Column("log_format", Integer, nullable=False),
    Column("log", Text, nullable=False),
    Column("contest_id", BigInteger),
    Column("played", Boolean, nullable=False, server_default=false()),  # it has had a move, even if undone
    Column("series_index", Integer),  # how many lessons, event's deals or puzzles of a climb came before
    Column("rating_change", Integer),  # that a puzzle's first try has brought
    Column("unranked", Boolean, nullable=False, server_default=false()),  # too late, too quick, or hinted
    Column("to_beat", Integer),  # the moves of the win that this deal was taken up from, or the best climb
    Column("puzzle_day", Date),  # of a daily puzzle
    Column("progress", Integer),  # in percent, as of a racer's last move within the race
    # Discord did not take a ranked game's first board, so its clock starts with the next.
    Column("undelivered", Boolean, nullable=False, server_default=false()),
    Column("cells", Integer, nullable=False, server_default="4"),
    Column("first_try", Boolean, nullable=False, server_default=false()),  # a puzzle's is under way
    Column("puzzle", Text),  # its name: see `model.puzzles`
    _index_where(IS_OPEN_PUZZLE, "open_puzzles", "player_id", "kind", "origin"),
    _index_where(_DATED, "daily_puzzles", "puzzle_day", "player_id"),
    _index_where(IS_WON, "wins_by_deal", "deal", "moves"),
    _index_where(IS_OFFERED, "offers_by_age", "started_at"),
    Index("games_by_player", "player_id", "kind", "id"),
    _index_where(_OPEN_CASUAL, "one_open_casual_game", "player_id", unique=True),
    sqlite_autoincrement=True,  # or an id is used again, and an old button finds a new game
)

# The message that shows a game in a channel.
board_messages = Table(
    "board_messages",
    metadata,
    Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
    Column("message_id", BigInteger, nullable=False),
)


def _key(name: str, table: str) -> Column[int]:
    return Column(
        name, BigInteger, ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True, autoincrement=False
    )


IS_UNSETTLED_CHALLENGE = text("kind = 'challenge' AND NOT settled")
# A deal that players are ranked on. A race's or a challenge's has that one's id, and no deal until it begins.
contests = Table(
    "contests",
    metadata,
    Column("id", SERIAL, primary_key=True),
    Column("day", Date),  # of a daily
    Column("deal", BigInteger),
    Column("par", Integer),
    Column("closes_at", Moment, nullable=False),
    Column("settled", Boolean, nullable=False, server_default=false()),  # its places are final
    Column("par_proved", Boolean),  # null until that has been tried
    Column("event_id", BigInteger),
    Column("indexed", Boolean, nullable=False, server_default=false()),  # its deal is in `telltales`
    Column("cells", Integer, nullable=False, server_default="4"),
    Column("kind", Text, nullable=False, server_default=""),  # that of its games
    Index("contests_to_index", "indexed", "closes_at"),
    Index("contests_by_deal", "deal", "closes_at"),
    Index("contests_by_event", "event_id"),
    Index("one_daily_a_day", "day", unique=True),
    Index("contests_by_close", "closes_at"),
    _index_where(IS_UNSETTLED_CHALLENGE, "challenges_to_close", "closes_at"),
    sqlite_autoincrement=True,
)

IS_DAILY = contests.c.kind == "daily"

# The cards in a row that give the open contests' deals away. See `store.secret_deals`.
telltales = Table(
    "telltales",
    metadata,
    Column("cards", Text, primary_key=True),
    _key("contest_id", "contests"),
    Index("telltales_by_contest", "contest_id"),
)

# The shortest win found from a starting position, with autoplay. See `store.best_lines`.
best_lines = Table(
    "best_lines",
    metadata,
    Column("position", Text, primary_key=True),
    Column("moves", Text, nullable=False),
    Column("length", Integer, nullable=False),
    Column("proved", Boolean),  # null until that has been tried
    Column("par", Integer),  # of a casual deal
)

# Who has been helped with which cards. See `store.helped`.
helped = Table(
    "helped",
    metadata,
    _key("player_id", "players"),
    Column("position", Text, primary_key=True),
    Column("help", Text, nullable=False),
)

# What a player got wrong. See `store.misses`.
misses = Table(
    "misses",
    metadata,
    _key("player_id", "players"),
    Column("turn", BigInteger, primary_key=True, autoincrement=False),  # the highest comes back first
    Column("puzzle", Text),
    Column("game_id", BigInteger),  # that was resigned, for as long as it has no puzzle
    Column("held_until", Moment),  # since the coach could not look at that game
    Index("misses_by_puzzle", "player_id", "puzzle"),
    _index_where(IS_CANDIDATE, "misses_to_examine", "game_id"),
)

# A player's one ranked try at a contest. Only a ranked win sets moves and time.
entries = Table(
    "entries",
    metadata,
    _key("contest_id", "contests"),
    _key("player_id", "players"),
    Column("game_id", BigInteger),
    Column("moves", Integer),
    Column("milliseconds", BigInteger),
    Column("points", Integer),  # for a daily or an event's deal, also for a daily finished with hints
    Column("place", Integer),  # given when a race ends
    Column("is_news", Boolean, nullable=False, server_default=false()),  # the posts have yet to show it
    Column("rating_change", Integer),  # given when a rated race ends
    Column("progress", Integer),  # when a race or a challenge's try ended; null for a racer with no move
    # Of a challenge's try that is over, or a daily with points; before format 0017, only of a clean win.
    Column("squares", Text),
    Column("feat", Text),  # that a daily's win was cheered for
    Index("entries_with_news", "is_news"),
    Index("entries_by_moves", "contest_id", "moves", "milliseconds", "player_id"),
    Index("entries_by_time", "contest_id", "milliseconds", "moves", "player_id"),
    Index("entries_by_player", "player_id", "contest_id"),
)

races = Table(
    "races",
    metadata,
    _key("id", "contests"),
    Column("stage", Text, nullable=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("host_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL")),
    Column("minutes", Integer, nullable=False),
    Column("starts_at", Moment),
    Column("rematch_of", BigInteger),
    Column("watched", Boolean, nullable=False),  # until its end is in the outbox
    # Racers who moved, then deleted their data.
    Column("forfeits", Integer, nullable=False, server_default="0"),
    Column("win_announced", Boolean, nullable=False, server_default=false()),
    Index("races_to_watch", "watched"),
)

challenges = Table(
    "challenges",
    metadata,
    _key("id", "contests"),
    Column("stage", Text, nullable=False),
    Column("challenger_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("friend_id", BigInteger, nullable=False),  # no foreign key: a friend gets no row until they answer
    Column("called_at", Moment, nullable=False),
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("can_post", Boolean, nullable=False),
    Column("language", Text, nullable=False),
    Column("message_id", BigInteger),
    # The challenger's running score against the friend, before this challenge.
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("in_a_row", Integer, nullable=False),
    Index("challenges_by_pair", "friend_id", "challenger_id", "id"),
    Index("challenges_by_challenger", "challenger_id", "called_at"),
    Index("challenges_by_message", "message_id"),
    Index("challenges_by_server", "guild_id"),
)

# A player's games in challenges, added up as those are settled, so that `/stats` need not read them.
challenge_totals = Table(
    "challenge_totals",
    metadata,
    _key("player_id", "players"),
    Column("cells", Integer, primary_key=True),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("moves", Integer),  # this and the time are the least of any win
    Column("milliseconds", BigInteger),
)

# Whose challenges a player refuses. See `store.blocks`.
blocks = Table("blocks", metadata, _key("player_id", "players"), Column("mark", Text, primary_key=True))

ratings = Table(
    "ratings",
    metadata,
    _key("player_id", "players"),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
)

# Players' lines on the leaderboards that add up over many games. See `model.standings`.
standings = Table(
    "standings",
    metadata,
    _key("player_id", "players"),
    Column("leaderboard", Text, primary_key=True),
    Column("score", BigInteger, nullable=False),
    Column("tiebreak", BigInteger, nullable=False),
    Column("last_day", Date),  # that a streak is safe through
    Index("standings_in_order", "leaderboard", "score", "tiebreak", "player_id", "last_day"),
)

guilds = Table(
    "guilds",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("timezone", Text, nullable=False),
    Column("public_channels", Text, nullable=False),  # ids with spaces between; none means all
    Column("post_channel_id", BigInteger),
    Column("post_hour", Integer, nullable=False),
    Column("post_due_at", Moment),
    Column("posted_day", Date),
    Column("post_role_id", BigInteger),
    Column("language", Text),  # null follows the server's in Discord
    Column("removed_at", Moment),  # when the bot learned that; null again once the server has the commands
    Column("has_bot", Boolean),  # as a member; null if it never had, as with only the commands
    Column("greeted", Boolean, nullable=False, server_default=false()),
    Column("streak_day", Date),  # up to this date the server's streak is settled
    Column("streak", Integer, nullable=False, server_default="0"),  # as it stood on that date
    Index("guilds_by_post", "post_due_at"),
)

HAS_REMOVED_THE_BOT = guilds.c.has_bot.is_(False)

# Dates whose daily nobody could play, because the bot was off. See `store.outages`.
outages = Table("outages", metadata, Column("day", Date, primary_key=True))

# Who has played in a server.
members = Table(
    "members",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    _key("player_id", "players"),
    Column("struck", Boolean, nullable=False, server_default=false()),
    Column("name", Text),  # as this server shows it
    Column("remind_since", Date),  # null unless they want reminders
    Index("members_by_player", "player_id"),
)

# Ranked tries and recent challenges of a player who has deleted their data. See `store.spent_tries`.
spent_tries = Table(
    "spent_tries",
    metadata,
    Column("mark", Text, primary_key=True),
    Column("closes_at", Moment, nullable=False),
)

# What is still to be sent without being asked for. See `model.notice`.
outbox = Table(
    "outbox",
    metadata,
    Column("topic", Text, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("subject", BigInteger, primary_key=True),  # tells apart a server's notices on one topic
    Column("channel_id", BigInteger, nullable=False),
    Column("expires_at", Moment, nullable=False),
    Column("due_at", Moment, nullable=False),
    Column("urgency", Integer, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("in_doubt_since", Moment),  # a try from then on may have arrived
    Index("outbox_in_order", "urgency", "due_at"),
)

# The daily posts that may still change.
posts = Table(
    "posts",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    # The earliest date that it takes to be open. Each later close needs an edit.
    Column("first_open", Date, nullable=False, server_default="2000-01-01"),
    Column("is_text", Boolean, nullable=False, server_default=false()),  # its picture was not allowed
    Index("posts_by_close", "first_open"),
)

# Who has been promised, or sent, a reminder of an open daily.
reminders = Table(
    "reminders",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("day", Date, primary_key=True),
    _key("player_id", "players"),
    Column("part", Integer),  # which of that date's messages pings them, once it is due
    Column("late_at", Moment),  # when it comes, if they asked too late for the usual time
    Index("reminders_by_player", "player_id"),
)

shares = Table(
    "shares", metadata, _key("game_id", "games"), Column("channel_id", BigInteger, primary_key=True)
)

# Who has won a week, a month or an event, whose leaderboard has the same key as in `standings`.
titles = Table(
    "titles",
    metadata,
    _key("player_id", "players"),
    Column("guild_id", BigInteger, primary_key=True),
    Column("leaderboard", Text, primary_key=True),
)

events = Table(
    "events",
    metadata,
    Column("id", SERIAL, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("deals", Integer, nullable=False),
    Column("closes_at", Moment, nullable=False),
    Column("ended", Boolean, nullable=False, server_default=false()),
    Index("events_by_server", "guild_id", "id"),
    _index_where(_NOT_ENDED, "one_event_at_a_time", "guild_id", unique=True),
    sqlite_autoincrement=True,
)

# A channel's newest shared game, with the streak that it carries on. See `model.shared`.
shared_games = Table(
    "shared_games",
    metadata,
    Column("id", SERIAL, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("language", Text),
    Column("deal", BigInteger, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("streak_before", Integer, nullable=False),
    Column("best_before", Integer, nullable=False),
    Column("log_format", Integer, nullable=False),
    Column("log", Text, nullable=False),
    Column("lives", Integer, nullable=False),
    Column("latest", Text, nullable=False),
    Column("latest_at", Moment, nullable=False),
    Column("moved_at", Moment),
    Column("winnable_after", Integer, nullable=False),
    Column("dead_ends", Text, nullable=False),  # boards as text, with an empty line between
    Column("paid_hint", Text),
    Column("cells", Integer, nullable=False, server_default="4"),
    Column("dm_of", BigInteger, ForeignKey("players.id", ondelete="CASCADE")),  # if it is in their DM with us
    Column("owed", Text),
    Column("token", Text),  # of the interaction that showed the board, for as long as something is owed
    Column("level", Integer, nullable=False, server_default="1"),  # at which it was dealt
    Column("is_practice", Boolean, nullable=False, server_default=false()),
    # The channel's level and streaks, as they stand. The game's ending changes them.
    Column("channel_level", Integer, nullable=False, server_default="1"),
    Column("streak", Integer, nullable=False, server_default="0"),
    Column("best_streak", Integer, nullable=False, server_default="0"),
    Column("danger", Text),  # the verdict on each button's move
    Index("shared_games_by_dm", "dm_of"),
    Index("shared_games_owed", "owed"),
    Index("one_shared_game_a_channel", "channel_id", unique=True),
    sqlite_autoincrement=True,
)

# Who brought about each version of a shared game. The log names nobody, so deletion leaves it whole.
credits = Table(
    "credits",
    metadata,
    _key("game_id", "shared_games"),
    Column("version", Integer, primary_key=True),
    Column("player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("deed", Text, nullable=False),
    Column("move", Integer),  # its number, for as long as it stands
    Column("at", Moment, nullable=False),
    Index("credits_by_player", "player_id"),
)

# Who moved in the channel's game before this one, and so is still company.
earlier_movers = Table(
    "earlier_movers",
    metadata,
    _key("game_id", "shared_games"),
    _key("player_id", "players"),
    Column("moved_at", Moment, nullable=False),  # last
    Index("earlier_movers_by_player", "player_id"),
)
