"""Coming in: by a code to the lobby in class, and by a card at home."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gameplay.classroom.models import Assignment, Stage
from gameplay.classroom.steps.step import Phase, PlanLine, Step

MINUTES_IN_CLASS, MINUTES_AT_HOME = 5, 1


class Joining(Step):
    key, stage = "joining", Stage.LOBBY
    name = gettext_lazy("Joining")
    template = "classroom/steps/joining.html"

    def plan(self, assignment: Assignment, questions: int) -> list[PlanLine]:
        if not assignment.is_live:
            words = _("Students sign in with their card and open the homework.")
            return [PlanLine(Phase.OPENING, words, MINUTES_AT_HOME)]
        words = _(
            "The teacher states the objectives. Students scan the QR or enter the code to join."
        )
        return [PlanLine(Phase.OPENING, words, MINUTES_IN_CLASS)]
