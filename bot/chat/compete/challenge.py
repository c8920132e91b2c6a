"""/challenge, and the buttons of its call and its result."""

from functools import partial
from typing import Annotated, Literal, TypeAlias

import discord
from discord import app_commands

from bot.chat import words
from bot.chat.compete.challenge_call import call
from bot.chat.dispatch.details import Cells, Count
from bot.chat.dispatch.interactions import Command, Tap
from bot.chat.dispatch.reply import Reply, button, player_menu
from bot.chat.dispatch.routes import Routes
from bot.chat.play import stepping
from bot.chat.play.board_message import show
from bot.chat.play.challenge_news import offer_to_play
from bot.chat.play.challenge_result import announce, figures, for_its_channel, game_button, name_of, result
from bot.language import _, refused
from bot.model import days
from bot.model.challenge import Challenge, NoResult, Stage, Venue
from bot.service.compete.challenges import AlreadyOpen
from engine.board import ALL_CELLS

routes = Routes()

Which: TypeAlias = Annotated[int, range(2)]  # of a challenge's sides


@routes.command(
    "challenge",
    "Play one deal against a friend, each in your own time",
    player="Whom you challenge",
    cells="How many cells you get (default: 4). Fewer is harder.",
)
async def challenge_a_friend(
    request: Command, player: discord.User, cells: app_commands.Range[int, 0, ALL_CELLS] = ALL_CELLS
) -> None:
    await _call_or_remind(request, player.id, player.bot, cells)


@routes.button("challenge", new_message=True)
async def ask_whom(request: Tap, cells: Cells) -> None:
    _require_company(request)
    text = _(
        "**Whom do you challenge?** You both get one fresh deal, and two days to play it. "
        "`/challenge` does the same."
    )
    await request.tell(text, [[player_menu(_("Pick a friend"), "friend", cells)]])


@routes.button("friend", new_message=True)
async def pick_a_friend(request: Tap, cells: Cells) -> None:
    await _call_or_remind(request, request.chosen_id, request.chose_a_bot, cells)


@routes.button("takeup", new_message=True)
async def play(request: Tap, challenge_id: int) -> None:
    if challenge := await _unless_decided(request, challenge_id):
        await show(request, await request.app.challenges.enter(request.asker, challenge))


@routes.button("decline")
async def decline(request: Tap, challenge_id: int) -> None:
    if await _unless_decided(request, challenge_id):
        declined = await request.app.challenges.decline(request.asker, challenge_id)
        await request.edit(await for_its_channel(request.context, declined, call))
        await request.send(_about_blocking(declined.challenger.player_id, is_blocked=False), private=True)


@routes.button("block")
async def block(request: Tap, challenger_id: int, state: Literal["on", "off"]) -> None:
    challenges = request.app.challenges
    await (challenges.block if state == "on" else challenges.unblock)(request.user.id, challenger_id)
    await request.edit(_about_blocking(challenger_id, is_blocked=state == "on"))


@routes.button("result", new_message=True)
async def see_result(request: Tap, challenge_id: int) -> None:
    if challenge := await _unless_decided(request, challenge_id):
        if challenge.stage is Stage.DECLINED:
            raise NoResult
        when = days.moment(challenge.contest.closes_at)
        raise refused("The result comes once both of you have played. Deadline: {when}", when=when)


@routes.button("rechallenge", new_message=True)
async def rematch(request: Tap, challenge_id: int) -> None:
    """The first to tap calls it, and either gets their board."""
    last = await request.app.challenges.for_viewer(request.asker, challenge_id)
    last.require_player(request.user.id)
    challenges, rival_id = request.app.challenges, last.rival_of(request.user.id).player_id
    following = await challenges.last_between(request.user.id, rival_id)
    if not (following and following.is_open(request.now)):
        if not request.tapped_in_public and request.channel.id != last.venue.channel_id:
            channel = f"<#{last.venue.channel_id}>"
            raise refused("Tap **Rematch** in {channel}, where your friend sees it.", channel=channel)
        try:
            following = await _call(request, rival_id, last.contest.deal.cells)
        except AlreadyOpen as already:  # both have tapped at once
            following = already.challenge
    if following.could_surprise(last, request.now):
        await offer_to_play(request, AlreadyOpen.message, [following])
    else:
        await show(request, await challenges.enter(request.asker, following))


