"""The panel of /setup: how the server is set, and the controls that change that."""

import discord
from discord import ChannelType

from bot.chat import words
from bot.chat.dispatch.channels import may_post_in
from bot.chat.dispatch.interactions import Command
from bot.chat.dispatch.reply import MOST_CHOICES, Option, Reply, Rows, button, channel_menu, menu
from bot.language import LANGUAGES, _, listed
from bot.model import days
from bot.model.server import Server

_FOR_POSTS = [ChannelType.text, ChannelType.news]
_FOR_BOARDS = [*_FOR_POSTS, ChannelType.voice, ChannelType.forum]


async def panel(request: Command, guild_id: int) -> Reply:
    server = await request.app.servers.fresh_settings(guild_id)
    lines = [_("### This server"), _daily_post(server)]
    if server.post_role_id:
        role = f"<@&{server.post_role_id}>"
        lines.append(_("**The post pings**: {role}", role=role))
    channel = request.context.client.get_channel(server.post_channel_id or 0)
    if isinstance(channel, discord.TextChannel) and (obstacle := posting_obstacle(channel)):
        lines.append(f"⚠️ {obstacle}")
    lines += [
        _("**Time zone**: `{zone}`", zone=server.zone.key),
        _("**Language of posts**: {language}", language=(await request.server_language()).name),
        _public_boards(server),
    ]
    if struck := await request.app.servers.struck_players(guild_id, MOST_CHOICES):
        names = listed(words.name(*player) for player in struck.items())
        lines.append(_("**Excluded from leaderboards and shared play**: {names}", names=names))
    lines.append(_("-# The options of `/setup` change the time zone, the post's hour, and whom it pings."))
    return Reply("\n".join(lines), _controls(server))


def posting_obstacle(channel: discord.abc.GuildChannel) -> str | None:
    if may_post_in(channel):
        return None
    return _(
        "I can't post in {mention}: I need View Channel and Send Messages there.", mention=channel.mention
    )


def _daily_post(server: Server) -> str:
    if not (server.post_channel_id and server.post_due_at):
        return _("**Daily post**: off. Pick its channel below, and I post each day's deal and winners there.")
    channel = f"<#{server.post_channel_id}>"
    return _(
        "**Daily post**: in {channel} at {hour}:00, next {when}",
        channel=channel,
        hour=server.post_hour,
        when=days.moment(server.post_due_at),
    )


def _public_boards(server: Server) -> str:
    if not server.public_channels:
        return _("**Public boards**: in every channel")
    channels = " ".join(f"<#{channel_id}>" for channel_id in sorted(server.public_channels))
    return _("**Public boards**: only in {channels}", channels=channels)


def _controls(server: Server) -> Rows:
    posted_in = [server.post_channel_id] if server.post_channel_id else []
    post = channel_menu(_("Post the daily in…"), _FOR_POSTS, posted_in, "postchannel")
    public = channel_menu(
        _("Allow public boards only in…"), _FOR_BOARDS, server.public_channels, "public", any_number=True
    )
    languages = [
        Option(_("Language of posts: the server's"), "auto", chosen=server.language is None),
        *(Option(one.name, code, chosen=code == server.language) for code, one in LANGUAGES.items()),
    ]
    stop = [button(_("Stop the daily post"), "quiet")] if server.post_channel_id else []
    stop += [button(_("Stop pinging"), "unping")] if server.post_role_id else []
    return [[post], [public], [menu(_("Language"), languages, "postlanguage")], stop]
