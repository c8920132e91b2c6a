"""The demo's page in a real browser, on a phone and on a desktop."""

import json
import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.support.demo import (
    PILE,
    SIZES,
    Visitor,
    browser,
    button,
    choose,
    demo,
    page,
    quick_demo,
    running_demo,
    visitor,
)
from tests.support.lines import WINS

__all__ = ["browser", "demo", "page", "visitor"]  # fixtures
pytestmark = pytest.mark.full

HOSTILE = "<img src=x onerror=alert(1)><b>**Eve**"


def expect_whole(message):
    expect(message).to_be_in_viewport(ratio=0.995)


def test_typed_commands_play_and_each_answer_is_in_view(visitor):
    expect_whole(visitor.newest)
    boards = []
    for text in ("/new 1", "/move 3 a", "/cell 7", "/undo", "/new deal:1"):
        expect_whole(visitor.send(text))
        boards.append(visitor.board.get_attribute("alt"))
    assert len(set(boards)) == 3
    assert boards[3:] == [boards[1], boards[0]]
    assert visitor.board.bounding_box()["y"] < button(visitor.newest, "Undo").bounding_box()["y"]
    expect(visitor.board).to_have_js_property("naturalWidth", 800)
    expect(visitor.send("/board text:true").locator("pre")).to_contain_text("Foundations:")
    expect(visitor.send("/stats player:Player Two")).to_contain_text("Player Two")


def test_an_edit_keeps_the_focus_and_the_pictures_place(visitor, page):
    visitor.send("/new 1")
    dealt = visitor.board.get_attribute("alt")
    visitor.send("/move 3a")
    size = visitor.board.bounding_box()
    held = []
    page.route("**/files/*", lambda route: held.append(route))  # the edited picture has yet to arrive
    button(visitor.newest, "Undo").press("Enter")
    expect(visitor.board).to_have_attribute("alt", dealt)
    expect(button(visitor.newest, "Undo")).to_be_focused()
    assert [visitor.board.bounding_box()[side] for side in ("width", "height")] == [
        size["width"],
        size["height"],
    ]
    for route in held:
        route.abort()


def test_a_pile_and_the_menu_answer_a_tap(visitor, page):
    board = visitor.send("/new 1")
    before = board.locator(".rows").inner_text()
    button(board, PILE).click()
    expect(board.locator(".rows")).not_to_have_text(before, use_inner_text=True)

    visitor.send("/new 617")
    dealt = visitor.board.get_attribute("alt")
    board.locator(".menu").press("Enter")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("listbox").get_by_role("option").nth(1)).to_be_focused()
    page.keyboard.press("Enter")
    expect(visitor.board).not_to_have_attribute("alt", dealt)
    expect(board.locator(".menu")).to_be_focused()
    expect_whole(board)


def test_suggestions_are_taken_by_arrows_and_by_tap(visitor, page):
    visitor.box.press_sequentially("/ne")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text([re.compile("^/new")])
    visitor.box.press("ArrowDown")
    visitor.box.press("Enter")
    page.get_by_role("option", name="difficulty:").click()
    page.get_by_role("option", name="easy", exact=True).click()
    expect(visitor.box).to_have_value("/new difficulty:easy ")

    visitor.box.fill("/setup timezone:berl")
    page.get_by_role("option", name="Europe/Berlin").click()
    expect(visitor.box).to_have_value("/setup timezone:Europe/Berlin ")


@pytest.mark.parametrize("key", [None, "Enter", "Space"])
def test_a_commands_mention_starts_that_command(visitor, page, key):
    mention = button(visitor.send("Try </new:123456>."), "/new")
    visitor.box.fill("half a thought")
    if key:
        mention.press(key)
    else:
        mention.click()
    expect(visitor.box).to_have_value("/new ")
    expect(visitor.box).to_be_focused()
    expect(page.get_by_role("option", name="difficulty:")).to_be_visible()
    page.keyboard.type("617")
    expect(visitor.box).to_have_value("/new 617")


def test_a_wrong_command_is_explained_and_kept(visitor, page):
    visitor.box.fill("/new dael:3")
    visitor.box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no option “dael”")
    expect(visitor.box).to_have_value("/new dael:3")
    expect_whole(visitor.newest)


