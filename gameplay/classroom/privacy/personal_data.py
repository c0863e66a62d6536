"""All that is stored about some students, as a workbook that a parent could read."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from html import unescape
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils.html import strip_tags
from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from gameplay.classroom.exams.papers import read_exams
from gameplay.classroom.models import Attendance, RoomPlace, Student
from gameplay.classroom.privacy.labels import Names, Sessions
from gameplay.classroom.report.export import CONTROLS, mark_cells
from gameplay.learning.models import Answer, Claim, Find, Purpose, Reading
from gameplay.tables.models import Event, Seat
from lifecycle.questions.question import Text, Tile, said

Sheet = tuple[str, Sequence[str], Iterable[Sequence[Any]]]
"""Its title, headings and rows. A row begins with its learner."""
COLUMN_WIDTH = 24


def personal_workbook(students: Sequence[Student], zone: ZoneInfo) -> bytes:
    """Without card codes and browser keys: whoever read them could act as the student."""
    who = {each.pk: [each.number, each.school_id, each.learner.name] for each in students}
    book = Workbook(write_only=True)
    for title, headings, rows in _sheets(students):
        page = book.create_sheet(title)
        page.freeze_panes = "D2"
        for column in range(3, len(headings) + 4):
            page.column_dimensions[get_column_letter(column)].width = COLUMN_WIDTH
        page.append([_("No."), _("Student ID"), _("Name"), *headings])
        for learner, *values in rows:
            cells = [WriteOnlyCell(page, _plain(value, zone)) for value in [*who[learner], *values]]
            for cell in cells:
                if isinstance(cell.value, str):  # openpyxl takes "=1+1" for a formula.
                    cell.data_type = "s"
            page.append(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _sheets(students: Sequence[Student]) -> Iterator[Sheet]:
    learners = [student.pk for student in students]
    theirs = {"learner__in": learners}
    names, sessions = Names(), Sessions(learners)
    when, cycle, game = _("When"), _("Cycle"), _("Game")
    session = [_("Session"), _("Session opened on")]
    yield (
        _("Students"),
        [_("Class"), _("Left the class"), _("Added on"), _("Last seen")],
        (
            (s.pk, s.school_class.name, s.has_left, s.learner.created_at, s.learner.seen_at)
            for s in students
        ),
    )
    attendances = Attendance.objects.filter(**theirs).select_related("assignment__school_class")
    yield (
        _("Sessions"),
        [_("Session"), when, _("Table"), _("Removed by the teacher"), _("Deadline extended to")],
        (
            (
                *(a.learner_id, str(a.assignment), a.assignment.opens_at),
                *(a.table_number, a.is_removed, a.extended_to),
            )
            for a in attendances
        ),
    )
    answers = Answer.objects.filter(**theirs).order_by("learner", "asked_at")
    yield (
        _("Answers"),
        [
            *(_("Asked in"), cycle, _("Question"), _("Answer given"), _("Right answer")),
            *(_("Answered rightly"), _("Language"), _("Asked on"), _("Answered on")),
            *session,
        ],
        ((*_answer(answer, names), *sessions.of_answer(answer)) for answer in answers.iterator()),
    )
    seats = Seat.objects.filter(Q(**theirs) | Q(held_for__in=theirs["learner__in"])).select_related(
        "table"
    )
    yield (
        _("Games"),
        [
            *(game, cycle, _("Started on"), _("Finished on")),
            *(_("Hints used"), _("A bot stood in"), *session),
        ],
        (
            (
                *(s.learner_id or s.held_for_id, s.table_id, names.cycle(s.cycle)),
                *(s.table.created_at, s.table.finished_at),
                ", ".join(names.step(s.cycle, hint) for hint in s.hints) or None,
                *(s.is_away, *sessions.of_game(s.table_id)),
            )
            for s in seats.order_by("learner", "table__created_at").iterator()
        ),
    )
    finds = Find.objects.filter(**theirs).order_by("learner", "at")
    yield (
        _("Hosts collected"),
        [game, cycle, _("Step"), _("Points"), when],
        (
            (
                *(f.learner_id, f.game, names.cycle(f.cycle)),
                *(names.step(f.cycle, f.step), f.points, f.at),
            )
            for f in finds
        ),
    )
    readings = Reading.objects.filter(**theirs).order_by("learner", "at")
    yield (
        _("Lessons opened"),
        [cycle, when],
        ((r.learner_id, names.cycle(r.cycle), r.at) for r in readings),
    )
    events = Event.objects.filter(**theirs).order_by("learner", "pk")
    yield (
        _("Moves"),
        [game, when, _("As recorded")],
        events.values_list("learner", "table", "at", "data").iterator(),
    )
    claims = Claim.objects.filter(**theirs).order_by("learner", "since")
    yield (
        _("Joined on a phone"),
        [when, _("Valid until")],
        claims.values_list("learner", "since", "until"),
    )
    places = RoomPlace.objects.filter(**theirs)
    yield (
        _("Waited for friends"),
        [when, game],
        places.values_list("learner", "room__created_at", "room__table"),
    )
    yield (
        _("Marks"),
        [
            *(*session, _("Test"), _("Out of 100")),
            *(_("Answered rightly"), _("Questions answered"), _("Questions counted")),
        ],
        (
            (learner, *sessions.cells(held), exam.name, *mark_cells(paper.mark), len(exam.counted))
            for held, exams in read_exams(sessions.tested, learners).items()
            for exam in exams.held
            for learner, paper in sorted(exam.marked.items())
        ),
    )


def _answer(answer: Answer, names: Names) -> tuple[object, ...]:
    question, is_given = answer.question, answer.answered_at is not None
    tests: dict[str, str] = {Purpose.PRETEST: _("Pre-test"), Purpose.POSTTEST: _("Post-test")}
    # The export must not give away a test that the student has yet to answer.
    right = _texts(question.right_tiles) if is_given else None
    return (
        *(answer.learner_id, tests.get(answer.purpose, _("Practice")), names.cycle(answer.cycle)),
        *(_words(question.prompt), _texts(answer.chosen_tiles), right),
        *(answer.is_right if is_given else None, names.language(answer.language)),
        *(answer.asked_at, answer.answered_at),
    )


def _texts(tiles: Iterable[Tile]) -> str:
    return " → ".join(_words(tile.text) for tile in tiles)


def _words(text: Text) -> str:
    return unescape(strip_tags(said(text)))


def _plain(value: object, zone: ZoneInfo) -> str | float | datetime | None:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, datetime):
        return value.astimezone(zone).replace(tzinfo=None, microsecond=0)
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, dict):
        return json.dumps(value) if value else None
    return CONTROLS.sub(" ", str(value))
