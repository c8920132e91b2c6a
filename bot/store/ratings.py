"""Race ratings, by openskill's Plackett-Luce model."""

from openskill.models import PlackettLuce
from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.standings import Standing
from bot.store.db.connection import Database
from bot.store.db.tables import entries, ratings
from bot.store.standings import Standings

_MODEL = PlackettLuce()


def _shown(ordinal: float) -> int:
    """The cautious estimate, scaled so that a newcomer has 1000."""
    return round(1000 + 40 * ordinal)


async def rate(
    db: Database, connection: AsyncConnection, race_id: int, places: dict[int, int], forfeits: int
) -> None:
    """`places` is by player; equal places are ties. Each forfeit counts as a newcomer who came last."""
    if not places:
        return
    stored = await connection.execute(select(ratings).where(ratings.c.player_id.in_(places)))
    known = {row.player_id: _MODEL.rating(row.mu, row.sigma) for row in stored}
    before = [known.get(player_id) or _MODEL.rating() for player_id in (*places, *[0] * forfeits)]
    was = [rating.ordinal() for rating in before]
    ranks = [*places.values(), *[max(places.values()) + 1] * forfeits]
    after = _MODEL.rate([[rating] for rating in before], ranks=list(map(float, ranks)))
    for (player_id, place), old, (rating,) in zip(places.items(), was, after, strict=False):
        if place == max(ranks):  # growing certainty alone would lift one who has beaten nobody
            rating.mu -= max(rating.ordinal() - old, 0)
        await connection.execute(db.upsert(ratings, player_id=player_id, mu=rating.mu, sigma=rating.sigma))
        entry = update(entries).filter_by(contest_id=race_id, player_id=player_id)
        await connection.execute(entry.values(rating_change=_shown(rating.ordinal()) - _shown(old)))
        rated = select(func.count(entries.c.rating_change)).filter_by(player_id=player_id)
        standing = Standing.for_races(
            _shown(rating.ordinal()), (await connection.execute(rated)).scalar_one()
        )
        await Standings(db, connection, player_id).write(standing)