def test_play_on_the_daily_post_brings_a_private_board_into_view(visitor, page):
    button(page.get_by_role("article").nth(1), "Play").click()
    private = page.get_by_role("article").filter(has_text="Only you can see this", has=page.locator("img"))
    expect_whole(private)
    expect(private).to_be_focused()

    button(page, "Player Two").click()
    expect(visitor.box).to_have_attribute("placeholder", re.compile("Player Two"))
    expect(private).to_have_count(0)
    button(page, "Player One").click()
    button(private, "Dismiss message").click()
    expect(private).to_have_count(0)


def test_the_first_game_is_an_easy_one(page, tmp_path):
    by_difficulty = (
        "from bot.service.play.dealer import Deal, Difficulty\n"
        "Dealer.casual = lambda _, cells, wanted: Deal(25 if wanted is Difficulty.EASY else 617, cells)"
    )
    with quick_demo(tmp_path, by_difficulty) as address:
        expect(Visitor(page, address).newest.locator("strong").first).to_have_text("Deal 25")


def test_the_date_has_one_post_after_setup_and_after_a_restart(page, tmp_path):
    posts = page.get_by_role("article").filter(has_text="FreeCell daily")
    for _ in range(2):
        with quick_demo(tmp_path) as address:
            visitor = Visitor(page, address)
            for role in ("@Players", "@Managers"):  # each shows in the post, unless that is frozen
                visitor.send(f"/setup channel:#freecell role:{role}")
                expect(posts.last).to_contain_text(role)
            expect(posts).to_have_count(1)


def test_a_channel_menu_takes_several(visitor, page):
    visitor.send("/setup channel:#general timezone:Europe/Berlin")
    panel = page.get_by_role("article").filter(has_text="Time zone")
    expect(panel).to_contain_text("Europe/Berlin")
    panel.locator(".menu").nth(1).click()
    page.get_by_role("option", name="#freecell").click()
    page.get_by_role("option", name="#general").click()
    button(page.get_by_role("dialog"), "Select").click()
    expect(panel.locator(".text .mention")).to_contain_text(["#freecell", "#general"])
    expect(panel.locator(".menu").nth(1)).to_have_text("#freecell, #general")


def test_the_language_switch_and_german_buttons_on_a_phone(page, tmp_path):
    page.set_viewport_size(SIZES["phone"])
    with quick_demo(tmp_path) as address:
        visitor = Visitor(page, address)
        choose(page, "de")
        board = visitor.send("/new 1")
        expect(board).to_contain_text("Spiel 1")
        assert len({button(board, name).bounding_box()["y"] for name in ("Zurück", "Mehr")}) == 1


def test_two_players_race_and_the_lobby_follows_unasked(page, tmp_path):
    with quick_demo(tmp_path) as address:
        visitor = Visitor(page, address)
        button(page.get_by_role("navigation"), "general").click()
        expect(page.get_by_role("article")).to_have_count(0)
        visitor.send("/race")
        lobby = page.get_by_role("article").first
        button(page, "Player Two").click()
        expect(visitor.box).to_have_attribute("placeholder", re.compile("Player Two"))
        button(lobby, "Join").click()
        expect(lobby).to_contain_text("Player Two")
        button(page, "Player One").click()
        expect(visitor.box).to_have_attribute("placeholder", re.compile("Player One"))
        button(lobby, "Start").click()
        button(page.locator("article.pinged"), "Play").click()
        visitor.board.wait_for()
        button(visitor.send("/resign"), "Resign").click()
        expect(lobby).to_contain_text("resigned")  # by the scheduler's edit


def test_another_tabs_move_appears_unasked(visitor, browser, demo):
    visitor.send("/new 1")
    with browser.new_context() as context:
        other = Visitor(context.new_page(), demo[0])
        other.send("/move 4a")
        expect(visitor.board).to_have_attribute("alt", other.board.get_attribute("alt"))
    expect_whole(visitor.newest)


def test_games_go_out_as_files_and_come_in_by_file_and_form(visitor, page):
    visitor.send("/new 617")
    visitor.send("/move 2a 27")
    position = visitor.board.get_attribute("alt")
    with page.expect_download() as saved:
        visitor.send("/export").get_by_role("link").click()
    assert saved.value.suggested_filename.endswith(".txt")

    visitor.send("/new 1")
    with page.expect_file_chooser() as chooser:
        button(page, "Attach a file").click()
    chooser.value.set_files(saved.value.path())
    button(page, "Remove").wait_for()
    visitor.send("/import")
    expect(visitor.board).to_have_attribute("alt", position)

    visitor.send("/new 1")
    visitor.box.fill("/import")
    visitor.box.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_be_focused()
    page.keyboard.type("#617\n2a 27")
    button(page, "Submit").press("Enter")
    expect(visitor.board).to_have_attribute("alt", position)
    expect_whole(visitor.newest)


