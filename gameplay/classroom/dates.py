"""Dates as Thai teachers type and read them: day first, perhaps in the Buddhist Era."""

import re
from datetime import datetime, tzinfo

from django.utils.translation import get_language

from gameplay.classroom.codes import ascii_digits

BUDDHIST_ERA = 543
_DAY_FIRST = r"(?P<day>\d\d?)[/.-](?P<month>\d\d?)[/.-](?P<year>\d{4})"
_YEAR_FIRST = r"(?P<year>\d{4})[/.-](?P<month>\d\d?)[/.-](?P<day>\d\d?)"
_TIME = r"(?:[ T,]+(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?::\d\d)?(?: ?น\.?)?)?"


def read_moment(text: str, zone: tzinfo, end_of_day: bool = False) -> datetime:
    """Raises ValueError. A date alone means the start of that day, or its end."""
    text = ascii_digits(text).strip()
    found = re.fullmatch(_DAY_FIRST + _TIME, text) or re.fullmatch(_YEAR_FIRST + _TIME, text)
    if not found:
        raise ValueError(text)
    parts = {name: int(value) for name, value in found.groupdict().items() if value}
    # Before the date is made: 29 February 2571 exists, though 2571 is no leap year.
    year = parts["year"] - BUDDHIST_ERA * (parts["year"] >= 2400)
    if not 2000 <= year < 2200:
        raise ValueError(text)
    hour, minute = parts.get("hour", 23 * end_of_day), parts.get("minute", 59 * end_of_day)
    return datetime(year, parts["month"], parts["day"], hour, minute, tzinfo=zone)


def write_moment(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    year = local.year + BUDDHIST_ERA * (get_language() == "th")
    return f"{local:%d/%m}/{year} {local:%H:%M}"
