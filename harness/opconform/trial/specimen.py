"""`Specimen`: a sample with given arrays."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.model.sample import Fill, Input, Sample
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core.containers import Option, TensorSequence, unwrapped
from opconform_reference.core.dtypes import Array, Shape
from opconform_reference.core.outputs import map_tensors


@dataclass(frozen=True)
class Specimen:
    sample: Sample
    arrays: tuple[Array | None, ...]

    def materialized(self) -> MaterializedSample:
        materialized = MaterializedSample(self.sample)
        materialized.inputs = self.arrays
        return materialized

    def changed(self, **fields: Any) -> "Specimen":
        return Specimen(replace(self.sample, **fields), self.arrays)

    def with_arrays(self, arrays: Sequence[Array | None]) -> "Specimen":
        return self.with_inputs(list(zip(self.sample.inputs, arrays, strict=True)))

    def with_inputs(self, inputs: Sequence[tuple[Input | None, Array | None]]) -> "Specimen":
        specs = [
            describing(spec, array) if spec and array is not None else None
            for spec, array in inputs
        ]
        copy = functools.partial(np.array, order="C")
        arrays = tuple(None if x is None else map_tensors(copy, x) for _, x in inputs)
        return Specimen(replace(self.sample, inputs=tuple(specs)), arrays)

    @property
    def given(self) -> list[tuple[Input, Array]]:
        pairs = zip(self.sample.inputs, self.arrays, strict=True)
        return [(spec, array) for spec, array in pairs if spec and array is not None]

    @property
    def size(self) -> int:
        return sum(array.size for _, array in self.given)

    @property
    def shapes(self) -> list[Shape]:
        return [() if array is None else array.shape for array in self.arrays]


def describing(spec: Input, value: Any) -> Input:
    """Return the input with the shape and the form of this array or container."""
    if isinstance(value, Option):
        spec = replace(spec, optional="present" if value else "empty")
    if (element := unwrapped(value)) is None:
        return spec
    if not isinstance(element, TensorSequence):
        return replace(spec, shape=element.shape)
    items = tuple(Input(item.shape, spec.dtype, Fill()) for item in element)
    return replace(spec, shape=element.shape, items=items)
