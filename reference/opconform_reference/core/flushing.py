"""What a kernel gives if its device reads subnormal inputs as zero."""

import itertools
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from opconform_reference.core.alternatives import may_give
from opconform_reference.core.bounds import is_float, subnormal
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.openness import SETTLED, Openness
from opconform_reference.core.outputs import Bounded, Expected

Result = TypeVar("Result", Bounded, Expected)


def flushed(x: Array, ctx: Context) -> Array:
    """Return x with a zero of the same sign in place of each subnormal number."""
    return np.where(subnormal(x, ctx), np.copysign(0.0, x), x) if is_float(x) else x


def if_flushed(function: Callable[..., Any], *operands: Array, ctx: Context) -> Openness:
    """Return, as open values, what `function` gives if subnormal operands are read as zero.

    Any subset of the operands may be flushed. `function` returns an array, an `Expected` or a
    `Bounded`, whose error and open values are allowed too. Elements that flushing does not change
    are not opened:

        Expected(np.floor(x), advisory=if_flushed(np.floor, x, ctx=ctx))
    """
    readings = [
        (x, flushed(x, ctx)) if is_float(x) and subnormal(x, ctx).any() else (x,) for x in operands
    ]
    _, *others = itertools.product(*readings)
    if not others:
        return SETTLED
    true, openness = _value_of(function(*operands)), SETTLED
    for reading in others:
        other = function(*reading)
        value = _value_of(other)
        openness |= may_give((value != true) & ~(np.isnan(value) & np.isnan(true)), other, ctx)
        # Flushing can leave an element open without changing its value, as 0 / 0 does in a
        # quantizer.
        openness |= getattr(other, "advisory", None)
    return openness


def with_flushing(function: Callable[..., Result], *operands: Array, ctx: Context) -> Result:
    """Return `function(*operands)`, with what `if_flushed` allows left open too."""
    true = function(*operands)
    return replace(true, advisory=if_flushed(function, *operands, ctx=ctx) | true.advisory)


def _value_of(result: Any) -> Array:
    return np.asarray(result.value if isinstance(result, Bounded | Expected) else result)
