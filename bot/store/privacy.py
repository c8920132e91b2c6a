"""Everything that is stored about one player: handing it over, and erasing it."""

import asyncio
from collections.abc import AsyncIterator
from datetime import datetime
from typing import Any, TypeAlias

from sqlalchemy import Column, delete, exists, select, tuple_

from bot.store import challenge_endings, news, players, races, spent_tries
from bot.store.challenges import involves
from bot.store.db import files, scrub, tables
from bot.store.db.connection import Database, retried
from bot.store.db.tables import (
    board_messages,
    challenges,
    contests,
    credits,
    entries,
    games,
    metadata,
    shared_games,
)
from bot.store.reports.reader import Query

Pages: TypeAlias = AsyncIterator[list[dict[str, Any]]]

_ROWS, _GAMES = 1000, 25  # to a page; a game's log can take 100 KiB
_SPOILERS = dict.fromkeys(("deal", "start", "log"), "hidden until the close")


def rows_by_table(db: Database, player_id: int, now: datetime) -> dict[str, Pages]:
    """It follows the foreign keys, so a new table is not forgotten."""
    queries = {tables.players: select(tables.players).filter_by(id=player_id)}
    for table in metadata.sorted_tables:
        for key in table.foreign_keys:
            if key.references(tables.players):
                queries[table] = select(table).where(key.parent == player_id)
    queries[challenges] = select(challenges).where(involves(player_id))
    queries[entries] = queries[entries].add_columns(contests.c.day).join_from(entries, contests)
    for table in (credits, tables.earlier_movers):
        queries[table] = queries[table].add_columns(shared_games.c.channel_id).join_from(table, shared_games)
    without_secrets = (one for one in shared_games.c if one.name not in ("token", "danger"))
    queries[shared_games] = queries[shared_games].with_only_columns(*without_secrets)
    for table in (board_messages, tables.shares):
        queries[table] = select(table).join(games).where(games.c.player_id == player_id)
    pages = {table.name: _pages(db, query, list(table.primary_key)) for table, query in queries.items()}
    return pages | {games.name: _games(db, queries[games], now)}


async def _games(db: Database, theirs: Query, now: datetime) -> Pages:
    is_secret = exists().where(contests.c.id == games.c.contest_id, contests.c.closes_at > now)
    whole = select(games, is_secret.label("is_secret")).order_by(games.c.id)
    # The ids come first, so that the database need not sort the logs.
    async for page in _pages(db, theirs.with_only_columns(games.c.id), [games.c.id]):
        for start in range(0, len(page), _GAMES):
            ids = [game["id"] for game in page[start : start + _GAMES]]
            found = (row._asdict() for row in await db.all(whole.where(games.c.id.in_(ids))))
            if shown := [game | _SPOILERS if game.pop("is_secret") else game for game in found]:
                yield shown


async def _pages(db: Database, query: Query, key: list[Column[Any]]) -> Pages:
    page = first = query.order_by(*key).limit(_ROWS)
    while rows := await db.all(page):
        yield [row._asdict() for row in rows]
        last = tuple_(*(rows[-1]._mapping[column] for column in key), types=[column.type for column in key])
        page = first.where(tuple_(*key) > last)


@retried
async def erase(db: Database, player_id: int, now: datetime) -> None:
    """Deleting the player's row deletes the rest, through the foreign keys. It leaves a scrub owed."""
    if db.file:  # first, so that a kill leaves nothing that a second try would miss
        in_dm = await db.all(select(shared_games.c.channel_id).filter_by(dm_of=player_id))
        await asyncio.to_thread(files.erase_from_copies, db.file, player_id, [row[0] for row in in_dm])
    async with db.transaction() as connection:
        await db.lock(connection, races.LOCK)
        is_stored = exists().where(tables.players.c.id == player_id)
        if await connection.scalar(select(is_stored | exists().where(challenges.c.friend_id == player_id))):
            await scrub.order(db, connection)
        await players.hold(db, connection, player_id)
        await races.forfeit(connection, player_id)
        await spent_tries.keep(db, connection, player_id, now)
        await challenge_endings.remove_player(db, connection, player_id, now)
        theirs = await connection.scalars(select(tables.members.c.guild_id).filter_by(player_id=player_id))
        await connection.execute(delete(tables.players).filter_by(id=player_id))
        await news.refresh(db, connection, theirs.all(), now)
