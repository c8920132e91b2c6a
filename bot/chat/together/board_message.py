"""The message that shows a shared game. It looks the same to all, so it follows nobody's settings."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.chat import words
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.reply import MOST_CHOICES, Button, Reply, Rows, button
from bot.chat.play import pictures
from bot.chat.play.controls import best_line_button, deal_button
from bot.chat.play.move_controls import MoveControls, Verbs, other_moves
from bot.chat.together import board_text, ending_text
from bot.language import _, language_for, ngettext, speaking
from bot.model.player import Preferences
from bot.model.shared import LIVES, Deed, SharedGame
from bot.store.reports.shared_games import Contribution, contributions, quitters
from engine import suggestions
from render.scoreboard import Mood, Score

_VERBS = Verbs("turn", "turnmenu", idle="turn")
_ANYONE = Preferences()


async def board_message(
    context: Context, shared: SharedGame, server_locale: str | None, can_attach: bool, with_text: bool = False
) -> Reply:
    game, language = shared.game, language_for(shared.language)
    if shared.guild_id:
        language = await context.language_of(shared.guild_id, server_locale or shared.language)
    with speaking(language):
        victory = None
        if game.board.won:
            players = await contributions(context.app.db, shared)
            lines, victory = ending_text.won(shared, players), _victory(shared, players)
        elif shared.is_open:
            lines = board_text.in_play(shared, await context.app.together.has_just_sat_someone_out(shared))
        elif shared.latest is Deed.LOST:
            lines = ending_text.lost(shared)
        else:
            lines = ending_text.given_up(shared, await quitters(context.app.db, shared))
        upload = pictures.of_game(game, _ANYONE, shared.hint, victory, _score(shared)) if can_attach else None
        reply = Reply("\n".join(lines), _controls(shared) if shared.is_open else _onward(shared), upload)
        return pictures.or_as_text(reply, game.board, _ANYONE, for_programs=with_text)


def next_game_button() -> Button:
    return button(_("Next game"), "together", style=ButtonStyle.primary)


def _controls(shared: SharedGame) -> Rows:
    game, stamp = shared.game, shared.stamp
    moves = suggestions.for_board(game.board)
    controls, natural = MoveControls(game.board, _VERBS, stamp), suggestions.natural(game.board, moves)
    others = other_moves(game.board, suggestions.likeliest_first(game, moves), natural)
    prompt = _("Other moves (the rest: /move)") if len(others) > MOST_CHOICES else _("Or choose a move")
    piles, menu = controls.piles(natural), controls.menu([*others, *natural.values()], prompt)
    if shared.hint:
        hint = button(_("Play"), "turn", *stamp, shared.hint, "hinted", style=ButtonStyle.primary)
    else:
        # Translators: a hint costs a life. Keep it short, as it shares a row with Rules and Give up.
        hint = button(_("Hint −❤️"), "lifeline", *stamp)
    # The hint comes last, so that nothing moves when Play takes its place.
    return [*piles, [button(_("Rules"), "houserules"), button(_("Give up"), "giveup"), hint], menu]


def _onward(shared: SharedGame) -> Rows:
    to_beat = shared.game.moves if shared.latest is Deed.WON else None
    return [
        [next_game_button(), best_line_button("dealline", *shared.deal)],
        [deal_button(_("Play this deal alone"), shared.deal, to_beat)],
    ]


def _victory(won: SharedGame, players: Sequence[Contribution]) -> pictures.Victory:
    caption = " · ".join([ngettext("{n} player", "{n} players", len(players)), words.moves(won.game.moves)])
    return pictures.Victory(
        _("We won!"), caption, _("We won! All 52 cards are home. {caption}", caption=caption)
    )


def _score(shared: SharedGame) -> Score:
    danger = shared.danger if shared.is_open else None
    warning = (danger.losing, danger.buttons) if danger and danger.losing else None
    score = partial(Score, shared.lives, LIVES, shared.record.streak, danger=warning)
    match shared.latest:
        case Deed.LOST_A_LIFE:
            return score(_("A life lost!"), Mood.ALARM)
        case Deed.LOST:
            return score(_("Game over"), Mood.ALARM)
        case Deed.GAVE_UP:
            return score(_("Game over"))
        case Deed.SAVED if shared.was_just_saved:
            return score(_("What a save!"), Mood.CHEER)
        case Deed.WON if shared.record.best_streak > shared.best_before > 0:
            return score(_("A new best streak!"))
        case Deed.WON if shared.lives == LIVES:
            return score(_("Flawless!"))
        case Deed.WON if not shared.is_practice:
            return score(_("The streak grows!") if shared.streak_before else _("A streak begins!"))
    if shared.lives == 1 and shared.is_open:
        return score(_("Last life!"))
    return score(_("Practice") if shared.is_practice else _("Level {n}", n=shared.level))
