from django import template
from django.urls import reverse

from gameplay.classroom.models import Assignment
from gameplay.classroom.people.joining.addresses import is_local, phone_urls

register = template.Library()


@register.simple_tag(takes_context=True)
def homework_link(context: template.Context, assignment: Assignment) -> dict[str, object]:
    request, path = context["request"], reverse("classroom:homework_link", args=[assignment.pk])
    return {"url": phone_urls(request, path)[0], "is_local": is_local(request)}
