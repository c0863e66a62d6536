"""The addresses at which phones on the same network can reach this machine."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

VIRTUAL_ADAPTERS = ("br-", "docker", "tun", "utun", "vbox", "veth", "virbr", "virtual", "vmware")


@dataclass
class Listening:
    """Where this process takes connections."""

    address: str = "0.0.0.0"

    @property
    def is_everywhere(self) -> bool:
        return ip_address(self.address).is_unspecified

    @property
    def name(self) -> str:
        """As a URL holds it, for a browser on this machine."""
        if self.is_everywhere:
            return "127.0.0.1"
        return f"[{self.address}]" if ":" in self.address else self.address

    def for_phones(self) -> list[str]:
        if self.is_everywhere:
            return lan_addresses()
        return [] if _is_loopback(self.name) else [self.name]

    def why_not_for_phones(self) -> str:
        if self.is_everywhere:
            return _("This computer is on no network, so phones cannot reach it yet.")
        return _(
            "Phones cannot reach this site: it listens only on %(address)s, inside this computer. "
            "To let them in, start it again without --host."
        ) % {"address": self.address}


listening = Listening()  # The serve command says if it is not everywhere.


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest first."""
    found = [
        (any(word in adapter.nice_name.lower() for word in VIRTUAL_ADAPTERS), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return [
        address
        for _virtual, address in sorted(found, key=lambda pair: pair[0])
        if not (ip_address(address).is_loopback or ip_address(address).is_link_local)
    ]


def phone_urls(request: HttpRequest, path: str) -> list[str]:
    """Where others can open `path`, the likeliest first; localhost is no use to a phone."""
    name, port = split_domain_port(request.get_host())
    here = request.build_absolute_uri(path)
    if settings.PUBLIC_HOST or not is_local(request):
        return [here]
    suffix = f":{port}" if port else ""
    others = [f"{request.scheme}://{address}{suffix}{path}" for address in listening.for_phones()]
    first = [] if _is_loopback(name) else [here]
    return list(dict.fromkeys([*first, *others])) or [here]


def why_out_of_reach(request: HttpRequest) -> str:
    """Why no other device can open `phone_urls`; empty if one can."""
    name, _port = split_domain_port(urlsplit(phone_urls(request, "/")[0]).netloc)
    return listening.why_not_for_phones() if _is_loopback(name) else ""


def is_local(request: HttpRequest) -> bool:
    """Whether the address in use works only on this machine or this network."""
    name, _port = split_domain_port(request.get_host())
    try:
        return not ip_address(name.strip("[]")).is_global
    except ValueError:
        return "." not in name or name.endswith((".local", ".lan", ".localhost"))


def _is_loopback(name: str) -> bool:
    try:
        address = ip_address(name.strip("[]"))
    except ValueError:
        return name.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
