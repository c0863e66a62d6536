"""Why a host is right or wrong, in words that claim no more than the steps and traps do."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from lifecycle.models import Host, Role, Step
from lifecycle.questions.knowledge import Parasite
from lifecycle.questions.question import Text, Tile
from lifecycle.questions.wording import (
    host_tile,
    joined,
    listed,
    noun,
    say,
    sentences,
    species,
    written,
)

NO_SECOND = "no:second"  # With a colon, which no host's key can hold.
ROLE_PHRASES = {
    "first": _("the first intermediate host"),
    "second": _("a second intermediate host"),
    "intermediate": _("an intermediate host"),
    "definitive": _("a definitive host"),
    "waiting-place": _("a waiting place for the larvae"),
}


def role_of(parasite: Parasite, step: Step) -> str:
    if step.role != Role.INTERMEDIATE:
        return step.role
    return {0: "first", 1: "second"}.get(parasite.intermediate.index(step), "intermediate")


def took_for(parasite: Parasite, host: Host, role: str) -> Text:
    return say(
        _("took the %(host)s for %(role)s of %(species)s"),
        host=noun(host),
        role=say(ROLE_PHRASES[role]),
        species=species(parasite.cycle),
    )


def part_played(parasite: Parasite, step: Step) -> Text:
    worm = species(parasite.cycle)
    if step.role == Role.DEFINITIVE:
        hosts = listed(noun(s.host) for s in parasite.definitive)
        message = _("%(species)s becomes an adult in its definitive hosts, such as: %(hosts)s.")
        return say(message, species=worm, hosts=hosts)
    if step.role == Role.WAITING_PLACE:
        message = _("The larvae of %(species)s only wait on the %(host)s, which is not a host.")
        return say(message, species=worm, host=noun(step.host))
    role = "intermediate" if parasite.intermediate == [step] else role_of(parasite, step)
    message = _("%(species)s uses the %(host)s as %(role)s, in which its larvae develop.")
    return say(message, species=worm, host=noun(step.host), role=say(ROLE_PHRASES[role]))


def explained(parasite: Parasite, step: Step) -> Text:
    """Its part, and how the lesson says that the parasite gets there."""
    return sentences(part_played(parasite, step), written(step, "way_in"))


def arrows(path: Sequence[Step]) -> Text:
    return joined((noun(step.host) for step in path), " → ")


def not_larval(parasite: Parasite, host: Host) -> Text:
    if host in parasite.adult_hosts:
        message = _("In the %(host)s, %(species)s becomes an adult.")
    else:
        message = _("The larvae of %(species)s do not develop in the %(host)s.")
    return sentences(
        say(message, species=species(parasite.cycle), host=noun(host)),
        say(_("Its path is: egg → %(path)s → definitive host."), path=arrows(parasite.larval)),
    )


def not_intermediate_tile(parasite: Parasite, host: Host) -> Tile:
    return host_tile(host, took_for(parasite, host, "intermediate"), not_larval(parasite, host))


def never_adult(parasite: Parasite, host: Host) -> Text:
    if host in parasite.larva_hosts:
        message = _("With the %(host)s, %(species)s is still a larva, so it lays no eggs there.")
    else:
        message = _("%(species)s does not grow into an egg-laying adult in the %(host)s.")
    return say(message, species=species(parasite.cycle), host=noun(host))


def not_definitive_tile(parasite: Parasite, host: Host) -> Tile:
    return host_tile(host, took_for(parasite, host, "definitive"), never_adult(parasite, host))


def second_stop(parasite: Parasite) -> Text:
    first, *later = parasite.larval
    worm, host = species(parasite.cycle), noun(first.host)
    if later:
        message = _("After the %(host)s, the larvae of %(species)s have a second stop: %(next)s.")
        return say(message, species=worm, host=host, next=noun(later[0].host))
    message = _("The larvae of %(species)s go straight from the %(host)s to a definitive host.")
    return say(message, species=worm, host=host)


def no_second_tile(parasite: Parasite) -> Tile:
    """It names the waiting place too, or it would be true of Fasciola."""
    if len(parasite.larval) > 1:
        mistake = _("thought that the larvae of %(species)s have no second stop")
    else:
        mistake = _("left a host out of the life cycle of %(species)s")
    return Tile(
        NO_SECOND,
        say(_("No second host or waiting place")),
        "none",
        say(mistake, species=species(parasite.cycle)),
        second_stop(parasite),
    )
