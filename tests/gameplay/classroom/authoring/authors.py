"""A session whose teacher works on its test, through the pages."""

from django.forms import model_to_dict

from gameplay.classroom.models import Assignment, SavedTest
from gameplay.tables.forms import GameField
from lifecycle.questions.question import AnswerFormat
from tests.gameplay.classroom.lesson import Lesson

RAW_FISH = {"option1": "Raw fish", "option2": "Rice", "option3": "Mango", "right1": "on"}


class Author(Lesson):
    def __init__(self, size=1, **options):
        usual = {"has_pretest": True, "has_posttest": True, "games": 0, "test_length": 3}
        super().__init__(size=size, **usual | options)
        self.test_url = f"{self.url}test/"
        self.exam_url = f"/tests/{self.assignment.pk}/after/"
        assert self.teacher.get(self.test_url).status_code == 200

    @property
    def items(self):
        return list(self.assignment.items.all())

    @property
    def pairs(self):
        return [item.pair for item in self.items]

    def change(self, button, **data):
        return self.teacher.post(self.test_url, {"button": button, **data}, follow=True)

    def write(self, prompt="What carries it?", kind="one", page="write/", **fields):
        data = {"prompt": prompt, "kind": kind} | (fields or RAW_FISH)
        return self.teacher.post(f"{self.test_url}{page}", data, follow=True)

    def write_only(self, *args, **fields):
        self.write(*args, **fields)
        for item in self.items[:-1]:
            self.change(f"remove:{item.pk}")
        [item] = self.items
        assert item.is_own
        return item

    def save(self, name="Flukes"):
        self.change("save", name=name)
        return SavedTest.objects.get(name=name)

    def submit(self, page, teacher=None, **changes):
        """The session form, with the session's own settings."""
        self.assignment.refresh_from_db()
        names = ["school_class", "place", "games", "minutes", "table_size", "turn_seconds"]
        data = model_to_dict(self.assignment, [*names, "test_length", "has_posttest"])
        data |= {"level": self.assignment.level, "shows_answers": self.assignment.shows_answers}
        data["game"] = GameField.value_of(self.assignment.is_challenge)
        if "/new/" not in page:
            data["saved_test"] = self.assignment.saved_test_id or ""
        data["cycles"] = [cycle.pk for cycle in self.assignment.cycles.all()]
        data["has_pretest"] = self.assignment.has_pretest
        data["game"] = "challenge" if self.assignment.is_challenge else "classic"
        return (teacher or self.teacher).post(page, data | changes, follow=True)

    def newest(self):
        return Assignment.objects.latest("pk")

    def choose(self, phone, *beginnings, answer=None):
        """The options that begin so, of the question on the phone."""
        answer = answer or phone.get(self.exam_url).context["answer"]
        labels = [tile.label for tile in answer.question.options]
        places = [[label.startswith(each) for label in labels].index(True) for each in beginnings]
        fields = dict(zip(answer.field_names, places, strict=False))
        if answer.question.kind is AnswerFormat.ALL:
            fields = {"place-0": places}
        return phone.post(self.exam_url, {"answer": answer.pk} | fields)
