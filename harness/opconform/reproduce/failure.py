"""The way in which a sample fails."""

from typing import NamedTuple

import numpy as np

from opconform.compare.outputs import Mismatch
from opconform.execute.in_process import Executor, Request, Response
from opconform.model.program import Model
from opconform.results.causes import gist
from opconform.trial.materialized import MaterializedSample
from opconform.trial.trial import Trial
from opconform.varying.judging import margin_of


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
        return margin_of(self.mismatch.tensor) if self.mismatch.tensor else np.inf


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
        if mismatch.tensor:  # a wrong gradient must not shrink into a wrong output
            words = words or mismatch.tensor.expected.role.name
        is_finite = bool(np.isfinite(mismatch.max_error or 0.0))
        way = Way(mismatch.kind, bool(mismatch.advisory), words, is_finite)
        return Failure(way, mismatch, watcher.model)
    except Exception:
        return None
    return None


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
