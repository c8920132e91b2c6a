"""The language that is chosen in the demo's page."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from bot.language import LANGUAGES
from engine.phrase import Template
from tests.support.demo import Visitor, browser, button, choose, demo, page, quick_demo, visitor

__all__ = ["browser", "demo", "page", "visitor"]  # fixtures
pytestmark = pytest.mark.full


def translation(english, code):
    translated = LANGUAGES[code].look_up(Template(english))
    assert translated != english
    return translated


def description(visitor, typed, label):
    visitor.box.clear()
    visitor.box.fill(typed)
    return visitor.page.get_by_role("option", name=label).first.locator("small").inner_text()


@pytest.mark.parametrize(("typed", "label"), [("/new", "/new"), ("/new ", "deal:")])
def test_descriptions_are_translated(visitor, page, typed, label):
    choose(page, "en")
    english = description(visitor, typed, label)
    for code in list(LANGUAGES)[1:]:
        choose(page, code)
        assert description(visitor, typed, label) == translation(english, code)


def words_on(page):
    """The page's texts and labels that have a word in them, without the names of things."""
    texts = page.evaluate("""() => [...document.body.querySelectorAll(":not(option, time, .avatar, .badge)")]
        .flatMap(one => [
            one.ariaLabel, one.placeholder, one.alt,
            ...[...one.childNodes].filter(node => node instanceof Text).map(node => node.data),
        ])""")
    names = re.compile(r"Player (One|Two)|FreeCell( demo)?|freecell|general|/\w+|Puzzle|Messages?$")
    return {text for text in texts if text and re.search("[a-z]{3}", names.sub("", text))}


def test_the_page_and_its_live_messages_follow_each_language(page, tmp_path):
    with quick_demo(tmp_path) as address:
        visitor = Visitor(page, address)
        visitor.send("/board")
        visitor.send("/daily")
        visitor.send("/together")
        english = words_on(page)
        assert {"Send", "Dismiss message", "Set up a daily post", "Remind me", "Undo", "Give up"} <= english
        for code in list(LANGUAGES)[1:]:
            choose(page, code)
            expect(page.get_by_role("button", name=translation("Undo", code), exact=True)).to_have_count(2)
            expect(button(page, translation("Remind me", code))).to_be_visible()
            expect(button(page, translation("Give up", code))).to_be_visible()
            puzzle = translation("The daily puzzle. {board}", code).format(board="")
            expect(page.get_by_alt_text(puzzle)).to_have_count(1)
            assert not words_on(page) & english
        choose(page, "en")
        expect(visitor.box).to_have_attribute("placeholder", "Message #freecell as Player One")


def test_forms_and_mistakes_are_in_the_chosen_language(visitor, page):
    choose(page, "es")
    visitor.box.fill("/new deal:0")
    visitor.box.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("deal debe ser como mínimo 1.")
    visitor.box.fill("/import")
    visitor.box.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("button")).to_have_text(["Cerrar", "Enviar"])


def test_nothing_in_the_top_bar_is_covered_or_cut_on_a_phone(visitor, page):
    for code, width in product(LANGUAGES, (320, 340, 360, 375, 390)):
        choose(page, code)
        page.set_viewport_size({"width": width, "height": 740})
        boxes = [one.bounding_box() for one in page.locator("nav :is(button, select)").all()]
        edges = [0, *(edge for box in boxes for edge in (box["x"], box["x"] + box["width"])), width]
        assert edges == sorted(edges)
        assert min(box["width"] for box in boxes) >= 30
        assert page.locator("#channels span").evaluate_all(
            "all => all.every(one => one.scrollWidth <= one.clientWidth)"
        )


def test_times_follow_the_language_also_in_older_messages(visitor, page):
    choose(page, "en")
    said = visitor.send("<t:86400:D> <t:0:R>")
    stamps, own = said.locator(".text time"), said.locator(".author time")
    expect(stamps).to_have_text(["2 January 1970", re.compile("years ago")])
    choose(page, "de")
    expect(stamps).to_have_text(["2. Januar 1970", re.compile(r"vor \d+ Jahren")])
    expect(stamps.first).to_have_attribute("title", re.compile("Freitag"))
    expect(own).to_have_text(re.compile(r"^\d\d:\d\d$"))


def test_english_times_are_english_in_a_german_browser(browser, demo):
    with browser.new_context(locale="de-DE", timezone_id="UTC") as context:
        visitor = Visitor(context.new_page(), demo[0])
        choose(visitor.page, "en")
        said = visitor.send("<t:86400:D>")
        expect(said.locator("time")).to_have_text([re.compile("[AP]M"), "January 2, 1970"])
        choose(visitor.page, "de")
        expect(said.locator("time")).to_have_text([re.compile(r"^\d\d:\d\d$"), "2. Januar 1970"])


def test_a_restart_opens_in_the_chosen_language_unless_setup_names_the_servers(page, tmp_path):
    post = page.get_by_role("article").nth(1)
    (tmp_path / "demo-language.txt").write_bytes(b"\xff no language")
    with quick_demo(tmp_path) as address:
        visitor = Visitor(page, address)
        expect(button(post, "Play")).to_be_visible()
        choose(page, "de")
        visitor.send("/board")
    with quick_demo(tmp_path) as address:
        visitor = Visitor(page, address)
        expect(page.locator("#language")).to_have_value("de")
        expect(button(post, translation("Play", "de"))).to_be_visible()
        expect(button(visitor.newest, translation("Undo", "de"))).to_be_visible()
        languages = visitor.send("/setup").locator(".menu").last
        languages.click()
        page.get_by_role("dialog").get_by_role("option", name=LANGUAGES["fr"].name).click()
        expect(languages).to_have_text("Sprache der Posts: Français")
    with quick_demo(tmp_path) as address:
        Visitor(page, address)
        expect(button(post, translation("Play", "fr"))).to_be_visible()


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_row_of_buttons_wraps_on_a_small_phone(page, tmp_path, code):
    page.set_viewport_size({"width": 360, "height": 740})
    with quick_demo(tmp_path) as address:
        visitor = Visitor(page, address)
        choose(page, code)
        for command in ("/help", "/new deal:617", "/hint", "/resign", "/puzzle", "/learn", "/together"):
            visitor.send(command)
        tops = page.locator(".row:has(.button)").evaluate_all(
            "rows => rows.map(row => [row.textContent, [...row.children].map(one => one.offsetTop)])"
        )
    assert len(tops) > 15
    assert not [labels for labels, row in tops if len(set(row)) > 1]


@pytest.mark.parametrize("code", LANGUAGES)
def test_help_fits_a_phones_screen(visitor, page, code):
    choose(page, code)
    door = visitor.send("/help")
    door.locator("img").evaluate("picture => picture.decode()")
    expect(door.locator(".text")).to_be_in_viewport(ratio=1)
    expect(door.locator(".row").last).to_be_in_viewport(ratio=1)
