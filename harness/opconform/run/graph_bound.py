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
from opconform_reference.openness import may_be_anything
from opconform_reference.operand_types import check_dtypes
from opconform_reference.outputs import Expected, Output, map_tensors, tensors_of
from opconform_reference.validity import Invalid

RUNS = 16
SPREAD = 6
_HALVES = ("float16", "bfloat16")
_ARITHMETIC = ("Add", "Sub", "Mul", "Div")
_FLOOR = 2.0**-100  # a bound below this allows for underflow alone

# The values that a node reads for one of its operands, given the operand's name.
Read = Callable[[Step, str, Expected], Array]


def expected_of_graph(
    program: Program, inputs: Mapping[str, Array], precision: Precision, seed: str
) -> list[Output]:
    """The values are those of the graph as ONNX defines it, with every tensor rounded."""

    def run(pass_on: Callable[[Expected], Array], read: Read = _as_it_is) -> dict[str, Output]:
        return _run(program, inputs, precision, pass_on, read)

    with np.errstate(all="ignore"):
        stepwise = run(_rounded)
        read = {name for step in program.steps for name in step.inputs}
        inner = [x for name in read & stepwise.keys() for x in tensors_of(stepwise[name or ""])]
        outputs = [stepwise[name] for name in program.outputs]
        movable = _movable_roundings(program, stepwise) if inner else {}
        if movable or any(x.error is not None or x.between for x in inner):
            rng = generator(f"{seed}/noise")

            def read_moved(step: Step, name: str, operand: Expected) -> Array:
                if (step.name, name) not in movable or operand.dtype not in FORMATS:
                    return operand.value
                as_stored = movable[step.name, name] or operand.dtype == "float64"
                gap = dtypes.ulp(operand.value, operand.dtype if as_stored else "float32")
                return _with_noise(operand.value, np.where(operand.value == 0, 0.0, gap / 2), rng)

            fused = run(lambda tensor: tensor.value)
            noisy = [run(lambda tensor: _disturbed(tensor, rng), read_moved) for _ in range(RUNS)]
            outputs = [
                map_tensors(_widened, stepwise[name], fused[name], *(each[name] for each in noisy))
                for name in program.outputs
            ]
    left_open = any(x.advisory is not None for x in inner)
    guessed = any(x.guessed for x in inner)

    def inherit(tensor: Expected) -> Expected:
        advisory = may_be_anything(True) if left_open else tensor.advisory
        return replace(tensor, advisory=advisory, guessed=guessed or tensor.guessed)

    return [map_tensors(inherit, output) for output in outputs]


def check_graph(program: Program, inputs: Mapping[str, Array]) -> None:
    """Raises `Invalid` if any node's input is."""
    _run(program, inputs, Precision(), _rounded, _as_it_is)


def _movable_roundings(program: Program, made: Mapping[str, Output]) -> dict[tuple[str, str], bool]:
    """The operands, by node and name, that a right optimizer may round otherwise than is written.

    It folds scales and shifts into a product's operands, which it stores in their own dtype (True),
    and regroups arithmetic at working precision (False). That changes nothing where every result is
    exact. And it keeps a value wide across a Cast to a half type that feeds arithmetic.
    """
    inexact = any(_is_inexact(x) for output in made.values() for x in tensors_of(output))
    narrowing = (s for s in program.steps if s.op.name == "Cast" and s.attrs["to"] in _HALVES)
    casts = {step.outputs[0] for step in narrowing}
    computing = [
        step
        for step in program.steps
        if step.op.name != "Cast"
        and any(x.error is not None for x in tensors_of(made[step.outputs[0]]))
    ]
    movable = {}
    for step in computing:
        folds = step.op.family == "product" or step.op.name == "BatchNormalization"
        regroups = step.op.name in _ARITHMETIC and len(computing) > 1
        for name in filter(None, step.inputs):
            if name in casts or (inexact and (folds or regroups)):
                movable[step.name, name] = folds or name in casts
    return movable


def _is_inexact(tensor: Expected) -> bool:
    if tensor.error is None:
        return False
    beyond_the_floor = tensor.error > _FLOOR
    return bool((beyond_the_floor | (_rounded(tensor) != tensor.value)).any())


def _as_it_is(step: Step, name: str, operand: Expected) -> Array:
    return operand.value


def _rounded(tensor: Expected) -> Array:
    return dtypes.widen(tensor.rounded())


def _run(
    program: Program,
    inputs: Mapping[str, Array],
    precision: Precision,
    pass_on: Callable[[Expected], Array],
    read: Read,
) -> dict[str, Output]:
    """What each node makes of what it is passed."""
    made: dict[str, Output] = {}
    values = {
        name: Expected(dtypes.widen(x), dtypes.name_of(x.dtype)) for name, x in inputs.items()
    }
    for step in program.steps:
        outputs = _run_step(step, values, precision, read)
        for name, output in zip(step.outputs, outputs, strict=False):
            made[name] = output
            if isinstance(output, Expected):
                values[name] = Expected(np.asarray(pass_on(output)), output.dtype)
    return made


def _run_step(
    step: Step, values: Mapping[str, Expected], precision: Precision, read: Read
) -> list[Output]:
    for name in step.inputs:
        if name and name not in values:
            raise Invalid(f"node {step.name!r} reads {name!r}, which is not a tensor")
    types = tuple(values[name].dtype if name else None for name in step.inputs)
    try:
        if problem := check_dtypes(step.op, types):
            raise Invalid(problem[1])
        arrays = [read(step, name, values[name]) if name else None for name in step.inputs]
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
    # An exact zero stays one: pushed below, it would make a square root NaN. Where inexact terms
    # cancel to zero, a kernel's need not.
    error = np.where((value == 0) & (tensor.error <= _FLOOR), 0.0, tensor.error)
    size = error + inexact * dtypes.ulp(value, tensor.dtype) / 2
    return _with_noise(value, size, rng)


def _with_noise(value: Array, size: Array, rng: "np.random.Generator") -> Array:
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
    advisory = stepwise.advisory
    if unsure.any():
        advisory = may_be_anything(unsure) | advisory
    return replace(stepwise, error=error, between=None, advisory=advisory)


def _widened_integers(stepwise: Expected, others: list[Expected]) -> Expected:
    ends = [end for run in (stepwise, *others) for end in run.between or (run.value,)]
    between = np.asarray(np.minimum.reduce(ends)), np.asarray(np.maximum.reduce(ends))
    return replace(stepwise, between=between)
