"""The projector of a challenge session, on the smallest wall."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import first_teacher, open_session

pytestmark = pytest.mark.slow
CROWD = """
from tests.gameplay.classroom.live.crowd import answered, scored, single_choices
questions = list(single_choices().values())
for n, seat in enumerate(Assignment.objects.get().seats):
    answered(seat, questions[n % len(questions)], True, times=1 + 2 * (n % len(questions)))
    answered(seat, questions[n % 3], False)
    scored(seat, n)
"""
OVERFLOWING = """[document.documentElement, ...document.querySelectorAll('#stage, #stage .card')]
    .filter(part => part.scrollHeight > part.clientHeight + 1).map(part => part.outerHTML)"""

# Whatever hides its overflow must have room for the tallest and the deepest Thai letters.
CLIPPED = """[...document.querySelectorAll('body *')].filter(box => {
    const style = getComputedStyle(box);
    const text = [...box.childNodes].find(node => /[ก-๛]/.test(node.data ?? ''));
    if (!text || style.overflowY !== 'hidden' || box.clientHeight < 2) return false;
    const pen = document.createElement('canvas').getContext('2d');
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const ink = pen.measureText('น้ำฝน ปู่ ญี่ปุ่น'), range = new Range();
    range.selectNode(text);
    const lines = [...range.getClientRects()], edges = box.getBoundingClientRect();
    const top = lines[0].top + ink.fontBoundingBoxAscent - ink.actualBoundingBoxAscent;
    const bottom = lines.at(-1).bottom - ink.fontBoundingBoxDescent + ink.actualBoundingBoxDescent;
    return top < edges.top - 0.5 || bottom > edges.bottom + 0.5;
}).map(box => box.outerHTML)"""


def clipped(page):
    page.evaluate("async () => { for (const font of document.fonts) await font.load(); }")
    return page.evaluate(CLIPPED)


def fits(projector, last):
    for language in ("ไทย", "English"):
        with projector.expect_navigation():
            projector.get_by_role("button", name=language).click()
        expect(projector.locator(last).last).to_be_in_viewport(ratio=1)
        assert projector.evaluate(OVERFLOWING) == []
        assert clipped(projector) == []


def test_twelve_tables_the_podium_and_the_debrief_fit_the_wall(site, visit):
    teacher = first_teacher(site, visit)
    teacher.goto("/teach/sessions/new/")
    teacher.get_by_role("radio", name="Games only").check()
    expect(teacher.locator("[name=games]")).to_have_value("3")
    expect(teacher.locator("[name=has_posttest]")).not_to_be_checked()
    projector = open_session(
        teacher, "challenge", has_pretest=False, has_posttest=False, turn_seconds=600
    )
    projector.set_viewport_size({"width": 1024, "height": 768})
    site.shell(
        "from gameplay.classroom.live.names.claims import walk_in;"
        "[walk_in(Assignment.objects.get(), f'น้ำฝน สายหมอก {n}', str(n), False)"
        " for n in range(48)]"
    )
    expect(projector.locator("#status")).to_have_text("Joined: 48")
    projector.locator("#next").click(delay=500)
    expect(projector.locator(".table-cards > li")).to_have_count(12)
    expect(projector.locator(".hall-island")).to_have_count(8)
    site.shell(CROWD)
    expect(projector.locator(".hall-island.full").first).to_be_visible()
    fits(projector, ".table-cards > li")
    projector.locator("#project-1").click()
    expect(projector.frame_locator("iframe").locator(".board")).to_be_visible()
    assert clipped(projector.frames[1]) == []
    projector.locator("[value=halt]").click()
    expect(projector.locator(".hall-podium li")).to_have_count(3)
    fits(projector, ".hall-podium")
    projector.locator("#next").click(delay=500)
    expect(projector.locator(".rp-confusions li")).to_have_count(3)
    fits(projector, ".rp-confusions li")
