"""Steps that the browser tests of a class share."""

import json
import re

from playwright.sync_api import expect

from tests.browser.arriving import arrives
from tests.browser.conftest import LAPTOP


def first_teacher(site, visit):
    page = visit(re.search(r"/setup/\S+", site.banner)[0], LAPTOP)
    page.on("dialog", lambda dialog: dialog.accept())
    page.fill("[name=username]", "ครูน้ำฝน")
    page.fill("[name=password1]", "river delta 42")
    page.fill("[name=password2]", "river delta 42")
    page.get_by_role("button", name="Create the admin").click()
    return page


def import_class(teacher, names):
    teacher.get_by_label("Name of a new class").fill("M.4/1")
    teacher.get_by_role("button", name="Add").click()
    rows = "".join(f"{n},{n:05},{name}\r\n" for n, name in enumerate(names, 1))
    listing = f"เลขที่,เลขประจำตัว,ชื่อ-สกุล\r\n{rows}".encode("cp874")
    teacher.get_by_role("link", name="Import a list").click()
    teacher.set_input_files(
        "[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": listing}
    )
    teacher.get_by_role("button", name="Preview").click()
    teacher.get_by_role("button", name="Save").click()


def open_session(teacher, game="classic", **fields):
    """Of one game, unless told otherwise. Returns the projector page."""
    teacher.goto("/teach/")
    teacher.get_by_role("link", name="New session").click()
    teacher.locator(".session-form summary").click()
    teacher.check(f"[name=game][value={game}]")
    for name, value in ({"games": 1, "minutes": 15} | fields).items():
        field = teacher.locator(f"[name={name}]")
        field.set_checked(value) if isinstance(value, bool) else field.fill(str(value))
    teacher.get_by_role("button", name="Open the session").click()
    with teacher.context.expect_page() as opened:
        teacher.get_by_role("link", name="Open the projector page").click()
    opened.value.on("dialog", lambda dialog: dialog.accept())
    return opened.value


def join(visit, projector, name):
    phone = visit()
    phone.fill("[name=code]", projector.locator(".invitation .code").text_content().lower())
    phone.get_by_role("button", name="Join").tap()
    phone.get_by_role("link", name=name).tap()
    phone.get_by_role("button", name="Yes, that is me").tap()
    expect(phone.get_by_text("Is this you?")).to_have_count(0)
    return phone


def answer_test(site, phone, purpose, rights):
    """Answer each question right or wrong, as told. The key is read on the server."""
    arrives(phone, "tests")
    for right in rights:
        asked = phone.locator("[name=answer]").get_attribute("value")
        fields = site.shell(
            "import json; from tests.gameplay.learning.answering import places;"
            f"answer = Answer.objects.get(pk={asked!r}, purpose={purpose!r});"
            f"print(json.dumps(places(answer, {right}), default=str))"
        )
        for name, chosen in list(json.loads(fields).items())[1:]:
            for place in chosen if isinstance(chosen, list) else [chosen]:
                phone.locator(f"[name={name}][value='{place}']").tap()
        if phone.locator(f"form:has([value='{asked}']) :checked").count():
            phone.get_by_role("button", name="That is my answer").tap()
        expect(phone.locator(f"[name=answer][value='{asked}']")).to_have_count(0)
