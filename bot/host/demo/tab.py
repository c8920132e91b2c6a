"""One open page. It outlasts its WebSocket, so that a drop loses no seat, no form and no result."""

import asyncio
import logging
from base64 import b64decode

import simcord
from cachetools import FIFOCache

from bot.host.demo.command_line import Mistake
from bot.host.demo.messages import Messages
from bot.host.demo.seat import Seat
from bot.host.demo.world import Json, World
from bot.language import _, language_for, speak

log = logging.getLogger(__name__)

_MOST_REMEMBERED = 100


class Tab:
    def __init__(self, world: World, messages: Messages, seat: Seat) -> None:
        self._world, self._messages, self.seat = world, messages, seat
        self._results: FIFOCache[int, asyncio.Task[Json]] = FIFOCache(_MOST_REMEMBERED)

    async def result_of(self, request: Json) -> Json:
        """Only the first request with an id is carried out, and to its end even if nobody waits any more.

        After a drop the page sends `recall` with each id that it still awaits. So it gets the result of a
        request that did arrive, and one that arrives later still is not carried out.
        """
        if request["id"] not in self._results:
            self._results[request["id"]] = asyncio.create_task(self._try(request))
        return await asyncio.shield(self._results[request["id"]])

    async def close(self) -> None:
        for task in self._results.values():
            task.cancel()
        await asyncio.gather(*self._results.values(), return_exceptions=True)

    async def _try(self, request: Json) -> Json:
        speak(language_for(self._world.locale))
        try:
            return await self._do(request)
        except (Mistake, simcord.SetupError, simcord.BackendError) as error:
            return {"error": str(error)}
        except Exception:
            log.exception("Fault in the demo")
            return {"error": _("Something went wrong in the demo. Its terminal says what.")}

    async def _do(self, request: Json) -> Json:
        seat = self.seat  # the visitor may have moved by the time that it is their turn
        if request["do"] == "recall":
            return {"error": _("The connection dropped before that arrived. Try again."), "unsent": True}
        if request["do"] == "sit":
            self.seat = Seat(self._world, self._messages, **(seat.place | request["place"]))
            return {}
        if request["do"] == "speak":
            self._world.speak(request["locale"])
            if self._world.reword:
                await self._world.reword()
            return {}
        async with self._world.turn():
            match request:
                case {"do": "suggest", "text": text}:
                    return await seat.suggest(text)
                case {"do": "send", "text": text, "file": {"name": name, "base64": data}}:
                    return await seat.send(text, (name, b64decode(data)))
                case {"do": "send", "text": text}:
                    return await seat.send(text)
                case {"do": "press", "message": message, "control": control}:
                    return await seat.press(message, control)
                case {"do": "choose", "message": message, "control": control, "values": values}:
                    return await seat.choose(message, control, values)
                case {"do": "submit", "values": values}:
                    return await seat.submit(values)
                case {"do": "dismiss", "message": message}:
                    return await seat.dismiss(message)
        raise Mistake("The demo does not know that request.")
