"""The four lines above a board. Each fits a phone's width, so that the picture below them keeps still."""

from datetime import datetime

from bot.chat import words
from bot.chat.play import failed_try
from bot.chat.play.move_controls import taps_for
from bot.language import _, listed, ngettext, translated
from bot.model.game import SavedGame
from bot.model.player import Asker, Preferences
from bot.model.state import Status
from engine.dead_end import is_dead_end
from engine.game import Game


def lines(player: Asker, viewer: Preferences, saved: SavedGame, note: str) -> list[str]:
    heading = f"**{saved.mode.title}** · {words.name(player.id, player.name)}"
    facts = "-# " + " · ".join(_facts(saved, player.now))
    if saved.mode.puzzle and saved.has_failed and (saved.is_open or saved.mode.has_one_try):
        why, *in_cards = failed_try.lines(saved.mode.puzzle, saved.game, viewer.in_words)
        retry = ["-# " + _("You can try again as often as you like.")] * (saved.is_open and not in_cards)
        return [heading, note or why, *in_cards, facts, *retry]
    if not saved.is_open:
        return [heading, *filter(None, [note]), _ending(saved), facts]
    news, small_print = note or _latest(saved, viewer), _advice(saved, viewer, player.now)
    if saved.is_cornered:
        # Translators: in an escape, every move loses or goes back. Keep it within 42 characters.
        news, small_print = _("↩️ **No safe way on.** **Undo** is free here."), news
    elif is_dead_end(saved.game.board):
        # It takes the large line, unless a hint has that.
        news, small_print = (note, _dead_end(saved.game)) if note else (_dead_end(saved.game), news)
    return [heading, *filter(None, [saved.mode.briefing, news]), facts, f"-# {small_print}"]


def _dead_end(game: Game) -> str:
    if not game.moves:
        return _("🚧 **Dead end**, from the very start.")
    # Translators: no move leads anywhere. "Undo" is the button. Keep it within 42 characters.
    return _("🚧 **Dead end.** Tap **Undo** to go back.")


def _facts(saved: SavedGame, now: datetime) -> list[str]:
    game, mode = saved.game, saved.mode
    facts = [words.moves(game.moves)]
    if saved.is_open and mode.move_limit and not saved.has_failed:
        facts = [ngettext("**{n} move left**", "**{n} moves left**", mode.move_limit - game.moves)]
    if saved.is_open and (stake := mode.stake(saved, now)):
        facts.append(stake)
    # A ranked game says itself what help has cost.
    if saved.help and mode.marks_help(game) and not mode.is_at_stake(now):
        # Translators: {help} is "hints used", "best line seen" or the like. Keep it short.
        facts.append(_("{help}, so no record", help=saved.help.mark) if mode.tallies else saved.help.mark)
    return facts


def _latest(saved: SavedGame, viewer: Preferences) -> str:
    game, aloud = saved.game, viewer.in_words
    if asked := saved.mode.asked_move:
        if game.moves:
            return _("Not that move. Tap **Undo** to go back.")
        return taps_for(game.board, asked, viewer)
    if game.taken_back:
        return _taken_back(game, aloud)
    if not (step := game.last):
        return saved.mode.aim
    move = words.move(step.back(game.board), step.move, aloud)
    if not step.automatic:
        return move
    if aloud:
        return _(
            "{move}. Then home: {cards}.",
            move=move,
            cards=listed(translated(card.words) for pile, card in step.automatic),
        )
    # Translators: how many cards went home by themselves after a move. Keep it short.
    went_home = _("{n} home", n=len(step.automatic))
    return f"{move} (+{went_home})"


def _taken_back(game: Game, aloud: bool) -> str:
    if game.taken_back == 1:
        return _("Took back {move}", move=words.move(game.board, game.steps[game.moves].move, aloud))
    if not game.moves:
        return _("Back at the start.")
    return ngettext("Took back {n} move.", "Took back {n} moves.", game.taken_back)


def _advice(saved: SavedGame, viewer: Preferences, now: datetime) -> str:
    if tip := saved.mode.tip(saved.game, now):
        return tip
    if saved.game.steps or saved.mode.is_exercise:
        return words.run_limit(saved.game.board)
    if not viewer.has_won:
        return _("New to FreeCell? `/learn` teaches it.")
    return _("Tap a button to play its move.") if viewer.one_tap else _("Tap a column, then where it goes.")


def _ending(saved: SavedGame) -> str:
    if saved.unranked:  # `/stats` counts no win
        return _("🎉 **All 52 cards are home.**")
    if saved.is_won:
        return saved.mode.victory(saved.game, words.clock(saved.duration))
    if saved.status is not Status.RESIGNED:
        return _("**Set aside** for another game.")
    if saved.mode.has_one_try and saved.help:
        return _("**Over**, since you had help with these cards.")
    if not saved.game.steps:
        return saved.mode.early_resignation
    return ngettext(
        "**Resigned** with {n} card home.", "**Resigned** with {n} cards home.", saved.game.board.cards_home
    )
