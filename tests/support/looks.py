from engine.phrase import say
from render import layout
from render.look import Look
from render.win import draw_win


def look(theme, translate=str, highlights=False):
    return Look(theme, translate, highlights)


def win_picture(seen_as, caption="", cell_count=4):
    return draw_win(seen_as, seen_as.translate(say("You won!")), caption, layout.HEIGHTS[0], cell_count)
