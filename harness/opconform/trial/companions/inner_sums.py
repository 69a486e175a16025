"""Finds the sums inside a graph or a NumPy reference whose terms come from one of its inputs."""

import contextlib
import functools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from opconform.expected.numpy_reference import recorded_program
from opconform.expected.rules import MOVES, kind_of
from opconform.model.program import Step
from opconform.model.sample import Sample
from opconform.trial.companions.long_sums import LongSum, long_sum
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core.dtypes import Array
from opconform_reference.core.op import HOOK_ERRORS

# After these, a term still is large where the input is, and small where the input is zero.
_TRANSPARENT = ("Abs", "Add", "Cast", "Div", "Exp", "Mul", "Neg", "Pow", "Relu", "Sub", "Where")
_GATES = ("Sigmoid", "Softplus")  # they fall off as Exp does


class _Origin(NamedTuple):
    """Each element of a tensor comes from one element of an input."""

    input: int
    size: int  # of that input
    places: Callable[[], Array]  # that element's flat index
    is_exponential: bool = False
    is_gate: bool = False  # in x * sigmoid(x), it is x that decides how large a term is


def sums_of_inputs(sample: Sample) -> list[LongSum]:
    """Return the sums in order. In each, `operand` is the position of the sample's input."""
    names: Sequence[str | None] = sample.input_names
    if sample.graph:
        program = sample.graph
    elif recorded := recorded_program(MaterializedSample(sample).call):
        program, names = recorded
    else:
        return []
    tensors: dict[str, _Origin | None] = {x: None for step in program.steps for x in step.reads}
    for index, (name, spec) in enumerate(zip(names, sample.inputs, strict=True)):
        if name and spec:
            tensors[name] = _Origin(
                index, math.prod(spec.shape), functools.partial(_numbered, spec.shape)
            )
    sums = []

    def apply(step: Step, origins: list[_Origin | None]) -> list[_Origin | None]:
        if kind_of(step.op).sums or "Softmax" in step.op.name:
            sums.append(_sum_of_input(step, origins))
        return [_passed_on(step, origins)] * len(step.outputs)

    program.run(tensors, apply, keep=())
    return list(filter(None, sums))


def _numbered(shape: tuple[int, ...]) -> Array:
    return np.arange(math.prod(shape)).reshape(shape)


def _passed_on(step: Step, origins: list[_Origin | None]) -> _Origin | None:
    if kind_of(step.op) == MOVES and len(origins) == len(step.outputs) == 1 and (x := origins[0]):
        places = x.places
        return x._replace(places=lambda: step.call([places()]).result()[0])
    name = step.op.name
    candidates = origins[1:] if name == "Where" else origins[:1] if name == "Div" else origins
    x = min(filter(None, candidates), key=lambda origin: origin.is_gate, default=None)
    if x and name in _GATES:
        return x._replace(is_exponential=True, is_gate=True)
    if x and name in _TRANSPARENT:
        return x._replace(is_exponential=x.is_exponential or name == "Exp")
    return None


def _sum_of_input(step: Step, origins: list[_Origin | None]) -> LongSum | None:
    """Return a step's sum, with a view and axes that fit the input that its terms come from."""
    places = [x.places() if x else np.empty(()) for x in origins]
    found = None
    if step.op.name == "MatMul" and not origins[1]:
        found = LongSum("sum", places[0].shape, (places[0].ndim - 1,))
    elif any(origins):
        # An operand that has no origin has no known shape either.
        with contextlib.suppress(*HOOK_ERRORS):
            found = long_sum(step.op, step.attrs, [x.shape for x in places])
    if not found or found.kind in ("factors", "keys") or not (origin := origins[found.operand]):
        return None
    viewed = places[found.operand].reshape(found.view)
    if not viewed.size or viewed.size != origin.size:
        return None
    # If the input was transposed on the way, its own order is that of falling strides.
    strides = [viewed.take([-1], axis).flat[0] for axis in range(viewed.ndim)]
    order = np.argsort(strides, stable=True)[::-1].tolist()
    unmoved = viewed.transpose(order)
    if not np.array_equal(unmoved, _numbered(unmoved.shape)):
        return None
    kind = "logits" if origin.is_exponential else found.kind
    return LongSum(kind, unmoved.shape, tuple(map(order.index, found.axes)), origin.input)
