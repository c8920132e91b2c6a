"""The demo's page across a dropped connection, a restart and a reload."""

import re
import socket
import sys
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.demo import PILE, SIZES, Visitor, browser, button, page, quick_demo, running_demo

__all__ = ["browser", "page"]  # fixtures
pytestmark = pytest.mark.full

STOPPED = "The demo has stopped"
ENDED_BY_CTRL_C = """from signal import *; from bot import cli
signal(SIGINT, default_int_handler)
signal(SIGTERM, lambda *_: raise_signal(SIGINT))
cli.main()"""


class Line:
    """A relay on loopback between the browser and a demo, which can fail as a network does."""

    def __init__(self, address):
        self.target = urlsplit(address).port
        self.up = True
        self.lost = threading.Event()  # something has gone missing
        self._requests, self._answers, self._losing = [], [], set()  # the sockets that they are read from
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = address.replace(f":{self.target}/", f":{self._listener.getsockname()[1]}/")
        threading.Thread(target=self._accept, daemon=True).start()

    def lose(self, *, requests=False, answers=False):
        """On the connections that are open now, and without closing them."""
        self._losing.update(self._requests if requests else (), self._answers if answers else ())

    def hang_up(self):
        _hang_up(*self._requests, *self._answers)

    def cut(self):
        self.up = False
        self.hang_up()

    def close(self):
        self.cut()
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                far = socket.socket()
                if not self.up or far.connect_ex(("127.0.0.1", self.target)):
                    _hang_up(near, far)
                    continue
                self._requests.append(near)
                self._answers.append(far)
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if source in self._losing:
                    self.lost.set()
                else:
                    sink.sendall(data)
        _hang_up(source, sink)


def _hang_up(*ends):
    for end in ends:
        with end, suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    with quick_demo(tmp_path_factory.mktemp("demo")) as address:
        yield address


@pytest.fixture
def line(address):
    relay = Line(address)
    yield relay
    relay.close()


@pytest.fixture
def visitor(page, line):
    page.set_viewport_size(SIZES["phone"])
    return Visitor(page, line.address)


def drop(visitor, line):
    line.cut()
    expect(visitor.page.get_by_role("status")).to_contain_text("Reconnecting")


def mend(visitor, line):
    line.up = True
    expect(visitor.page.get_by_role("status")).to_be_empty()


def visit_with_a_stopped_clock(page, address):
    """So that the page can conclude nothing from waiting."""
    page.clock.install(time=0)
    Visitor(page, address)
    page.clock.pause_at(3600)


def move_to_general_as_player_two(visitor):
    for name in ("Player Two", "general"):
        button(visitor.page.get_by_role("navigation"), name).click()
    expect_seat(visitor, "general .* Player Two")


def expect_seat(visitor, words):
    expect(visitor.box).to_have_attribute("placeholder", re.compile(words))


def test_the_page_comes_back_to_its_seat_with_what_was_typed(visitor, page, line):
    move_to_general_as_player_two(visitor)
    drop(visitor, line)
    visitor.box.fill("written meanwhile")
    visitor.box.press("Enter")
    expect(page.get_by_role("alert")).to_be_empty()
    mend(visitor, line)
    expect(visitor.box).to_have_value("written meanwhile")
    visitor.box.press("Enter")
    expect(page.get_by_role("article").filter(has_text="written meanwhile")).to_contain_text(["Player Two"])
    expect_seat(visitor, "general .* Player Two")


def test_a_move_whose_answer_was_lost_is_played_once(visitor, page, line):
    board = visitor.send("/new 1")
    dealt = visitor.board.get_attribute("alt")
    button(board, PILE).click(trial=True)
    line.lose(answers=True)
    button(board, PILE).click()
    assert line.lost.wait(30)
    drop(visitor, line)
    mend(visitor, line)
    expect(visitor.board).not_to_have_attribute("alt", dealt)
    button(visitor.newest, "Undo").click()
    expect(visitor.board).to_have_attribute("alt", dealt)
    expect(page.get_by_role("alert")).to_be_empty()


@pytest.mark.parametrize("lost", ["requests", "answers"])
def test_a_message_under_way_is_either_sent_or_given_back(visitor, page, line, lost):
    text = f"lost {lost}"
    posted = page.get_by_role("article").filter(has_text=text)
    line.lose(**{lost: True})
    visitor.box.fill(text)
    visitor.box.press("Enter")
    if lost == "answers":
        assert line.lost.wait(30)
    drop(visitor, line)
    mend(visitor, line)
    if lost == "requests":
        expect(visitor.box).to_have_value(text)
        expect(page.get_by_role("alert")).to_contain_text("Try again")
        expect(posted).to_have_count(0)
        visitor.box.press("Enter")
    expect(posted).to_have_count(1)
    expect(visitor.box).to_have_value("")


def test_an_open_form_outlasts_a_drop(visitor, page, line):
    visitor.send("/new 617")
    dealt = visitor.board.get_attribute("alt")
    visitor.send("/new 1")
    visitor.box.fill("/import")
    visitor.box.press("Enter")
    field = page.get_by_role("dialog").get_by_role("textbox")
    field.fill("#617")
    drop(visitor, line)
    button(page, "Submit").click()
    mend(visitor, line)
    expect(field).to_have_value("#617")
    button(page, "Submit").click()
    expect(visitor.board).to_have_attribute("alt", dealt)


def test_a_picture_that_failed_is_fetched_again(visitor, page, line):
    page.route("**/files/*", lambda route: route.abort())
    visitor.send("/new 2")
    expect(visitor.board).to_have_js_property("complete", True)
    drop(visitor, line)
    page.unroute("**/files/*")
    mend(visitor, line)
    expect(visitor.board).not_to_have_js_property("naturalWidth", 0)


def test_a_line_that_died_in_silence_is_replaced(visitor, line, browser, address):
    """As when a phone has slept."""
    line.lose(requests=True, answers=True)
    with browser.new_context() as context:
        Visitor(context.new_page(), address).send("while asleep")
    expect(visitor.newest).to_contain_text("while asleep")


def test_a_demo_that_answers_again_is_no_longer_called_stopped(visitor, page, line):
    drop(visitor, line)
    expect(page.get_by_role("alert")).to_contain_text(STOPPED)
    line.up = True
    expect(page.get_by_role("alert")).to_be_empty()
    expect(visitor.send("back again")).to_contain_text("back again")


def test_another_demo_on_the_port_means_that_this_one_has_stopped(page, line, tmp_path):
    visit_with_a_stopped_clock(page, line.address)
    with quick_demo(tmp_path) as other:
        line.target = urlsplit(other).port
        line.hang_up()
        expect(page.get_by_role("alert")).to_contain_text(STOPPED)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_is_reported_without_a_wait(page, tmp_path):
    with running_demo(tmp_path, ("-c", ENDED_BY_CTRL_C)) as address:
        visit_with_a_stopped_clock(page, address)
    expect(page.get_by_role("alert")).to_contain_text(STOPPED)


def test_a_reload_keeps_each_tabs_seat_and_the_language(page, tmp_path):
    with quick_demo(tmp_path) as address:
        visitor = Visitor(page, address)
        page.locator("#language").select_option("de")
        move_to_general_as_player_two(visitor)
        other = Visitor(page.context.new_page(), address)
        for one, seat in ((visitor, "general .* Player Two"), (other, "freecell .* Player One")):
            one.page.reload()
            expect_seat(one, seat)
            expect(one.page.locator("#language")).to_have_value("de")
