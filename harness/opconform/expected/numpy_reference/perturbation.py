"""Estimates a function's rounding errors from outside, by calling it on perturbed inputs."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from opconform.expected.rule_of_thumb import rule_of_thumb
from opconform.inputs.seeds import generator
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType

Operands = Sequence[Array | None]
Function = Callable[[Operands], list[Array]]

RANDOM_PROBES, FLOAT32_PROBES = 8, 6
_STEP = 2.0**-26  # small enough to cross few jumps, and large enough to measure in float64
_SHAKE = 2.0**-10  # large enough to change every float32 rounding
_FACTOR = 10  # so few probes can show far less than the true deviation
_WORKING_ROUNDINGS = 32


def estimated_errors(
    function: Function, operands: Operands, results: Sequence[Array], ctx: Context
) -> list[Array]:
    """Return a limit for each element of each of the function's float results.

    A stable kernel gives the exact result for inputs that are off by a few roundings, so the first
    part is the function's response to such a change. That misses cancellation against constants,
    as in 1 - cos(x), so the second part is the error that the function itself makes in float32.
    """
    longest = max((x.size for x in operands if x is not None), default=1)
    unit = min(ctx.u, ctx.u_sum)
    coarsest = max(ctx.u, ctx.u_sum, min(ctx.u_dtype, DType.BFLOAT16.unit))
    change = max(_WORKING_ROUNDINGS, math.sqrt(longest) / 8) * unit + coarsest
    slopes = _largest(results, _slopes(function, operands, results))
    own_errors = _largest(results, _float32_errors(function, operands))
    errors = []
    for y, slope, own in zip(results, slopes, own_errors, strict=True):
        error = change * (slope + 4 * np.abs(y)) + own * (unit / DType.FLOAT32.unit) + ctx.floor
        if not slope.any():  # it is computed from integers or constants
            error = error + rule_of_thumb(y, ctx.dtype, ctx)
        errors.append(np.where(np.isfinite(y), error, 0.0))
    return errors


def _largest(results: Sequence[Array], probes: Iterator[list[Array]]) -> list[Array]:
    largest = [np.zeros(each.shape) for each in results]
    for probe in probes:
        largest = [np.maximum(a, finite(np.abs(b))) for a, b in zip(largest, probe, strict=True)]
    return largest


def _slopes(
    function: Function, operands: Operands, results: Sequence[Array]
) -> Iterator[list[Array]]:
    """Yield how far the results move for a relative change of the inputs, with a safety factor."""
    for probe in range(RANDOM_PROBES + 1):
        # The last probe moves all inputs one way, as truncation does.
        is_random = probe < RANDOM_PROBES
        noise = _noise(operands, f"slope/{probe}") if is_random else [1.0] * len(operands)
        # The largest of 8 normal deviates is about 1.7 times their deviation.
        factor = _FACTOR / 1.7 if is_random else 2
        with contextlib.suppress(Exception):  # a perturbed input may be one that it refuses
            ups, downs = (function(_scaled(operands, noise, way * _STEP)) for way in (1, -1))
            yield [
                # At a jump, such as Floor's at an integer, the two sides are not opposite.
                np.where(np.abs(up + down - 2 * y) <= np.abs(up - down) / 4, up - y, 0.0)
                * factor
                / _STEP
                for y, up, down in zip(results, ups, downs, strict=True)
            ]


def _float32_errors(function: Function, operands: Operands) -> Iterator[list[Array]]:
    for probe in range(FLOAT32_PROBES):
        shaken = _scaled(operands, _noise(operands, f"float32/{probe}"), _SHAKE if probe else 0.0)
        narrow = _converted(shaken, np.float32)
        with contextlib.suppress(Exception):
            pairs = zip(function(narrow), function(_converted(narrow, np.float64)), strict=True)
            yield [_FACTOR * (rough - true) for rough, true in pairs]


def _noise(operands: Operands, seed: str) -> list[Array | float]:
    rng = generator(seed)
    return [0.0 if x is None else rng.standard_normal(x.shape) for x in operands]


def _scaled(operands: Operands, noise: Sequence[Array | float], size: float) -> Operands:
    return [
        np.asarray(x * (1 + size * each)) if x is not None and x.dtype.kind == "f" else x
        for x, each in zip(operands, noise, strict=True)
    ]


def _converted(operands: Operands, dtype: type) -> Operands:
    return [x.astype(dtype) if x is not None and x.dtype.kind == "f" else x for x in operands]
