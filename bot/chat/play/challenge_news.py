"""The lines on a player's board that say how a challenge stands, and the ways to that board."""

from collections.abc import Sequence
from contextlib import suppress

from discord import ButtonStyle

from bot.chat.dispatch.reply import Button, button
from bot.chat.dispatch.request import Request
from bot.chat.play.challenge_result import name_of, score, verdict
from bot.language import _, translated
from bot.model import days
from bot.model.cells import titled
from bot.model.challenge import Challenge, NoResult, Stage
from bot.model.game import SavedGame
from bot.model.player import Asker
from bot.service.app import App

_LONGEST_NAME = 10  # that leaves room for the rest of the line
_NUMBERS = ("1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣")  # one for each row that a message can have


async def standing(app: App, player: Asker, saved: SavedGame, challenge_id: int) -> list[str]:
    """Until the close an open game has one short line, so that its picture keeps still."""
    challenge = None
    with suppress(NoResult):
        challenge = await app.challenges.for_viewer(player, challenge_id)
    if not challenge or challenge.stage is Stage.DECLINED:
        # Translators: it ended without a result. Keep it within 42 characters.
        return ["-# " + _("⚔️ This challenge is off.")]
    if challenge.has_a_result:
        lines = [f"⚔️ **{verdict(challenge)}**", score(challenge, challenge.side_of(saved.player_id))]
        return [*lines, "-# " + _("Time is up, but you can still finish.")] if saved.is_open else lines
    rival, closes = challenge.rival_of(saved.player_id), days.moment(challenge.contest.closes_at)
    if saved.is_open:
        # Translators: {when} is "in 2 days" or, later, "2 days ago". Keep it short.
        return ["-# " + _("⚔️ Against {name} · end: {when}", name=name_of(rival, _LONGEST_NAME), when=closes)]
    return [
        _(
            "⚔️ Now it is up to {name}, who sees none of this until both of you have played. Deadline: {when}",
            name=name_of(rival),
            when=closes,
        )
    ]


async def offer_to_play(request: Request, text: str, challenges: Sequence[Challenge]) -> None:
    """Each with its buttons, since a clock never starts by surprise and a call may have been deleted."""
    lines, rows = [translated(text)], []
    for number, challenge in zip(_NUMBERS, challenges, strict=False):
        sign, rival = number if len(challenges) > 1 else "⚔️", challenge.rival_of(request.user.id)
        when = days.moment(challenge.contest.closes_at)
        about = _("{name} · deadline: {when}", name=name_of(rival), when=when)
        lines.append(f"{sign} {titled(about, challenge.contest.deal.cells)}")
        play, decline = answers(challenge, number if len(challenges) > 1 else "⏱️")
        rows.append([play, decline] if rival == challenge.challenger else [play])
    await request.tell("\n".join(lines), rows)


def answers(challenge: Challenge, sign: str = "⏱️") -> list[Button]:
    play = button(_("Play"), "takeup", challenge.id, style=ButtonStyle.success, emoji=sign)
    return [play, button(_("Decline"), "decline", challenge.id)]
