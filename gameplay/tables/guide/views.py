from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from gameplay.learning.visitors import require_learner
from gameplay.tables.buttons import posted
from gameplay.tables.guide.dealing import deal_guided_game

OFFERED = "guide_offered"


@require_POST
def guide(request: HttpRequest) -> HttpResponse:
    """Take up the offer of a guided game, or turn it down. Either way it is not made again."""
    request.session[OFFERED] = True
    if posted(request, "skip"):
        return redirect("home")
    challenge = request.POST.get("game") == "challenge"
    return redirect(deal_guided_game(require_learner(request), challenge=challenge) or "tables:how")
