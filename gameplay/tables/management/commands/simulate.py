import json
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from gameplay.rules.bots.strong import KNOWS
from gameplay.rules.limits import LimitError, check_limits
from gameplay.rules.record import Game, write_record
from gameplay.rules.setup import PLAYER_COUNTS, Settings
from gameplay.rules.simulation import simulate, summarise
from gameplay.tables.deck import Deck


class Command(BaseCommand):
    help = "Play games between strong bots with the current content, and report who wins."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, choices=PLAYER_COUNTS, default=4)
        parser.add_argument("--games", type=int, default=1000)
        parser.add_argument("--seed", type=int, default=0, help="one seed, the same games")
        parser.add_argument("--records", type=Path, metavar="DIR", help="write each game's record")
        parser.add_argument("--json", action="store_true", help="print only JSON")
        parser.add_argument("--challenge", action="store_true", help="play the challenge game")
        parser.add_argument(
            "--knows",
            metavar="P,P,...",
            help="with --challenge, each player's chance of a right answer, from 0 to 1, "
            f"in turn order (default: {KNOWS} each)",
        )

    def handle(self, *, players: int, games: int, seed: int, **options: Any) -> None:
        if games < 1:
            raise CommandError("--games must be 1 or more.")
        if options["knows"] is not None and not options["challenge"]:
            raise CommandError("--knows needs --challenge: the classic game asks no questions.")
        knows = [] if options["knows"] is None else chances(options["knows"], players)
        cards = Deck().cards
        try:
            check_limits(cards, players)
        except LimitError as error:
            raise CommandError(f"The published cycles cannot be dealt. {error}") from error
        played = simulate(
            cards, players, games, seed, Settings(challenge=options["challenge"]), knows
        )
        if options["records"]:
            played = saving(played, Path(options["records"]), digits=len(str(games)))
        # With disable=None, tqdm draws only on a terminal.
        progress = tqdm(played, total=games, unit="game", leave=False, disable=None)
        summary = summarise(cards, players, progress)
        self.stdout.write(json.dumps(summary) if options["json"] else as_text(summary))


def chances(text: str, players: int) -> list[float]:
    found = [_chance(word) for word in text.split(",")]
    if len(found) != players:
        raise CommandError(
            f"--knows needs one chance for each of the {players} players, but has {len(found)}."
        )
    return found


def _chance(word: str) -> float:
    with suppress(ValueError):
        if 0 <= (chance := float(word)) <= 1:
            return chance
    raise CommandError(f"--knows takes chances from 0 to 1, such as 0.7, and {word!r} is not one.")


def saving(games: Iterable[Game], folder: Path, digits: int) -> Iterator[Game]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number, game in enumerate(games, 1):
            (folder / f"game-{number:0{digits}}.json").write_text(write_record(game), "utf-8")
            yield game
    except OSError as error:
        raise CommandError(f"Cannot write records in {folder}: {error.strerror}.") from error


def as_text(summary: dict[str, Any]) -> str:
    lines = [f"{'Cycle':<24}{'Played':>8}{'Won':>8}"]
    for key, tally in summary["cycles"].items():
        share = f"{tally['wins'] / tally['played']:.1%}" if tally["played"] else "-"
        lines.append(f"{key:<24}{tally['played']:>8}{share:>8}")
    seats = ", ".join(f"{wins / summary['games']:.1%}" for wins in summary["seats"])
    turns = "Turns in a game: median {median:g}, 95th percentile {p95}".format(**summary["turns"])
    return "\n".join([*lines, "", f"Wins by turn order: {seats}", turns])
