"""A class with several sessions, and its grade book as the teacher downloads it."""

import csv

from gameplay.classroom.models import Assignment
from tests.gameplay.classroom.report.marking import Marking


class Term(Marking):
    def __init__(self, size):
        super().__init__(size=size, stage="ended")
        self.book_url = f"/teach/classes/{self.school_class.pk}/marks/"

    def next_session(self, **options):
        """With the same four questions. `sit` then answers this one."""
        self.assignment = Assignment.objects.create(
            teacher=self.school_class.owner,
            school_class=self.school_class,
            **{"stage": "ended"} | options,
        )
        self.items = [
            self.assignment.items.create(
                position=item.position, before_json=item.before_json, after_json=item.after_json
            )
            for item in self.items
        ]
        return self.assignment

    @property
    def grid_url(self):
        return f"/teach/sessions/{self.assignment.pk}/paper-marks/"

    def page_of(self, student):
        return f"{self.book_url}{self.students[student].pk}/"

    def press(self, student, button, **data):
        data["button"] = f"{button}:{self.assignment.pk}"
        return self.teacher.post(self.page_of(student), data)

    def sheet(self):
        content = self.teacher.get(f"{self.book_url[:-1]}.csv").content
        return list(csv.reader(content.decode("utf-8-sig").splitlines()))

    def marks(self):
        """For each student: their sessions, total and remarks."""
        return [row[3:] for row in self.sheet()[1:]]
