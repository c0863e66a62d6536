import pytest
from playwright.sync_api import expect

from tests.browser.classroom import first_teacher, import_class, open_session

pytestmark = pytest.mark.slow


def test_a_student_types_to_find_their_name(site, visit):
    teacher = first_teacher(site, visit)
    import_class(teacher, [f"น้ำฝน สายหมอก {number}" for number in range(70)] + ["Ploy Dee"])
    code = open_session(teacher).locator(".invitation .code").text_content()
    phone = visit(f"/join/{''.join(code.split())}/")
    expect(phone.locator(".name-list")).to_have_count(0)
    phone.keyboard.type("น้ำ")
    expect(phone.get_by_text("Type some more")).to_be_visible()
    phone.get_by_label("Type part of your name").fill("หมอก 6")
    phone.get_by_text("น้ำฝน สายหมอก 26").tap()
    phone.get_by_role("button", name="Yes, that is me").tap()
    expect(phone.get_by_role("heading", name="น้ำฝน สายหมอก 26")).to_be_visible()
    expect(phone.get_by_text("You are in!")).to_be_visible()
