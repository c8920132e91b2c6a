"""The panel of /setup: how the server is set, and the controls that change that."""

import discord
from discord import ChannelType

from bot.chat import words
from bot.chat.dispatch.codes import DISCORD_TROUBLE
from bot.chat.dispatch.interactions import Command
from bot.chat.dispatch.presence import may_ping, may_post_in, not_a_member
from bot.chat.dispatch.reply import MOST_CHOICES, Option, Reply, Rows, button, channel_menu, menu
from bot.language import LANGUAGES, _, listed
from bot.model import days, zones
from bot.model.server import Server

_TEXT = [ChannelType.text, ChannelType.news]
FOR_POSTS = [*_TEXT, ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread]
_FOR_BOARDS = [*_TEXT, ChannelType.voice, ChannelType.forum]  # a thread is as its parent


async def panel(request: Command, guild_id: int) -> Reply:
    server = await request.app.servers.fresh_settings(guild_id)
    lines = [_("### This server"), _daily_post(server)]
    if server.post_role_id:
        role = f"<@&{server.post_role_id}>"
        lines.append(_("**The post pings**: {role}", role=role))
    if obstacle := await _obstacle(request, server):
        lines.append(f"⚠️ {obstacle}")
    lines += [
        _("**Time zone**: `{zone}`", zone=zones.name_of(server.zone)),
        _("**Language of posts**: {language}", language=(await request.server_language()).name),
        _public_boards(server),
    ]
    if struck := await request.app.servers.struck_players(guild_id, MOST_CHOICES):
        names = listed(words.name(*player) for player in struck.items())
        lines.append(_("**Excluded from leaderboards and shared play**: {names}", names=names))
    lines.append(_("-# The options of `/setup` change the time zone, the post's hour, and whom it pings."))
    return Reply("\n".join(lines), _controls(server))


def posting_obstacle(channel: discord.abc.GuildChannel | discord.Thread) -> str | None:
    if may_post_in(channel):
        return None
    if isinstance(channel, discord.Thread):
        return _(
            "I can't post in {mention}: it must be unlocked, and I need Send Messages in Threads there.",
            mention=channel.mention,
        )
    return _(
        "I can't post in {mention}: I need View Channel and Send Messages there.", mention=channel.mention
    )


async def _obstacle(request: Command, server: Server) -> str | None:
    if request.guild is None:
        return not_a_member(request.context.client, server.id)
    if not server.post_channel_id or request.guild.unavailable:
        return None
    known = request.guild.get_channel_or_thread(server.post_channel_id)
    try:  # the gateway tells of no archived thread, though a post would open it again
        channel = known or await request.context.channel(server.post_channel_id).fetch(request.guild)
    except (discord.Forbidden, discord.NotFound):
        return _("I can't see the daily post's channel any more. Pick another below.")
    except DISCORD_TROUBLE:
        return None
    role = request.guild.get_role(server.post_role_id or 0)
    return posting_obstacle(channel) or (pinging_obstacle(role, channel) if role else None)


def pinging_obstacle(role: discord.Role, channel: discord.abc.GuildChannel | discord.Thread) -> str | None:
    if may_ping(role, channel):
        return None
    return _(
        "I can't ping that role in {mention}. In the role's settings, allow anyone to mention it.",
        mention=channel.mention,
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
    """A menu shows its choices in place of its prompt, so each needs a way to go on saying what it is for."""
    # The text names the post's channel, so this menu need not.
    prompt = _("Move the daily post to…") if server.post_channel_id else _("Post the daily in…")
    post = channel_menu(prompt, FOR_POSTS, [], "postchannel")
    stop = [button(_("Stop the daily post"), "quiet")] if server.post_channel_id else []
    stop += [button(_("Stop pinging"), "unping")] if server.post_role_id else []
    # This one keeps its choices, so that one can be added or removed. Its prompt then stands above it.
    prompt = _("Allow public boards only in…")
    public = channel_menu(prompt, _FOR_BOARDS, server.public_channels, "public", any_number=True)
    caption = [button(prompt, "public", "caption", enabled=False)] if server.public_channels else []
    languages = [
        Option(_("Language of posts: the server's"), "auto", chosen=server.language is None),
        *(
            Option(
                _("Language of posts: {language}", language=one.name), code, chosen=code == server.language
            )
            for code, one in LANGUAGES.items()
        ),
    ]
    return [[post], stop, caption, [public], [menu(_("Language"), languages, "postlanguage")]]
