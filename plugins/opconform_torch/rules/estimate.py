"""Estimates the error of an operator that has neither a rule nor a decomposition.

A stable kernel gives the exact result for operands that are off by a few roundings. So the operator
is run again on operands with noise, and the limit is a multiple of how far its results move.
"""

import contextlib
import functools
import math
from collections.abc import Callable
from dataclasses import replace

import torch
from torch import Tensor

from opconform.model.function_op import CannotJudge
from opconform_torch.arithmetic import stored
from opconform_torch.operation import Operation, leaves, map_leaves
from opconform_torch.schemas import written_by
from opconform_torch.tracked import (
    AVOID_TIES,
    DEVIATIONS,
    Tracked,
    distance,
    is_float,
    magnitude,
    spanning,
)

RANDOM_RUNS = 8
_OWN_ROUNDINGS = 32
# The root mean square of so few runs can be a third of the true one.
_SAFETY = 3
_NOT_UNIQUE = ("_linalg_eigh", "linalg_eig", "_linalg_svd", "linalg_qr")


def results_of(call: Operation, pick: Callable[[Tracked], Tensor]) -> list[Tensor]:
    """Run an operator on copies, and return its new tensors and then those that it wrote to."""
    given = {
        name: map_leaves(lambda x: pick(x).clone(), Tracked, value)
        for name, value in call.arguments.items()
    }
    returned, written = call.run(**given), written_by(call.operator, given)
    return [x for x in leaves(Tensor, returned) if not any(x is y for y in written)] + written


def estimated(call: Operation) -> list[Tracked]:
    values = _in_float64(call)
    call = call.with_operands(stored)
    has_floats = any(is_float(each) for each in call.dtypes)
    if not has_floats and all(x.is_certain for x in call.operands):
        return [Tracked(each) for each in values]
    arithmetic, generator = call.arithmetic, torch.Generator().manual_seed(0)
    longest = max([1, *(size for x in call.operands for size in x.value.shape)])
    unit = (_OWN_ROUNDINGS + math.sqrt(longest)) * arithmetic.unit + arithmetic.half_unit
    unit *= has_floats

    def with_noise(run: int, x: Tracked) -> Tensor:
        if not x.is_float:
            return x.value
        if run >= RANDOM_RUNS:  # all the way down, and all the way up
            return x.limits()[run % 2]
        signs = torch.randint(2, x.value.shape, generator=generator).to(x.value.device) * 2 - 1
        return x.value + signs * (x.deviations() + unit * x.size / _SAFETY)

    runs = []
    for run in range(RANDOM_RUNS + 2):
        # Noise can make an operand invalid, such as a matrix that must be positive definite.
        with contextlib.suppress(RuntimeError):
            runs.append(results_of(call, functools.partial(with_noise, run)))
    found = []
    for position, value in enumerate(values):
        others = [each[position] for each in runs]
        if any(each.shape != value.shape for each in others):
            doubt = f"rounding decides the shape of what {call.operator} gives. {AVOID_TIES}"
            found.append(Tracked(value, doubt=doubt))
        elif is_float(value.dtype):
            found.append(_with_estimate(call, value, others, unit))
        else:
            found.append(spanning(value, others))
    return found


def _with_estimate(call: Operation, value: Tensor, others: list[Tensor], unit: float) -> Tracked:
    found = Tracked(value, is_unrounded=True, estimate=f"{call.operator} has no error rule")
    if call.name in _NOT_UNIQUE and value.ndim == call.first.value.ndim:
        found = replace(found, doubt=f"{call.operator} may give its vectors either sign")
    if not value.numel():
        return found
    moves = torch.stack([distance(each, value) for each in others or [value]])
    deviation = _SAFETY * moves[:RANDOM_RUNS].square().mean(0).sqrt()
    error = torch.maximum(DEVIATIONS * deviation, 2 * moves.amax(0))
    # The errors of a factorization or a transform are relative to the whole result.
    is_elementwise = torch.Tag.pointwise in call.operator.tags
    typical = 1.0 if is_elementwise else magnitude(found.size.square().mean().sqrt())
    own = unit * (found.size + typical)
    return replace(found, error=error, variance=deviation.square()).widened(own)


def _in_float64(call: Operation) -> list[Tensor]:
    problem = f"the reference calls {call.operator}, which has no float64 form"
    remedy = "Write that part with PyTorch's own operators"
    try:
        values = results_of(call, lambda x: x.value)
    except Exception as error:
        raise CannotJudge(f"{problem} ({error}). {remedy}") from error
    if any(is_float(x.dtype) and x.dtype.to_real() != torch.float64 for x in values):
        if call.operator.namespace != "aten":
            raise CannotJudge(f"{problem}: it returns another dtype. {remedy}")
        return [x.double() if x.is_floating_point() else x for x in values]
    return values
