"""Help as one fact, a puzzle's first try, a challenge's kind, a casual deal's par, and advice in the log."""

from hashlib import sha256

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    _gather_help()
    _log_the_advice()
    op.add_column("games", sa.Column("first_try", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute(
        "UPDATE games SET first_try = true "
        "WHERE kind = 'puzzle' AND status = 'open' AND rating_change IS NULL"
    )
    op.add_column("challenges", sa.Column("kind", sa.Text, nullable=False, server_default=""))
    op.execute(
        "UPDATE challenges SET kind = "
        "CASE WHEN day IS NOT NULL THEN 'daily' WHEN event_id IS NOT NULL THEN 'event' ELSE 'race' END"
    )
    op.add_column("best_lines", sa.Column("par", sa.Integer))


def _gather_help() -> None:
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "helped",
        sa.Column("player_id", sa.BigInteger, player, primary_key=True, autoincrement=False),
        sa.Column("position", sa.Text, primary_key=True),
        sa.Column("help", sa.Text, nullable=False),
    )
    op.execute("INSERT INTO helped SELECT player_id, position, 'best line' FROM seen_lines")
    seen = set(map(tuple, op.get_bind().execute(sa.text("SELECT player_id, position FROM seen_lines"))))
    op.drop_table("seen_lines")
    note = sa.text("INSERT INTO helped VALUES (:player, :position, :help) ON CONFLICT DO NOTHING")
    assisted = sa.text(
        "SELECT player_id, start, cells, kind, origin, log LIKE '%hint%hint%' FROM games WHERE assisted"
    )
    for player_id, start, cells, kind, origin, has_two_hints in op.get_bind().execute(assisted).all():
        own, *roomier = (_position(start, cells, more) for more in range(cells, 5))
        # One hint that nobody took marked a game from a review, or one with fewer cells than a best line.
        if has_two_hints or not (origin == "review" or any((player_id, one) in seen for one in roomier)):
            help = "solution" if kind == "puzzle" else "hint"
            op.get_bind().execute(note, {"player": player_id, "position": own, "help": help})


def _position(start: str, cells: int, more: int) -> str:
    """The hash of that start with `more` cells."""
    home, in_cells, *columns = (start + "\n\n").split("\n")  # a damaged start must not stop the upgrade
    lines = [home, in_cells + " -" * (more - cells), *columns[:8], *[f"Number of cells: {more}"] * (more < 4)]
    return sha256("\n".join(lines).encode()).hexdigest()[:32]


def _log_the_advice() -> None:
    """A game from a review kept its better move in a column: source, target, size, and then the board."""
    connection = op.get_bind()
    for game_id, log, advice in connection.execute(
        sa.text("SELECT id, log, advice FROM games WHERE advice IS NOT NULL")
    ).all():
        source, target, size, _board = advice.split(maxsplit=3)
        connection.execute(
            sa.text("UPDATE games SET log = :log, log_format = 2 WHERE id = :game"),
            {"log": log.replace(" hint 0\n", f" hint {source}{target}x{size}\n", 1), "game": game_id},
        )
    op.drop_column("games", "advice")
