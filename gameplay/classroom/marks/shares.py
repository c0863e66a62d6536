"""So many out of so many."""

from collections.abc import Iterable
from dataclasses import dataclass

SHADES = 4


@dataclass(frozen=True)
class Share:
    part: int = 0
    whole: int = 0

    def __bool__(self) -> bool:
        """A share of nothing is no figure. None right out of eight is one."""
        return self.whole > 0

    def __str__(self) -> str:
        return f"{self.part}/{self.whole}"

    @property
    def percent(self) -> int:
        """Halves go up, as on a calculator: `round` would make 5/8 into 62."""
        return (200 * self.part + self.whole) // (2 * self.whole) if self else 0

    @property
    def shade(self) -> int:
        """Its quarter, from 0 to 3."""
        return min(self.percent * SHADES // 100, SHADES - 1)


def pooled(shares: Iterable[Share]) -> Share:
    listed = list(shares)
    return Share(sum(share.part for share in listed), sum(share.whole for share in listed))
