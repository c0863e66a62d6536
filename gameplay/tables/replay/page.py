"""The replay's page, and the parts of it that change from step to step."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from gameplay.rules.events import Bell
from gameplay.tables.models import Table
from gameplay.tables.replay.steps import Replay
from gameplay.tables.screen.board import ground
from gameplay.tables.screen.frame import PLAYER_PARTS, table_frame
from gameplay.tables.screen.result import ENDINGS, verdict
from gameplay.tables.screen.words import news, why_nothing_happened
from gameplay.tables.story import Note, is_find

PAGE = "tables/replay.html"


def show(request: HttpRequest, replay: Replay, back_url: str) -> HttpResponse:
    """The page at `?step=`. Its script asks for JSON, and gets only the parts, by element."""
    step = _step_asked(request, replay.last)
    table = replay.table_at(step)
    parts = _parts(replay, table)
    if request.headers.get("Accept") == "application/json":
        collects = any(map(is_find, table.story.at(step)))
        return JsonResponse({"parts": parts, "collects": collects})
    safe = {name: mark_safe(html) for name, html in parts.items()}
    context = {
        "back_url": back_url,
        "step": step,
        "last": replay.last,
        "previous": max(step - 1, 0),
        "next": min(step + 1, replay.last),
        "ground": ground(table),
        "parts": safe,
        "players": [
            {"number": seat.player} | {name: safe[f"{name}-{seat.player}"] for name in PLAYER_PARTS}
            for seat in table.players
        ],
        "finds": [_find(table, note) | {"round": number} for number, note in replay.finds()],
    }
    return render(request, PAGE, context)


def _step_asked(request: HttpRequest, last: int) -> int:
    asked = request.GET.get("step", "")
    return min(int(asked[:9]), last) if asked.isdecimal() else 0


def _parts(replay: Replay, table: Table) -> dict[str, str]:
    drawn = table_frame(table, []).fragments
    own = [f"{name}-{seat.player}" for seat in table.players for name in PLAYER_PARTS]
    latest = max(table.story.finds.values(), key=lambda note: note["version"], default=None)
    places = {
        "eggs": zip(table.players, table.state.eggs, strict=True),
        "locks": sorted(table.state.locks),
        "drugs": sorted(drug.square for drug in table.state.drugs),
    }
    count = _("Step %(step)s of %(last)s") % {"step": table.version, "last": replay.last}
    return {name: drawn[name] for name in ("round", "tokens", *own)} | {
        "count": escape(count),
        "words": escape(" · ".join(filter(None, _words(replay, table)))),
        "found": render_to_string(f"{PAGE}#found", {"find": latest and _find(table, latest)}),
        "places": render_to_string(f"{PAGE}#places", places),
    }


def _words(replay: Replay, table: Table) -> Iterator[str]:
    step = table.version
    if step == 0:
        yield _("The cards are dealt. Press Play, or step forward.")
    if Bell() in replay.steps[step]:
        yield _("The bell rang: this round is the last.")
    yield news(table)
    yield from (why_nothing_happened(table, n) for n in table.story.at(step) if "miss" in n)
    if table.state.ending:
        yield f"{ENDINGS[table.state.ending]} {verdict(table)}"
    elif step == replay.last:
        yield _("The record stops here, before the end of the game.")


def _find(table: Table, note: Note) -> dict[str, object]:
    player = note["player"]
    return {
        "step": note["version"],
        "seat": table.players[player],
        "face": table.step_found(note),
        "points": table.state.setup.players[player].card.points.get(note.get("settled", "")),
    }
