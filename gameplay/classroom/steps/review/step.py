from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gameplay.classroom.models import Assignment
from gameplay.classroom.steps.review.reviewers import counting_for
from gameplay.classroom.steps.step import Phase, PlanLine, Step, Work

MINUTES = 2


class Review(Step):
    key = stage = "review"
    name = homework_name = gettext_lazy("Today’s review")
    template = "classroom/steps/review/step.html"

    def is_finished(self, work: Work) -> bool:
        return bool(counting_for(work.assignment, work.reviews(), work.person.extended_to))

    def plan(self, assignment: Assignment, questions: int) -> list[PlanLine]:
        words = _("Students answer the review questions that are due for each of them.")
        return [PlanLine(Phase.TEACHING, words, MINUTES)]
