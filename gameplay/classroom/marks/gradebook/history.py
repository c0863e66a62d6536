"""Where one student is weakest."""

from django.db.models import Count, Q

from gameplay.classroom.marks.gradebook.book import Line
from gameplay.classroom.marks.shares import Share
from gameplay.learning.models import Answer
from lifecycle.models import Cycle


def weakest_cycles(line: Line) -> list[tuple[Cycle | str, Share]]:
    """Weakest first, by their answers in post-tests. A deleted cycle is known by its key."""
    given = [
        reply.answer_id
        for cell in line.cells
        if cell.on_screen and not cell.is_removed
        for reply in cell.marks.exams.after.paper(line.student.pk).counted
    ]
    answers = Answer.objects.filter(pk__in=given).exclude(cycle="").order_by("cycle")
    counts = answers.values_list("cycle").annotate(
        right=Count("pk", filter=Q(is_right=True)), asked=Count("pk")
    )
    cycles = Cycle.objects.in_bulk(field_name="key")
    shares = [(cycles.get(key, key), Share(right, asked)) for key, right, asked in counts]
    return sorted(shares, key=lambda pair: (pair[1].percent, -pair[1].whole))
