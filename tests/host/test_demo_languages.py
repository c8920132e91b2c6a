"""The language that is chosen in the demo's page."""

import re

import pytest
from playwright.sync_api import expect

from bot.language import LANGUAGES
from engine.phrase import Template
from tests.support.demo import Visitor, browser, button, demo, page, quick_demo, visitor

__all__ = ["browser", "demo", "page", "visitor"]  # fixtures
pytestmark = pytest.mark.full


def translation(english, code):
    translated = LANGUAGES[code].look_up(Template(english))
    assert translated != english
    return translated


def choose(page, code):
    page.locator("#language").select_option(label=LANGUAGES[code].name)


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
        languages = visitor.send("/setup channel:#general").locator(".menu").last
        languages.click()
        page.get_by_role("dialog").get_by_role("option", name=LANGUAGES["fr"].name).click()
        expect(languages).to_have_text(LANGUAGES["fr"].name)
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
