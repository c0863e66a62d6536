from datetime import datetime
from zoneinfo import ZoneInfo

from django import template

from gameplay.classroom.dates import write_moment

register = template.Library()


@register.filter
def moment(value: datetime | None, time_zone: str) -> str:
    return write_moment(value, ZoneInfo(time_zone)) if value else ""
