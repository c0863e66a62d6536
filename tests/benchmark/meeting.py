"""`python -m tests.benchmark.meeting` simulates what one student meets in a default lesson.

Each lesson is two four-player challenge games, through the real table, clock and question code.
People choose as the easy bot would, get 70% right, and answer only the questions that earn strokes.
No bell cuts a game short. It also counts taps, and the pauses of three bots' turns.
"""

import os
import statistics
import sys
from collections import Counter
from random import Random

import django

KNOWS = 0.7
GAMES = 2


def play(table, rng, taps):
    """To its end. Returns the seconds from each person's last tap to their next turn."""
    from gameplay.rules.actions import End, Roll
    from gameplay.rules.bots import easy
    from gameplay.rules.state import Phase
    from gameplay.tables.challenge.quiz import Quiz
    from gameplay.tables.models import Actor
    from gameplay.tables.pace import beats
    from gameplay.tables.play import take_action, take_due_action

    waits, waited = [], 0
    while not table.state.over:
        if table.seat_to_play.is_bot:
            drew = any(note["type"] == "draw" for note in table.story.at(table.version))
            waited += beats(table.variant.beats(drew)).total_seconds()
            table = take_due_action(table)
            continue
        if table.state.phase is Phase.SWIM:
            waits, waited = [*waits, waited], 0
            while (quiz := Quiz(table, table.state.turn)).to_come:
                answer = quiz.open_answer()
                keys = [option.key for option in answer.question.options]
                is_wrong = rng.random() >= KNOWS
                taps["other"] += 1 + is_wrong + bool(quiz.stranger(answer))
                place = (keys.index(answer.question.answer[0]) + is_wrong) % len(keys)
                quiz.give(answer, [str(place)])
            action = easy.swim(table.state, quiz.strokes, rng)
        else:
            action = easy.choose(table.state, rng)
        taps["roll or end" if isinstance(action, Roll | End) else "other"] += 1
        table = take_action(table, action, Actor.LEARNER)
    return waits[1:]


def lesson(rng, taps, people=4):
    """Each person's answers, and the waits."""
    from gameplay.learning.models import Learner
    from gameplay.tables.deck import Deck
    from gameplay.tables.models import Seat, Table
    from gameplay.tables.variants import CHALLENGE

    learners, waits = [Learner.objects.create() for _ in range(people)], []
    for _game in range(GAMES):
        seats = [Seat(learner=each) for each in learners] + [Seat() for _ in range(4 - people)]
        waits += play(Table.load(Deck().deal(seats, variant=CHALLENGE).pk), rng, taps)
    return [list(each.answers.given().values_list("cycle", flat=True)) for each in learners], waits


def main(lessons):
    os.environ.pop("TEST_SERVER", None)
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "TEST_DATABASE_URL": ""}
    django.setup()
    from django.conf import settings

    from gameplay.site import settings as real
    from gameplay.site.cli import set_up

    set_up()
    settings.BEAT_SECONDS = real.BEAT_SECONDS
    rng, taps = Random(1), Counter()
    students = [cycles for _ in range(lessons) for cycles in lesson(rng, taps)[0]]
    counts = sorted(map(len, students))
    print(f"Questions: median {statistics.median(counts):g}, fewest {counts[0]}")
    print(f"Met all eight cycles: {sum(len(set(s)) == 8 for s in students)} of {len(students)}")
    print(f"Taps that are Roll or End turn: {taps['roll or end'] / taps.total():.1%}")
    waits = [wait for _ in range(lessons) for wait in lesson(rng, Counter(), people=1)[1]]
    median, high = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
    print(f"Three bots' turns: median {median:.1f} s, 95th percentile {high:.1f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
