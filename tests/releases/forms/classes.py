from django.core.files.uploadedfile import SimpleUploadedFile

from gameplay.classroom.models import SchoolClass, Student
from gameplay.learning.models import Learner
from tests.gameplay.classroom.factories import SchoolClassFactory, StudentFactory, UserFactory
from tests.gameplay.classroom.lesson import signed_in

LIST = "No.,Student ID,Name\n1,001,Ann Lee\n2,002,Bee Moss"


def _class():
    own = SchoolClassFactory()
    return own, signed_in(own.owner), f"/teach/classes/{own.pk}/"


def _student(**traits):
    own, teacher, url = _class()
    student = StudentFactory(school_class=own, **traits)
    return student, teacher, f"{url}students/{student.pk}/"


def _listed():
    return list(Student.objects.values_list("number", "school_id", "learner__name"))


def _previewed():
    _own, teacher, url = _class()
    page = teacher.post(f"{url}import/", {"text": LIST}).context
    data = {
        "sheet": page["form"]["sheet"].value(),
        "header_row": "1",
        "column_0": "number",
        "column_1": "id",
        "column_2": "name",
        "seen": page["enrolment"].fingerprint,
    }
    return teacher, f"{url}import/", data


def new_class():
    yield signed_in(UserFactory()), "/teach/classes/new/", {"name": "M.5/2"}
    assert SchoolClass.objects.get().name == "M.5/2"


def rename_class():
    _own, teacher, url = _class()
    yield teacher, f"{url}settings/", {"action": "rename", "name": "M.5/2"}
    assert SchoolClass.objects.get().name == "M.5/2"


def share_class():
    (own, teacher, url), colleague = _class(), UserFactory()
    yield teacher, f"{url}settings/", {"action": "share", "teacher": colleague.pk}
    assert own.co_teachers.get() == colleague


def unshare_class():
    (own, teacher, url), colleague = _class(), UserFactory()
    own.co_teachers.add(colleague)
    yield teacher, f"{url}settings/", {"unshare": colleague.pk}
    assert not own.co_teachers.exists()


def delete_class():
    _own, teacher, url = _class()
    yield teacher, f"{url}settings/", {"action": "delete"}
    assert not SchoolClass.objects.exists()


def add_student():
    _own, teacher, url = _class()
    data = {"action": "save", "name": "Ann Lee", "number": "7", "school_id": "001"}
    reply = yield teacher, f"{url}students/new/", data
    assert _listed() == [(7, "001", "Ann Lee")]
    assert reply.url == url


def add_student_and_another():
    _own, teacher, url = _class()
    data = {"action": "another", "name": "Ann Lee", "number": "", "school_id": ""}
    reply = yield teacher, f"{url}students/new/", data
    assert _listed() == [(None, "", "Ann Lee")]
    assert reply.url == f"{url}students/new/"


def edit_student():
    _, teacher, url = _student()
    yield teacher, url, {"action": "save", "name": "Ann Lee", "number": "7", "school_id": "001"}
    assert _listed() == [(7, "001", "Ann Lee")]


def student_leaves():
    _, teacher, url = _student()
    yield teacher, url, {"action": "leave"}
    assert Student.objects.get().has_left


def student_returns():
    _, teacher, url = _student(has_left=True)
    yield teacher, url, {"action": "return"}
    assert not Student.objects.get().has_left


def renew_card():
    student, teacher, url = _student()
    yield teacher, url, {"action": "renew"}
    assert Student.objects.get().code != student.code


def renew_every_card():
    own, teacher, url = _class()
    old = [StudentFactory(school_class=own).code for _ in range(2)]
    yield teacher, f"{url}cards/", {"action": "renew"}
    assert Student.objects.exclude(code__in=old).count() == 2


def erase_student():
    _, teacher, url = _student()
    yield teacher, f"{url}erase/", {}
    assert not Learner.objects.exists()


def import_text():
    _own, teacher, url = _class()
    reply = yield teacher, f"{url}import/", {"text": LIST}
    assert 'name="sheet"' in reply.text
    assert "Bee Moss" in reply.text
    assert _listed() == []


def import_file():
    _own, teacher, url = _class()
    data = {"text": "", "file": SimpleUploadedFile("list.csv", LIST.encode())}
    reply = yield teacher, f"{url}import/", data
    assert 'name="sheet"' in reply.text
    assert "Bee Moss" in reply.text
    assert _listed() == []


def import_other_columns():
    teacher, url, data = _previewed()
    reply = yield teacher, url, data | {"column_1": "ignore"}
    assert 'name="seen"' in reply.text
    assert data["seen"] not in reply.text
    assert _listed() == []


def import_save():
    teacher, url, data = _previewed()
    yield teacher, url, data | {"action": "save"}
    assert _listed() == [(1, "001", "Ann Lee"), (2, "002", "Bee Moss")]


def import_edit():
    teacher, url, data = _previewed()
    reply = yield teacher, url, data | {"action": "edit"}
    assert "2\t002\tBee Moss" in reply.text
    assert _listed() == []
