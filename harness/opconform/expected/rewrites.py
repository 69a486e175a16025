"""What a right kernel may do between two steps of a program.

It may round an intermediate result to its dtype, or keep it wider. It may flush a subnormal. An
optimizer may also regroup arithmetic, fold a scale or a shift into the operands of a product, and
skip a Cast to a half type before arithmetic. Each of these moves an operand by a rounding.
"""

from dataclasses import dataclass, replace

import numpy as np

from opconform.expected.interval import Interval
from opconform.expected.rules import kind_of
from opconform.expected.step_reference import Operands, StepReference
from opconform.expected.tracked import Tracked
from opconform.model.program import Program, Step
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType

_HALVES = ("float16", "bfloat16")
_REGROUPED = ("Add", "Sub", "Mul", "Div")
_FOLDED_INTO = ("MatMul", "Gemm", "Conv", "ConvTranspose", "Einsum", "BatchNormalization")


@dataclass(frozen=True)
class Rewrites:
    """The freedom that a kernel has with one program."""

    is_exact: bool  # no step rounds, so a kernel that regroups them has no need to either
    has_company: bool  # more than one step computes, so there is something to regroup or fold
    casts: frozenset[str]  # the results of Casts
    # For a recorded function: the dtype that a kernel may hold intermediate results in. The
    # function itself rounds none of them.
    held_as: DType | None = None

    @staticmethod
    def of(program: Program, is_exact: bool, held_as: DType | None) -> "Rewrites":
        computing = sum(kind_of(step.op).computes for step in program.steps)
        casts = (x for x in program.steps if x.op.name in ("Cast", "CastLike"))
        return Rewrites(is_exact, computing > 1, frozenset(x.outputs[0] for x in casts), held_as)

    def inside(self, subgraph: Program) -> "Rewrites":
        """Return the freedom with a subgraph, which an optimizer may inline or unroll."""
        own = Rewrites.of(subgraph, self.is_exact, self.held_as)
        return replace(own, has_company=True, casts=own.casts | self.casts)

    def storage(self, dtype: DType) -> DType:
        """Return the coarsest float type that a kernel may hold a tensor of this dtype in."""
        return max(dtype, self.held_as or dtype, key=lambda name: name.unit)

    def passed_on(self, tensor: Tracked) -> Array:
        """Return the values that the next step gets in the program as it is written."""
        rounds = tensor.is_computed and not self.held_as
        return dtypes.round_to(tensor.value, tensor.dtype) if rounds else tensor.value

    def read(self, step: Step, name: str, tensor: Tracked, interval: Interval) -> Interval:
        """Return what a step may read for a tensor that was made within `interval`."""
        if not interval.is_float:
            return interval
        if roundings := self._roundings(step, name, tensor):
            interval = _rounded(interval, roundings)
        if tensor.is_computed and not self.held_as:
            interval = _overflowed(interval, tensor)
        return _flushed(interval, tensor.dtype) if kind_of(step.op).computes else interval

    def distributed(self, reference: StepReference, operands: Operands) -> Array | None:
        """Return what DequantizeLinear may add to its error as x * scale - zero_point * scale."""
        if self.is_exact or not self.has_company or reference.step.op.name != "DequantizeLinear":
            return None
        x, *parameters = (each.low if each else None for each in operands)
        assert x is not None
        [shift] = reference.tensors([np.zeros_like(x), *parameters])
        return np.asarray(4 * shift.dtype.unit * np.abs(shift.value))

    def _roundings(self, step: Step, name: str, tensor: Tracked) -> list[DType]:
        """Return the float types to which an operand may have been rounded on its way."""
        stored = self.storage(tensor.dtype)
        is_half_cast = name in self.casts and tensor.dtype in _HALVES
        roundings = [tensor.dtype] if is_half_cast and kind_of(step.op).computes else []
        if self.is_exact:
            return roundings
        if tensor.is_computed:
            roundings.append(stored)
        if self.has_company and step.op.name in _FOLDED_INTO:
            roundings.append(stored)
        if self.has_company and step.op.name in _REGROUPED:
            roundings.append(stored.working)
        return roundings


def _rounded(interval: Interval, roundings: list[DType]) -> Interval:
    """Widen an interval by these roundings.

    A regrouped value can lie anywhere in its binade, so each rounding takes a whole unit.
    """
    unit = sum(name.unit for name in roundings)
    if "float64" in roundings:
        unit *= 4  # the ends themselves are rounded to float64, here and in the rules
    underflow = sum(name.min_subnormal / 2 for name in roundings)
    sizes = (np.abs(end) for end in interval.ends)
    gaps = [np.minimum((unit * x).clip(underflow, unit * DType.FLOAT64.max), x) for x in sizes]
    low, high = interval.low - gaps[0], interval.high + gaps[-1]
    return Interval(np.asarray(low), np.asarray(high), interval.specials)


def _overflowed(interval: Interval, tensor: Tracked) -> Interval:
    """Allow infinity where the step's result may round to it."""
    made, largest = tensor.plausible or tensor.right, tensor.dtype.max
    if not ((made.high > largest) | (made.low < -largest)).any():
        return interval
    low, high = (dtypes.round_to(end, tensor.dtype) for end in (made.low, made.high))
    return Interval(
        np.where((low == -np.inf) & (interval.low < -largest), low, interval.low),
        np.where((high == np.inf) & (interval.high > largest), high, interval.high),
        interval.specials,
    )


def _flushed(interval: Interval, dtype: DType) -> Interval:
    """Allow zero where an operand may be subnormal, since devices flush those to zero."""
    tiny = dtype.working.min_normal
    above, below = ((x > 0) & (x < tiny) for x in (interval.low, -interval.high))
    if not (above.any() or below.any()):
        return interval
    low, high = np.where(above, 0.0, interval.low), np.where(below, -0.0, interval.high)
    return Interval(low, high, interval.specials)