def test_plain_text_plays_in_a_dm_and_a_replay_shows(visitor, page):
    button(page.get_by_role("navigation"), "@ FreeCell").click()
    expect(page.get_by_role("article")).to_have_count(0)
    visitor.send("/new 1")
    dealt = visitor.board.get_attribute("alt")
    visitor.send(WINS[1][0])
    expect(visitor.board).not_to_have_attribute("alt", dealt)
    replay = visitor.send("/replay").locator("img")
    expect(replay).not_to_have_js_property("naturalWidth", 0)
    assert (
        page.request.get(urljoin(page.url, replay.get_attribute("src"))).headers["content-type"]
        == "image/gif"
    )


def test_markdown_is_read_as_on_discord(visitor, page):
    cases = {
        "**a** *b* _c_ __d__ ~~e~~": "<strong>a</strong> <em>b</em> <em>c</em> <u>d</u> <s>e</s>",
        "***a*** b_c_d 2 * 3 * 4": "<strong><em>a</em></strong> b_c_d 2 * 3 * 4",
        r"\*\*a\*\* **b\*** 🔥": "**a** <strong>b*</strong> 🔥",
        "## a\n-# b\n#617 # c": "<h4>a</h4><small>b</small>#617 # c",
        "- a\n- `*b*`\n3. c": '<ul><li>a</li><li><code>*b*</code></li></ul><ol start="3"><li>c</li></ol>',
        "```text\n# a\n<b>\n```": "<pre># a\n&lt;b&gt;</pre>",
        "> a\nb": "<blockquote>a\n</blockquote>b",
        "<@1><#1><@&1><@2>": "".join(
            f'<span class="mention">{name}</span>' for name in ("@x", "#x", "@x", "@unknown")
        ),
        "[a](javascript:alert(1))": "[a](javascript:alert(1))",
    }
    drawn = """async text => {
        const holder = document.createElement("div");
        holder.append(...(await import("./markdown.js")).markdown(text, {1: "x"}));
        return holder.innerHTML;
    }"""
    assert {text: page.evaluate(drawn, text) for text in cases} == cases
    stamps = visitor.send("<t:86400:D> <t:60:t> <t:0:R>").locator(".text time")
    expect(stamps).to_have_text(["2 January 1970", "00:01", re.compile(r"\d+ years ago")])


def test_names_and_messages_stay_text(page, tmp_path):
    named = f"from bot.host.demo import run; run.PLAYERS = {json.dumps([HOSTILE, 'B'])}"
    with quick_demo(tmp_path, named) as address:
        visitor = Visitor(page, address)
        said = visitor.send("<script>alert(1)</script><img src=x>")
        expect(said.locator(".name")).to_have_text(HOSTILE)
        expect(said.locator(".text")).to_have_text("<script>alert(1)</script><img src=x>")
        visitor.box.fill("/stats player:")
        expect(page.get_by_role("listbox").get_by_role("option").first).to_have_text(f"@{HOSTILE}")
        expect(page.locator("body script, body b, img[src=x]")).to_have_count(0)

        upload = {"name": "<b>.png", "mimeType": "image/png", "buffer": b"<script>alert(1)</script>"}
        page.locator("#file").set_input_files(upload)
        button(page, "Remove").wait_for()
        link = visitor.send("a file").get_by_role("link", name="<b>.png")
        served = page.request.get(urljoin(address, link.get_attribute("href")))
        assert served.headers["content-type"] == "application/octet-stream"


def test_nothing_is_served_without_the_secret(page, demo):
    address, _ = demo
    assert address.startswith("http://127.0.0.1:")
    assert "default-src 'none'" in page.request.get(address).headers["content-security-policy"]
    for path in ("/", "/main.js", "/wrong/", "/wrong/socket", "/wröng/main.js", "..%2Fserver.py"):
        assert page.request.get(urljoin(address, path)).status == 404


def test_a_restart_keeps_the_game_and_the_old_tab_says_that_it_stopped(page, tmp_path):
    with running_demo(tmp_path) as address:
        visitor = Visitor(page, address)
        visitor.send("/cell 3")
        position = visitor.board.get_attribute("alt")
    expect(page.get_by_role("alert")).to_contain_text("The demo has stopped")
    with running_demo(tmp_path) as address:
        visitor = Visitor(page, address)
        expect(visitor.board).to_have_attribute("alt", position)
        expect(button(visitor.newest, "Undo")).to_be_enabled()
