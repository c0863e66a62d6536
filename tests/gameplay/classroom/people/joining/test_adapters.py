import pytest

from gameplay.classroom.people.joining.addresses import lan_addresses
from tests.gameplay.classroom.people.joining.laptops import CABLE, HOTSPOT, WIFI, laptop


@pytest.mark.parametrize("number", ["", " #2"])
def test_the_hotspot_comes_first_while_it_is_on(number):
    hotspot = (f"Microsoft Wi-Fi Direct Virtual Adapter{number}", "Local Area Connection* 1")
    with laptop(WIFI, (*hotspot, "192.168.137.1")):
        assert lan_addresses() == ["192.168.137.1", "192.168.1.9"]
    with laptop(WIFI, (*hotspot, "169.254.7.7")):
        assert lan_addresses() == ["192.168.1.9"]


@pytest.mark.parametrize(
    ("description", "name"),
    [
        ("WireGuard Tunnel", "school"),
        ("Wintun Userspace Tunnel", "Local Area Connection"),
        ("TAP-Windows Adapter V9", "Ethernet 2"),
        ("Tailscale Tunnel", "Tailscale"),
        ("ZeroTier Virtual Port", "ZeroTier One [8056c2e21c000001]"),
        ("Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter", "Ethernet 3"),
        ("Fortinet SSL VPN Virtual Ethernet Adapter", "Ethernet 4"),
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)"),
        ("Some Driver", "School VPN"),
        *[(name, name) for name in ("wg0", "tun0", "utun3", "tailscale0", "docker0", "br-1f2e")],
    ],
)
def test_a_vpn_or_virtual_adapter_comes_last(description, name):
    linux = ("wlp3s0", "wlp3s0", "192.168.2.2")
    with laptop((description, name, "10.8.0.2"), WIFI, CABLE, linux, HOTSPOT):
        assert lan_addresses() == [HOTSPOT[2], WIFI[2], CABLE[2], linux[2], "10.8.0.2"]
