"""A live session at a glance, for the teacher's page and the projector."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from math import ceil

from django.utils import timezone

from gameplay.classroom.live.conducting import next_stage
from gameplay.classroom.live.debrief import debrief
from gameplay.classroom.marks.papers import who_finished
from gameplay.classroom.models import Assignment, Attendance, Stage, Student
from gameplay.classroom.steps.game.delta import Delta, delta
from gameplay.classroom.steps.game.podium import Step, podium
from gameplay.classroom.steps.game.seating import Plan
from gameplay.classroom.steps.game.table_lines import TableLine, table_lines
from gameplay.classroom.steps.game.tables import seating_plan


@dataclass(frozen=True)
class Overview:
    """Every open page draws one every few seconds, so nothing is fetched until it is shown."""

    assignment: Assignment
    is_private: bool
    """For the teacher's eyes, and not the projector."""

    @cached_property
    def people(self) -> list[Attendance]:
        return list(self.assignment.attendances.select_related("learner"))

    @cached_property
    def present(self) -> list[Attendance]:
        return [person for person in self.people if person.claim_id and not person.is_removed]

    @cached_property
    def freed(self) -> list[Attendance]:
        return [person for person in self.people if not (person.claim_id or person.is_removed)]

    @cached_property
    def removed(self) -> list[Attendance]:
        return [person for person in self.people if person.is_removed]

    @cached_property
    def absent(self) -> list[Student]:
        listed = Student.objects.listed().filter(school_class=self.assignment.school_class_id or 0)
        return list(listed.exclude(pk__in=self.assignment.attendances.values("learner")))

    @cached_property
    def plan(self) -> Plan:
        is_early = self.assignment.stage in (Stage.LOBBY, Stage.PRETEST)
        return seating_plan(self.assignment) if is_early and self.assignment.games else {}

    @property
    def is_test(self) -> bool:
        return self.assignment.stage in (Stage.PRETEST, Stage.POSTTEST)

    @cached_property
    def sitters(self) -> list[Attendance]:
        """Those whose tests the class waits for."""
        gone = Student.objects.filter(
            school_class=self.assignment.school_class_id or 0, has_left=True
        )
        left = set(gone.values_list("pk", flat=True))
        return [person for person in self.present if person.learner_id not in left]

    @cached_property
    def handed_in(self) -> set[int]:
        finished = who_finished(self.assignment, self.assignment.stage)
        return finished & {person.learner_id for person in self.sitters}

    @cached_property
    def writing(self) -> list[Attendance]:
        sitters = self.sitters if self.is_test else []
        return [person for person in sitters if person.learner_id not in self.handed_in]

    @cached_property
    def tables(self) -> list[TableLine]:
        if not self.is_private:
            return table_lines(self.assignment, None)
        online = {person.learner_id for person in self.people if person.learner.is_online}
        return table_lines(self.assignment, online)

    @property
    def is_playing(self) -> bool:
        return not all(table.is_over for table in self.tables)

    @property
    def is_challenge(self) -> bool:
        """By the games as they were dealt, whatever the session has been changed to since."""
        return any(line.table.variant.is_challenge for line in self.tables)

    @cached_property
    def delta(self) -> Delta:
        return delta(self.assignment, [line.table for line in self.tables])

    @cached_property
    def podium(self) -> list[Step]:
        """Empty until the last game is over."""
        is_over = not self.is_playing and self.next_stage != Stage.GAME
        return podium(self.assignment) if is_over or self.assignment.stage == Stage.ENDED else []

    @cached_property
    def unseated(self) -> list[Attendance]:
        seated = {line.seat.learner_id for table in self.tables for line in table.players}
        players = self.present if self.assignment.stage == Stage.GAME else []
        return [person for person in players if person.learner_id not in seated]

    @property
    def minutes_left(self) -> int:
        now = self.assignment.paused_at or timezone.now()
        return max(0, ceil(((self.assignment.bell_at or now) - now) / timedelta(minutes=1)))

    @property
    def next_stage(self) -> Stage:
        return next_stage(self.assignment)

    @cached_property
    def debrief(self) -> dict[str, object] | None:
        return debrief(self.assignment) if self.assignment.stage == Stage.ENDED else None
