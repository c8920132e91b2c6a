"""How a player paced a ranked game, for a manager in doubt. It tells no move."""

from datetime import date
from itertools import pairwise
from statistics import median

import discord

from bot.chat import words
from bot.chat.dispatch.request import Request
from bot.language import _, refused
from bot.store.reports import records

MOST_SHOWN = 250


async def report(request: Request, guild_id: int, player: discord.abc.User, day: date | None) -> str:
    timing = await records.timing(request.db, guild_id, player.id, day)
    if not timing or not (saved := await request.app.playing.peek(player.id, timing.game_id)):
        raise refused("That player has played no such daily, race, event or challenge in this server.")
    pauses = [(later - earlier) / 1000 for earlier, later in pairwise([0, *timing.milliseconds])]
    figures = " ".join(f"{pause:.1f}" if pause < 10 else f"{pause:.0f}" for pause in pauses[:MOST_SHOWN])
    return "\n".join(
        [
            f"### {words.name(player.id, player.display_name)} · {saved.mode.title}",
            _(
                "Seconds before each move, undone ones too. The median is {seconds:.1f}, "
                "and moves typed together show as 0.0.",
                seconds=median(pauses),
            ),
            f"```\n{figures}{' …' * (len(pauses) > MOST_SHOWN)}\n```",
        ]
    )
