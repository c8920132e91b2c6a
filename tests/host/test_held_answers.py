"""Discord holds one answer at a shared board. Play goes on, and that answer never becomes the board."""

import asyncio

import pytest

from tests.host.test_together import DEAL_617, HELD_SOLVER
from tests.support.lines import WINS
from tests.support.loopback import SERVER, refusal

pytestmark = pytest.mark.full

BRIEF_TURNS = "\nimport bot.service.together.turns as turns; turns.SHOWING_SECONDS = 0.1"
PATIENT_GUARD = "\nimport bot.service.together.guard as guard; guard.DANGER_PATIENCE = 60"
PROGRAM = DEAL_617 + BRIEF_TURNS + PATIENT_GUARD


class Held:
    """The next board that the bot sends."""

    def __init__(self, loopback, is_refused=False):
        self._loopback, self._is_refused = loopback, is_refused
        self._is_held, self._is_let_go = asyncio.Event(), asyncio.Event()
        loopback.interfere = self._hold

    async def by(self, request):
        self._request = asyncio.create_task(request)
        await asyncio.wait_for(self._is_held.wait(), 60)
        return self

    async def let_go(self):
        """Returns the answer, once the bot has tidied up after it."""
        self._is_let_go.set()
        await self._loopback.ask(self._answer.player, "help")  # which waits for their move to end
        await self._loopback.settle()
        self._request.cancel()
        return self._answer

    async def _hold(self, request):
        if request.content_type != "multipart/form-data" or self._is_held.is_set():
            return None
        self._answer = self._loopback._answers[request.match_info["token"]]
        self._is_held.set()
        await self._is_let_go.wait()
        return refusal(404, 10008) if self._is_refused else None


@pytest.mark.parametrize("is_refused", [False, True])
@pytest.mark.parametrize("is_a_tap", [True, False])
async def test_the_next_player_goes_on_in_a_message_that_it_cannot_reach(
    loopback, tmp_path, is_a_tap, is_refused
):
    async with loopback.bot(tmp_path, loopback.changed(PROGRAM)):
        await loopback.add_to(SERVER, while_away=True)
        first = await loopback.ask(7, "together")
        move = loopback.tap(7, first, "2") if is_a_tap else loopback.ask(7, "move", moves="2a")
        held = await Held(loopback, is_refused).by(move)
        async with asyncio.timeout(20):  # the held answer is given 30 s
            slower = await loopback.tap(8, first, "4")
            await loopback.ask(8, "help")
            assert "was quicker" in slower.text
            newest = await loopback.ask(8, "move", moves="27")
        assert "2 moves\n" in newest.text
        # A held edit may yet reach its message, so the slower tap must not have changed that.
        assert first.deleted == is_a_tap
        late = await held.let_go()
        assert not late.file if is_refused else late.deleted
        assert slower.deleted and not newest.deleted
        assert not [one for one in loopback.history if "lives" in one["content"]]
        assert (await loopback.choose(7, newest, "72x2")).message["id"] == newest.message["id"]


async def test_it_does_not_undo_a_late_ruling_after_a_restart(loopback, tmp_path):
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617)):
        await loopback.ask(7, "together")
        await loopback.settle()
    async with loopback.bot(tmp_path, loopback.changed(BRIEF_TURNS + HELD_SOLVER)):
        await loopback.add_to(SERVER, while_away=True)
        held = await Held(loopback).by(loopback.ask(7, "move", moves="3d"))
        (tmp_path / "go").touch()
        await loopback.tick()
        async with asyncio.timeout(20):
            while "2 lives" not in (await loopback.posts.get()).text:
                pass
        await loopback.until_inside("not bot.rulings._busy")
        assert (await held.let_go()).deleted
    assert not [request for request in loopback.requests if request.startswith("DELETE")]


async def test_a_win_that_another_answer_has_shown_is_not_posted_again(loopback, tmp_path):
    async with loopback.bot(tmp_path, loopback.changed(PROGRAM)):
        await loopback.ask(7, "together")
        for move in WINS[617][:-1]:
            board = await loopback.ask(7, "move", moves=move)
        held = await Held(loopback).by(loopback.ask(7, "move", moves=WINS[617][-1]))
        await loopback.tick(seconds=15)
        won = await loopback.choose(8, board, "1h")
        assert "Won together" in won.text and "level 3" in (await loopback.tap(8, won, "Next")).text
        assert (await held.let_go()).deleted and not won.deleted
