import pytest
from playwright.sync_api import expect

from gameplay.rules.record import read_record
from tests.browser import player
from tests.browser.classroom import first_teacher

pytestmark = pytest.mark.slow


def test_a_cycle_edited_and_retired_mid_game_finishes_and_replays_unchanged(site, visit):
    phone = visit()
    phone.get_by_role("button", name="Play now").tap()
    player.play_until(phone, lambda: player.version(phone) > 10)
    before = read_record(phone.request.get(f"{phone.url}record.json").body())
    card = phone.locator("#own-card").inner_text()
    key = phone.locator("#own-card .species").get_attribute("href").split("/")[2]

    admin = first_teacher(site, visit)
    admin.goto(f"/admin/lifecycle/cycle/?q={key}")
    admin.locator("#result_list tbody a").first.click()
    admin.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    admin.fill("[name=species]", "Renamed species")
    admin.locator("[name^=steps-][name$=-points][value]").first.fill("1")
    admin.select_option("[name=status]", "retired")
    admin.locator("[name=_save]").first.click()
    expect(admin.locator(".messagelist .success")).to_be_visible()

    phone.reload()
    assert phone.locator("#own-card").inner_text() == card
    player.play_until(phone, lambda: False)
    after = read_record(phone.request.get(f"{phone.url}record.json").body())
    assert (after.setup, after.events[: len(before.events)]) == (before.setup, before.events)
    assert after.state.over
    phone.locator(f".standing a[href='/cycles/{key}/']").tap()
    expect(phone.locator("#overlay")).to_contain_text("Renamed species")


def test_the_balance_check_shows_progress_and_then_its_chart(site, visit):
    admin = first_teacher(site, visit)
    admin.goto("/admin/")
    admin.get_by_role("link", name="Check the balance").click()
    admin.fill("[name=games]", "100")
    admin.get_by_role("button", name="Play the games").click()
    expect(admin.locator("progress")).to_be_visible()
    expect(admin.locator("#outcome")).to_contain_text("100 of 100 games", timeout=120_000)
    expect(admin.locator(".figure", has_text="±")).to_have_count(8)
