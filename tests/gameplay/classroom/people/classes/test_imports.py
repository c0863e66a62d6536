import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gameplay.classroom.models import Student
from gameplay.classroom.people.classes.imports.forms import unpack
from gameplay.classroom.people.rosters.headings import Meaning
from gameplay.learning.models import Learner
from tests.gameplay.classroom.factories import SchoolClassFactory, StudentFactory
from tests.gameplay.classroom.people.rosters.test_samples import CAUSES, EXPECTED, SAMPLES

pytestmark = pytest.mark.django_db
LIST = "No.\tStudent ID\tName\n1\t001\tAnn Lee\n2\t002\tBee Moss\n3\t003\tCho Nam"


@pytest.fixture
def own(client):
    school_class = SchoolClassFactory()
    client.force_login(school_class.owner)
    return school_class


@pytest.fixture
def send(client, own):
    return lambda **form: client.post(f"{own.get_absolute_url()}import/", form)


def answers(preview, **changes):
    """What a browser would post from the preview."""
    form = {field.name: field.value() or "" for field in preview.context["form"]}
    enrolment = preview.context["enrolment"]
    return form | {"seen": enrolment.fingerprint if enrolment else ""} | changes


def upload(text, encoding="utf-8"):
    return SimpleUploadedFile("list.csv", text.encode(encoding))


def test_the_preview_sorts_the_list_and_saves_nothing(own, send):
    StudentFactory(school_class=own, name="Ann Lee", school_id="001", number=1)
    StudentFactory(school_class=own, name="Bee Old", school_id="002", number=2)
    StudentFactory(school_class=own, name="Dao Gone")
    preview = send(text=LIST)
    plan = preview.context["enrolment"]
    groups = [[entry.name for entry in group] for group in (plan.unchanged, plan.changed, plan.new)]
    assert groups == [["Ann Lee"], ["Bee Moss"], ["Cho Nam"]]
    assert list(map(str, plan.missing)) == ["Dao Gone"]
    assert "<del>Bee Old</del> → <ins>Bee Moss</ins>" in preview.text
    assert list(map(str, own.students.all())) == ["Ann Lee", "Bee Old", "Dao Gone"]


def test_a_double_click_saves_once(own, send):
    form = answers(send(text="Ann Lee\nBee Moss"), button="save")
    assert [send(**form).url for _ in range(2)] == [own.get_absolute_url()] * 2
    assert list(map(str, own.students.all())) == ["Ann Lee", "Bee Moss"]


def test_a_corrected_column_is_previewed_before_it_is_saved(own, send):
    again = send(**answers(send(text=LIST), column_1=Meaning.IGNORE, button="save"))
    assert "Not saved yet" in again.text
    assert not own.students.exists()
    send(**answers(again, button="save"))
    assert list(own.students.values_list("school_id", "number")) == [("", 1), ("", 2), ("", 3)]


def test_a_failed_save_leaves_nothing(send, monkeypatch):
    form = answers(send(text=LIST), button="save")
    monkeypatch.setattr(Student.objects, "bulk_create", lambda *args, **options: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        send(**form)
    assert not Learner.objects.exists()


def test_a_citizen_id_does_not_even_ride_in_the_page(send):
    preview = send(file=upload("ชื่อ-สกุล,เลขประจำตัวประชาชน\nปิติ งาม,1234567890121", "cp874"))
    assert "ปิติ งาม" in preview.text
    assert "1234567890121" not in preview.text + unpack(answers(preview)["sheet"]).to_json()


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_imported_through_the_page(own, send, name):
    preview = send(file=SimpleUploadedFile(name, (SAMPLES / name).read_bytes()))
    if name in CAUSES:
        assert CAUSES[name] in preview.text
        return
    send(**answers(preview, button="save"))
    assert [
        {"name": str(each), "id": each.school_id or None, "number": each.number}
        for each in own.students.order_by("pk")
    ] == EXPECTED[name]["students"]


def test_the_preview_still_says_what_was_blanked_after_a_correction(send):
    preview = send(text="Name,Student ID\nAnn Lee,0412\nBo Chan,1234567890121")
    assert "citizen IDs were blanked (rows: 3)" in send(**answers(preview, column_1="ignore")).text


def test_a_refused_list_says_why_and_keeps_what_was_typed(send):
    page = send(text="Student ID,Name\n20417,Ann Lee\n20417,Bee Moss")
    assert "20417" in page.context["form"].errors["__all__"][0]
    assert "20417\tBee Moss" in send(**answers(page, button="edit")).text
    assert "Ann Lee" in send(text="Ann Lee", file=upload(LIST)).text
    assert "Type or paste some names" in send(text=" ").text


@pytest.mark.parametrize("wrong", [{"header_row": 99}, {"header_row": "x"}, {"column_0": "?"}])
def test_impossible_columns_save_nothing(own, send, wrong):
    assert "notice error" in send(**answers(send(text=LIST), button="save", **wrong)).text
    assert not own.students.exists()


def test_a_damaged_preview_starts_again(own, send):
    assert send(sheet="cut short", button="save").url == f"{own.get_absolute_url()}import/"


def test_5000_wide_rows_are_saved_and_changed_in_bulk(own, send, django_assert_max_num_queries):
    notes = random.Random(1).choices(["ข้อความ" * 20, "หมายเหตุ" * 20], k=5000)
    for family in ("Lee", "Moss"):
        rows = [f"{10000 + n},Ann {family},{note}" for n, note in enumerate(notes)]
        preview = send(file=upload("\n".join(["Student ID,Name,Notes", *rows])))
        with django_assert_max_num_queries(100):
            send(**answers(preview, button="save"))
        assert own.students.filter(learner__name=f"Ann {family}").count() == 5000
    assert own.students.count() == 5000
