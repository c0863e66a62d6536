"""A bot answers no questions, so it earns each stroke by chance (rule 8.6)."""

from __future__ import annotations

from random import Random

from gameplay.rules.swim import MAX_STROKES


def earn_strokes(chance: float, rng: Random) -> int:
    return sum(rng.random() < chance for _question in range(MAX_STROKES))
