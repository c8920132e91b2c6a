"""The words above a shared board in play. They are five short lines, so that the picture keeps still."""

from bot.chat import words
from bot.language import _, ngettext
from bot.model.shared import Deed, SharedGame, Someone
from engine.dead_end import is_dead_end

_LONGEST_NAME = 18  # that leaves room for a move in its line


def in_play(shared: SharedGame, now_sits_out: bool) -> list[str]:
    """`now_sits_out` if the latest deed has made its player sit out."""
    title = _("**Practice**") if shared.is_practice else _("**Together**")
    news, small_print = _news(shared)
    return [
        " · ".join([title, _("level {n}", n=shared.level), streak(shared)]),
        " · ".join([ngettext("❤️ {n} life", "❤️ {n} lives", shared.lives), *_warning(shared)]),
        news,
        f"-# {small_print}",
        f"-# {_footnote(shared, now_sits_out)}",
    ]


def streak(shared: SharedGame) -> str:
    # Translators: how many shared games the channel has won in a row.
    return _("🔥 streak {n}", n=shared.record.streak)


def name(player: Someone | None) -> str:
    return f"**{words.name(*player, longest=_LONGEST_NAME)}**" if player else _("Someone")


def _warning(shared: SharedGame) -> list[str]:
    if not (shared.danger and (losing := shared.danger.losing)):
        return []
    # Translators: the buttons under the board whose moves leave no way to win. Keep it short, for a phone.
    return [ngettext("⚠️ **{n} of these buttons loses**", "⚠️ **{n} of these buttons lose**", losing)]


def _news(shared: SharedGame) -> tuple[str, str]:
    game, actor = shared.game, name(shared.latest_by)
    match shared.latest:
        case Deed.LOST_A_LIFE:
            taken_back = ngettext(
                "It can't be won after that: {n} move taken back.",
                "It can't be won after that: {n} moves taken back.",
                game.taken_back,
            )
            return f"💔 {actor}: {words.move_in_brief(*shared.losing_move)}", taken_back
        case Deed.TOOK_A_HINT if shared.hint:
            return _hint(shared), _("{name} spent a life on this hint.", name=actor)
        case Deed.ASKED_TO_GIVE_UP if shared.latest_by:
            return _("🏳️ {name} wants to give up.", name=actor), _("To agree, tap Give up. Or just play on.")
    if not (step := game.last):
        return _("Anyone can play, one move a turn."), _("A move that leaves no way to win costs a life.")
    move = f"{actor}: {words.move_in_brief(step.back(game.board), step.move)}"
    if shared.was_just_saved:
        return f"🛡️ {move}", _("**A save!** At least half the buttons lost.")
    return move, words.moves(game.moves)


def _footnote(shared: SharedGame, now_sits_out: bool) -> str:
    if is_dead_end(shared.game.board):  # for as long as the solver's ruling is owed
        return _("🚧 **Dead end.** That costs a life.")
    if now_sits_out:
        return _("{name} sits out: two lives spent.", name=name(shared.latest_by))
    if shared.hint and shared.latest is not Deed.TOOK_A_HINT:  # Play stays, so its words outlast other news
        return _hint(shared)
    if shared.danger and shared.danger.losing == shared.danger.buttons > 0 and not shared.is_in_doubt:
        return _("That is all of them: the way on is in the menu.")
    return words.run_limit(shared.game.board)


def _hint(shared: SharedGame) -> str:
    assert shared.hint
    return _("💡 Try **{move}**.", move=words.move_in_brief(shared.game.board, shared.hint))
