"""Finds a rule that gives the wrong values from the right ones."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType

# The least and greatest rms error, relative to the result's, that each format's arithmetic gives.
_ARITHMETIC = {
    "float32": ("float32", 2.0**-28, 2.0**-19),
    "float16": ("float16 or TF32", 2.0**-14, 2.0**-9.7),
    "bfloat16": ("bfloat16", 2.0**-9.7, 2.0**-6),
}


class Values(NamedTuple):
    got: Array  # float64, as is `want`
    want: Array
    limit: Array
    wrong: Array
    dtype: DType

    def within(self, mask: Array) -> "Values":
        return Values(
            self.got[mask], self.want[mask], self.limit[mask], self.wrong[mask], self.dtype
        )


def rearrangement(values: Values) -> str | None:
    """Describe the failure, if the right values are in the wrong places."""
    if len(np.unique(values.got[values.wrong][:256])) < 3:
        return None
    for name, move in _moves(values.got.shape):
        got, want, limit = map(np.asarray, (values.got, move(values.want), move(values.limit)))
        # A few elements settle nearly every try.
        if (np.abs(got.flat[:32] - want.flat[:32]) > limit.flat[:32]).any():
            continue
        if ((np.abs(got - want) <= limit) | (got == want) | (np.isnan(got) & np.isnan(want))).all():
            return f"the values are right, but {name}"
    return None


def _moves(shape: tuple[int, ...]) -> Iterator[tuple[str, Callable[..., Array]]]:
    if len(shape) > 1:
        turned = (*shape[:-2], shape[-1], shape[-2])
        name = "transposed: row-major for column-major?"
        yield name, lambda x: x.swapaxes(-1, -2).reshape(shape)
        yield name, lambda x: x.reshape(turned).swapaxes(-1, -2)
    for axis in range(len(shape)):
        yield f"reversed along axis {axis}", lambda x, axis=axis: np.flip(x, axis)
    for step in (1, -1):
        yield "shifted by one place: an index off by one?", lambda x, step=step: np.roll(x, step)


def explain(values: Values) -> str | None:
    """Describe a rule that gives the wrong values from the right ones, if there is one.

    It must hold for the right elements too, since a few scattered ones fit any rule by chance.
    """
    finite = values.within(np.isfinite(values.want))
    if not finite.wrong.any():
        return _swallowed(values)
    if not np.isfinite(finite.got).all():
        return None
    return _unwritten(finite) or _truncated(finite) or _linear(finite)


def _swallowed(values: Values) -> str | None:
    if values.wrong.sum() < 2:
        return None
    return "all errors are where NaN or an infinity is due: a clamp or a comparison drops it?"


def _unwritten(values: Values) -> str | None:
    value = values.got[0]
    if values.wrong.sum() < 3 or values.dtype == "bool" or (values.got != value).any():
        return None
    if value and np.ptp(values.want) == 0:
        return None
    return f"every element is {value:.7g}: never written?"


def _truncated(values: Values) -> str | None:
    if values.dtype not in dtypes.BF16 | dtypes.FP8 | {"float16"} or values.wrong.sum() < 12:
        return None
    got, want, *_ = values.within(values.wrong)
    short = np.abs(want) - np.abs(got)
    if ((short > 0) & (np.abs(want - got) <= 1.25 * dtypes.ulp(want, values.dtype))).all():
        return f"each error is one step towards zero: truncation to {values.dtype}, not rounding?"
    return None


def _linear(values: Values) -> str | None:
    got, want, *_ = values.within(values.wrong)
    if len(got) < 2 or values.dtype == "bool" or (not values.dtype.is_float and len(got) < 4):
        return None
    # The fewer the elements, the more closely they must agree.
    share = min(0.15, 1e-4 ** (1 / (len(got) - 1)))
    error = values.got - values.want

    def fits(predicted_error: Array) -> bool:
        residue = np.abs(error - predicted_error)
        typical = np.median((residue / np.abs(error))[values.wrong])
        return bool(typical <= share and (residue <= share * np.abs(error) + values.limit).all())

    factor, offset = float(np.median(got / want)), float(np.median(got - want))
    if factor and fits((factor - 1) * values.want):
        digits = 3 + max(0, round(-np.log10(abs(factor - 1))))
        return f"every element is {factor:.{digits}g} times the right value: a constant factor"
    if fits(np.array(offset)):
        return f"every element is off by {offset:+.3g}: a constant offset"
    return None


def imprecision(values: Values) -> str | None:
    values = values.within(np.isfinite(values.want))
    if not values.dtype.is_float or values.wrong.sum() < max(8, 0.4 * values.wrong.size):
        return None
    scale = np.abs(values.want).max()
    error, want = (values.got - values.want) / scale, values.want / scale
    share = np.linalg.norm(error) / np.linalg.norm(want)
    for narrow, (name, least, greatest) in _ARITHMETIC.items():
        is_narrower = DType(narrow).digits < values.dtype.digits
        if is_narrower and least <= share < greatest and np.abs(error).max() < 8 * greatest:
            return f"the errors ({share:.1e} of the result) are the size of {name} arithmetic"
    return None


def overflow(values: Values) -> str | None:
    """Describe the failure, if NaN or infinity stands for most results or for the largest ones."""
    due = np.isfinite(values.want)
    lost = values.wrong & due & ~np.isfinite(values.got)
    number = np.count_nonzero(lost)
    if not number:
        return None
    sizes = np.abs(values.want)
    are_largest = number >= 10 and sizes[lost].min() > np.median(sizes[due])
    if not (3 * number >= 2 * np.count_nonzero(due) or are_largest):
        return None
    if np.isnan(values.got[lost]).any():
        return "finite results come out as NaN: an overflow on the way (inf / inf), or 0 / 0?"
    return "finite results come out infinite: an overflow on the way?"
