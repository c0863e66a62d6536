"""A lesson's whole page is drawn once, with holes for the little that differs between students."""

from collections.abc import Callable
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.translation import get_language

from gameplay.classroom.templatetags.whereabouts import news_for
from lifecycle.cache import cached
from lifecycle.views import cycle_detail, drawn_lesson

# No content can hold a NUL.
TOKEN, NEWS = "\0token", "\0news"


class KeptLessonsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: object, _args: object, route: dict[str, Any]
    ) -> HttpResponse | None:
        if view is not cycle_detail or request.method != "GET" or request.GET:
            return None
        if request.user.is_authenticated or get_messages(request):
            return None
        if not (page := _page(route["key"], get_language())):
            return None
        page = page.replace(TOKEN.encode(), get_token(request).encode())
        return HttpResponse(page.replace(NEWS.encode(), news_for(request).encode()))


@cached
def _page(key: str, language: str | None) -> bytes | None:
    """Drawn from no real request, so that nothing of one visitor can reach another."""
    cycle, lesson, signature = drawn_lesson(key, language)
    context = {
        "cycle": cycle,
        "lesson": lesson,
        "signature": signature,
        "request": {"get_full_path": cycle.get_absolute_url()},
        "csrf_token": TOKEN,
        "news": NEWS,
    }
    return render_to_string("site/kept_lesson.html", context).encode() if cycle.is_public else None
