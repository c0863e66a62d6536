"""What is wrong with a pack, and where."""

from lifecycle.text import escape_controls


class PackError(Exception):
    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


def fault(place: str, cause: str) -> str:
    return escape_controls(f"{place}: {cause}" if place else cause)


def within(*parts: object) -> str:
    return " › ".join(str(part) for part in parts if part)
