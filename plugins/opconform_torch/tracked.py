"""`Tracked`: a tensor's true value, and how far from it a right kernel may be."""

import cmath
import functools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

# The error of a sum is taken to stay within this many `deviations()`. A rounding error's standard
# deviation is at most 0.58 of its bound, so these are at least 6.9 standard deviations.
DEVIATIONS = 4.0
# The square of a tiny float64 error would underflow, and a later factor may make it large again.
LEAST_VARIANCE = 2.0**-900
MOST_ALTERNATIVES = 32
_SAMPLED = 64  # elements along an axis
AVOID_TIES = "Use inputs with no near ties, or pass that decision as an argument"


@dataclass(frozen=True, eq=False)
class Tracked:
    """An infinite `error` means that nothing is known about the element."""

    value: Tensor  # float64 or complex128; integers and booleans keep their own dtype
    error: Tensor | None = None  # a limit for each float, or None if all are exact
    variance: Tensor | None = None  # the summed squares of the error's parts, if it has several
    # The least and the greatest right values. Uncertain integers have them, and so do floats whose
    # error lies to one side, such as those that were rounded near a tie.
    ends: tuple[Tensor, Tensor] | None = None
    _: KW_ONLY
    # For a product: its signed error if each factor is too high throughout. With factors of both
    # signs, a sum of such errors cancels. None stands for all errors having one sign.
    shift: Tensor | None = None
    choices: tuple[Tensor, ...] = ()  # for indices: each element must be that of one of these
    accepts: Callable[[Any], Any] | None = None  # given a kernel's indices, which are right
    dtype: torch.dtype = torch.float64  # as the reference had it
    held: torch.dtype = torch.float64  # the coarsest float type of anything that it is made from
    has_statistics: bool = True  # if no sum reads it, `variance` and `shift` are not worked out
    is_unrounded: bool = False  # it comes from arithmetic, so a kernel that stores it rounds it
    is_constant: bool = False  # it depends on no float tensor that the reference was given
    has_exact_sign: bool = False  # as the difference of two exact numbers has, even when rounded
    terms: int = 0  # if it is the result of a sum, how many terms that has
    estimate: str = ""  # why the error is an estimate, if it is one
    doubt: str = ""  # why a right kernel may give another result altogether, if it may

    @property
    def is_float(self) -> bool:
        return is_float(self.value.dtype)

    @property
    def is_certain(self) -> bool:
        return self.error is None and self.ends is None

    @property
    def size(self) -> Tensor:
        """The magnitudes, with zeros for NaN and infinity, which carry no rounding error."""
        return self._sizes_and_largest[0]

    @functools.cached_property
    def _sizes_and_largest(self) -> tuple[Tensor, float]:
        sizes = self.value.abs()
        largest = sizes.amax().item() if sizes.numel() else 0.0
        return sizes if math.isfinite(largest) else sizes.nan_to_num_(0.0, 0.0), largest

    @functools.cached_property
    def is_varied(self) -> bool:
        """Whether its values seldom repeat along any axis, so that their roundings differ."""
        for axis, size in enumerate(self.value.shape if self.value.numel() else ()):
            line = middle_line(self.value, axis).real[:: max(size // _SAMPLED, 1)]
            if 4 * len(line[line != 0].unique()) < int(line.count_nonzero()):
                return False
        return True

    @functools.cached_property
    def reach(self) -> float:
        """A bound on the right magnitudes. It is not finite if any value or error is not."""
        is_exact = self.error is None or not self.value.numel()
        return float(self._sizes_and_largest[1] + (0 if is_exact else self.errors().amax().item()))

    def changed(self, **fields: Any) -> "Tracked":
        """Return the same values with other errors or labels. It keeps what is cached of them."""
        other = object.__new__(Tracked)
        vars(other).update(vars(self), **fields)
        if "error" in fields:
            vars(other).pop("reach", None)
        return other

    def without_statistics(self) -> "Tracked":
        return self.changed(variance=None, shift=None, has_statistics=False)

    def shared_error(self) -> Tensor:
        """Return how large an error all the elements may have in common."""
        if self.variance is None:
            return self.errors()
        return root_of(self.variance).mul_(DEVIATIONS).clamp_(max=self.error)

    def common_shift(self) -> Tensor:
        """Return each element's signed error if every source of error pushes one way."""
        return self.shared_error().to(self.value.dtype) if self.shift is None else self.shift

    def limits(self) -> tuple[Tensor, Tensor]:
        """Return the least and the greatest right values."""
        if self.ends or self.error is None:
            return self.ends or (self.value, self.value)
        return self.value - self.error, self.value + self.error

    def errors(self) -> Tensor:
        """Return `error`, as zeros if the tensor is exact."""
        if self.error is None:
            return self.value.new_zeros((), dtype=torch.float64).expand(self.value.shape)
        return self.error

    def variances(self) -> Tensor:
        """Return `variance`, also for an error of one part or of none."""
        if self.error is None:
            return self.errors()
        if self.variance is None:
            return torch.addcmul(self.error.new_tensor(LEAST_VARIANCE), self.error, self.error)
        return self.variance

    def deviations(self) -> Tensor:
        if self.variance is None:
            return self.errors()
        return root_of(self.variance).clamp_(max=self.error)

    def widened(self, margin: Tensor, variance: Tensor | None = None) -> "Tracked":
        """Add an error that is independent of those so far. By default it is all of one part."""
        ends = self.ends and (self.ends[0] - margin, self.ends[1] + margin)
        error = margin if self.error is None else self.error + margin
        if not self.has_statistics:
            variance = None
        elif self.error is not None and variance is None:
            variance = self.variances().addcmul(margin, margin)
        elif self.error is not None:
            variance = self.variances() + variance
        if error.shape != (shape := self.value.shape):
            error = error.expand(shape)
        if variance is not None and variance.shape != shape:
            variance = variance.expand(shape)
        return self.changed(error=error, variance=variance, ends=ends)

    def with_errors_at(self, mask: Tensor, error: float) -> "Tracked":
        """Set some elements' errors. Any other error that is NaN becomes infinite."""
        return self.changed(
            error=or_unknown(self.errors()).masked_fill_(mask, error),
            variance=or_unknown(self.variances()).masked_fill_(mask, error**2),
        )

    def moved(self, move: Callable[[Tensor], Tensor]) -> "Tracked":
        """Follow the elements through a view, a copy or the like."""
        return replace(
            self,
            value=move(self.value),
            error=None if self.error is None else move(self.error),
            variance=None if self.variance is None else move(self.variance),
            ends=self.ends and (move(self.ends[0]), move(self.ends[1])),
            shift=None if self.shift is None else move(self.shift),
            choices=tuple(map(move, self.choices)),
            accepts=None,
        )

    def as_certain(self, value: Tensor) -> "Tracked":
        """Return the same tensor as if a kernel were known to have made this value for it."""
        unknowns: dict[str, Any] = dict.fromkeys(("error", "variance", "ends", "shift", "accepts"))
        return replace(self, value=value, choices=(), **unknowns)

    def simplified(self) -> "Tracked":
        """Drop ends that are equal, since later operators have less to do for certain integers."""
        if self.ends and not self.is_float and torch.equal(*self.ends):
            return replace(self, ends=None, choices=(), accepts=None)
        return self

    def alternatives(self) -> tuple[Tensor, ...] | None:
        """Return tensors that between them hold every right integer, or None if too many."""
        if self.choices:
            return self.choices if len(self.choices) <= MOST_ALTERNATIVES else None
        low, high = self.limits()
        span = int((high.double() - low.double()).max())
        if span == 1:
            return low, high
        if span >= MOST_ALTERNATIVES:
            return None
        return tuple(torch.minimum(low.long() + n, high).to(low.dtype) for n in range(span + 1))


def is_float(dtype: torch.dtype) -> bool:
    return bool(dtype.is_floating_point or dtype.is_complex)


def wide(dtype: torch.dtype) -> torch.dtype:
    """Return the dtype in which the replay holds a tensor of this one."""
    return torch.complex128 if dtype.is_complex else torch.float64 if is_float(dtype) else dtype


def middle_line(values: Tensor, axis: int) -> Tensor:
    """Return the elements along one axis that lie in the middle of every other."""
    return values[tuple(slice(None) if n == axis else x // 2 for n, x in enumerate(values.shape))]


def empty_float64(shape: Sequence[int], device: torch.device) -> Tensor:
    """NumPy asks the system for huge pages, which are several times quicker to fill."""
    if device.type == "cpu":
        return torch.from_numpy(np.empty(shape))
    return torch.empty(shape, dtype=torch.float64, device=device)


def magnitude(values: Tensor) -> Tensor:
    return values.abs().nan_to_num_(0.0, 0.0)


def root_of(values: Tensor) -> Tensor:
    """Return the square roots. On AMD processors, `torch.sqrt` takes twice as long."""
    return values.rsqrt().reciprocal_()


def is_finite(values: Tensor) -> bool:
    """Return True if all values are finite. A sum tells that quickest, unless it overflows."""
    return cmath.isfinite(values.sum().item())


def or_unknown(error: Tensor) -> Tensor:
    """Return an error with infinity for NaN, which comes from an infinite error times zero."""
    return error.nan_to_num(torch.inf, torch.inf)


def distance(a: Tensor, b: Tensor) -> Tensor:
    """Return |a - b|. It is zero where both are NaN or one infinity, and else never NaN."""
    gap = (a - b).abs()
    if is_finite(gap):
        return gap
    return torch.where((a == b) | (a.isnan() & b.isnan()), 0.0, or_unknown(gap))


def spanning(value: Tensor, others: Iterable[Tensor]) -> Tracked:
    """Return a tensor whose elements may be anything from `value` to those of the others."""
    if value.is_complex():
        error = functools.reduce(torch.maximum, (distance(each, value) for each in others))
        return Tracked(value, error)
    low = high = value
    is_unknown = torch.zeros_like(value, dtype=torch.bool)
    for each in others:
        low, high = torch.minimum(low, each), torch.maximum(high, each)
        is_unknown |= each.isnan() != value.isnan()
    if not value.is_floating_point():
        return Tracked(value, ends=(low, high)).simplified()
    low, high = low.masked_fill(is_unknown, -torch.inf), high.masked_fill(is_unknown, torch.inf)
    error = torch.maximum(distance(low, value), distance(high, value))
    return Tracked(value, error, ends=(low, high))


def hull(first: Tracked, others: Sequence[Tracked]) -> Tracked:
    """Return `first`, widened to take in what the others allow."""
    found = spanning(first.value, (end for each in (first, *others) for end in each.limits()))
    if not first.is_float:
        return replace(first, ends=found.ends, choices=(), accepts=None)
    # A decision that goes the other way is one large error, not a sum of small ones.
    jumps = spanning(first.value, [each.value for each in others] or [first.value]).errors()
    variance = first.variances().addcmul(jumps, jumps)
    return replace(
        first, error=found.error, variance=variance, ends=found.ends, has_exact_sign=False
    )
