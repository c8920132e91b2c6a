"""A contest from its columns, whichever query brings them."""

from bot.model.contest import Contest
from bot.store.db.prepared import AnyRow
from bot.store.db.tables import contests
from engine.deals import Deal

CONTEST = (
    contests.c.id.label("contest_id"),
    *contests.c["deal", "cells", "par", "closes_at", "par_proved"],
)


def contest_in(row: AnyRow) -> Contest:
    deal = Deal(row.deal or 0, row.cells)
    return Contest(row.contest_id, deal, row.par or 0, row.closes_at, row.par_proved)
