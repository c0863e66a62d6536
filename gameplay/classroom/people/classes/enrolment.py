"""Matching a list to a class: who is new, changed, unchanged or missing, and saving that."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Model

from gameplay.classroom.models import SchoolClass, Student
from gameplay.classroom.people.rosters.school_ids import better_formed, id_key
from gameplay.classroom.people.rosters.students import Listed
from gameplay.learning.models import Learner


@dataclass(frozen=True)
class Entry:
    """A student as they will be. What the list leaves out stays as it is stored."""

    name: str
    school_id: str
    number: int | None
    stored: Student | None
    has_namesake: bool

    @property
    def is_changed(self) -> bool:
        old = self.stored
        return old is not None and (
            old.has_left
            or (old.learner.name, old.school_id, old.number)
            != (self.name, self.school_id, self.number)
        )


@dataclass(frozen=True)
class Enrolment:
    school_class: SchoolClass
    new: list[Entry]
    changed: list[Entry]
    unchanged: list[Entry]
    missing: list[Student]
    basis: list[tuple[object, ...]]

    @property
    def has_changes(self) -> bool:
        return bool(self.new or self.changed)

    @property
    def has_namesakes(self) -> bool:
        return any(entry.has_namesake for entry in self.new + self.changed)

    @property
    def fingerprint(self) -> str:
        """Save posts this, so that only what the teacher has seen is saved."""
        changes = [
            (entry.stored and entry.stored.pk, entry.name, entry.school_id, entry.number)
            for entry in self.new + self.changed
        ]
        return hashlib.sha256(repr(changes).encode()).hexdigest()

    def save(self) -> bool:
        """False, with nothing saved, if the list has changed since this was planned."""
        learners = [Learner() for _entry in self.new]
        students = [
            Student(learner=learner, school_class=self.school_class) for learner in learners
        ] + [entry.stored for entry in self.changed if entry.stored]
        for student, entry in zip(students, self.new + self.changed, strict=True):
            student.learner.name, student.school_id = entry.name, entry.school_id
            student.number, student.has_left = entry.number, False
        with transaction.atomic():
            lock_list(self.school_class)
            if _as_listed(self.school_class) != self.basis:
                return False
            Learner.objects.bulk_create(learners)
            overwrite(Learner, [each.learner for each in students[len(learners) :]], ["name"])
            overwrite(Student, students, ["school_id", "number", "has_left"])
        return True


def overwrite(model: Any, rows: Sequence[Model], fields: list[str]) -> None:
    """An upsert, because bulk_update takes seconds to build its SQL for thousands of rows."""
    model.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["pk"], update_fields=fields
    )


def lock_list(school_class: SchoolClass) -> None:
    """Inside a transaction, wait for other changes to this list: a double click is one."""
    SchoolClass.objects.select_for_update().get(pk=school_class.pk)


def plan_enrolment(school_class: SchoolClass, rows: Sequence[Listed]) -> Enrolment:
    basis = _as_listed(school_class)  # First, so that any later change is noticed.
    students = list(school_class.students.select_related("learner"))
    matches = _match(rows, students)
    found = set(matches.values())
    others = [student for student in students if student not in found]
    names = Counter(row.name.casefold() for row in rows)
    names.update(student.learner.name.casefold() for student in others)
    entries = [
        _entry(row, matches.get(place), has_namesake=names[row.name.casefold()] > 1)
        for place, row in enumerate(rows)
    ]
    return Enrolment(
        school_class,
        new=[entry for entry in entries if not entry.stored],
        changed=[entry for entry in entries if entry.is_changed],
        unchanged=[entry for entry in entries if entry.stored and not entry.is_changed],
        missing=[student for student in others if not student.has_left],
        basis=basis,
    )


def _as_listed(school_class: SchoolClass) -> list[tuple[object, ...]]:
    fields = ("pk", "learner__name", "school_id", "number", "has_left")
    return list(school_class.students.values_list(*fields))


def _entry(row: Listed, stored: Student | None, *, has_namesake: bool) -> Entry:
    school_id = better_formed(stored.school_id if stored else "", row.id or "")
    number = stored.number if stored and row.number is None else row.number
    is_renamed = stored and stored.former_name.casefold() == row.name.casefold()
    name = stored.learner.name if stored and is_renamed else row.name
    return Entry(name, school_id, number, stored, has_namesake)


def _match(rows: Sequence[Listed], students: list[Student]) -> dict[int, Student]:
    """The stored student for each place in the list: by ID, else by name, else by former name."""
    by_id = {student.school_id: student for student in students if student.school_id}
    matches = {place: by_id[row.id] for place, row in enumerate(rows) if row.id and row.id in by_id}
    # Exact IDs go first, since a stored class may hold both 0731 and 731.
    taken = set(matches.values())
    by_key = {id_key(each.school_id): each for each in by_id.values() if each not in taken}
    for place, row in enumerate(rows):
        if row.id and place not in matches and id_key(row.id) in by_key:
            matches[place] = by_key.pop(id_key(row.id))
    taken = set(matches.values())
    free: dict[str, list[Student]] = defaultdict(list)
    renamed: dict[str, list[Student]] = defaultdict(list)
    for student in students:
        if student not in taken:
            free[student.learner.name.casefold()].append(student)
            renamed[student.former_name.casefold()].append(student)
    waiting: dict[str, dict[int, Listed]] = defaultdict(dict)
    for place, row in enumerate(rows):
        if place not in matches:
            waiting[row.name.casefold()][place] = row
    for name, namesakes in waiting.items():
        matches.update(_renumbered(namesakes, free[name]) or _paired(namesakes, free[name]))

    # The school's list does not know that the teacher has renamed a student here.
    for name, namesakes in waiting.items():
        if unmatched := {place: row for place, row in namesakes.items() if place not in matches}:
            fits = [each for each in renamed[name] if each not in matches.values()]
            matches.update(_paired(unmatched, fits))
    return matches


def _renumbered(rows: dict[int, Listed], students: list[Student]) -> dict[int, Student]:
    """Namesakes who are all still there keep their order, even if a newcomer moved every seat."""
    numbers = [row.number for row in rows.values()] + [student.number for student in students]
    if len(rows) != len(students) or None in numbers:
        return {}
    pairs = dict(zip(sorted(rows, key=lambda p: rows[p].number or 0), students, strict=True))
    return pairs if all(_may_be(rows[place], pairs[place]) for place in pairs) else {}


def _paired(rows: dict[int, Listed], students: list[Student]) -> Iterator[tuple[int, Student]]:
    """Tell namesakes apart by seat number, then take them in order, those still here first."""
    free = sorted(students, key=lambda student: student.has_left)
    # A row with an ID fits fewer students, so it chooses first.
    waiting = sorted(rows, key=lambda place: not rows[place].id)
    for by_seat in (True, False):
        for place in list(waiting):
            row = rows[place]
            if by_seat and row.number is None:
                continue
            for student in free:
                if _may_be(row, student) and (not by_seat or student.number == row.number):
                    free.remove(student)
                    waiting.remove(place)
                    yield place, student
                    break


def _may_be(row: Listed, student: Student) -> bool:
    """Equal IDs are matched already, so two IDs here are two people."""
    return not (row.id and student.school_id)
