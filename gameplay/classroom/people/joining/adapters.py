"""This machine's network adapters, and which of them phones are likeliest to share."""

import re
from enum import IntEnum
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

HOTSPOT = re.compile(r"wi-?fi direct virtual|hosted network virtual", re.IGNORECASE)
VIRTUAL = re.compile(
    # Linux and macOS name a device for its driver.
    r"^(br-|cni|ipsec|lx[cd]|podman|ppp|utun|wg|zt)|\b(tap|tun)(?![a-z])"
    r"|docker|hyper-v|loopback|vbox|veth|virbr|virtual|vmnet|vmware"
    r"|anyconnect|check point|cloudflare|forti|globalprotect|hamachi|juniper|nordlynx|sonicwall"
    r"|tailscale|tunnel|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)


class Kind(IntEnum):
    """The likeliest first: a teacher turns the hotspot on because the Wi-Fi has failed them."""

    HOTSPOT = 0
    ORDINARY = 1
    VIRTUAL = 2


class Adapter(NamedTuple):
    address: str
    name: str
    kind: Kind


def adapters() -> list[Adapter]:
    """One for each IPv4 address that another device could use, the likeliest first."""
    found = [
        # On Windows the first is the driver's description, and the second is as Settings has it.
        Adapter(ip.ip, ip.nice_name, _kind(adapter.nice_name, ip.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_real(ip.ip)
    ]
    return sorted(found, key=lambda adapter: adapter.kind)


def _kind(description: str, name: str) -> Kind:
    if HOTSPOT.search(description):
        return Kind.HOTSPOT
    return Kind.VIRTUAL if VIRTUAL.search(description) or VIRTUAL.search(name) else Kind.ORDINARY


def _is_real(text: str) -> bool:
    """Windows gives an idle adapter a link-local address."""
    address = ip_address(text)
    return not (address.is_loopback or address.is_link_local or address.is_unspecified)
