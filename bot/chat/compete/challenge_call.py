"""A challenge's call: the message that invites the friend. It says who has played, and never how."""

from bot.chat import words
from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.reply import Reply, button
from bot.chat.play.challenge_news import answers
from bot.chat.play.challenge_result import for_its_channel, name_of, score
from bot.language import _, speaking, spoken, translated
from bot.model import days
from bot.model.challenge import Challenge, NoResult, Stage
from bot.model.notice import Notice


def call(challenge: Challenge) -> Reply:
    """Where the bot can't edit it, it must stay true however late it is read."""
    players = {"name": name_of(challenge.challenger), "friend": words.mention(challenge.friend.player_id)}
    pings, row = words.pings(users=[challenge.friend.player_id]), []
    match challenge.stage:
        case Stage.OPEN:
            lines = [_("{friend}, **{name}** challenges you!", **players), *_terms(challenge)]
            row = answers(challenge)
        case Stage.DECLINED:
            lines = [_("{friend} has passed on this one from **{name}**. It counts for nobody.", **players)]
        case Stage.DECIDED | Stage.ANNOUNCED:
            lines = [_("**{name}** and {friend} have both played.", **players)]
            row = [button(_("Result"), "result", challenge.id)]
    return Reply("\n".join([_("### ⚔️ FreeCell challenge"), *lines]), [row], pings=pings)


async def send_edit(context: Context, channel: Channel, notice: Notice) -> None:
    """Through its interaction while that lasts, which also works where the bot can't write."""
    message, language = context.recent_calls.get(notice.message_id) or (None, spoken())
    if not message and notice.channel_id:
        message = channel.message(notice.message_id)
    if message:
        challenge = await context.app.challenges.called_in(notice.message_id)
        with speaking(language):
            gone = Reply(translated(NoResult.message))
        reply = await for_its_channel(context, challenge, call) if challenge else gone
        await message.show(reply, context.commands)


def _terms(challenge: Challenge) -> list[str]:
    lines, before = words.fewer_cells(challenge.contest.deal.cells), challenge.score_before
    if before.wins or before.losses:
        lines.append(_("So far: {score}", score=score(challenge, challenge.challenger)))
    lines += [_("✅ {name} has played.", name=name_of(side)) for side in challenge.sides if side.is_done]
    rules = _(
        "You both get the same cards and one try, whenever it suits you. Fewest moves wins, then time. "
        "**Play** starts your clock. Deadline: {when}",
        when=days.moment(challenge.contest.closes_at),
    )
    return [*lines, f"-# {rules}"]
