"""Pages with several forms: each submit button is named `action`, and says which was sent."""

from django.http import HttpRequest, QueryDict


def posted(request: HttpRequest, action: str) -> QueryDict | None:
    return request.POST if request.POST.get("action") == action else None


def posted_id(request: HttpRequest, name: str) -> int | None:
    text = request.POST.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 19 else None
