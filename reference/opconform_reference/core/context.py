"""The precision that a kernel is held to, and what else a reference may know of its call."""

import functools
from dataclasses import dataclass, replace
from typing import NamedTuple

from opconform_reference.core.dtypes import BF16, FLOATS, FP8, DType


class _Format(NamedTuple):
    """A float format for arithmetic that no tensor can have. Its fields are as in `DType`."""

    unit: float
    min_normal: float
    min_subnormal: float
    max: float


# What `accumulate=` and `compute=` may name. TF32 has float32's range and 11 digits, but tensor
# cores truncate to it, which loses as much as rounding to 10 digits does.
WORKING_FORMATS: dict[str, DType | _Format] = {
    **{dtype: dtype for dtype in DType if dtype in FLOATS | BF16 | FP8},
    "tf32": _Format(2.0**-10, 2.0**-126, 2.0**-135, DType.FLOAT32.max),
    # Each operand is split into two TF32 numbers. Truncating the second loses under 2^-20 of the
    # operand, and so does leaving out the product of the two second ones.
    "tf32x3": _Format(2.0**-20, 2.0**-126, 2.0**-135, DType.FLOAT32.max),
    # The FP8 tensor cores of Ada and Hopper truncate terms and sums to 13 bits of fraction.
    "fp22": _Format(2.0**-13, 2.0**-126, 2.0**-139, DType.FLOAT32.max),
}


class Precision(NamedTuple):
    """The lower internal precision that a kernel declares, if any."""

    accumulate: str | None = None
    compute: str | None = None
    fast_math: bool = False


@dataclass(frozen=True)
class Context:
    """What a reference knows about its call, and the precision that the kernel is held to.

    A reference receives it as `ctx`. `compute=` raises `u`, and `accumulate=` raises `u_sum`.
    """

    dtype: DType  # of the data operand, before it was widened
    input_dtypes: tuple[DType | None, ...]
    since: int  # the op's version, for where a later one settles what an earlier left open
    outputs: int  # how many are wanted; a reference may return more
    u: float  # the unit roundoff of one step of arithmetic
    u_sum: float  # the same, in the terms of a bound that grow with the length of a sum
    floor: float  # the absolute error that underflow may add to one step
    largest: float  # beyond this magnitude, an intermediate value overflows
    # The operands' elements were drawn independently, so no order of summing depends on them.
    independent: bool = False
    precision: Precision = Precision()  # noqa: RUF009

    @property
    def u_dtype(self) -> float:
        """The unit roundoff of storing a value in the data's dtype."""
        return self.dtype.unit

    @property
    def lowered(self) -> bool:
        """Whether arithmetic is coarser than float32's, or than float64's for float64 data."""
        return self.u > _unit(self.dtype.working)

    def dtype_at(self, index: int) -> DType:
        """Return the dtype of an operand that is given."""
        dtype = self.input_dtypes[index]
        assert dtype
        return dtype

    def working_in(self, name: str | None) -> "Context":
        """Return the context for steps that the op's definition carries out in another float type.

        It is never more precise than this one.
        """
        return self._lowered_to(Precision(name, name))

    def _lowered_to(self, precision: Precision) -> "Context":
        names = [name for name in (precision.accumulate, precision.compute) if name]
        return replace(
            self,
            u=max(self.u, _unit(precision.compute)),
            u_sum=max(self.u_sum, _unit(precision.accumulate)),
            floor=max([self.floor, *map(_floor, names)]),
            largest=min([self.largest, *(WORKING_FORMATS[name].max for name in names)]),
        )


@functools.lru_cache(maxsize=1024)
def context(
    dtype: DType,
    input_dtypes: tuple[DType | None, ...],
    since: int,
    outputs: int,
    precision: Precision,
) -> Context:
    """Return a call's context. Kernels compute in float32, or in float64 for float64 data."""
    working = dtype.working
    unit = _unit(working)
    floor, largest = _floor(working), working.max
    plain = Context(dtype, input_dtypes, since, outputs, unit, unit, floor, largest)
    plain = replace(plain, precision=precision)
    return plain._lowered_to(precision)


def _unit(name: str | None) -> float:
    """Return the unit roundoff that bounds use for a format, or 0 for None."""
    if name is None:
        return 0.0
    # In float64 the reference errs as much as the kernel does.
    return WORKING_FORMATS[name].unit * (2 if name == "float64" else 1)


def _floor(name: str) -> float:
    """Return the absolute error that underflow may add to one step in a format."""
    form = WORKING_FORMATS[name]
    # Devices flush the subnormals of the wide-ranged formats, and keep those of the narrow ones.
    return 2 * form.min_normal if form.min_normal < 2.0**-100 else form.min_subnormal