@routes.button("try", queued=False, new_message=True)
async def open_a_game(request: Tap, challenge_id: int, which: Which) -> None:
    await request.send(await _stepping(request, challenge_id, which, 0), private=True)


@routes.button("trystep", queued=False)
async def step(request: Tap, challenge_id: int, which: Which, moves: Count | None = None) -> None:
    await request.edit(await _stepping(request, challenge_id, which, stepping.wanted(request, moves)))


async def _call_or_remind(request: Command, friend_id: int, is_bot: bool, cells: int) -> None:
    if is_bot:
        raise refused("A bot can't take a challenge. Pick a friend, or play alone with `/new`.")
    last = await request.app.challenges.last_between(request.user.id, friend_id)
    try:
        await _call(request, friend_id, cells)
    except AlreadyOpen as already:
        await offer_to_play(request, already.message, [already.challenge])
    if last:  # its result may be waiting for a tap on a call that has been deleted
        request.afterwards.append(partial(announce, request, last))


async def _call(request: Command, friend_id: int, cells: int) -> Challenge:
    _require_company(request)
    challenges, language = request.app.challenges, await request.channel_language()
    venue = Venue(request.guild_id, request.channel.id, request.can_post, language.code)
    challenge = await challenges.call(request.asker, friend_id, cells, venue)
    request.likely_private = False
    posted = await request.send(await for_its_channel(request.context, challenge, call), private=False)
    if posted.private:
        await challenges.withdraw(challenge.id)
        raise refused(
            "Your friend can't see that, since apps may not post for you here. "
            "Try a group DM, or let them challenge you."
        )
    request.context.recent_calls[posted.id] = posted, language
    await challenges.note_message(challenge.id, posted.id)
    return challenge


def _require_company(request: Command) -> None:
    if request.in_own_dm:
        raise refused("Your friend can't see this DM. Use `/challenge` in a server or a chat that you share.")
    request.require_voice()


async def _unless_decided(request: Tap, challenge_id: int) -> Challenge | None:
    """A tap that finds the challenge decided is answered with its result, and then this returns None."""
    challenge = await request.app.challenges.for_viewer(request.asker, challenge_id)
    if challenge.message_id is None and request.tapped and request.tapped_in_public:
        # A kill came between the call and the note of its id.
        await request.app.challenges.note_message(challenge_id, request.tapped.id)
    if not challenge.has_a_result:
        return challenge
    if not await announce(request, challenge):
        await request.send(result(challenge), private=True)
    return None


def _about_blocking(challenger_id: int, is_blocked: bool) -> Reply:
    name = words.mention(challenger_id)
    if is_blocked:
        text = _(
            "{name} can't challenge you any more, and is not told why. Challenging them lifts the block.",
            name=name,
        )
        return Reply(text, [[button(_("Unblock"), "block", challenger_id, "off")]])
    text = _("{name} can challenge you again, unless you block that or refuse all challenges.", name=name)
    block_one = button(_("Block"), "block", challenger_id, "on", style=discord.ButtonStyle.danger)
    return Reply(text, [[block_one, button(_("Refuse all"), "switch", "takes_challenges", "off")]])


async def _stepping(request: Tap, challenge_id: int, which: int, moves: int) -> Reply:
    """Its last button shows the other game after as many moves."""
    challenge = await request.app.challenges.for_viewer(request.asker, challenge_id)
    side, other = challenge.sides[which], challenge.sides[1 - which]
    game = await request.app.challenges.to_watch(request.asker, challenge, side)
    heading = ["⚔️ **" + _("{name}'s game", name=name_of(side)) + "**", f"-# {figures(side)}"]
    switch = game_button(challenge, other, words.plain_name(other.name), "trystep", moves)
    return stepping.view(request, game, moves, heading, [switch], "trystep", challenge_id, which)
