"""A challenge's result. It is announced once: by the bot where it can write, else to a move or a tap."""

from collections.abc import Callable
from datetime import timedelta

import discord
from discord import ButtonStyle

from bot.chat import words
from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.outbox import post
from bot.chat.dispatch.reply import Button, Reply, button
from bot.chat.dispatch.request import Request
from bot.language import _, language_for, ngettext, percent, speaking
from bot.model.challenge import Challenge, RunningScore, Side, Stage
from bot.model.notice import Notice

_LONGEST_NAME = 20  # so that two fit a phone's line
_RUN_WORTH_TELLING = 3


def result(challenge: Challenge) -> Reply:
    first, second = sorted(challenge.sides, key=lambda side: side.standing)
    lines = [
        f"### ⚔️ {verdict(challenge)}",
        *_try_of(challenge, first),
        *_try_of(challenge, second),
        f"### {score(challenge, first)}",
        *_news(challenge),
        "-# "
        + _(
            "Par was {par} (what the bot needed). **Rematch** deals at once and starts your clock.",
            par=challenge.contest.par,
        ),
    ]
    rematch = [button(_("Rematch"), "rechallenge", challenge.id, style=ButtonStyle.success, emoji="⏱️")]
    named = [game_button(challenge, side, words.plain_name(side.name, 12)) for side in (first, second)]
    nameless = [game_button(challenge, side, _("Someone")) for side in (first, second)]
    pings = words.pings(users=challenge.player_ids)
    return Reply("\n".join(lines), [rematch, named], pings=pings, rows_without_names=[rematch, nameless])


def verdict(challenge: Challenge) -> str:
    if (winner := challenge.winner) is None:
        return _("It's a draw!")
    loser, name = challenge.rival_of(winner.player_id), name_of(winner)
    if loser.was_too_quick:
        return _("{name} wins, as the other game was too quick to count!", name=name)
    if not winner.moves:
        return _("{name} wins by getting further!", name=name)
    if not loser.moves:
        return _("{name} alone finished, and wins!", name=name)
    if fewer := loser.moves - winner.moves:
        return ngettext("{name} wins by {n} move!", "{name} wins by {n} moves!", fewer, name=name)
    quicker = words.clock(timedelta(seconds=loser.seconds - winner.seconds))
    return _("{name} wins on time, by {time}!", name=name, time=quicker)


def score(challenge: Challenge, side: Side) -> str:
    """With that player first."""
    rival = challenge.rival_of(side.player_id)
    return score_line(name_of(side), challenge.score_of(side.player_id), name_of(rival))


def score_line(name: str, running: RunningScore, rival: str) -> str:
    return f"{name} **{running.wins}–{running.losses}** {rival}"


def figures(side: Side) -> str:
    if side.moves:
        return f"**{words.moves(side.moves)}** · {words.milliseconds(side.milliseconds or 0)}"
    if side.was_too_quick:
        return _("finished, but not ranked")
    return _("got {share} of the way", share=percent((side.progress or 0) / 100))


def name_of(side: Side, longest: int = _LONGEST_NAME) -> str:
    return words.name(side.player_id, side.name, longest)


def game_button(challenge: Challenge, side: Side, name: str, verb: str = "try", *moves: int) -> Button:
    label, which = _("{name}'s game", name=name or "?"), challenge.sides.index(side)
    return button(
        label, verb, challenge.id, which, *moves, enabled=side.has_moved, emoji=_medal(challenge, side)
    )


async def for_its_channel(
    context: Context, challenge: Challenge, message: Callable[[Challenge], Reply]
) -> Reply:
    """In the server's language. Where the bot does not know that, in the one that it was called in."""
    guild_id, called_in = challenge.venue.guild_id, challenge.venue.language
    with speaking(await context.language_of(guild_id, called_in) if guild_id else language_for(called_in)):
        return message(challenge)


async def send_result(context: Context, channel: Channel, notice: Notice) -> None:
    challenges = context.app.challenges
    if (challenge := await challenges.find(notice.challenge_id)) and challenge.stage is Stage.DECIDED:
        await post(context, channel, notice, await for_its_channel(context, challenge, result))
        await challenges.note_announced(challenge.id)


async def announce(request: Request, challenge: Challenge) -> bool:
    """Answer with the result in public, if this is its channel and the bot won't post it. False if not."""
    challenges, is_here = request.app.challenges, request.channel.id == challenge.venue.channel_id
    if not (challenge.stage is Stage.DECIDED and is_here and request.may_write):
        return False
    if request.can_post and await challenges.will_post_result(challenge):
        return False
    reply = await for_its_channel(request.context, challenge, result)
    # The note comes first, since after a kill nothing tells whether an answer arrived, and nearly all do.
    if not await challenges.note_announced(challenge.id):
        return False
    request.likely_private = False
    try:
        posted = await request.send(reply, private=False)
    except discord.HTTPException:
        await challenges.note_owed(challenge.id)
        raise
    if posted.private:
        await challenges.note_owed(challenge.id)
    return True


async def follow_a_board(request: Request, challenge_id: int) -> None:
    """After the board of a try that is over, which may have decided the challenge."""
    request.context.wake_outbox()
    challenge = await request.app.challenges.find(challenge_id)
    if not challenge or challenge.stage is not Stage.DECIDED or await announce(request, challenge):
        return
    is_elsewhere = request.channel.id != challenge.venue.channel_id
    if is_elsewhere and not await request.app.challenges.will_post_result(challenge):
        channel = f"<#{challenge.venue.channel_id}>"
        await request.tell(
            _(
                "Your friend has yet to see the result, since I can't write in {channel}. "
                "Tap a button of the challenge there, and I answer with it.",
                channel=channel,
            )
        )


def _medal(challenge: Challenge, side: Side) -> str:
    return words.medal(1 if side == challenge.winner else 2) if challenge.winner else "🤝"


def _try_of(challenge: Challenge, side: Side) -> list[str]:
    return [
        f"{_medal(challenge, side)} {words.mention(side.player_id)} · {figures(side)}",
        side.squares or "",
    ]


def _news(challenge: Challenge) -> list[str]:
    """What the win has done to the running score, if that is worth a line."""
    if (winner := challenge.winner) is None:
        return []
    before, after = challenge.score_before_of(winner.player_id), challenge.score_of(winner.player_id)
    name = name_of(winner)
    if after.wins == after.losses:
        return [_("⚖️ {name} draws level!", name=name)]
    if before.wins == before.losses > 0:
        return [_("📈 {name} takes the lead!", name=name)]
    if after.in_a_row >= _RUN_WORTH_TELLING:
        return [_("🔥 {name} has won {n} in a row!", name=name, n=after.in_a_row)]
    if -before.in_a_row >= _RUN_WORTH_TELLING:
        return [_("💥 {name} strikes back, after {n} losses in a row!", name=name, n=-before.in_a_row)]
    return []
