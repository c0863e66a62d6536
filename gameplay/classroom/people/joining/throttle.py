"""Slows down the guessing of codes, without locking out a school that shares one address."""

import time
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from gameplay.classroom.models import WrongGuess
from gameplay.learning.visitors import require_device
from gameplay.prepared import prepared

WINDOW = timedelta(minutes=2)
DEVICE_LIMIT = 10
# So many misses from one network mean that someone is dropping their cookies. Every new browser
# there must then wait a little before its first try, which a student does without noticing much.
NETWORK_ALARM = 100
PROBATION_SECONDS = 5


def seconds_to_wait(request: HttpRequest) -> int:
    now = timezone.now()
    device = require_device(request)
    if not _any_since(now - WINDOW):
        return 0
    recent = WrongGuess.objects.filter(at__gt=now - WINDOW)
    own = list(recent.filter(device=device).order_by("at"))
    if len(own) >= DEVICE_LIMIT:
        return int((own[0].at + WINDOW - now).total_seconds()) + 1
    is_new = time.time() - request.session["device_since"] < PROBATION_SECONDS
    if is_new and recent.filter(network=_network(request)).count() >= NETWORK_ALARM:
        return PROBATION_SECONDS
    return 0


def note_wrong_guess(request: HttpRequest) -> None:
    WrongGuess.objects.filter(at__lt=timezone.now() - WINDOW).delete()
    WrongGuess.objects.create(device=require_device(request), network=_network(request))


def _network(request: HttpRequest) -> str:
    return salted_hmac("network", request.META.get("REMOTE_ADDR", "")).hexdigest()


@prepared
def _any_since(since: datetime) -> QuerySet[WrongGuess]:
    return WrongGuess.objects.filter(at__gt=since)[:1]
