"""What the admin site says under each field."""

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from lifecycle.pictures import MAX_MEGABYTES, MAX_MEGAPIXELS
from lifecycle.thumbnails import STORED_SIDE

MARKDOWN = _(
    "Write *italic*, **bold**, and a dash before each line of a list. "
    "A text left empty in one language is shown in the other."
)

QUESTIONS = _(
    "Questions are made from the steps. Their wrong answers come from these fields and from "
    "“hosts in questions” below: a host is not wrong just because the steps leave it out."
)

ROW_HELP = {
    "key": _("The step’s name in links. Left empty, it is made from the host’s."),
    "position": _("Left empty, it goes last."),
}

FIELD_HELP = {
    "upload": format_lazy(
        _(
            "PNG, JPEG or WebP, up to {megabytes} MB and {megapixels} million pixels. "
            "It is scaled down to {side} pixels. A square picture fits best."
        ),
        megabytes=MAX_MEGABYTES,
        megapixels=MAX_MEGAPIXELS,
        side=STORED_SIDE,
    ),
    "key": _("A short name for links, such as wild-cat. It cannot be changed once saved."),
    "position": _("Lower numbers come first."),
    "status": _(
        "Only what is published is in the lists and new games. "
        "Once it has been published, links to it always open."
    ),
    "dealable": _("Untick for a lesson that has no card in the game."),
    "is_stage": _("Life stages can be chosen in the steps of a cycle."),
    "species": _("The scientific name."),
    "on_card": _("Ticked steps are played in the game and drawn in the diagram."),
    "points": _("From 1 to 10, for a definitive host on the card."),
    "infects_people": _("The diagram marks that stage with a warning sign."),
    "is_water_food": _("Questions may offer eating it raw, or cooking it, as a wrong answer."),
    "route": _(
        "The food is the last step on the card whose stage infects people. "
        "Leave empty to ask nothing about infection or prevention."
    ),
    "never_by_skin": _("Makes “wading” and “not wading” wrong answers."),
    "never_by_eggs": _("Makes “swallowing its eggs” a wrong answer."),
    "as_definitive": _("A host that has this role in the steps is never a wrong answer."),
    "as_intermediate": _("A host that carries larvae in the steps is never a wrong answer."),
}
