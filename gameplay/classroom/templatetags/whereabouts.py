from django import template

from gameplay.classroom.live.lobby.whereabouts import CARD, SESSION, Trail, Whereabouts

register = template.Library()


@register.inclusion_tag("classroom/live/lobby/whereabouts.html", takes_context=True)
def whereabouts(context: template.Context, follows: bool = True) -> dict[str, object]:
    """A page with a stream of its own `follows` no other."""
    request = context.get("request")
    if not (request and hasattr(request, "htmx")):  # A page for an early refusal, or a crash.
        return {}
    found = Whereabouts(Trail.of(request))
    # Said once. A script's request would use that up unseen.
    if request.method == "GET" and not request.htmx:
        for name, is_lost in ((SESSION, found.has_lost_session), (CARD, found.has_lost_card)):
            if is_lost:
                del request.session[name]
    return {
        "whereabouts": found,
        "follows": follows and found.topics,
        "at": follows and found.moment,
    }
