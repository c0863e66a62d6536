"""Chromium with what iOS 15.0 lacks taken out of it. See docs/releases.md."""

import json
import re

import pytest
from playwright.sync_api import expect

from gameplay.site.request_limits import SMALL_BODY
from tests.browser import player
from tests.browser.scenes import scripted
from tests.browser.test_replay import RECORD

pytestmark = pytest.mark.slow
WITHOUT_NEWER_SCRIPTING = """
    delete window.BroadcastChannel;
    delete AbortSignal.timeout;
    delete SubmitEvent.prototype.submitter;
"""
# A browser treats a misspelt feature as it does one that it has never heard of.
NEWER = re.compile(
    r'(?<=\d)cq|(?<=@)container|(?<=:)has\(|(?<=:)focus-visible|subgrid|(?:(?<=<)|(?<=</)|(?<=method="))dialog'
)


def make_old(page):
    def misspell(route):
        if route.request.resource_type not in ("document", "stylesheet"):
            return route.fallback()
        reply = route.fetch(max_redirects=0)
        return route.fulfill(response=reply, body=NEWER.sub(r"no\g<0>", reply.text()))

    page.add_init_script(WITHOUT_NEWER_SCRIPTING)
    page.route(re.compile(r"\.css|/(games|hosts)/[^.]*/$|/hosts/$"), misspell)
    page.reload()


def test_a_game_and_its_lessons(site, visit):
    page = scripted(site, visit, rolls=[2])
    make_old(page)
    assert page.evaluate("document.getElementById('overlay') instanceof HTMLUnknownElement")
    expect(page.locator(".overlay-bar")).to_be_hidden()
    game, lesson = page.url, page.locator(".lesson-card > a")
    for close in (page.locator("#overlay-close").tap, page.go_back):
        lesson.tap()
        expect(page.locator("#overlay h1")).to_be_in_viewport()
        close()
        expect(page.locator(".overlay-bar")).to_be_hidden()
        page.wait_for_function("() => !history.state")
        assert page.url == game
    player.act(page)

    # Only the button says that this is no move, and the old phone does not name the button.
    page.evaluate("""document.querySelector(".prompt").insertAdjacentHTML("beforeend",
        '<button id="elsewhere" formaction="/elsewhere">Hint</button>')""")
    page.route("**/elsewhere", lambda route: route.fulfill(status=204))
    with page.expect_request(lambda request: request.method == "POST") as sent:
        page.locator("#elsewhere").tap()
    assert sent.value.url.endswith("/elsewhere")

    page.goto("/hosts/")
    first, second = (host.bounding_box() for host in page.locator(".lc-hosts > li").all()[:2])
    assert first["y"] == second["y"]
    page.locator(".lc-hosts a").first.tap()
    expect(page.locator(".lc-hero img")).to_have_css("width", "80px")


def test_a_long_record_is_uploaded(visit):
    page = visit("/replay/")
    make_old(page)
    text = json.dumps(json.loads(RECORD.read_text()), indent=4).encode()
    assert len(text) > SMALL_BODY

    file = {"name": "game.json", "mimeType": "application/json", "buffer": text}
    page.get_by_label("Game record").set_input_files(file)
    page.get_by_role("button", name="Watch the replay").tap()
    page.get_by_label("Step forward").tap()
    expect(page.locator("#count")).to_contain_text("Step 1 of")
