"""Teams on the projector, by a presenter's remote alone."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import first_teacher

pytestmark = pytest.mark.slow
FITS = """() => [...document.querySelectorAll('.board, .asking #quiz')].every((part) =>
    part.getBoundingClientRect().bottom <= document.querySelector('.team-keys').offsetTop)"""


def take_a_choice(page):
    """The first option of a question, or whatever else is offered first."""
    page.wait_for_selector("[data-pointed], .asking #quiz .options", state="attached")
    if not page.locator("[data-pointed]").count():
        page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    page.wait_for_selector(".htmx-request", state="detached")


def test_a_remote_plays_two_rounds_and_reaches_the_debrief(site, visit):
    page = first_teacher(site, visit)
    page.set_viewport_size({"width": 1024, "height": 768})
    page.goto("/teach/teams/new/")
    page.fill("[name=team3]", "")
    page.fill("[name=team4]", "")
    page.get_by_role("button", name="Open the board").click()
    turns, deadline = set(), time.monotonic() + 90
    while "Round 3" not in page.locator("#round").text_content():
        assert time.monotonic() < deadline
        take_a_choice(page)
        assert page.evaluate(FITS)
        turns.add(page.locator("#team-turn").text_content())
    assert turns == {"Mango to play", "Durian to play"}

    page.keyboard.press(".")
    expect(page.locator("#team-end summary[data-pointed]")).to_be_visible()
    page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    expect(page.get_by_role("heading", name="What the teams missed")).to_be_visible()
    page.wait_for_load_state()

    page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    page.wait_for_url("**/reveal/**")
    last_step = page.locator("[data-caption]").count() - 1
    for _press in range(last_step + 1):
        page.keyboard.press("PageDown")
    expect(page.locator(".team-debrief a[data-pointed]")).to_be_visible()

    for _link in page.locator(".team-debrief a[href*=reveal]").all():
        page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    expect(page.locator("#round")).to_contain_text("Round 1")
