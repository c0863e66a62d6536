"""Stored rows hold keys. A student's data file says what they stand for."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.conf import settings

from gameplay.classroom.models import Assignment, Attendance, ExamAnswer, Sitting
from gameplay.tables.avatars import AVATARS
from lifecycle.models import Cycle, Step

SessionCells = tuple[str, datetime] | tuple[None, None]


class Names:
    """Names of cycles, steps and so on. One that has been deleted is shown as its key."""

    def __init__(self) -> None:
        self._cycles = {cycle.key: cycle.name for cycle in Cycle.objects.all()}
        steps = Step.objects.select_related("cycle", "host")
        self._steps = {(step.cycle.key, step.key): step.host.name for step in steps}

    def cycle(self, key: str) -> str:
        return self._cycles.get(key, key)

    def step(self, cycle: str, key: str) -> str:
        return self._steps.get((cycle, key), key)

    def avatar(self, key: str) -> str:
        return str(AVATARS[key].name) if key in AVATARS else key

    def language(self, code: str) -> str:
        return str(dict(settings.LANGUAGES).get(code, code))


class Sessions:
    """The sessions in which some learners sat tests and played games."""

    def __init__(self, learners: Collection[int]) -> None:
        answers = ExamAnswer.objects.filter(answer__learner__in=learners)
        attended = Attendance.objects.filter(learner__in=learners).values("assignment")
        games = Sitting.objects.filter(assignment__in=attended)
        self._tested = sorted(answers.values_list("item__assignment", flat=True).distinct())
        self._by_game = {str(table): pk for table, pk in games.values_list("table", "assignment")}
        wanted = {*self._tested, *self._by_game.values()}
        self._sessions = Assignment.objects.select_related("school_class").in_bulk(wanted)

    @property
    def tested(self) -> list[Assignment]:
        return [self._sessions[pk] for pk in self._tested if pk in self._sessions]

    def of_answer(self, tested_in: int | None, occasion: str) -> SessionCells:
        """A game's question has an occasion that begins with its table. Practice has no session."""
        if tested_in:
            return self.cells(self._sessions.get(tested_in))
        return self.of_game(occasion.partition(":")[0])

    def of_game(self, table: UUID | str) -> SessionCells:
        return self.cells(self._sessions.get(self._by_game.get(str(table), 0)))

    @staticmethod
    def cells(session: Assignment | None) -> SessionCells:
        """Sessions without a title share their class's name, so the time tells them apart."""
        return (str(session), session.opens_at) if session else (None, None)
