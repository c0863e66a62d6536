import pytest
from playwright.sync_api import expect

from tests.browser.test_access import faults_of

pytestmark = pytest.mark.slow
LAPTOP = {"viewport": {"width": 1366, "height": 768}}


@pytest.fixture
def open_report(site, visit):
    *_, name, password, report = (
        line.rpartition(" ")[2] for line in site.run("demo").stdout.splitlines()
    )

    def open_report(**options):
        teacher = visit(report, LAPTOP, **options)
        teacher.fill("[name=username]", name)
        teacher.fill("[name=password]", password)
        teacher.press("[name=password]", "Enter")
        expect(teacher.locator(".rp-answers")).to_be_visible()
        return teacher

    return open_report


def test_the_first_screen_gives_three_answers_and_passes_axe(open_report):
    for language in ("en", "th"):
        teacher = open_report(locale=language)
        for answer in ("#class-figures", "#needs", "#confusions"):
            expect(teacher.locator(answer)).to_be_in_viewport(ratio=1)
            expect(teacher.locator(f"{answer} li").first).to_be_visible()
        expect(teacher.locator("main .primary")).to_have_count(1)
        assert len(teacher.locator("main").inner_text().split()) < 300
        assert faults_of(teacher) == []
        for fold in teacher.locator(".rp-fold > summary").all():
            fold.press("Enter")
        expect(teacher.locator(".rp-fold:not([open])")).to_have_count(0)
        assert faults_of(teacher) == []
        teacher.set_viewport_size({"width": 360, "height": 740})
        assert faults_of(teacher) == []


def test_without_scripts_it_all_prints_and_leave_out_lands_on_its_question(open_report):
    teacher = open_report(java_script_enabled=False)
    question = teacher.locator(".rp-item").nth(9)
    expect(question).to_be_hidden()
    teacher.emulate_media(media="print")
    expect(question).to_be_visible()
    teacher.emulate_media(media="screen")
    teacher.locator("#questions summary").press("Enter")
    question.get_by_role("button", name="Leave out").press("Enter")
    expect(question.get_by_text("Left out of the marks")).to_be_in_viewport()
