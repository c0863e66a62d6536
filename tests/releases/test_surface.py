"""What a release offered, every later one offers too."""

import csv
import io
import json

import pytest

from tests.gameplay.classroom.lesson import Lesson
from tests.releases.folders import RELEASES
from tests.releases.surface import SURFACES, breaks, describe

A, B = ["a", 0, True], ["b", 1, False]


@pytest.mark.parametrize("release", sorted({file.stem for file in SURFACES.glob("*.json")}))
def test_nothing_released_is_broken(release):
    released = json.loads((SURFACES / f"{release}.json").read_text("utf-8"))
    assert list(breaks(released, describe())) == []


def test_every_release_has_its_surface():
    assert {folder.name for folder in RELEASES} <= {file.stem for file in SURFACES.glob("*.json")}


@pytest.mark.parametrize(
    ("parameters", "broken"),
    [
        ([A, B, ["c", 2, False]], []),
        ([["a", 0, False], B], []),
        ([A], ["/f: b is gone"]),
        ([A, ["c", 1, False], ["b", 2, False]], ["/f: b has moved"]),
        ([A, ["b", 1, True]], ["/f: b is now required"]),
        ([A, B, ["c", None, True]], ["/f: c is new and required"]),
    ],
)
def test_a_released_call_must_still_work(parameters, broken):
    released, current = ({"f": {"(parameters)": each}} for each in ([A, B], parameters))
    assert list(breaks(released, current)) == broken


def test_a_loss_is_a_break_and_a_gain_is_not():
    less, more = {"urls": ["a/"]}, {"urls": ["a/", "b/"], "models": {}}
    assert list(breaks(less, more)) == []
    assert list(breaks(more, less)) == ["/urls: b/ is gone", ": models is gone"]


def test_the_csv_export_keeps_its_columns(content):
    lesson = Lesson(has_pretest=True, has_posttest=True)
    export = lesson.teacher.get(f"/teach/sessions/{lesson.assignment.pk}/results/marks.csv")
    assert next(csv.reader(io.StringIO(export.content.decode("utf-8-sig"))))[:10] == [
        "ID number",
        "No.",
        "Name",
        "Mark (post-test, out of 100)",
        "Post-test: right",
        "Post-test: answered",
        "Pre-test (out of 100)",
        "Pre-test: right",
        "Pre-test: answered",
        "Questions counted",
    ]
