"""/setup: a server's settings, for those who manage it."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from bot.chat import words
from bot.chat.account.timing import report
from bot.chat.dispatch.interactions import Command, Tap
from bot.chat.dispatch.reply import MOST_CHOICES, Option, Reply, button, custom_id, menu
from bot.chat.dispatch.routes import Routes, Typist, servers_only
from bot.chat.play.autocomplete import dates
from bot.errors import Refusal
from bot.language import LANGUAGES, _, listed
from bot.model import days, zones
from bot.service.app import App

routes = Routes()


async def _zones(_app: App, _typist: Typist, typed: str) -> Mapping[str, str]:
    return {name: name for name in zones.zones_like(typed)}


@routes.command(
    "setup",
    "The daily post, the time zone, and where boards may be public",
    channel="Where to post the daily",
    timezone="Where the date turns at midnight, such as Europe/Berlin",
    hour="When to post, 0-23 (default: midnight)",
    role="A role that the post pings",
    strike="Take a player off this server's leaderboards, races, events and shared games",
    reinstate="Put a struck player back",
    timing="See how long a player took over each move of their last ranked game",
    date="With timing: the daily of this date",
    suggest={"timezone": _zones, "date": dates},
)
@servers_only
@app_commands.default_permissions(manage_guild=True)
async def setup(
    request: Command,
    channel: discord.TextChannel | None = None,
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
            raise Refusal(_("`timing` goes alone, or with `date`. Nothing was changed."))
        day = days.read_date(date, await request.app.dailies.today(request.asker)) if date else None
        await request.tell(await report(request, guild_id, timing, day))
        return
    changes: dict[str, Any] = {}
    if role:
        if role.id == guild_id or not (
            role.mentionable or request.interaction.app_permissions.mention_everyone
        ):
            raise Refusal(
                _("I can ping only a role that anyone may mention, and never everyone. Nothing was changed.")
            )
        changes["post_role_id"] = role.id
    if timezone is not None:
        changes["zone"] = zones.read_zone(timezone)
    if hour is not None:
        if hour not in range(24):
            raise Refusal(_("The hour must be from 0 to 23."))
        changes["post_hour"] = hour
    if channel:
        if obstacle := _obstacle(channel):
            raise Refusal(" ".join([obstacle, _("Nothing was changed.")]))
        changes["post_channel_id"] = channel.id
    if strike and strike == reinstate:
        raise Refusal(_("Strike a player or reinstate them, not both. Nothing was changed."))
    if strikes := {player.id: player is strike for player in (strike, reinstate) if player}:
        changes["strikes"] = strikes
    await request.send(await _change(request, guild_id, **changes), private=True)


@routes.button("public")
async def choose_public_channels(request: Tap) -> None:
    chosen = frozenset(map(int, request.chosen))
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


def _obstacle(channel: discord.abc.GuildChannel) -> str | None:
    allowed = channel.permissions_for(channel.guild.me)
    if allowed.view_channel and allowed.send_messages:
        return None
    return _(
        "I can't post in {mention}: I need View Channel and Send Messages there.", mention=channel.mention
    )


async def _change(request: Command, guild_id: int, **changes: Any) -> Reply:
    """Apply the changes, and return the panel that shows them."""
    if changes:
        await request.app.servers.configure(guild_id, request.now, **changes)
        request.context.wake_outbox()
    server = await request.app.servers.fresh_settings(guild_id)
    lines = [_("### This server"), _("**Time zone**: `{zone}`", zone=server.zone.key)]
    lines.append(_("**Language of posts**: {language}", language=(await request.server_language()).name))
    if server.post_channel_id and server.post_due_at:
        place, when = f"<#{server.post_channel_id}>", days.moment(server.post_due_at)
        lines.append(
            _(
                "**Daily post**: in {channel} at {hour}:00, next {when}",
                channel=place,
                hour=server.post_hour,
                when=when,
            )
        )
    else:
        lines.append(_("**Daily post**: off. `/setup channel` turns it on."))
    public = " ".join(f"<#{channel_id}>" for channel_id in sorted(server.public_channels))
    lines.append(
        _("**Public boards**: only in {channels}", channels=public)
        if public
        else _("**Public boards**: in every channel")
    )
    if server.post_role_id:
        role = f"<@&{server.post_role_id}>"
        lines.append(_("**The post pings**: {role}", role=role))
    channel = request.context.client.get_channel(server.post_channel_id or 0)
    if isinstance(channel, discord.TextChannel) and (obstacle := _obstacle(channel)):
        lines.append(f"⚠️ {obstacle}")
    if struck := await request.app.servers.struck_players(guild_id, MOST_CHOICES):
        lines.append(_("**Struck**: {names}", names=listed(words.name(*player) for player in struck.items())))
    channels: discord.ui.ChannelSelect[Any] = discord.ui.ChannelSelect(
        custom_id=custom_id("public"),
        placeholder=_("Allow public boards only in…"),
        channel_types=[
            discord.ChannelType.text,
            discord.ChannelType.news,
            discord.ChannelType.voice,
            discord.ChannelType.forum,
        ],
        min_values=0,
        max_values=MOST_CHOICES,
        default_values=[discord.Object(channel_id) for channel_id in server.public_channels],
    )
    stop = [button(_("Stop the daily post"), "quiet")] if server.post_channel_id else []
    stop += [button(_("Stop pinging"), "unping")] if server.post_role_id else []
    languages = [
        Option(_("Language of posts: the server's"), "auto", chosen=server.language is None),
        *(Option(one.name, code, chosen=code == server.language) for code, one in LANGUAGES.items()),
    ]
    return Reply("\n".join(lines), [[channels], [menu(_("Language"), languages, "postlanguage")], stop])
