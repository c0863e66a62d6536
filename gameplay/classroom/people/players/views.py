from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django_htmx.http import trigger_client_event

from gameplay.classroom.people.players.forms import PlayerForm
from gameplay.learning.models import Claim, Learner
from gameplay.learning.visitors import HtmxRequest, Visitor
from gameplay.tables.avatars import AVATARS
from gameplay.tables.buttons import repeatable
from gameplay.tables.expedition.stars import star_count


@repeatable
@never_cache
def player(request: HtmxRequest, learner_id: int) -> HttpResponse:
    """A page of its own from the lobby, and over the board during a game."""
    visitor = Visitor.of(request)
    claimed = Claim.objects.current().filter(device=visitor.device).values("learner")
    learner = get_object_or_404(Learner, Q(key=visitor.key) | Q(pk__in=claimed), pk=learner_id)
    data = request.POST if request.method == "POST" else None
    form = PlayerForm(data, learner, star_count(visitor))
    if form.is_valid():
        form.save()
        if request.htmx:
            return trigger_client_event(HttpResponse(status=204), "saved")
        onward = request.GET.get("next", "")
        is_ours = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
        return redirect(onward if is_ours else "/")
    context = {"form": form, "learner": learner, "avatars": AVATARS.values()}
    return render(request, "classroom/people/players/player.html", context)
