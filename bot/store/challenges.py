"""A challenge from its columns, whichever query brings them."""

from bot.model.challenge import Challenge
from bot.store.db.prepared import AnyRow
from bot.store.db.tables import challenges
from engine.deals import Deal

CHALLENGE = (
    challenges.c.id.label("challenge_id"),
    *challenges.c["deal", "cells", "par", "closes_at", "par_proved"],
)


def challenge_in(row: AnyRow) -> Challenge:
    deal = Deal(row.deal or 0, row.cells)
    return Challenge(row.challenge_id, deal, row.par or 0, row.closes_at, row.par_proved)
