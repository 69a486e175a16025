"""Runs a sample's reference just for its results, to learn whether an input is valid."""

import functools
import importlib.metadata
import itertools
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from opconform.model.function_op import FunctionOp
from opconform.trial.specimen import Specimen
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array
from opconform_reference.core.outputs import tensors_of

# Work is counted in elements, of all the tensors that a reference makes. A variation stays below
# this, which takes under a second to judge, unless its example does not.
MOST_WORK = 2**22


class Outcome(NamedTuple):
    results: Sequence[Array]  # with floats widened
    work: int
    written: int = 0  # how many of the last results are arguments that were written to

    @property
    def has_nan(self) -> bool:
        return any(np.isnan(each).any() for each in self.results)

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        return [each.shape for each in self.results]

    def equals(self, other: "Outcome") -> bool:
        return not self.differences(other)

    def differences(self, other: "Outcome") -> set[int]:
        """Return the numbers of the results that are not the same in both."""
        pairs = enumerate(itertools.zip_longest(self.results, other.results))
        return {
            number
            for number, (a, b) in pairs
            if a is None or b is None or not np.array_equal(a, b, equal_nan=True)
        }


class Usage(NamedTuple):
    """What a PyTorch reference does with its inputs, by their positions."""

    compared_with: Mapping[int, Sequence[float]] = {}  # numbers that it treats specially
    unread: Mapping[int, Array] = {}  # masks of the float elements that it never looks at


def outcome_of(specimen: Specimen, most_work: int | None = None) -> Outcome | None:
    """Return what the reference gives, or None if it refuses the input or takes too much work."""
    sample = specimen.sample
    if most_work and specimen.size + sample.max_output_size > most_work:
        return None
    if not all(spec.is_numeric_tensor for spec, _ in specimen.given):
        return None  # only tensors of numbers are varied
    try:
        op = sample.op
        if op and op.arity and op.arity(sample.attrs, sample.outputs)[1] > sample.outputs:
            return None  # its attrs call for outputs that the sample does not ask for
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            if _is_torch(specimen):
                found: Outcome = _torch_probes().outcome(specimen, most_work)
                return found
            tensors = tensors_of(specimen.materialized().reference_outputs())
            results = [dtypes.widen(each.rounded()) for each in tensors]
    except Exception:  # a user's function may refuse in any way
        return None
    if any(each.dtype == object for each in results):
        return None  # text is not varied
    work = 8 * (specimen.size + sum(each.size for each in results))
    return Outcome(results, work, sum(each.role.argument is not None for each in tensors))


def usage_of(specimen: Specimen) -> Usage:
    """Return what the reference does with a valid specimen. Only a PyTorch one can be watched."""
    if not _is_torch(specimen):
        return Usage()
    with warnings.catch_warnings(action="ignore"):
        found: Usage = _torch_probes().usage(specimen)
    return found


def _is_torch(specimen: Specimen) -> bool:
    op = specimen.sample.op
    return isinstance(op, FunctionOp) and op.arrays == "torch"


@functools.cache
def _torch_probes() -> Any:
    return importlib.metadata.entry_points(group="opconform.probes")["torch"].load()
