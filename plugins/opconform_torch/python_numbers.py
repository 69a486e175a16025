"""How far a kernel's own version of a Python number in the reference may be from it."""

from collections.abc import Iterable
from dataclasses import dataclass

_TYPED_DIGITS = 8
# A correction such as 1 - beta**step loses its error as it nears 1, as x * log(1 / x) does.
_LOG_OF_A_ROUNDING = 16


@dataclass(frozen=True)
class NumberErrors:
    """Each is a relative error."""

    measured: float = 0.0  # of numbers that may come from `item()` of an inexact tensor
    derived: float = 0.0  # of numbers that a kernel may work out from a rounded setting

    def of(self, number: complex) -> float:
        """Return a number's absolute error. A whole number is taken for a count, and has none."""
        size = abs(number)
        if size % 1 == 0 or not size < float("inf"):
            return 0.0
        share = 0.0 if _is_typed(size) else min(1.0, _LOG_OF_A_ROUNDING * abs(1 - size))
        return size * (self.measured + share * self.derived)


def cancellation_in_settings(numbers: Iterable[float]) -> float:
    """Return by how many roundings a kernel may miss the numbers that come from its settings.

    A kernel gets Adam's beta = 0.999 as a float32, so its 1 - beta is off by hundreds of roundings,
    and so are its bias corrections. Python's 1 - 0.999 gives itself away: 0.0010000000000000009.
    """
    return max((2 / each for each in set(map(abs, numbers)) if _is_complement(each)), default=0.0)


def _is_complement(size: float) -> bool:
    return 0 < size < 0.5 and not _is_typed(size) and _is_typed(1 - size) and 1 - (1 - size) == size


def _is_typed(size: float) -> bool:
    """Return whether a number is short enough for someone to have written it."""
    return float(f"{size:.{_TYPED_DIGITS}g}") == size
