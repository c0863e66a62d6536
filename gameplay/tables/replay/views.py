from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gameplay.learning.models import Learner
from gameplay.tables.models import Seat
from gameplay.tables.replay.page import show
from gameplay.tables.replay.record_faces import borrow_faces
from gameplay.tables.replay.steps import Replay
from gameplay.tables.replay.uploads import MAX_KB, RecordForm, keep, kept
from gameplay.tables.views import table_and_players


@require_safe
@never_cache
def stored(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table, _mine = table_and_players(request, table_id)
    if not table.state.over:
        return redirect(table)  # In recall mode, a replay would show every card.
    return show(request, Replay.of(table), table.get_absolute_url())


def upload(request: HttpRequest) -> HttpResponse:
    form = RecordForm(request.POST, request.FILES) if request.method == "POST" else RecordForm()
    if form.is_valid():
        return redirect("tables:replay_uploaded", keep(request, form.cleaned_data["record"]))
    return render(request, "tables/replay_upload.html", {"form": form, "size": MAX_KB})


@require_safe
@never_cache
def uploaded(request: HttpRequest, name: str) -> HttpResponse:
    game = kept(request, name)
    if game is None:
        messages.warning(request, _("This browser does not hold that record. Choose its file."))
        return redirect("tables:upload_record")
    # A record names nobody, and a learner with no name goes by their colour.
    players = [Seat(player=player, learner=Learner()) for player in range(len(game.setup.players))]
    replay = Replay(game, players, borrow_faces(game.setup))
    return show(request, replay, reverse("tables:upload_record"))
