"""Inviting friends to a game by link."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from gameplay.classroom import rooms
from gameplay.classroom.access import student_of
from gameplay.classroom.addresses import phone_urls
from gameplay.classroom.forms.joining import NicknameForm
from gameplay.classroom.models import Room
from gameplay.classroom.refusal import RefusalError
from gameplay.classroom.screens import partials_stream
from gameplay.learning.visitors import Visitor, require_learner
from gameplay.tables.dealing import too_many_games

PAGE = "classroom/students/room.html"


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    return redirect(rooms.open_room(require_learner(request)))


@never_cache
def room(request: HttpRequest, room_id: UUID) -> HttpResponse:
    """The link is the invitation. To a homework's room, it is good only for classmates."""
    room, student = get_object_or_404(Room, pk=room_id), student_of(request)
    if room.assignment and not (student and student.school_class == room.assignment.school_class):
        return render(request, "classroom/students/join.html", {"needs_card": True}, status=404)
    visitor = Visitor.of(request)
    inside = room.places.filter(learner__key=visitor.key).exists()
    posted = request.POST if "nickname" in request.POST else None
    form = NicknameForm(posted, initial={"nickname": str(visitor.learner() or "")})
    form.fields["nickname"].required = False
    try:
        if request.method == "POST" and not form.errors:
            learner = require_learner(request)
            if form.is_bound:
                rooms.give_nickname(room, learner, form.cleaned_data["nickname"])
            if not inside:
                rooms.enter(room, learner)
            elif "start" in request.POST:
                is_new_practice = not (room.assignment or room.table)
                if is_new_practice and (reason := too_many_games(learner)):
                    raise RefusalError(reason)
                rooms.start(room)
            return redirect(room)
    except RefusalError as refusal:
        messages.warning(request, str(refusal))
    if inside and room.table:
        return redirect(room.table)
    link = phone_urls(request, room.get_absolute_url())[0]
    context = {"room": room, "inside": inside, "link": link, "form": None if student else form}
    return render(request, PAGE, context)


@require_safe
def room_stream(request: HttpRequest, room_id: UUID) -> HttpResponse:
    own = Room.objects.filter(pk=room_id, places__learner__key=Visitor.of(request).key)
    room = own.first()
    if room is None:
        raise Http404

    def context() -> dict[str, Room] | None:
        fresh = own.first()
        return {"room": fresh} if fresh else None

    return partials_stream(room.topic, PAGE, ["friends"], context)
