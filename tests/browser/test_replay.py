import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from gameplay.site.request_limits import SMALL_BODY
from tests.browser.conftest import LAPTOP
from tests.server import ROOT

pytestmark = pytest.mark.slow
RECORD = ROOT / "tests/gameplay/rules/records/four-players-every-card.json"


def test_a_guest_uploads_a_long_record_and_steps_through_it_by_keyboard(visit):
    page = visit("/replay/", LAPTOP)
    text = json.dumps(json.loads(RECORD.read_text()), indent=4).encode()
    assert len(text) > SMALL_BODY
    file = {"name": "game.json", "mimeType": "application/json", "buffer": text}
    page.get_by_label("Game record").set_input_files(file)
    page.get_by_role("button", name="Watch the replay").click()

    forward, count = page.get_by_label("Step forward"), page.locator("#count")
    page.get_by_role("button", name="Play").wait_for()
    for key in ("Enter", "Enter", "ArrowRight", "ArrowLeft"):
        forward.press(key)
    expect(count).to_contain_text("Step 2 of")
    expect(forward).to_be_focused()

    page.get_by_role("button", name="Play").press("Enter")
    expect(count).to_contain_text("Step 4 of")
    page.locator(".finds a").last.press("Enter")
    expect(page.locator("#words")).to_contain_text("collected")
    expect(page.locator("#playback")).to_have_text("Play")
    expect(page.locator("#found .found")).to_be_visible()
    assert Axe().run(page).response["violations"] == []

    page.locator("#found a").press("Enter")
    expect(page.locator("#overlay .arrived")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#found a")).to_be_focused()
