"""The lines on a player's board that say how a challenge stands, and the ways to that board."""

from collections.abc import Sequence
from datetime import datetime

from discord import ButtonStyle

from bot.chat import words
from bot.chat.dispatch.reply import Button, button
from bot.chat.dispatch.request import Request
from bot.chat.play.challenge_result import name_of, score, verdict
from bot.language import _
from bot.model import days
from bot.model.challenge import Challenge, Stage
from bot.model.game import SavedGame
from bot.service.app import App

_LONGEST_NAME = 10  # that leaves room for the rest of the line
_MOST_OFFERED = 5  # rows of a message


async def standing(app: App, saved: SavedGame, challenge_id: int, now: datetime) -> list[str]:
    """An open game has one short line, so that its picture keeps still."""
    challenge = await app.challenges.find(challenge_id)
    if not challenge or challenge.stage is Stage.DECLINED:
        # Translators: it ended without a result. Keep it within 42 characters.
        return ["-# " + _("⚔️ This challenge is off.")]
    if saved.is_open and not challenge.is_open(now):
        return ["-# " + _("Time is up, but you can still finish.")]
    if challenge.has_a_result:
        return [f"⚔️ **{verdict(challenge)}**", score(challenge, challenge.side_of(saved.player_id))]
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
    """A button for each, since a clock never starts by surprise and a call may have been deleted."""
    rivals = {
        one.id: words.plain_name(one.rival_of(request.user.id).name) for one in challenges[:_MOST_OFFERED]
    }
    await request.tell(text, [[play_button(challenge_id, name)] for challenge_id, name in rivals.items()])


def play_button(challenge_id: int, against: str = "") -> Button:
    label = _("Play against {name}", name=against) if against else _("Play")
    return button(label, "takeup", challenge_id, style=ButtonStyle.success, emoji="⏱️")
