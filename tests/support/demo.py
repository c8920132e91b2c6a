"""The demo as a process, a visitor to it in Chromium, and the fixtures for both."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from bot.language import LANGUAGES
from tests.support.forks import JOBS_IN_A_THREAD, Fork
from tests.support.loopback import NO_SOLVER_CHORES

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SIZES = {"phone": {"width": 390, "height": 844}, "desktop": {"width": 1280, "height": 800}}
PILE = re.compile("→")  # in the label of a button that plays a move
_ANY_DEALS = """
from bot.service.play.dealer import Dealer
numbers = iter(range(1_000_001, 2_000_000))
async def unsolved(*_): return next(numbers), 40
Dealer._draw = unsolved
"""


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@contextmanager
def quick_demo(folder: Path, change: str = "") -> Iterator[str]:
    """Yields the address of a fork, whose solver works only when a player asks it to."""
    statements = f"{NO_SOLVER_CHORES}{JOBS_IN_A_THREAD}{_ANY_DEALS}{change}\nfrom bot import cli; cli.main()"
    arguments = "demo", "--no-browser", "--data", str(folder)
    with tempfile.TemporaryDirectory() as elsewhere:
        output = Path(elsewhere, "output")
        demo = Fork(statements, *arguments, folder=Path.cwd(), environment=dict(os.environ), output=output)
        try:
            while not (found := re.search(r"The demo is at (\S+)\n", output.read_text())):
                assert demo.poll() is None
                time.sleep(0.02)
            yield found[1]
        finally:
            demo.terminate()
            demo.wait()
            print(output.read_text())  # for a failed test's report


@contextmanager
def running_demo(folder: Path, program: Sequence[str] = ("-m", "bot.cli")) -> Iterator[str]:
    """Yields the address of the real command."""
    command = [sys.executable, *program, "demo", "--no-browser", "--data", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            assert demo.stdout
            yield demo.stdout.readline().split()[-1]
        finally:
            demo.terminate()


class Visitor:
    def __init__(self, page: Page, address: str) -> None:
        self.page = page
        self.box = page.locator("#box")
        self.newest = page.get_by_role("article").last
        self.board = page.get_by_alt_text(re.compile("Column")).last
        page.goto(address)
        self.newest.wait_for()

    def send(self, text: str) -> Locator:
        """Returns the newest message, once that is a new one and the bot has done thinking."""
        self.page.get_by_role("article").evaluate_all("all => all.forEach(one => one.dataset.old = '')")
        self.box.fill(text)
        self.box.press("Enter")
        self.page.locator("article:not([data-old]):not(:has(.thinking))").last.wait_for()
        return self.newest


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module", params=SIZES)
def demo(request, browser, tmp_path_factory):
    with quick_demo(tmp_path_factory.mktemp("demo")) as address:
        yield address, SIZES[request.param]


@pytest.fixture
def page(browser):
    """Any fault in a script, or breach of the content policy, fails the test."""
    with browser.new_context(locale="en-GB", timezone_id="UTC") as context:
        opened, faults = context.new_page(), []
        opened.on("pageerror", lambda error: faults.append(error))
        opened.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
        yield opened
    assert not faults


@pytest.fixture
def visitor(page, demo):
    address, size = demo
    page.set_viewport_size(size)
    return Visitor(page, address)


def choose(page, code):
    """Returns once the page is drawn in that language."""
    page.locator("#language").select_option(label=LANGUAGES[code].name)
    expect(page.locator("html")).to_have_attribute("lang", re.compile(f"^{code[:2]}"))


def button(parent, name):
    return parent.get_by_role("button", name=name).last
