"""Students by cycles: how much of each cycle's questions each one got right."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from gameplay.classroom.marks.papers import Exam
from gameplay.classroom.marks.rows import Row
from gameplay.classroom.marks.shares import SHADES, Share, pooled
from gameplay.classroom.models import ExamItem
from lifecycle.models import Cycle


@dataclass(frozen=True)
class HeatMap:
    cycles: list[Cycle | str]
    """A cycle that has been deleted is known by its key."""
    whole_class: list[Share]
    students: list[tuple[Row, list[Share]]]
    """Only those who answered on a screen."""

    @property
    def weakest(self) -> list[tuple[Cycle | str, Share]]:
        """Those outside the top quarter, the worst first."""
        scored = zip(self.cycles, self.whole_class, strict=False)
        weak = [(cycle, share) for cycle, share in scored if share.shade < SHADES - 1]
        return sorted(weak, key=lambda pair: pair[1].exact)

    @property
    def has_contrast(self) -> bool:
        """The figure of a test's only cycle would be a second average of that test."""
        return len(self.whole_class) > 1


def heat_map(exam: Exam, rows: Iterable[Row]) -> HeatMap:
    items: dict[str, list[ExamItem]] = defaultdict(list)
    for item in exam.counted:
        items[item.question(exam.purpose).cycle or _("Your own questions")].append(item)
    known = {cycle.key: cycle for cycle in Cycle.objects.all() if cycle.key in items}
    keys = [*known, *(key for key in items if key not in known)]
    cells = {who: [paper.score(items[key]) for key in keys] for who, paper in exam.marked.items()}
    return HeatMap(
        cycles=[known.get(key, key) for key in keys],
        whole_class=[pooled(column) for column in zip(*cells.values(), strict=True)],
        students=[(row, cells[row.learner.pk]) for row in rows if row.learner.pk in cells],
    )
