"""A sample with given arrays, and the way in which it fails."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from opconform.compare.elements import measure
from opconform.compare.outputs import Mismatch, Pair
from opconform.execute.in_process import Executor, Request, Response
from opconform.model.program import Model
from opconform.model.sample import Input, Sample
from opconform.results.causes import gist
from opconform.trial.materialized import MaterializedSample
from opconform.trial.trial import Trial
from opconform_reference.core.dtypes import Array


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


class Way(NamedTuple):
    """Two failures that agree in this are taken for the same."""

    kind: str
    advisory: bool
    words: str
    is_finite: bool


class Failure(NamedTuple):
    way: Way
    mismatch: Mismatch
    model: Model | None  # what a runtime was given

    @property
    def margin(self) -> float:
        """How many times its limit the worst element is off."""
        return _margin(self.mismatch.tensor) if self.mismatch.tensor else np.inf


def failure_of(materialized: MaterializedSample, executor: Executor) -> Failure | None:
    """Return how the sample fails, or None if it passes, is unsupported or is invalid."""
    watcher = _Watcher(executor)
    try:
        Trial(materialized, watcher.target).run_alone(watcher)
    except Mismatch as mismatch:
        told_in_words = mismatch.kind in ("exception", "crash", "memory", "dtype")
        words = gist(mismatch.summary.partition("\n")[0]) if told_in_words else ""
        if not told_in_words and mismatch.summary.startswith("node "):
            words = mismatch.summary.partition(": ")[0]
        is_finite = bool(np.isfinite(mismatch.max_error or 0.0))
        way = Way(mismatch.kind, bool(mismatch.advisory), words, is_finite)
        return Failure(way, mismatch, watcher.model)
    except Exception:
        return None
    return None


def _margin(pair: Pair) -> float:
    with np.errstate(all="ignore"):
        found = measure(pair.actual, pair.expected, pair.expected.tolerance)
        times = np.nan_to_num(found.times_the_limit(), nan=np.inf)
    return float(np.max(times, where=~found.right, initial=0.0))


class _Watcher:
    """An executor that notes the model that it passes on."""

    def __init__(self, executor: Executor) -> None:
        self.executor, self.target = executor, executor.target
        self.model: Model | None = None

    def run(self, request: Request) -> Response:
        self.model = request if isinstance(request, Model) else None
        return self.executor.run(request)

    def close(self) -> None:
        """Do nothing, since the executor's owner closes it."""
