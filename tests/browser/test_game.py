import signal

import pytest
from playwright.sync_api import expect

from gameplay.rules.record import read_record
from tests.browser import player
from tests.browser.arriving import arrives
from tests.browser.classroom import first_teacher
from tests.browser.scenes import scripted

pytestmark = pytest.mark.slow


def move(page, square, piece=None):
    player.wait_for_turn(page)
    seen = player.version(page)
    if piece:
        page.locator(f"[name=piece][value='{piece}']").tap()
    player.tap_square(page, square)
    player.wait_for_change(page, seen)


def press(page, name):
    player.wait_for_turn(page)
    seen = player.version(page)
    page.locator(f"[name=button][value={name}]").tap()
    player.wait_for_change(page, seen)


def test_a_whole_game_on_a_phone(site, visit):
    page = scripted(site, visit, ["me", "bot", "bot"], rolls=[2])  # After that roll, by chance.
    player.play_until(page, page.locator(".lesson-card.found").count)

    for part in (".board", ".controls", "#own-card"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    position, game = player.version(page), page.url
    lesson = page.locator(".lesson-card > a")
    anchor = lesson.get_attribute("href").split("#")[1]
    lesson.tap()
    expect(page.locator(f"#overlay [id='{anchor}']")).to_be_in_viewport()
    expect(page.get_by_text("It is your turn!")).to_be_visible()
    page.go_back()
    expect(page.locator("#overlay")).to_be_hidden()
    assert (page.url, player.version(page)) == (game, position)

    player.play_until(page, lambda: False)
    expect(page.locator(".standings > li")).to_have_count(3)
    expect(page.locator("#result h2")).to_be_in_viewport()
    shown = page.locator(".standing > b").all_inner_texts()
    page.get_by_role("link", name="Watch the replay").tap()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").tap()
    scores = read_record(download.value.path().read_bytes()).state.scores
    assert [int(text.split()[0]) for text in shown] == sorted(scores, reverse=True)


def test_all_four_kept_cards_can_be_played(site, visit):
    page = scripted(
        site, visit, draws=["drug", "antidrug", "antilock", "dice"], rolls=[1, 1, 2, 1, 6]
    )
    move(page, "g9", piece="drug")
    expect(page.locator("#tokens [href='#drug-0']")).to_have_count(1)
    move(page, "a2")
    move(page, "g9", piece="antidrug")
    expect(page.locator("#tokens use")).to_have_count(0)
    move(page, "h9")
    move(page, "c1", piece="1")
    expect(page.locator("#tokens [href='#lock']")).to_have_count(1)
    move(page, "c1", piece="antilock")
    expect(page.locator("#tokens use")).to_have_count(0)
    press(page, "dice")
    expect(page.locator(".die")).to_have_attribute("aria-label", "6")


def test_tapping_shows_costs_tiles_and_reasons(site, visit):
    page = scripted(site, visit, rolls=[3])
    expect(page.locator(".squares [value=c1]")).to_have_attribute("data-cost", "2")
    expect(page.locator(".lit.collects")).to_have_count(1)
    player.tap_square(page, "d4")
    expect(page.locator("#toast a")).to_have_text("Cat")
    move(page, "a3")
    expect(page.locator("#toast")).to_contain_text("first needs: Freshwater snail")


def test_an_egg_is_chosen_by_tapping_it_on_the_board(site, visit):
    page = scripted(site, visit, rolls=[2, 1, 1])
    move(page, "b2")
    move(page, "h9")
    player.wait_for_turn(page)
    expect(page.locator(".lit")).to_have_count(0)
    page.locator(".squares [value=b2]").tap()
    expect(page.locator(".lit")).to_have_count(4)


def test_a_game_survives_a_refresh_and_a_killed_server(site, visit):
    page = scripted(site, visit, rolls=[4, 2])
    move(page, "c1")
    eggs = page.locator("#eggs-0 use").first.get_attribute("x")
    page.reload()
    site.unreliable = True
    site.stop(signal.SIGKILL)
    expect(page.locator("#offline")).to_be_visible()
    site.start()
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#eggs-0 use").first).to_have_attribute("x", eggs)
    move(page, "b2")
    expect(page.locator("#prompt")).to_contain_text("Lotus · 2 steps")


def test_the_first_load_of_a_game_is_at_most_300_kb(visit):
    first = visit("/play/", locale="th")
    first.select_option("[name=seat3]", "easy")
    first.select_option("[name=seat4]", "easy")
    first.locator(".primary").tap()
    arrives(first, "games")
    page = visit(first.url, locale="th", storage_state=first.context.storage_state())
    player.wait_for_turn(page)
    page.evaluate("document.fonts.ready")
    sizes = page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    print(f"{sum(sizes)} bytes")
    assert 50_000 < sum(sizes) <= 300_000


def test_an_admin_edits_a_lesson_and_it_outlasts_a_restart(site, visit):
    page = first_teacher(site, visit)
    page.goto("/admin/lifecycle/cycle/")
    page.locator("#result_list tbody a").first.click()
    page.locator("details:has([name=prevention_en]) summary").click()
    page.fill("[name=prevention_en]", "Cook the fish **right through**.")
    page.locator("[name=_save]").first.click()
    expect(page.locator(".messagelist .success")).to_be_visible()
    site.unreliable = True
    site.stop()
    assert "/setup/" not in site.start().banner
    page.goto("/cycles/opisthorchis/#lesson:prevention")
    expect(page.locator("strong", has_text="right through")).to_be_visible()
