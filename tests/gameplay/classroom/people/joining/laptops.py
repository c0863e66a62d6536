"""A laptop's adapters, as ifaddr gives them on Windows: description, name and address."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import ifaddr
from django.test import override_settings

WIFI = ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "192.168.1.9")
CABLE = ("Realtek PCIe GbE Family Controller", "Ethernet", "10.0.0.2")
HOTSPOT = ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 2", "192.168.137.1")


@contextmanager
def laptop(*adapters):
    """With a data folder of its own. Change the list that it gives, to change the networks."""
    present = list(adapters)

    def get_adapters():
        return [
            ifaddr.Adapter(name, description, [ifaddr.IP(address, 24, name)])
            for description, name, address in present
        ]

    with (
        TemporaryDirectory() as folder,
        override_settings(DATA_FOLDER=Path(folder)),
        patch("ifaddr.get_adapters", get_adapters),
    ):
        yield present
