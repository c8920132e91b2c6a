"""Discord's errors, and what each means for the bot."""

from enum import Enum, auto

import aiohttp
import discord

# Discord said no or not yet, or could not be reached.
DISCORD_TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ALREADY_ANSWERED, UPLOADS_LIMITED = 10003, 10008, 40060, 400001
EXPIRED = (10062, 10015, 50027)  # unknown interaction, unknown webhook, dead token
MISSING_PERMISSIONS, AUTOMOD_REFUSED = 50013, 200000
DM_REFUSED = (50007, 50278)


class Outlook(Enum):
    TRY_AGAIN = auto()
    GONE = auto()  # the channel or the message
    BARRED = auto()  # until a manager lets the bot write there
    OUR_FAULT = auto()


_OUTLOOKS = {
    UNKNOWN_CHANNEL: Outlook.GONE,
    10004: Outlook.GONE,  # unknown server
    UNKNOWN_MESSAGE: Outlook.GONE,
    50001: Outlook.BARRED,  # missing access
    MISSING_PERMISSIONS: Outlook.BARRED,
    160005: Outlook.BARRED,  # a locked thread
    50083: Outlook.TRY_AGAIN,  # an archived thread, which any message opens again
    30046: Outlook.TRY_AGAIN,  # too many edits of old messages
}


def code_of(trouble: BaseException) -> int | None:
    return trouble.code if isinstance(trouble, discord.HTTPException) else None


def outlook(trouble: Exception) -> Outlook:
    """What is not listed may pass, as 40333 does, unless Discord calls the request itself wrong."""
    if not isinstance(trouble, discord.HTTPException):
        return Outlook.TRY_AGAIN
    return _OUTLOOKS.get(trouble.code, Outlook.OUR_FAULT if trouble.status == 400 else Outlook.TRY_AGAIN)
