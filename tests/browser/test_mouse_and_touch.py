"""Each kind of user can work with a mouse and with a finger."""

import pytest
from playwright.sync_api import Locator, expect

from tests.browser import player
from tests.browser.admin import sign_in_and_rename_a_host
from tests.browser.arriving import arrives
from tests.browser.classroom import answer_test, first_teacher, import_class, join, open_session
from tests.browser.conftest import LAPTOP, PHONE

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize(
        ("device", "press"), [(LAPTOP, Locator.click), (PHONE, Locator.tap)], ids=["mouse", "touch"]
    ),
]
NAME = "ปิติ ริมธาร"


def test_an_admin_signs_in_and_saves_an_edit(site, visit, device, press):
    first_teacher(site, visit, device, press)
    sign_in_and_rename_a_host(visit("/admin/", device, impatient=True), press)
    assert site.shell("print(Host.objects.get(key='frog').name_en)") == "Paddy frog"


def test_a_teacher_holds_a_lesson_and_a_student_plays_its_game(site, visit, device, press):
    teacher = first_teacher(site, visit, device, press)
    import_class(teacher, [NAME], press)
    projector = open_session(teacher, press=press, with_bots=True, test_length=2, turn_seconds=300)
    student = join(visit, projector, NAME, device, press)
    expect(projector.locator(".arrivals .name")).to_have_count(1)

    press(teacher.locator("#next"))
    answer_test(site, student, "pretest", [False] * 2, press)
    press(teacher.locator("#next.primary"))
    arrives(student, "games")
    player.play_until(student, lambda: player.version(student) > 12, press=press)
    press(teacher.get_by_role("button", name="Ring the bell"))
    player.play_until(student, lambda: False, press=press)
    expect(student.locator(".standings")).to_contain_text(NAME)
    press(teacher.locator("#next.primary"))
    answer_test(site, student, "posttest", [True] * 2, press)
    press(teacher.locator("#next.primary"))
    expect(student.get_by_text("That is the end of the session")).to_be_visible()
