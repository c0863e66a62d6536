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
NO_HOST = "no:intermediate"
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
        hosts = definitive_hosts(parasite)
        message = _("%(species)s becomes an adult in its definitive hosts, such as: %(hosts)s.")
        return say(message, species=worm, hosts=hosts)
    if step.role == Role.WAITING_PLACE:
        message = _("The larvae of %(species)s only wait on the %(host)s, which is not a host.")
        return say(message, species=worm, host=noun(step.host))
    is_numbered = len(parasite.intermediate) > 1 and not parasite.has_gap
    role = role_of(parasite, step) if is_numbered else "intermediate"
    message = _("%(species)s uses the %(host)s as %(role)s, in which its larvae develop.")
    return say(message, species=worm, host=noun(step.host), role=say(ROLE_PHRASES[role]))


def definitive_hosts(parasite: Parasite) -> Text:
    return listed(map(noun, dict.fromkeys(step.host for step in parasite.definitive)))


def explained(parasite: Parasite, step: Step) -> Text:
    """The host's role, and the lesson's text on how the parasite gets there."""
    return sentences(part_played(parasite, step), written(step, "way_in"))


def arrows(path: Sequence[Step]) -> Text:
    return joined((noun(step.host) for step in path), " → ")


def not_larval(parasite: Parasite, host: Host) -> Text:
    if host in parasite.adult_hosts and parasite.is_worm:
        message = _("In the %(host)s, %(species)s becomes an adult.")
    elif host in parasite.adult_hosts:
        message = _("The %(host)s is a definitive host of %(species)s.")
    elif host in parasite.avoid_definitive:  # It may well grow up there.
        message = _("The %(host)s is not an intermediate host of %(species)s.")
    elif parasite.is_worm:
        message = _("The larvae of %(species)s do not develop in the %(host)s.")
    else:
        message = _("%(species)s does not develop in the %(host)s.")
    said = say(message, species=species(parasite.cycle), host=noun(host))
    if parasite.is_direct:
        return sentences(said, say(_("It needs no intermediate host.")))
    if not (parasite.is_worm and parasite.larval and parasite.definitive) or parasite.has_gap:
        return said
    if parasite.passes_eggs:
        path = _("Its path is: egg → %(path)s → definitive host.")
    else:
        path = _("Its path is: %(path)s → definitive host.")
    return sentences(said, say(path, path=arrows(parasite.larval)))


def not_intermediate_tile(parasite: Parasite, host: Host) -> Tile:
    return host_tile(host, took_for(parasite, host, "intermediate"), not_larval(parasite, host))


def never_adult(parasite: Parasite, host: Host) -> Text:
    if host in parasite.larva_hosts:
        message = _("With the %(host)s, %(species)s is still a larva, not an adult.")
    else:
        message = _("%(species)s does not grow into a breeding adult in the %(host)s.")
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


def first_stop(parasite: Parasite) -> Text:
    if parasite.larval:
        return part_played(parasite, parasite.larval[0])
    worm = species(parasite.cycle)
    direct = say(_("%(species)s has a direct life cycle, with no intermediate host."), species=worm)
    outside = [step.host for step in parasite.sources if step.role == Role.OUTSIDE]
    if not outside:
        return direct
    message = _("It becomes infective outside any host, here: %(place)s.")
    return sentences(direct, say(message, place=listed(map(noun, outside))))


def no_host_tile(parasite: Parasite) -> Tile:
    mistake = _("thought that %(species)s needs no intermediate host")
    return Tile(
        NO_HOST,
        say(_("No intermediate host")),
        "none",
        say(mistake, species=species(parasite.cycle)),
        first_stop(parasite),
    )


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
