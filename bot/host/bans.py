"""`freecell-bot ban` and `unban`."""

import re

from bot.errors import HostError, Unavailable
from bot.store import players
from bot.store.db.backup import require_file
from bot.store.db.connection import Database
from bot.store.db.migrate import migrate


async def set_banned(db: Database, player: str, banned: bool) -> None:
    if not re.fullmatch(r"[0-9]{1,19}", player) or int(player) >= 2**63:
        raise HostError("PLAYER is a Discord id, which is a long number. Developer Mode lets you copy one.")
    require_file(db)
    await migrate(db)
    try:
        if not await players.ban(db, int(player), banned):
            raise HostError(f"Nobody with the id {player} has played here.")
    except Unavailable:
        raise HostError("The database is held, full or out of reach.") from None
    finally:
        await db.close()
    print(f"{player} is {'off' if banned else 'back on'} the global leaderboards.")
