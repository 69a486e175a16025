"""`Specimen`: a sample with given arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.model.sample import Input, Sample
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core.dtypes import Array, Shape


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
            replace(spec, shape=array.shape) if spec and array is not None else None
            for spec, array in inputs
        ]
        arrays = tuple(None if x is None else np.array(x, order="C") for _, x in inputs)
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
