"""The projector's delta: an island for each cycle, which the class's right answers fill in."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, cos, sin, sqrt, tau

from django.conf import settings
from django.db.models import Count
from django.utils.translation import get_language

from gameplay.classroom.marks.confusions import game_answers
from gameplay.classroom.models import Assignment
from gameplay.tables.faces import CycleFace, copy_faces, read_faces
from gameplay.tables.models import Table
from lifecycle.models import Cycle

# From each student in each game: half of the 20 questions that a lesson's game is meant to ask.
RIGHT_ANSWERS_TO_FILL = 10
RING_RADIUS = 44


@dataclass(frozen=True)
class Stop:
    """The egg or a host, on an island's ring."""

    x: int
    y: int
    picture: str
    is_reached: bool


@dataclass(frozen=True)
class Island:
    cycle: CycleFace
    percent: int
    hides_hosts: bool
    has_egg: bool = True

    @property
    def stops(self) -> list[Stop]:
        steps = [*self.cycle.larval, *list(self.cycle.definitive.values())[:1]]
        hosts = [] if self.hides_hosts else [step.host.picture for step in steps]
        # A protozoan's steps may be the organs of one host.
        pictures = [self.cycle.egg_picture, *hosts] if self.has_egg else [*dict.fromkeys(hosts)]
        shares = [place / len(pictures) for place in range(len(pictures))]
        return [
            Stop(
                round(RING_RADIUS * sin(tau * share)),
                round(-RING_RADIUS * cos(tau * share)),
                picture,
                self.percent >= 100 * share,
            )
            for share, picture in zip(shares, pictures, strict=True)
        ]


@dataclass(frozen=True)
class Delta:
    islands: list[Island]
    right_answers: int

    @property
    def columns(self) -> int:
        """Of a square grid, in which the count of right answers takes a place too."""
        return ceil(sqrt(len(self.islands) + 1))

    @property
    def middle(self) -> int:
        return ceil(len(self.islands) / 2)


def delta(assignment: Assignment, tables: Sequence[Table]) -> Delta:
    """One query, as the `tables` in play already hold the cards' faces."""
    right = game_answers(assignment).filter(is_right=True).order_by()
    counts = dict(right.values_list("cycle").annotate(Count("pk")))
    seats = [seat for table in tables for seat in table.players]
    keys = {*counts, *(seat.cycle for seat in seats), *(k for each in tables for k in each.taught)}
    faces = {key: face for table in tables for key, face in table.faces.cycles.items()}
    eggless = set()
    if cardless := keys - faces.keys():
        lessons = list(Cycle.objects.public().filter(key__in=cardless).with_steps())
        eggless = {cycle.key for cycle in lessons if cycle.is_protozoan}
        copy = copy_faces(lessons)
        faces |= read_faces(copy, get_language() or settings.LANGUAGE_CODE).cycles
    cycles = [face for key, face in faces.items() if key in keys]
    people = sum(not seat.is_bot for seat in seats)
    goal = max(1, RIGHT_ANSWERS_TO_FILL * people * max(assignment.games, assignment.game))
    hides_hosts = assignment.recall or any(table.variant.hides_hosts for table in tables)
    islands = [
        Island(
            face,
            min(100, 100 * counts.get(face.key, 0) * len(cycles) // goal),
            hides_hosts,
            face.key not in eggless,
        )
        for face in cycles
    ]
    return Delta(islands, sum(counts.values()))
