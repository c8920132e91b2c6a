"""A player's data as one JSON file. It is written a page of rows at a time, so that its memory is bounded."""

import asyncio
import json
from collections.abc import AsyncIterator
from datetime import date
from gzip import GzipFile
from io import BytesIO
from typing import Any, NamedTuple

from bot.language import refused
from bot.model.player import Asker
from bot.service.capacity.allowance import DOWNLOAD
from bot.service.capacity.resources import Resources, Service
from bot.store import privacy

MOST_BYTES = 20 * 2**20  # even where Discord would take more


class File(NamedTuple):
    name: str
    data: bytes


class Downloads(Service):
    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._large = asyncio.Lock()  # one such file is in the making at a time

    async def file_for(self, asker: Asker, upload_limit: int) -> File:
        """It is compressed if it would not fit otherwise."""
        limit = min(upload_limit, MOST_BYTES)
        with self._allowance.spend(asker.id, DOWNLOAD):
            pieces, plain = self._pieces(asker), BytesIO()
            async for piece in pieces:
                plain.write(piece)
                if plain.tell() > limit:
                    async with self._large:
                        return File("freecell-data.json.gz", await _compressed(plain, pieces, limit))
            return File("freecell-data.json", plain.getvalue())

    async def _pieces(self, asker: Asker) -> AsyncIterator[bytes]:
        before_table = "{"
        for table, pages in privacy.rows_by_table(self._db, asker.id, asker.now).items():
            yield f'{before_table}\n"{table}": ['.encode()
            before_table, before_page = ",", ""
            async for rows in pages:
                yield (before_page + await asyncio.to_thread(_as_json, rows)).encode()
                before_page = ","
            yield b"]"
        yield b"\n}\n"


def _as_json(rows: list[dict[str, Any]]) -> str:
    """Without the list's brackets."""
    text = json.dumps(rows, indent=2, ensure_ascii=False, default=_spelled)
    return text.removeprefix("[").removesuffix("\n]")


def _spelled(value: object) -> str:
    return value.isoformat() if isinstance(value, date) else repr(value)


async def _compressed(beginning: BytesIO, rest: AsyncIterator[bytes], limit: int) -> bytes:
    packed = BytesIO()
    with GzipFile(fileobj=packed, mode="wb", compresslevel=6) as packing:
        with beginning:
            await asyncio.to_thread(packing.write, beginning.getvalue())
        async for piece in rest:
            await asyncio.to_thread(packing.write, piece)
            if packed.tell() > limit:
                break
    if packed.tell() > limit:
        raise refused("Your data is more than I can send here. Ask the bot's host for it.")
    return packed.getvalue()
