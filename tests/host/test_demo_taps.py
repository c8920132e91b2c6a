"""Which taps the demo's page takes. Its clock is stopped, so that the gaps are exact on any machine."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.demo import PILE, SIZES, Visitor, browser, button, page, quick_demo

__all__ = ["browser", "page"]  # fixtures
pytestmark = pytest.mark.full

GAPS = (90, 130, 170, 200)  # of a double tap, in milliseconds
QUICK_PLAY = 400  # half a second, less the time that the bot's answer takes
AUTOPLAY = re.compile("^Autoplay")


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Tapper(Visitor):
    def __init__(self, page, address):
        self.taken = 0
        page.on("websocket", lambda socket: socket.on("framesent", self._count))
        page.clock.install(time=0)
        super().__init__(page, address)
        page.clock.pause_at(3600)

    def _count(self, frame):
        self.taken += json.loads(frame)["do"] in ("press", "choose")

    def aim(self, control):
        """Where it is, once the page is at rest."""
        self.page.clock.run_for(QUICK_PLAY)
        control.scroll_into_view_if_needed()
        return middle(control)

    def tap(self, spot):
        self.page.mouse.click(*spot)
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def double_tap(self, control, gap):
        self.tap(spot := self.aim(control))
        self.page.clock.run_for(gap)
        self.tap(spot)


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    with quick_demo(tmp_path_factory.mktemp("demo")) as address:
        yield address


@pytest.fixture
def tapper(page, address):
    page.set_viewport_size(SIZES["phone"])
    return Tapper(page, address)


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_plays_one_move(tapper, gap):
    board = tapper.send("/new 1")
    dealt = tapper.board.get_attribute("alt")
    tapper.double_tap(button(board, PILE), gap)
    expect(tapper.board).not_to_have_attribute("alt", dealt)
    tapper.send("/undo")
    expect(tapper.board).to_have_attribute("alt", dealt)


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_undoes_one_move(tapper, gap):
    tapper.send("/new 1")
    tapper.send("/move 3a 7b")
    before = tapper.board.get_attribute("alt")
    tapper.double_tap(button(tapper.send("/move 4c"), "Undo"), gap)
    expect(tapper.board).to_have_attribute("alt", before)


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_switches_a_setting_once(tapper, gap):
    setting = button(tapper.send("/settings"), AUTOPLAY)
    before = setting.inner_text()
    tapper.double_tap(setting, gap)
    expect(setting).not_to_have_text(before)


def test_a_double_tap_on_a_menu_only_opens_it(tapper, page):
    tapper.double_tap(tapper.send("/new 1").locator(".menu"), GAPS[-1])
    expect(page.get_by_role("dialog")).to_be_visible()
    assert tapper.taken == 0


def test_a_tap_on_a_message_that_has_just_come_leaves_no_trace(tapper, page):
    page.mouse.click(*middle(button(tapper.send("/settings"), AUTOPLAY)))
    expect(tapper.box).to_be_focused()
    assert tapper.taken == 0


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("typed", ["/move 9 9", "/stats", "/nonsense"])
def test_no_tap_moves_the_buttons_whatever_is_under_the_board(tapper, page, size, typed):
    page.set_viewport_size(SIZES[size])
    tapper.send("/new 617")
    board = page.get_by_role("article").filter(has=page.get_by_role("button", name="Undo")).last
    tapper.box.fill(typed)
    tapper.box.press("Enter")
    answer = page.locator("#notice, article:last-child:not(:has(.thinking))", has_text=typed.split()[0])
    expect(answer).to_be_in_viewport(ratio=0.995)
    place = tapper.aim(board.locator(".rows"))
    for label in (PILE, PILE, "More", "Back", "Undo"):
        tapper.tap(tapper.aim(button(board, label)))
        assert middle(board.locator(".rows")) == pytest.approx(place, abs=1)
    assert tapper.taken == 5
    tapper.tap(tapper.aim(button(board, "More")))
    tapper.tap(tapper.aim(button(board, "My games")))
    expect(tapper.newest).to_be_focused()
    expect(tapper.newest).to_be_in_viewport(ratio=0.995)


def test_a_tap_is_not_taken_just_after_a_new_message_has_moved_the_buttons(tapper, page, browser, address):
    tapper.send("/new 617")
    pile = button(page, PILE)
    tapper.aim(pile)
    with browser.new_context() as context:
        Visitor(context.new_page(), address).send("Hello")
    expect(tapper.newest).to_contain_text("Hello")
    tapper.tap(middle(pile))
    assert tapper.taken == 0


def test_quick_play_and_the_keyboard_lose_nothing(tapper):
    board = tapper.send("/new 1")
    dealt = tapper.board.get_attribute("alt")
    for _ in range(3):
        tapper.tap(tapper.aim(button(board, PILE)))
    for _ in range(3):
        button(board, "Undo").press("Enter")
        expect(board).to_have_attribute("aria-busy", "false")
    expect(tapper.board).to_have_attribute("alt", dealt)
    assert tapper.taken == 6
