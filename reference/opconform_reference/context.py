"""The precision that a kernel is held to, and what else a reference may know of its call."""

import functools
from dataclasses import dataclass, replace
from typing import NamedTuple

from opconform_reference.dtypes import FORMATS, Format

# What `accumulate=` and `compute=` may name. TF32 has float32's range and 11 digits, but tensor
# cores truncate to it, which loses as much as rounding to 10 digits does.
WORKING_FORMATS = {**FORMATS, "tf32": Format(10, -126, FORMATS["float32"].max)}


class Precision(NamedTuple):
    """The lower internal precision that a kernel declares, if any."""

    accumulate: str | None = None
    compute: str | None = None


@dataclass(frozen=True)
class Context:
    dtype: str  # of the data operand, before it was widened
    input_dtypes: tuple[str | None, ...]
    since: int  # the op's version, for where a later one settles what an earlier left open
    outputs: int  # how many are wanted; a reference may return more
    u: float  # the unit roundoff of one step of arithmetic
    u_sum: float  # the same, in the terms of a bound that grow with the length of a sum
    floor: float  # the absolute error that underflow may add to one step
    largest: float  # beyond this magnitude, an intermediate value overflows
    # The operands' elements were drawn independently, so no order of summing depends on them.
    independent: bool = False

    @property
    def u_dtype(self) -> float:
        """The unit roundoff of storing a value in the data's dtype."""
        return FORMATS[self.dtype].unit

    @property
    def lowered(self) -> bool:
        """Whether arithmetic is coarser than float32's, or than float64's for float64 data."""
        return self.u > _unit("float64" if self.dtype == "float64" else "float32")

    def working_in(self, name: str | None) -> "Context":
        """The context of steps that the op's definition carries out in another float type."""
        return self._lowered_to(Precision(name, name))

    def _lowered_to(self, precision: Precision) -> "Context":
        names = [name for name in precision if name]
        return replace(
            self,
            u=max(self.u, _unit(precision.compute)),
            u_sum=max(self.u_sum, _unit(precision.accumulate)),
            floor=max([self.floor, *map(_floor, names)]),
            largest=min([self.largest, *(WORKING_FORMATS[name].max for name in names)]),
        )


@functools.lru_cache(maxsize=1024)
def context(
    dtype: str, input_dtypes: tuple[str | None, ...], since: int, outputs: int, precision: Precision
) -> Context:
    """Kernels are taken to compute in float32, or in float64 for float64 data."""
    working = "float64" if dtype == "float64" else "float32"
    unit = _unit(working)
    floor, largest = _floor(working), FORMATS[working].max
    plain = Context(dtype, input_dtypes, since, outputs, unit, unit, floor, largest)
    return plain._lowered_to(precision)


def _unit(name: str | None) -> float:
    if name is None:
        return 0.0
    # In float64 the reference errs as much as the kernel does.
    return WORKING_FORMATS[name].unit * (2 if name == "float64" else 1)


def _floor(name: str) -> float:
    form = WORKING_FORMATS[name]
    # Devices flush the subnormals of the wide-ranged formats, and keep those of the narrow ones.
    return 2 * form.min_normal if form.min_exponent < -100 else form.min_subnormal
