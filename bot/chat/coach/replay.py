"""/replay: a game as an animated GIF."""

import discord

from bot.chat import words
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Reply, Upload
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play.autocomplete import dates
from bot.chat.play.pictures import look_of
from bot.language import _, refused
from bot.model.game import SavedGame
from bot.model.typed_dates import read_date

routes = Routes()


@routes.command(
    "replay",
    "Your game, or a member's race or daily, as an animated GIF",
    player="Whose game: from your race with them in the last day, or else their daily",
    date="Which daily (default: the last that has closed)",
    suggest={"date": dates},
    queued=False,
)
async def replay(request: Request, player: discord.User | None = None, date: str | None = None) -> None:
    app, asker, whose = request.app, request.asker, player or request.user
    name = words.name(whose.id, whose.display_name)
    if player and not date and (race := await app.races.recent_with(asker, player.id)):
        await _replay(request, (await app.races.to_watch(asker, race.id, player.id))[0], name)
    elif player or date:
        day = read_date(date, await app.dailies.today(asker)) if date else None
        await _replay(request, await app.dailies.to_watch(asker, whose.id, day), name)
    else:
        await _replay(request, await app.playing.current(asker), name)


@routes.button("replay", queued=False, new_message=True)
async def tap_replay(request: Tap, game_id: int) -> None:
    saved = await request.app.playing.own(request.asker, game_id)
    await _replay(request, saved, words.name(request.asker.id, request.asker.name))


@routes.button("watch", queued=False, new_message=True)
async def replay_a_racer(request: Tap, race_id: int) -> None:
    saved, racer = await request.app.races.to_watch(request.asker, race_id, request.chosen_id)
    await _replay(request, saved, words.name(racer.player_id, racer.name))


async def _replay(request: Request, saved: SavedGame, name: str) -> None:
    saved = saved.in_retrospect()
    await request.prepare_to_show(saved)
    if not request.can_attach:
        raise refused(
            "A replay is a file, and I lack the Attach Files permission here. Try it in a DM with me."
        )
    caption = words.caption(saved)
    gif = await request.app.coaching.replay(request.asker, saved, look_of(request.preferences), caption)
    if len(gif) > request.upload_limit:
        raise refused("That replay is larger than Discord lets me upload here.")
    text = " · ".join([_("**Replay**"), caption, name])
    await request.send(
        Reply(text, upload=Upload("replay.gif", gif, _("An animated replay. {caption}", caption=caption))),
        private=await request.is_private(saved),
    )
