"""The class's three best over all of a session's games."""

from dataclasses import dataclass

from django.db.models import Count, Sum

from gameplay.classroom.marks.confusions import game_answers
from gameplay.classroom.marks.rows import counted_rows
from gameplay.classroom.models import Assignment
from gameplay.learning.models import Find, Learner

PLACES = 3


@dataclass(frozen=True)
class Rank:
    place: int
    points: int
    learners: list[Learner]


def podium(assignment: Assignment) -> list[Rank]:
    """By the points that they scored themselves, then by right answers. Equals share a step."""
    finds = Find.objects.filter(game__in=assignment.sittings.values("table"))
    points = dict(finds.values_list("learner").annotate(Sum("points")))
    answers = game_answers(assignment).filter(is_right=True).order_by()
    rights = dict(answers.values_list("learner").annotate(Count("pk")))
    ranks: dict[tuple[int, int], list[Learner]] = {}
    for pk, row in counted_rows(assignment).items():
        ranks.setdefault((points.get(pk, 0), rights.get(pk, 0)), []).append(row.learner)
    best = sorted((rank for rank in ranks if rank[0] > 0), reverse=True)[:PLACES]
    return [Rank(place, rank[0], ranks[rank]) for place, rank in enumerate(best, 1)]
