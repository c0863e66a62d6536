"""The addresses at which phones on the same network can reach this machine."""

from ipaddress import ip_address

import ifaddr
from django.http import HttpRequest
from django.http.request import split_domain_port

VIRTUAL_ADAPTERS = ("br-", "docker", "tun", "utun", "vbox", "veth", "virbr", "virtual", "vmware")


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
    if not is_local(request):
        return [here]
    suffix = f":{port}" if port else ""
    others = [f"{request.scheme}://{address}{suffix}{path}" for address in lan_addresses()]
    first = [] if _is_loopback(name) else [here]
    return list(dict.fromkeys([*first, *others])) or [here]


def is_local(request: HttpRequest) -> bool:
    """Whether the address in use works only on this machine or this network."""
    name, _port = split_domain_port(request.get_host())
    try:
        return not ip_address(name.strip("[]")).is_global
    except ValueError:
        return "." not in name or name.endswith((".local", ".lan", ".localhost"))


def _is_loopback(name: str) -> bool:
    return name in ("localhost", "[::1]", "0.0.0.0") or name.startswith("127.")
