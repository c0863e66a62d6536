import pytest
from playwright.sync_api import expect

from tests.browser import player
from tests.browser.arriving import arrives
from tests.browser.classroom import first_teacher
from tests.lifecycle.uploads import picture_bytes

pytestmark = pytest.mark.slow
LESSON = "/cycles/pork-tapeworm/"


def save(page):
    page.locator("[name=_save]").first.click()
    expect(page.locator(".messagelist .success")).to_be_visible()


def add_host(page):
    page.goto("/admin/lifecycle/host/add/")
    page.get_by_label("Name (English)").fill("Wild boar")
    page.get_by_label("Name (Thai)").fill("หมูป่า")
    file = {"name": "boar.png", "mimeType": "image/png", "buffer": picture_bytes()}
    page.get_by_label("Or upload a picture").set_input_files(file)
    save(page)


def add_step(page, number, host, role, points=""):
    page.get_by_role("button", name="Add another Step").click()
    page.select_option(f"[name=steps-{number}-host]", label=host)
    page.select_option(f"[name=steps-{number}-role]", role)
    page.fill(f"[name=steps-{number}-points]", points)


def add_cycle(page):
    page.goto("/admin/lifecycle/cycle/add/")
    page.get_by_label("Name (English)").fill("Pork tapeworm")
    page.get_by_label("Name (Thai)").fill("พยาธิตืดหมู")
    page.fill("[name=species]", "Taenia solium")
    add_step(page, 0, "Wild boar", "intermediate")
    add_step(page, 1, "Human", "definitive", "8")
    page.get_by_text("Stages and texts").first.click()
    page.select_option("[name=steps-0-enters_as]", label="Egg")
    page.fill("[name=steps-0-inside_en]", "Larvae form **cysts** in the muscles.")
    page.get_by_role("heading", name="Picture", exact=True).click()
    page.get_by_alt_text("dibothriocephalus", exact=True).click()

    with page.expect_popup() as opened:
        page.get_by_role("button", name="Preview in English").first.click()
    opened.value.locator(".lc-diagram .lc-stop").click()
    for part in (".lc-card", ".lc-diagram", ".lc-step strong", ".notice.warning"):
        expect(opened.value.locator(part)).to_be_visible()
    opened.value.close()
    save(page)


def act_on(page, action, rows):
    for row in rows:
        page.locator(".action-select").nth(row).check()
    page.select_option("[name=action]", action)
    with page.expect_navigation():
        page.locator("[name=index]").click()
    expect(page.locator(".messagelist .success")).to_be_visible()


def test_a_ninth_cycle_is_added_in_the_admin_and_played_to_the_end(site, visit):
    admin = first_teacher(site, visit)
    add_host(admin)
    add_cycle(admin)
    phone = visit()
    assert phone.request.get(LESSON).status == 404
    act_on(admin, "publish", [8])
    expect(admin.locator(".messagelist .warning")).to_contain_text("room for only two")
    act_on(admin, "retire", range(5))

    phone.goto(LESSON)
    expect(phone.locator("#wild-boar strong")).to_have_text("cysts")
    expect(phone.locator(".lc-diagram image[href^='/pictures/']")).to_be_visible()
    expect(phone.locator("#wild-boar .lc-portrait")).to_have_js_property("naturalWidth", 256)
    expect(phone.locator(".check-yourself")).to_be_visible()
    admin.goto("/print/")
    expect(admin.get_by_text("Taenia solium").first).to_be_visible()

    phone.goto("/play/")
    phone.select_option("[name=seat3]", "easy")
    phone.select_option("[name=seat4]", "easy")
    phone.locator(".primary").tap()
    arrives(phone, "games")
    expect(phone.locator(".board image[href^='/pictures/']").first).to_be_attached()
    player.play_until(phone, lambda: False)
    expect(phone.locator(".standings > li")).to_have_count(4)
    expect(phone.locator(".standings")).to_contain_text("Pork tapeworm")


def test_back_after_a_refused_save_keeps_the_new_rows_and_their_pictures(site, visit):
    page = first_teacher(site, visit)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/admin/lifecycle/cycle/add/")
    page.get_by_label("Name (English)").fill("Pork tapeworm")
    add_step(page, 0, "Pig", "intermediate")
    add_step(page, 1, "Human", "definitive", "8")
    page.get_by_text("Stages and texts").first.click()
    page.select_option("[name=steps-0-enters_as]", label="Egg")
    page.fill("[name=steps-0-inside_en]", "Larvae form **cysts**.")
    for fold in ("Ways into people", "Laboratory", "Pictures of stages", "Micrographs"):
        page.get_by_role("heading", name=fold).click()
    page.get_by_label("By swallowing its eggs").check()
    page.fill("[name=egg_width_max]", "501")
    page.get_by_role("button", name="Add another Stage").click()
    page.select_option("[name=stages-0-term]", label="Egg")
    page.locator("#stages-0 .chosen-picture button").click()
    page.locator(".palette").get_by_title("egg-taenia", exact=True).click()
    page.get_by_role("button", name="Add another Micrograph").click()
    file = {"name": "egg.tif", "mimeType": "image/tiff", "buffer": picture_bytes("TIFF")}
    page.set_input_files("[name=micrographs-0-upload]", file)
    page.fill("[name=micrographs-0-credit]", "Our laboratory")
    page.locator("[name=_save]").first.click()
    expect(page.get_by_text("less than or equal to 500")).to_be_visible()
    page.go_back()
    expect(page.locator("[name=steps-1-points]")).to_have_value("8")
    expect(page.locator("[name=other_routes]:checked")).to_have_value("eggs")
    page.get_by_role("heading", name="Laboratory").click()
    page.fill("[name=egg_width_max]", "")
    page.fill("[name=species]", "Taenia solium")
    save(page)
    page.goto(LESSON)
    expect(page.locator("#pig strong")).to_have_text("cysts")
    expect(page.locator(".lc-diagram image[href$='egg-taenia.svg']").first).to_be_attached()
    expect(page.locator(".lab-micrographs")).to_contain_text("Our laboratory")
