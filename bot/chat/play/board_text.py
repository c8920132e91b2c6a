"""The three lines above a board. Each fits a phone's width, so that the picture below them keeps still."""

from bot.chat import words
from bot.language import _, listed, ngettext, translated
from bot.model.game import SavedGame
from bot.model.player import Asker, Preferences
from bot.model.state import Status
from engine.game import Game


def lines(player: Asker, viewer: Preferences, saved: SavedGame, note: str, has_moves: bool) -> list[str]:
    heading = f"**{saved.mode.title}** · {words.name(player.id, player.name)}"
    facts = [words.moves(saved.game.moves)]
    if saved.is_open:
        middle = [saved.mode.briefing, note or _latest(saved, viewer.in_words)]
        if not saved.is_out_of_moves:
            facts += filter(None, [saved.mode.stake(player.now), _advice(saved, viewer, has_moves)])
    else:
        middle = [note, _ending(saved)]
    if saved.game.assisted:
        facts.append(_("assisted"))
    return [heading, *filter(None, middle), f"-# {' · '.join(facts)}"]


def _latest(saved: SavedGame, aloud: bool) -> str:
    game = saved.game
    if saved.is_out_of_moves:
        return _("**Not quite.** Tries are free.")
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
    return f"{move} (+{words.cards_home(len(step.automatic))})"


def _taken_back(game: Game, aloud: bool) -> str:
    if game.taken_back == 1:
        return _("Took back {move}", move=words.move(game.board, game.steps[game.moves].move, aloud))
    if not game.moves:
        return _("Back at the start.")
    return ngettext("Took back {n} move.", "Took back {n} moves.", game.taken_back)


def _advice(saved: SavedGame, viewer: Preferences, has_moves: bool) -> str:
    if not has_moves:
        return _("**no moves left**: undo")
    if saved.game.steps:
        return words.run_limit(saved.game.board)
    if not viewer.has_won and not saved.mode.is_exercise:
        return _("new to FreeCell? `/learn`")
    return _("tap a move to play it") if viewer.one_tap else _("tap a pile, then where to")


def _ending(saved: SavedGame) -> str:
    if saved.is_won:
        return saved.mode.victory(words.clock(saved.duration))
    if saved.status is not Status.RESIGNED:
        return _("**Set aside** for another game.")
    if not saved.game.steps:
        return saved.mode.early_resignation
    return ngettext(
        "**Resigned** with {n} card home.", "**Resigned** with {n} cards home.", saved.game.board.cards_home
    )
