"""The true outputs of a graph that runs as a whole, and how far from them it may be.

Adding up worst cases soon exceeds the signal. Instead, the graph is run with noise of the size of
each node's bound and rounding, and a kernel may be six times as far off as those runs are.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.program import Program, Step
from opconform.tensors.seeds import generator
from opconform_reference import dtypes
from opconform_reference.bounds import finite
from opconform_reference.call import evaluate
from opconform_reference.context import Precision
from opconform_reference.dtypes import FORMATS, Array
from opconform_reference.operand_types import check_dtypes
from opconform_reference.outputs import Expected, Output, map_tensors, tensors_of
from opconform_reference.validity import Invalid

RUNS = 16
SPREAD = 6


def expected_of_graph(
    program: Program, inputs: Mapping[str, Array], precision: Precision, seed: str
) -> list[Output]:
    """The values are those of the graph as ONNX defines it, with every tensor rounded."""

    def run(pass_on: Callable[[Expected], Array]) -> dict[str, Output]:
        return _run(program, inputs, precision, pass_on)

    with np.errstate(all="ignore"):
        stepwise = run(_rounded)
        read = {name for step in program.steps for name in step.inputs}
        inner = [x for name in read & stepwise.keys() for x in tensors_of(stepwise[name or ""])]
        outputs = [stepwise[name] for name in program.outputs]
        if any(x.error is not None or x.between for x in inner):
            rng = generator(f"{seed}/noise")
            fused = run(lambda tensor: tensor.value)
            noisy = [run(lambda tensor: _disturbed(tensor, rng)) for _ in range(RUNS)]
            outputs = [
                map_tensors(_widened, stepwise[name], fused[name], *(each[name] for each in noisy))
                for name in program.outputs
            ]
    left_open = any(x.advisory is not None for x in inner)
    guessed = any(x.guessed for x in inner)

    def inherit(tensor: Expected) -> Expected:
        advisory = np.ones(tensor.value.shape, bool) if left_open else tensor.advisory
        return replace(tensor, advisory=advisory, guessed=guessed or tensor.guessed)

    return [map_tensors(inherit, output) for output in outputs]


def check_graph(program: Program, inputs: Mapping[str, Array]) -> None:
    """Raises `Invalid` if any node's input is."""
    _run(program, inputs, Precision(), _rounded)


def _rounded(tensor: Expected) -> Array:
    return dtypes.widen(tensor.rounded())


def _run(
    program: Program,
    inputs: Mapping[str, Array],
    precision: Precision,
    pass_on: Callable[[Expected], Array],
) -> dict[str, Output]:
    """What each node makes of what it is passed."""
    made: dict[str, Output] = {}
    values = {
        name: Expected(dtypes.widen(x), dtypes.name_of(x.dtype)) for name, x in inputs.items()
    }
    for step in program.steps:
        for name, output in zip(step.outputs, _run_step(step, values, precision), strict=False):
            made[name] = output
            if isinstance(output, Expected):
                values[name] = Expected(np.asarray(pass_on(output)), output.dtype)
    return made


def _run_step(step: Step, values: Mapping[str, Expected], precision: Precision) -> list[Output]:
    for name in step.inputs:
        if name and name not in values:
            raise Invalid(f"node {step.name!r} reads {name!r}, which is not a tensor")
    operands = [values[name] if name else None for name in step.inputs]
    types = tuple(each.dtype if each else None for each in operands)
    try:
        if problem := check_dtypes(step.op, types):
            raise Invalid(problem[1])
        arrays = [each.value if each else None for each in operands]
        outputs = evaluate(step.op, arrays, types, step.attrs, len(step.outputs), precision)
        if len(outputs) < len(step.outputs):
            raise Invalid(f"it makes {len(outputs)} of its {len(step.outputs)} outputs")
    except Invalid as error:
        raise Invalid(f"node {step.name!r}: {error}") from None
    return outputs


def _disturbed(tensor: Expected, rng: "np.random.Generator") -> Array:
    value = tensor.value
    if tensor.between:
        return np.where(rng.random(value.shape) < 0.5, *tensor.between)
    if tensor.error is None:
        return value
    inexact = dtypes.round_to(value, tensor.dtype) != value
    # A zero stays one: pushed below, it would make a square root NaN.
    size = np.where(value == 0, 0.0, tensor.error) + inexact * dtypes.ulp(value, tensor.dtype) / 2
    # From a half to all of the size, either way: small noise would miss near-ties.
    noise = rng.uniform(-0.5, 0.5, value.shape)
    return np.asarray(value + finite(size) * (noise + np.copysign(0.5, noise)))


def _widened(stepwise: Expected, fused: Expected, *noisy: Expected) -> Expected:
    """An output's own bound, plus what it inherits from the nodes before it."""
    if stepwise.dtype not in FORMATS:
        return _widened_integers(stepwise, [fused, *noisy])
    spread = np.zeros(fused.value.shape)
    unsure = np.zeros(fused.value.shape, bool)
    for run in (stepwise, *noisy):
        same = (run.value == fused.value) | (np.isnan(run.value) & np.isnan(fused.value))
        unsure |= ~same & ~np.isfinite(run.value - fused.value)
    for run in noisy:
        spread = np.hypot(spread, finite(run.value - fused.value))
    # Rounding errors can all have one sign, as on constant data, which noise does not show.
    bias = 2 * np.abs(finite(stepwise.value - fused.value))
    own: Any = 0.0 if stepwise.error is None else stepwise.error
    if stepwise.between:
        own = np.maximum(*(np.abs(finite(end - stepwise.value)) for end in stepwise.between))
    error = np.where(np.isfinite(stepwise.value), own + bias + SPREAD * spread / RUNS**0.5, 0.0)
    advisory = unsure if stepwise.advisory is None else unsure | stepwise.advisory
    return replace(
        stepwise, error=error, between=None, advisory=advisory if advisory.any() else None
    )


def _widened_integers(stepwise: Expected, others: list[Expected]) -> Expected:
    ends = [end for run in (stepwise, *others) for end in run.between or (run.value,)]
    between = np.asarray(np.minimum.reduce(ends)), np.asarray(np.maximum.reduce(ends))
    return replace(stepwise, between=between)
