"""The lesson card: what this screen's parasite has just become, and what it needs next."""

from collections.abc import Hashable, Sequence

from django.urls import reverse

from gameplay.tables.faces import StepFace
from gameplay.tables.models import Table
from gameplay.tables.recall import face_down, keeps_secrets, next_hint
from gameplay.tables.screen.board import CELL, corner
from gameplay.tables.screen.words import why_nothing_happened


def lesson(table: Table, mine: list[int], focus: int) -> dict[str, Hashable]:
    player, context, needs = _latest(table, mine, focus)
    hidden = face_down(table, player)
    context["needs"] = tuple(None if step in hidden else step for step in needs)
    if keeps_secrets(table):
        hints = {
            "hints": len(table.players[focus].hints),
            "can_hint": bool(next_hint(table, focus)),
        }
        context |= hints | {"recall": True, "hint_url": reverse("tables:hint", args=[table.id])}
    return context


def _latest(
    table: Table, mine: list[int], focus: int
) -> tuple[int, dict[str, Hashable], Sequence[StepFace]]:
    """Where people share a screen, the lesson stays up while the next of them plays."""
    finds = [note for player, note in table.story.finds.items() if player in mine]
    if not finds:
        cycle = table.cycle_of(focus)
        return focus, {"cycle": cycle}, cycle.larval[:1]
    note = max(finds, key=lambda note: note["version"])
    cycle = table.cycle_of(note["player"])
    stages = [cycle.egg_picture, *(step.stage_picture for step in cycle.larval)]
    context: dict[str, Hashable] = {
        "cycle": cycle,
        "step": table.step_found(note),
        "was": stages[note.get("step", -1)],
        "find": f"{note['player']}-{note['egg']}-{note.get('step', 'adult')}",
        "is_high": corner(note["path"][-1]).y < 4 * CELL,
    }
    if "settled" in note:
        points = table.state.setup.players[note["player"]].card.points[note["settled"]]
        return note["player"], context | {"points": points}, ()
    later = cycle.larval[note["step"] + 1 :]
    return note["player"], context, later[:1] or list(cycle.definitive.values())


def miss(table: Table, mine: list[int]) -> str:
    """Why this screen's latest move collected nothing, if it landed on a host."""
    moves = [note for player in mine for note in table.story.moves(player)]
    note = max(moves, key=lambda note: note["version"], default={})
    return why_nothing_happened(table, note) if "miss" in note else ""
