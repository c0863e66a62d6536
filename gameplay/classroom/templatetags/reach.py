"""For every page that hands out an address: whether another device can open it."""

from django import template

from gameplay.classroom.people.joining.addresses import why_out_of_reach

register = template.Library()


@register.simple_tag(takes_context=True)
def out_of_reach(context: template.Context) -> str:
    return why_out_of_reach(context["request"])
