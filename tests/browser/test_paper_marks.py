"""A teacher types and pastes the marks of a paper test."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import first_teacher, import_class, open_session

pytestmark = pytest.mark.slow
NAMES = ["น้ำฝน สายหมอก", "ปิติ ริมธาร", "Ann Example"]
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""
PASTES = [
    ("คะแนน\r\n๓\r\n\r\n1\r\n", ["3", "", "1"], "downwards: 2"),
    ("1\n2\n3\n4\n", ["", "", ""], "Nothing was pasted"),
    ("ID\tMark\n00003\t4\n99\t2\n", ["", "", "4"], "repeat one: 99 2"),
    (f"1\t{NAMES[1]}\t2\n2\t{NAMES[0]}\t4\n", ["4", "2", ""], "by name: 2"),
]


def test_marks_find_their_students_and_reach_the_grade_book(site, visit):
    teacher = first_teacher(site, visit)
    import_class(teacher, NAMES)
    school_class = teacher.url
    open_session(teacher, games=0, test_length=4).close()
    teacher.goto(f"{teacher.url}paper-marks/")
    boxes = teacher.locator("tbody input")
    for text, marks, message in PASTES:
        for box in boxes.all():
            box.clear()
        boxes.first.evaluate(PASTE, text)
        expect(teacher.locator("output")).to_contain_text(message)
        assert [box.input_value() for box in boxes.all()] == marks
    boxes.nth(1).press("Enter")
    with teacher.expect_navigation():
        teacher.keyboard.type("1\n\n")
    teacher.goto(f"{school_class}marks/")
    expect(teacher.locator("tbody .gb-total")).to_have_text(["100", "50", "25"])
