"""In a DM, plain text is a move, or one of a few commands without its slash."""

from bot.ui import board_command, daily, hints, play
from bot.ui.request import Request
from bot.ui.routes import Handler
from bot.ui.serve import serve

_WORDS: dict[str, Handler] = {
    "undo": play.undo,
    "redo": play.redo,
    "new": play.new,
    "board": board_command.board,
    "daily": daily.daily,
    "hint": hints.hint,
}


async def answer(request: Request, text: str) -> None:
    command = _WORDS.get(text.strip().lower().removeprefix("/"))
    work = (lambda: command(request)) if command else (lambda: play.move(request, text))
    await serve(request, "message", work, in_turn=command is not hints.hint)
