import re
from datetime import datetime
from io import BytesIO

import pytest
from docx import Document

from gameplay.classroom.activities import GAMES, LESSON, QUIZ
from gameplay.classroom.models import Assignment
from tests.gameplay.classroom.authoring.authors import Author
from tests.gameplay.classroom.lesson import Lesson

pytestmark = pytest.mark.usefixtures("content")
HOMEWORK = {"place": "homework", "games": 0}


def plan(lesson, **query):
    reply = lesson.teacher.get(f"{lesson.url}plan.docx", query, headers={"accept-language": "en"})
    return Document(BytesIO(reply.content))


def text(document):
    return "\n".join(paragraph.text for paragraph in document.paragraphs)


def record(lesson):
    return text(plan(lesson)).partition("บันทึกหลังการจัดการเรียนรู้")[2]


@pytest.mark.parametrize(
    ("options", "minutes"),
    [
        (LESSON.defaults, [5, 5, 12, 12, 6, 10]),
        (QUIZ.defaults | {"test_length": 20}, [5, 4, 10, 10]),
        (GAMES.defaults | {"minutes": 7}, [5, 9, 9, 9, 10]),
        ({"activity_key": "teams"}, [5, 25, 10]),
        (HOMEWORK | {"games": 1, "has_posttest": True}, [1, 15, 6]),
        (HOMEWORK | {"activity_key": "later-test", "has_posttest": True}, [1, 6]),
        (HOMEWORK | {"activity_key": "daily-review"}, [1, 2]),
    ],
)
def test_the_steps_follow_the_settings_and_are_in_thai(options, minutes):
    document = plan(Lesson(size=0, cycles=["fasciola"], **options))
    assert [int(cell.text) for cell in document.tables[0].column_cells(2)[1:]] == minutes
    assert f"เวลา {sum(minutes)} นาที" in text(document)
    assert "Fasciola" in text(document)
    assert "Opisthorchis" not in text(document)
    cells = [cell.text for table in document.tables for row in table.rows for cell in row.cells]
    assert not re.search("[A-Za-z]{3}", " ".join(cells))


def test_the_record_has_the_classs_figures_and_no_names():
    author = Author(size=3)
    author.write_only("Fish & <rice>?")
    assert "%" not in record(author)
    phones = author.start()
    for test, choices in (("before", ["Rice", "Rice"]), ("after", ["Raw", "Rice", "Raw"])):
        author.exam_url = f"/tests/{author.assignment.pk}/{test}/"
        for phone, choice in zip(phones, choices, strict=False):
            author.choose(phone, choice)
        author.press("next")
        author.press("next")
    written = record(author)
    assert "ก่อนเรียน มีผู้ทำ 2 คน จาก 3 คน ได้คะแนนเฉลี่ย 0%" in written
    assert "หลังเรียน มีผู้ทำ 3 คน จาก 3 คน ได้คะแนนเฉลี่ย 67%" in written
    assert "2 คนที่ทำทั้งสองครั้ง มีคะแนนเปลี่ยนไป +50" in written
    assert re.search("นักเรียน 1 จาก 3 คน .*Rice.*Fish & <rice>", written)
    assert not any(str(student) in text(plan(author)) for student in author.students)


def test_only_the_indicators_that_were_ticked_are_named():
    lesson = Lesson(size=0)
    page = lesson.teacher.get(f"{lesson.url}plan/").text
    boxes = re.findall('<input type="checkbox"[^>]*>', page)
    assert ["checked" in box for box in boxes] == [False] * 3
    assert "ว 1.1" not in text(plan(lesson))
    assert re.findall(r"ม\.3/\d", text(plan(lesson, indicators="m3-6"))) == ["ม.3/6"]
    assert "m9 is not one of" in lesson.teacher.get(f"{lesson.url}plan.docx?indicators=m9").text


def test_a_title_stays_text_and_a_date_is_the_teachers():
    lesson = Lesson(size=0, title="</w:t>\x0b%(x)s\x01&\uffff", stage="ended")
    late = datetime.fromisoformat("2026-12-31T18:00Z")
    Assignment.objects.update(opens_at=late)
    document = plan(lesson)
    assert "(</w:t> %(x)s & )" in text(document)
    assert "วันที่สอน 1 มกราคม 2570" in text(document)
    for style in ("Normal", "Title", "Heading 1"):
        found = document.styles[style].element.xpath("w:rPr/*/@w:cs | w:rPr/*/@w:bidi")
        assert found == ["TH Sarabun New", "th-TH"]
    assert document.paragraphs[0].runs[0].font.complex_script
