"""Renews docs/screenshot.png from the demo: a game alone, a morning's post, a shared board and its win.

It needs a font with colour emoji, such as Debian's fonts-noto-color-emoji.
"""

import re
import sys
from collections.abc import Iterable
from io import BytesIO
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Locator, expect

from bot.host.demo.run import PLAYERS
from bot.model.shared import CROSSING
from tests.support.demo import Visitor, chromium, running_demo
from tests.support.lines import WINS

DEAL, WIDTH, HEIGHT, GAP, SCALE = 617, 390, 844, 16, 2
# The demo, with that deal for its shared game, and the results of a dozen players for its post.
PROGRAM = f"""import bot.cli
from bot.host.demo.scene import Scene
from bot.service.play.dealer import Deal, Dealer
from tests.support.finishers import a_dozen
async def with_a_dozen(scene, post=Scene._post_the_daily):
    await a_dozen(scene._app.db, scene._world.server.id, scene._app.clock().date())
    await post(scene)
Scene._post_the_daily = with_a_dozen
Dealer.shared = lambda *_: Deal({DEAL}, 4)
bot.cli.main()"""
BEFORE_THE_LOSS, LOSING_MOVE = 16, "5d"
TARGET = Path(__file__).parents[1] / "docs" / "screenshot.png"


def views() -> list[Image.Image]:
    taken: list[Image.Image] = []
    line = WINS[DEAL]
    with (
        TemporaryDirectory() as folder,
        running_demo(Path(folder), ["-c", PROGRAM]) as address,
        chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=SCALE)
        visitor, players = Visitor(page, address), cycle(PLAYERS)

        def take(message: Locator = visitor.newest) -> None:
            message.locator("img").evaluate("picture => picture.decode()")
            page.wait_for_timeout(1000)  # for the old board to go
            message.evaluate("one => { one.style.scrollMargin = '8px'; one.scrollIntoView(false) }")
            visitor.box.blur()
            taken.append(Image.open(BytesIO(page.screenshot())))

        def in_turns(commands: Iterable[str]) -> None:
            for command, player in zip(commands, players, strict=False):
                page.get_by_role("button", name=player).click()
                expect(visitor.box).to_have_attribute("placeholder", re.compile(player))
                visitor.send(command)
                page.wait_for_timeout(CROSSING.total_seconds() * 1000)  # or the next move may be held back

        visitor.send(f"/new deal:{DEAL}")
        visitor.send(f"/move {' '.join(line[: len(line) // 2])}")
        take()
        take(page.get_by_role("article").filter(has_text="FreeCell daily"))
        page.get_by_role("navigation").get_by_role("button", name="general").click()
        expect(page.get_by_role("article")).to_have_count(0)
        in_turns(["/together"] * len(PLAYERS))
        in_turns(f"/move {move}" for move in [*line[:BEFORE_THE_LOSS], LOSING_MOVE])
        expect(visitor.newest).to_contain_text("2 lives")
        take()
        in_turns(f"/move {move}" for move in line[BEFORE_THE_LOSS:])
        take()
    return taken


def main() -> None:
    taken = views()
    sheet = Image.new("RGBA", ((len(taken) * (WIDTH + GAP) - GAP) * SCALE, HEIGHT * SCALE))
    for place, view in enumerate(taken):
        sheet.paste(view, (place * (WIDTH + GAP) * SCALE, 0))
    target = Path(sys.argv[1]) if sys.argv[1:] else TARGET
    sheet.save(target, optimize=True)
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
