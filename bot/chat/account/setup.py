"""/setup: a server's settings, for those who manage it."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.chat.account.setup_panel import FOR_POSTS, panel, pinging_obstacle, posting_obstacle
from bot.chat.account.timing import report
from bot.chat.dispatch.interactions import Command, Tap
from bot.chat.dispatch.presence import may_ping
from bot.chat.dispatch.reply import Reply
from bot.chat.dispatch.routes import Routes, Typist, servers_only
from bot.chat.play.autocomplete import dates
from bot.errors import Refusal
from bot.language import LANGUAGES, _, refused
from bot.model import zones
from bot.model.typed_dates import read_date
from bot.service.app import App

routes = Routes()


Picked: TypeAlias = app_commands.AppCommandChannel | app_commands.AppCommandThread


class _PostChannel(app_commands.Transformer):
    """discord.py's own fails on a channel that the bot can't see, before the handler can say why."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return FOR_POSTS

    async def transform(self, _interaction: discord.Interaction, picked: Picked, /) -> Picked:
        return picked


async def _zones(app: App, _typist: Typist, typed: str) -> Mapping[str, str]:
    return {name: name for name in zones.zones_like(typed, app.clock())}


@routes.command(
    "setup",
    "The daily post, the time zone, and where boards may be public",
    channel="Where to post the daily",
    timezone="Where the date turns at midnight, such as Europe/Berlin",
    hour="When to post, 0-23 (default: midnight)",
    role="A role that the post pings",
    strike="Take a player off this server's leaderboards, races, events, challenges and shared games",
    reinstate="Let a player back in, after strike",
    timing="See how long a player took over each move of their last daily, race, event or challenge",
    date="With timing: the daily of this date",
    suggest={"timezone": _zones, "date": dates},
)
@servers_only
@app_commands.default_permissions(manage_guild=True)
async def setup(
    request: Command,
    channel: app_commands.Transform[Picked, _PostChannel] | None = None,
    timezone: str | None = None,
    hour: app_commands.Range[int, 0, 23] | None = None,
    strike: discord.User | None = None,
    reinstate: discord.User | None = None,
    role: discord.Role | None = None,
    timing: discord.User | None = None,
    date: str | None = None,
) -> None:
    guild_id = request.managed_server()
    if timing or date:
        if not timing or any(one is not None for one in (channel, timezone, hour, strike, reinstate, role)):
            raise refused("`timing` goes alone, or with `date`. Nothing was changed.")
        day = read_date(date, await request.app.dailies.today(request.asker)) if date else None
        await request.tell(await report(request, guild_id, timing, day))
        return
    changes: dict[str, Any] = {}
    if timezone is not None:
        changes["zone"] = zones.read_zone(timezone, request.now)
    if hour is not None:
        if hour not in range(24):
            raise refused("The hour must be from 0 to 23.")
        changes["post_hour"] = hour
    if channel:
        changes["post_channel_id"] = _for_the_post(request, channel.id)
    if role:
        posted_in = channel.id if channel else (await request.server()).post_channel_id
        there = role.guild.get_channel_or_thread(posted_in or 0)
        if there and role.id != guild_id and (obstacle := pinging_obstacle(role, there)):
            raise Refusal(" ".join([obstacle, _("Nothing was changed.")]))
        if role.id == guild_id or not may_ping(role, there):
            raise refused(
                "I can ping only a role that anyone may mention, and never everyone. Nothing was changed."
            )
        changes["post_role_id"] = role.id
    if strike and strike == reinstate:
        raise refused("Strike a player or reinstate them, not both. Nothing was changed.")
    if strikes := {player.id: player is strike for player in (strike, reinstate) if player}:
        changes["strikes"] = strikes
    await request.send(await _change(request, guild_id, **changes), private=True)


@routes.button("setup", new_message=True)
async def open_panel(request: Tap) -> None:
    await request.send(await _change(request, request.managed_server()), private=True)


@routes.button("postchannel")
async def choose_post_channel(request: Tap) -> None:
    guild_id, channel_id = request.managed_server(), _for_the_post(request, request.chosen_id)
    await request.edit(await _change(request, guild_id, post_channel_id=channel_id))


@routes.button("public")
async def choose_public_channels(request: Tap) -> None:
    chosen = frozenset(request.chosen_ids)
    await request.edit(await _change(request, request.managed_server(), public_channels=chosen))


@routes.button("quiet")
async def stop_posting(request: Tap) -> None:
    await request.edit(await _change(request, request.managed_server(), post_channel_id=None))


@routes.button("unping")
async def stop_pinging(request: Tap) -> None:
    await request.edit(await _change(request, request.managed_server(), post_role_id=None))


@routes.button("postlanguage")
async def choose_language(request: Tap) -> None:
    code = "".join(request.chosen)
    await request.edit(
        await _change(request, request.managed_server(), language=code if code in LANGUAGES else None)
    )


def _for_the_post(request: Command, channel_id: int) -> int:
    channel = request.joined_server().get_channel_or_thread(channel_id)
    if channel is None or channel.type not in FOR_POSTS:
        raise refused(
            "I can't see that channel. If it is a private thread, mention me there to add me. "
            "Nothing was changed."
        )
    if obstacle := posting_obstacle(channel):
        raise Refusal(" ".join([obstacle, _("Nothing was changed.")]))
    return channel.id


async def _change(request: Command, guild_id: int, **changes: Any) -> Reply:
    """Apply the changes, and return the panel that shows them."""
    if changes:
        await request.app.servers.configure(guild_id, request.now, **changes)
    await request.app.notices.hurry(guild_id)  # the manager may have mended what held a post up
    request.context.wake_outbox()
    return await panel(request, guild_id)
