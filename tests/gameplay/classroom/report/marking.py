"""Tests with known questions, and papers written as strings."""

from django.utils import timezone

from gameplay.classroom.models import ExamAnswer
from gameplay.learning.answers import unsaved_answer
from gameplay.learning.models import Answer
from lifecycle.questions.question import Question, Tile
from tests.gameplay.classroom.lesson import Lesson

CYCLES = ("fasciola", "fasciola", "opisthorchis", "gnathostoma")
CHOICES = {"r": "cow", "s": "snail", "f": "fish"}


def question(cycle, number):
    wrong = [
        Tile(host, {"en": host}, mistake={"en": f"took the {host} for *host* {number}"})
        for host in ("snail", "fish")
    ]
    return Question(
        fact=f"{cycle}/{number}",
        form="plain",
        cycle=cycle,
        prompt={"en": f"Which is host {number}?"},
        pictures=(),
        options=(Tile("cow", {"en": "cow"}), *wrong),
        answer=("cow",),
        explanation={"en": "Because."},
        anchor="",
    )


class Marking(Lesson):
    def __init__(self, **options):
        super().__init__(**{"has_pretest": True, "has_posttest": True} | options)
        forms = [question(cycle, n).to_json() for n, cycle in enumerate(CYCLES)]
        self.items = [
            self.assignment.items.create(position=n, before_json=form, after_json=form)
            for n, form in enumerate(forms)
        ]
        self.results_url = f"{self.url}results/"

    def sit(self, student, before="", after=""):
        """A letter of CHOICES for each item; a dot for one that was asked and not answered."""
        for purpose, paper in (("pretest", before), ("posttest", after)):
            for item, letter in zip(self.items, paper, strict=False):
                self.answer(student, item, purpose, [CHOICES[letter]] if letter != "." else [])

    def answer(self, student, item, purpose, chosen):
        answer = unsaved_answer(self.students[student].pk, purpose, item.question(purpose))
        answer.chosen, answer.is_right = chosen, tuple(chosen) == answer.question.answer
        answer.answered_at = timezone.now() if chosen else None
        Answer.objects.bulk_create([answer])
        ExamAnswer.objects.create(answer=answer, item=item)

    def page(self):
        response = self.teacher.get(self.results_url)
        assert response.status_code == 200
        return response

    def leave_out(self, item):
        return self.teacher.post(
            f"{self.results_url}count", {"item": item.pk, "button": "leave_out"}
        )
