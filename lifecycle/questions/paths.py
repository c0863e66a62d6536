"""Building a whole path, from tiles that would serve other parasites as well."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from lifecycle.models import Host
from lifecycle.questions.knowledge import Parasite
from lifecycle.questions.menus import Sheet
from lifecycle.questions.puzzles import Puzzle, Topic
from lifecycle.questions.question import AnswerFormat, Text, Tile
from lifecycle.questions.reasons import (
    NO_SECOND,
    arrows,
    definitive_hosts,
    never_adult,
    no_second_tile,
    not_larval,
    part_played,
)
from lifecycle.questions.wording import host_tile, noun, say, sentences, species

WHOLE = {
    "build": _("Build the path of %(species)s, from egg to adult. A tile may be used twice."),
    "follow": _("An egg of %(species)s is on its way. Choose its stops. A tile may be used twice."),
}
LARVAL = {
    "build": _("Build the path of the larvae of %(species)s. A tile may be used twice."),
    "follow": _("Choose the stops of the larvae of %(species)s. A tile may be used twice."),
}
SLOTS = (
    _("First intermediate host"),
    _("Second intermediate host, or waiting place"),
    _("Definitive host"),
)
TILES = 7


def path_puzzles(parasite: Parasite) -> Iterator[Puzzle]:
    larval = parasite.larval
    fits = len(larval) == 2 or parasite.has_one_stop
    if not (parasite.has_one_order and fits and larval[0] in parasite.intermediate):
        return
    stops = (*(step.host.key for step in larval), NO_SECOND)[:2]
    # Spirometra's larvae can live in any mammal, so its path stops short of a tile for one.
    ends = [s.host for s in parasite.ends if s.host not in parasite.avoid_intermediate]
    if not parasite.passes_eggs:  # The whole path is worded from the egg.
        ends = []
    spare = [h.key for h in parasite.wrong_intermediate if h in parasite.wrong_definitive]
    answers = [(*stops, end.key) for end in ends] or [stops]
    yield Puzzle(
        parasite,
        "path",
        Topic.ORDER,
        WHOLE if ends else LARVAL,
        Sheet(answers, [*spare, NO_SECOND], TILES, always=(NO_SECOND,)),
        lambda key: (
            no_second_tile(parasite)
            if key == NO_SECOND
            else path_tile(parasite, parasite.hosts[key])
        ),
        lambda: whole_path(parasite),
        larval[0].key,
        AnswerFormat.ORDER,
        SLOTS[: len(answers[0])],
    )


def path_tile(parasite: Parasite, host: Host) -> Tile:
    steps = [step for step in (*parasite.larval, *parasite.definitive) if step.host == host]
    if steps:
        mistake = _("put the %(host)s at the wrong step in the life cycle of %(species)s")
        reason = sentences(*(part_played(parasite, step) for step in steps))
    else:
        mistake = _("put the %(host)s into the life cycle of %(species)s")
        reason = sentences(never_adult(parasite, host), not_larval(parasite, host))
    return host_tile(host, say(mistake, host=noun(host), species=species(parasite.cycle)), reason)


def whole_path(parasite: Parasite) -> Text:
    return say(
        _("%(species)s goes: %(path)s → a definitive host, such as: %(hosts)s."),
        species=species(parasite.cycle),
        path=arrows(parasite.larval),
        hosts=definitive_hosts(parasite),
    )
