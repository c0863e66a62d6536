"""A waiting phone fetches the game's files, so that a whole hall's do not all come at Next."""

from django import template
from django.templatetags.static import static

from gameplay.tables.avatars import STARTERS
from gameplay.tables.screen.words import DRIVE_CARDS
from lifecycle.cache import cached
from lifecycle.models import Cycle, art_url

# What the game page loads that the lobby has not. A test keeps this in step with the page.
SCRIPTS = (
    *("access", "challenge", "dialog", "moments", "motion", "overlay", "picking"),
    *("preferences", "quizzes", "sounds", "table", "timer"),
)
FILES = (
    *(f"tables/{name}.js" for name in SCRIPTS),
    *("lifecycle/lessons.css", "tables/cards.css", "tables/challenge.css", "tables/table.css"),
    *("tables/art/lock.svg", "tables/art/palm.svg"),
)
LESSON_FILES = ("lesson.js", "steps.js", "laboratory.css", "diagnostic.svg")
"""Last in line: a hall opens its first lessons soon after its boards."""

register = template.Library()


@register.inclusion_tag("classroom/steps/game/prefetch.html")
def prefetch_game() -> dict[str, str]:
    return {"files": _game_files()}


@cached
def _game_files() -> str:
    cycles = Cycle.objects.dealable().with_steps()
    steps = [step for cycle in cycles for step in (*cycle.larval_steps, *cycle.definitive_steps)]
    addresses = [
        *map(static, FILES),
        *(card.picture for card in DRIVE_CARDS.values()),
        *(avatar.picture for avatar in STARTERS),
        *(step.host.picture_url for step in steps),
        *(art_url(cycle.egg_art) for cycle in cycles),
        *(static(f"lifecycle/{name}") for name in LESSON_FILES),
    ]
    return " ".join(dict.fromkeys(addresses))
