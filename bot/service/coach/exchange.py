"""Bringing games in and out."""

from datetime import datetime

from bot.language import refused
from bot.model.game import SavedGame
from bot.model.modes.casual import OFFER_LIFE, ImportMode
from bot.model.player import Asker
from bot.model.vocabulary import moves_in_english
from bot.service.capacity.allowance import IMPORT, NEW_GAME
from bot.service.capacity.resources import Service
from bot.service.capacity.worker import Urgency
from bot.service.play import fair_play
from bot.store import casual, players
from engine.exchange.reader import Imported, read_text
from engine.exchange.writer import write_game


class Exchange(Service):
    async def read(self, asker: Asker, text: str | bytes) -> Imported:
        preferences = await players.preferences(self._db, asker.id)
        with self._allowance.spend(asker.id, IMPORT):
            return await self._worker.run(
                Urgency.START, asker.id, read_text, text, preferences.autoplay, moves_in_english
            )

    async def offer(self, asker: Asker, imported: Imported) -> int:
        """Keep the sound part of a faulty import, for the player to take up or leave."""
        self._allowance.store(asker.id, NEW_GAME + len(imported.game.unsaved))
        mode = ImportMode.of(imported.game, imported.deal)
        private = await fair_play.is_secret(self._db, imported.game.start, mode.deal, asker.now) or None
        return await casual.offer(self._db, asker.id, mode, imported.game, asker.now, private)

    async def forget_old_offers(self, now: datetime) -> None:
        await casual.forget_offers(self._db, now - OFFER_LIFE)

    async def write(self, asker: Asker, saved: SavedGame) -> str:
        if await fair_play.is_secret(self._db, saved.game.start, saved.mode.deal, asker.now):
            raise refused(
                "That deal belongs to a ranked game that is still open. You can export it after the close."
            )
        return write_game(saved.game, saved.mode.deal.number if saved.mode.deal else None)
