"""The address that a teacher chose for phones. It is the machine's, so no backup carries it."""

from pathlib import Path

from django.conf import settings


def chosen_address() -> str:
    """Empty if there is none. The machine may have lost it since."""
    try:
        return _file().read_text("ascii", "replace").strip()
    except OSError:
        return ""


def keep_address(address: str) -> None:
    _file().write_text(address, "ascii")


def forget_address() -> None:
    _file().unlink(missing_ok=True)


def _file() -> Path:
    return Path(settings.DATA_FOLDER, "phone-address")
