from gameplay.classroom.models import Assignment, SavedTest
from tests.gameplay.classroom.authoring.authors import Author
from tests.gameplay.classroom.factories import SchoolClassFactory, UserFactory

QUESTION = {
    "prompt": "Which are raw?",
    "kind": "all",
    "option1": "Koi pla",
    "option2": "Rice",
    "option8": "Sashimi",
    "right1": "on",
    "right8": "on",
    "explanation": "Neither is cooked.",
}


def _test_url(lesson, rest=""):
    return f"/teach/sessions/{lesson.assignment.pk}/test/{rest}"


def _check_written(lesson):
    assert len(lesson.items) == 4
    question = lesson.pairs[-1][0]
    assert (question.wording, question.why) == ("Which are raw?", "Neither is cooked.")
    assert [tile.label for tile in question.right_tiles] == ["Koi pla", "Sashimi"]


def swap_question():
    lesson = Author()
    first, *others = lesson.items
    yield lesson.teacher, _test_url(lesson), {"button": f"swap:{first.pk}"}
    assert lesson.items[1:] == others
    assert lesson.pairs[0] != first.pair


def remove_question():
    lesson = Author()
    first, *others = lesson.items
    yield lesson.teacher, _test_url(lesson), {"button": f"remove:{first.pk}"}
    assert lesson.items == others


def add_question():
    lesson = Author()
    yield lesson.teacher, _test_url(lesson), {"button": "add"}
    assert len(lesson.items) == 4


def write_question():
    lesson = Author()
    yield lesson.teacher, _test_url(lesson, "write/"), QUESTION
    _check_written(lesson)


def edit_question():
    lesson = Author()
    lesson.write()
    yield lesson.teacher, _test_url(lesson, f"{lesson.items[-1].pk}/"), QUESTION
    _check_written(lesson)


def correct_key():
    lesson = Author()
    item = lesson.write_only()
    key = item.pair[0].options[1].key
    data = {"A-right0": key, "A-explanation": "So."}
    yield lesson.teacher, _test_url(lesson, f"{item.pk}/key/"), data
    assert [(each.answer, each.why) for each in lesson.pairs[0]] == [((key,), "So.")] * 2


def import_questions():
    lesson = Author()
    url = _test_url(lesson, "import/")
    preview = lesson.teacher.post(url, {"text": "Question\tA\tB\tAnswer\nRaw?\tyes\tno\tA"})
    yield lesson.teacher, url, {"questions": preview.context["form"].packed, "button": "add"}
    assert [a.wording for a, _b in lesson.pairs[3:]] == ["Raw?"]


def save_test():
    lesson = Author()
    yield lesson.teacher, _test_url(lesson), {"button": "save", "name": "Flukes"}
    assert SavedTest.objects.get(name="Flukes").pairs == lesson.pairs


def set_test_for_classes():
    lesson = Author()
    saved, other = lesson.save(), SchoolClassFactory(owner=lesson.school_class.owner)
    data = {"games": 0, "minutes": 5, "table_size": 2, "turn_seconds": 9, "test_length": 9}
    data |= {"kind": "live", "cycles": [lesson.assignment.cycles.first().pk]}
    data |= {"school_class": lesson.school_class.pk, "more_classes": [other.pk]}
    yield lesson.teacher, "/teach/sessions/new/", data | {"saved_test": saved.pk}
    assert [each.items.count() for each in Assignment.objects.filter(saved_test=saved)] == [3] * 3


def share_test():
    lesson, colleague = Author(), UserFactory()
    saved = lesson.save()
    yield lesson.teacher, f"/teach/tests/{saved.pk}/", {"button": "share", "teacher": colleague.pk}
    assert saved.co_teachers.get() == colleague


def unshare_test():
    lesson, colleague = Author(), UserFactory()
    saved = lesson.save()
    saved.co_teachers.add(colleague)
    yield lesson.teacher, f"/teach/tests/{saved.pk}/", {"button": f"unshare:{colleague.pk}"}
    assert not saved.co_teachers.exists()


def delete_test():
    lesson = Author()
    yield lesson.teacher, f"/teach/tests/{lesson.save().pk}/", {"button": "delete"}
    assert (SavedTest.objects.count(), len(lesson.items)) == (0, 3)
