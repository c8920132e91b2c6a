"""Right and wrong moves in whichever puzzle a player has before them."""

from bot.store.games import Games
from engine import survival
from engine.dead_end import trap

LOST_GAME = ("1a 4b", "4c 6d")  # of deal 9: the moves before the one that loses it, and the rest


async def current(app, player):
    return await Games(app.db).current(player.id)


async def solve(app, player):
    return await player.move(map(str, (await current(app, player)).mode.solution))


def losing_move(game):
    return next(move for move, board in survival.choices(game.board).items() if trap(board))


async def fail(app, player):
    """Returns the last board."""
    while not (saved := await current(app, player)).has_failed:
        if saved.mode.puzzle.kind == "escape":
            move = losing_move(saved.game)
        else:
            move = next(
                one for one in reversed(survival.choices(saved.game.board)) if one not in saved.mode.solution
            )
        shown = await player.move(str(move))
    return shown


async def lose_a_game(player, **options):
    await player.slash("new", deal=9, **options)
    await player.move(LOST_GAME)
    return await player.slash("resign")
