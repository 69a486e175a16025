"""`Change`: one way of making a sample into another."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from opconform.model.sample import Input, View
from opconform.trial.specimen import Specimen
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array

# It gives None if it does not apply to the specimen.
Apply = Callable[[Specimen, np.random.Generator], Specimen | None]


class Change(NamedTuple):
    kind: str  # as `vary` names it
    description: str  # such as "x has rows of zeros"
    apply: Apply
    arguments: tuple[str, ...] = ()  # those whose values it changes, as `keep` names them


def name_of(specimen: Specimen, position: int) -> str:
    """Return what messages call an input."""
    sample, spec = specimen.sample, specimen.sample.inputs[position]
    if spec and spec.name:
        return spec.name
    operand = sample.op and sample.op.operand(position)
    return operand.name if operand and not operand.variadic else f"input {position}"


def listed(names: list[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def with_values(specimen: Specimen, changed: dict[int, Array]) -> Specimen:
    """Return the specimen with other values, perhaps of other shapes, for some of its inputs."""
    inputs = list(zip(specimen.sample.inputs, specimen.arrays, strict=True))
    for position, values in changed.items():
        spec = inputs[position][0]
        assert spec
        if spec.view or spec.layout == "broadcast":
            strides = spec.view.strides if spec.view else (0,) + (1,) * values.ndim
            first = tuple(slice(None if step else 1) for step in strides[: values.ndim])
            values = np.broadcast_to(values[first], values.shape)
            spec = replace(spec, view=spec.view and _view_like(spec, position, values))
        inputs[position] = spec, dtypes.cast(np.asarray(values), spec.dtype)
    return specimen.with_inputs(inputs)


def _view_like(spec: Input, position: int, values: Array) -> View:
    """Return a view of a block of its own, whose axes lie in memory in the example's order."""
    assert spec.view
    old, strides, step = spec.view.strides, [0] * values.ndim, spec.dtype.itemsize
    for axis in sorted(range(values.ndim), key=lambda n: abs(old[n])):
        if old[axis]:
            strides[axis], step = step, step * values.shape[axis]
    return View(-1 - position, 0, tuple(strides))
