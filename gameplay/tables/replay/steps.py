"""A game cut into steps, and the table as it stood after each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.conf import settings
from django.utils.translation import get_language

from gameplay.rules.events import Ended, Event, Rolled
from gameplay.rules.record import Game
from gameplay.rules.state import State, start
from gameplay.rules.turn import apply
from gameplay.tables.faces import Faces
from gameplay.tables.models import Seat, Table
from gameplay.tables.story import Note, Story, is_find


@dataclass(frozen=True)
class Replay:
    game: Game
    players: list[Seat]
    faces: Faces

    @classmethod
    def of(cls, table: Table) -> Self:
        # New seats, or a player who was away at the end would be shown as away throughout.
        players = [
            Seat(player=seat.player, learner=seat.learner, is_companion=seat.is_companion)
            for seat in table.players
        ]
        return cls(table.game(), players, table.faces)

    @cached_property
    def steps(self) -> Sequence[Sequence[Event]]:
        """Step 0 is the deal. A roll, or a turn's end, is too little to be a step by itself."""
        steps: list[list[Event]] = [[]]
        previous = None
        for event in self.game.events:
            if not isinstance(event, Rolled) and not isinstance(previous, Ended):
                steps.append([])
            steps[-1].append(event)
            previous = event
        return steps

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    def table_at(self, step: int) -> Table:
        """An unsaved table for the game's own screen to draw. Its version is the step."""
        table = Table(version=step)
        table.state, table.story = next(
            (state, story) for number, state, story in self._retell() if number == step
        )
        table.players = self.players
        table.faces_by_language = {get_language() or settings.LANGUAGE_CODE: self.faces}
        return table

    def finds(self) -> list[tuple[int, Note]]:
        """Each move that collected a host, with its round."""
        return [
            (state.round, note)
            for number, state, story in self._retell()
            for note in story.at(number)
            if is_find(note)
        ]

    def _retell(self) -> Iterator[tuple[int, State, Story]]:
        """The story is one object, which the next step changes."""
        state, story = start(self.game.setup), Story()
        for number, events in enumerate(self.steps):
            for event in events:
                story.add(state, event, number)
                state = apply(state, event)
            yield number, state, story
