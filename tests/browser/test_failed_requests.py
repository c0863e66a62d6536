import pytest
from playwright.sync_api import expect

from tests.browser.scenes import scripted

pytestmark = pytest.mark.slow


def test_a_failed_htmx_request_is_explained_on_an_ordinary_page(chromium, site):
    with chromium.new_context(base_url=site.url, locale="en") as context:
        page = context.new_page()
        page.goto("/hosts/")
        options = "{target: '#content', values: {once: path}}"
        send = f"path => {{ htmx.ajax('POST', path, {options}).catch(() => {{}}) }}"
        page.evaluate(send, "/nothing")
        expect(page.locator("#toast")).to_contain_text("Nothing on this island")
        page.evaluate(send, "/teach/classes/new/")
        expect(page.get_by_label("Password")).to_be_visible()
        assert page.url.endswith("/teach/sign-in/?next=/hosts/")
        context.set_offline(True)
        page.evaluate(send, "/practice/")
        expect(page.locator("#toast")).to_contain_text("did not reach the server")
        expect(page.locator("#toast")).to_be_in_viewport()


def test_the_game_page_uses_the_same_notice_over_its_board(site, visit):
    page = scripted(site, visit, ["someone else", "me"])
    site.unreliable = True
    page.route("**/question", lambda route: route.abort())
    page.get_by_role("button", name="Quick question").tap()
    expect(page.locator(".board #toast")).to_contain_text("did not reach the server")
    expect(page.locator(".toast")).to_have_count(1)
