"""What is remarkable about a failure, beyond its kind. It tells two faults of one op apart."""

import numpy as np

from opconform.compare.elements import measure
from opconform.compare.outputs import Pair
from opconform.execute.in_process import Executor
from opconform.reproduce.failure import failure_of
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core import dtypes
from opconform_reference.core.containers import leaves
from opconform_reference.core.dtypes import Array

_CLASSES = ("a number", "an infinity", "NaN")


def symptoms_of(materialized: MaterializedSample, executor: Executor) -> frozenset[str]:
    """Run a failing sample again, and return phrases such as "NaN for an infinity".

    There are none for a wrong number from ordinary input, which any fault might give.
    """
    inputs = list(leaves(list(materialized.inputs)))
    if not all(x.size for x in inputs):
        return frozenset({"an empty input"})
    failure = failure_of(materialized, executor)
    if not (failure and (pair := failure.mismatch.tensor)):
        return frozenset()
    worst = max((_classes(x).max() for x in inputs), default=0)
    return frozenset(_confusions(pair) or [f"{_CLASSES[worst]} in the input"] * bool(worst))


def _confusions(pair: Pair) -> list[str]:
    with np.errstate(all="ignore"):
        is_wrong = ~measure(pair.actual, pair.expected, pair.expected.tolerance).right
        got, true = (_classes(x)[is_wrong] for x in (pair.actual, pair.expected.rounded()))
    found = (divmod(code, 3) for code in np.unique(3 * got + true).tolist() if code)
    return [
        "an infinity of the wrong sign" if a == b else f"{_CLASSES[a]} for {_CLASSES[b]}"
        for a, b in found
    ]


def _classes(array: Array) -> Array:
    if not dtypes.dtype_of(array).is_float:
        return np.zeros(array.shape, int)
    values = dtypes.widen(array)
    return np.asarray(np.isinf(values) + 2 * np.isnan(values))
