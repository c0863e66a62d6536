from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import translation

from gameplay.classroom.dates import read_moment, write_moment

BANGKOK = ZoneInfo("Asia/Bangkok")


@pytest.mark.parametrize("text", ["29/2/2571 8:05", "29-02-2028 08.05 น.", "2571-02-29T08:05"])
def test_a_buddhist_era_leap_day_is_understood(text):
    assert read_moment(text, BANGKOK) == datetime(2028, 2, 29, 8, 5, tzinfo=BANGKOK)


def test_a_date_alone_closes_at_the_end_of_that_day():
    day = read_moment("1/1/2570", BANGKOK, end_of_day=True) - read_moment("1/1/2570", BANGKOK)
    assert day == timedelta(hours=23, minutes=59)


def test_thai_shows_the_buddhist_era():
    moment = datetime(2026, 12, 31, 18, tzinfo=UTC)
    assert write_moment(moment, BANGKOK) == "01/01/2027 01:00"
    with translation.override("th"):
        assert write_moment(moment, BANGKOK) == "01/01/2570 01:00"
