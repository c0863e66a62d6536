"""The addresses between which a teacher may choose."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from gameplay.classroom.people.joining.adapters import Adapter, adapters
from gameplay.classroom.people.joining.addresses import has_fixed_address, keep_address, listening
from gameplay.tables.refusals import RefusalError


def choices(request: HttpRequest) -> list[Adapter]:
    served = [] if has_fixed_address(request) else listening.for_phones()
    return [adapter for adapter in adapters() if adapter.address in served]


def choose(request: HttpRequest, address: str) -> None:
    if address not in [adapter.address for adapter in choices(request)]:
        raise RefusalError(_("This computer does not have that address now. Choose another."))
    keep_address(address)
