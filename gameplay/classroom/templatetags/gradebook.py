from fractions import Fraction

from django import template

from gameplay.classroom.marks.gradebook.book import rounded

register = template.Library()


@register.filter
def figure(mark: Fraction | None) -> str:
    return "–" if mark is None else f"{rounded(mark):g}"


@register.filter
def day(moment: str) -> str:
    """Of what the `moment` filter wrote."""
    return moment.split()[0]
