"""Turns a replayed tensor into the `Expected` that a kernel's output is compared with."""

import functools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from opconform.buffers.libraries import to_numpy
from opconform.model.function_op import CannotJudge
from opconform_reference.core.context import Precision
from opconform_reference.core.dtypes import Array, DType, parse_dtype
from opconform_reference.core.openness import may_be_anything
from opconform_reference.core.outputs import Expected
from opconform_torch.arithmetic import Arithmetic, coarsest
from opconform_torch.tracked import Tracked, empty_float64, is_finite


def dtype_for(dtype: torch.dtype) -> DType:
    if found := parse_dtype(str(dtype).removeprefix("torch.")):
        return found
    raise CannotJudge(f"the reference gives a tensor of {dtype}, which can't be compared")


def expected_of(x: Tracked, eager: Tensor, precision: Precision) -> Expected:
    """`eager` is the reference's own result, in the sample's dtypes."""
    found = Expected(
        _array(x.value),
        dtype_for(eager.dtype),
        estimate=x.estimate,
        doubt=x.doubt,
        eager=to_numpy(eager.contiguous()),
    )
    between = x.ends and (_array(x.ends[0]), _array(x.ends[1]))
    if not x.is_float:
        if x.accepts or x.choices:
            among = functools.partial(_is_among, list(map(_array, x.choices)))
            return replace(found, accepts=x.accepts or among)
        return replace(found, between=between)
    if x.is_certain and not x.is_unrounded:
        return found
    held = coarsest(x.held)
    limits = empty_float64(x.value.shape, x.value.device)
    torch.add(x.errors(), 2 * Arithmetic.of(held, held, precision).underflow, out=limits)
    error = _array(limits)
    if is_finite(limits):
        return replace(found, error=error, between=between)
    # An element with one infinite end may overflow, but it is not unknown.
    unknown = np.isinf(error) & (between is None or (np.isinf(between[0]) & np.isinf(between[1])))
    unknown &= between is None or between[0] != between[1]
    return replace(found, error=error, between=between, advisory=may_be_anything(unknown) or None)


def _array(tensor: Tensor) -> Array:
    return np.asarray(tensor.contiguous().numpy(force=True))


def _is_among(choices: Sequence[Array], actual: Array) -> Array:
    return np.asarray(np.logical_or.reduce([actual == choice for choice in choices]))
