"""`Rows`: judges a large batch by the limits of a few rows, which repeat in a random order.

Limits take far more time and memory than the model does. A solution still gets the problem's own
shapes, and every element of its result is judged.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.buffers.libraries import to_numpy
from opconform.execute.in_process import Response
from opconform.execute.kernel_run import KernelCall
from opconform.gate.problem import Problem, case_of
from opconform.varying.floats import domain_of
from opconform.varying.probing import Outcome, outcome_of
from opconform.wording import show
from opconform_reference.core.dtypes import Array

_ELEMENTS = 2**20  # a problem with no more is judged whole, and a larger one is cut to about this
_FEWEST, _MOST = 2, 16  # distinct rows


@dataclass(frozen=True)
class Rows:
    positions: tuple[int, ...]  # of the inputs whose first axis is the batch
    sources: Array  # for each row of the batch, the distinct row that it repeats

    @property
    def distinct(self) -> int:
        return int(self.sources.max()) + 1

    def __str__(self) -> str:
        return f"the batch of {len(self.sources):,} repeats {self.distinct} distinct rows"

    def cut(self, tensors: Mapping[str, Any]) -> dict[str, Any]:
        return _taking(tensors, self.positions, range(self.distinct))

    def spread(self, call: KernelCall) -> KernelCall:
        """Return a call on the distinct rows as one on the whole batch."""
        inputs = (
            x[self.sources] if x is not None and n in self.positions else x
            for n, x in enumerate(call.inputs)
        )
        return call._replace(inputs=tuple(inputs))

    def gathered(self, response: Response) -> list[Response]:
        """Return the least and the greatest of each element's copies, as two responses."""
        if response.kind != "returned":
            return [response]
        for output in response.outputs:
            if not isinstance(output, np.ndarray) or output.shape[:1] != self.sources.shape:
                found = show(output.shape) if isinstance(output, np.ndarray) else "no tensor"
                wanted = f"a tensor whose first size is {len(self.sources)}"
                return [Response("shape", (), f"got {found}, expected {wanted}")]
        least, greatest = zip(*map(self._ends, response.outputs), strict=True)
        are_alike = all(map(np.array_equal, least, greatest))
        return [Response("returned", each) for each in (least, greatest)[are_alike:]]

    def _ends(self, output: Array) -> tuple[Array, Array]:
        _, firsts = np.unique(self.sources, return_index=True)
        least, greatest = output[firsts], output[firsts]
        with np.errstate(all="ignore"):
            for row, source in enumerate(self.sources):
                for extreme, found in ((np.minimum, least), (np.maximum, greatest)):
                    extreme(found[source, ...], output[row, ...], out=found[source, ...])
        return least, greatest


def rows_of(problem: Problem) -> Rows | None:
    """Return how to cut a large problem, if its model seems to treat each row by itself."""
    inputs = [x for name, x in problem.tensors.items() if name not in problem.parameters]
    if problem.elements <= _ELEMENTS or not _may_repeat(inputs[0]):
        return None
    batch = len(inputs[0])
    others = sum(x.numel() for x in problem.tensors.values() if x is not inputs[0])
    distinct = min(max(_FEWEST, batch * _ELEMENTS // (problem.elements - others)), _MOST)
    if distinct >= batch:
        return None
    alike = tuple(n for n, x in enumerate(inputs) if x.shape[:1] == (batch,) and _may_repeat(x))
    for positions in dict.fromkeys([alike, (0,)]):
        if _are_independent(problem, positions):
            sources = np.random.default_rng(0).permutation(np.arange(batch) % distinct)
            return Rows(positions, sources)
    return None


def _may_repeat(tensor: Any) -> bool:
    """Other rows would spoil indices, and a matrix that is symmetric or triangular."""
    if not (tensor.ndim > 1 and tensor.is_floating_point() and tensor.is_contiguous()):
        return False
    is_square = tensor.shape == (len(tensor), len(tensor))
    return not (is_square and domain_of(to_numpy(tensor[:64, :64]), True).is_structured)


def _are_independent(problem: Problem, positions: Sequence[int]) -> bool:
    def outcome(rows: Sequence[int]) -> Outcome | None:
        return outcome_of(case_of(problem, _taking(problem.tensors, positions, rows)).specimen())

    order = [1, 0, 1]
    if not ((two := outcome([0, 1])) and (three := outcome(order))):
        return False
    return two.shapes == [(2, *shape[1:]) for shape in three.shapes] and all(
        y.shape[:1] == (3,)
        and np.abs(x[order] - y).max(initial=0) <= 1e-5 * np.abs(y).max(initial=0)
        for x, y in zip(two.results, three.results, strict=True)
    )


def _taking(
    tensors: Mapping[str, Any], positions: Sequence[int], rows: Sequence[int]
) -> dict[str, Any]:
    items = enumerate(tensors.items())
    return {name: x[list(rows)] if n in positions else x for n, (name, x) in items}
