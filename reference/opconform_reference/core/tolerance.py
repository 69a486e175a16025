"""The tolerances that decide whether an element counts as right."""

import math
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Tolerance:
    """A case's `tolerance`, which docs/tolerances.md describes."""

    kind: Literal["auto", "exact", "close", "ulp"]
    atol: float = 0.0
    rtol: float = 0.0
    ulp: int = 0
    mismatch: float = 0.0
    by_dtype: tuple[tuple[str, "Tolerance"], ...] = ()

    def for_dtype(self, dtype: str) -> "Tolerance":
        return dict(self.by_dtype).get(dtype, self) if self.by_dtype else self


AUTO = Tolerance("auto")
EXACT = Tolerance("exact")


def check_limit(name: str, value: float) -> float:
    """Return the value of an `atol`, `rtol`, `ulp` or `mismatch`, or raise `ValueError`."""
    if not (math.isfinite(value) and value >= 0):
        raise ValueError(f"{name} must be finite and not negative, not {value}")
    if name == "ulp" and value != int(value):
        raise ValueError(f"ulp must be a whole number, not {value}")
    if name == "mismatch" and value > 1:
        raise ValueError(f"mismatch is a fraction from 0 to 1, not {value}")
    return value


def written_tolerance(
    atol: float | None = None,
    rtol: float | None = None,
    ulp: float | None = None,
    mismatch: float = 0.0,
) -> Tolerance:
    """Return the tolerance that a user's numbers describe, or raise `ValueError`."""
    given = {"atol": atol, "rtol": rtol, "ulp": ulp, "mismatch": mismatch}
    for name, value in given.items():
        if value is not None:
            check_limit(name, value)
    if ulp is None:
        return Tolerance("close", float(atol or 0), float(rtol or 0), mismatch=float(mismatch))
    if atol or rtol:
        raise ValueError("give ulp, or atol and rtol, not both")
    return Tolerance("ulp", ulp=int(ulp), mismatch=float(mismatch))
