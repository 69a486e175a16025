"""What the references of control flow and containers do with tensors, whatever stands for one.

Such a reference does no arithmetic. So it is written once against a `Flow`, and runs both on exact
values and, in the harness, on values that carry their errors.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import Any, Protocol

import numpy as np

from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.outputs import Expected, map_tensors
from opconform_reference.core.validity import require

MOST_RUNS = 10_000  # of subgraphs, for one node and all those inside it

_runs_left: ContextVar[Iterator[int] | None] = ContextVar("runs_left", default=None)

# A tensor, which has a `value` and a `dtype`, or a container of them.
Value = Any


class Body(Protocol):
    """The value of an attr that is a subgraph."""

    @property
    def inputs(self) -> tuple[str, ...]: ...

    @property
    def outputs(self) -> tuple[str, ...]: ...

    def results(self, values: Sequence[Any]) -> list[Any]:
        """Return what perfect kernels make of these arrays, or containers of arrays."""


class Flow(ABC):
    """A reference gets one as `flow`, and its operands as `Value`s."""

    @abstractmethod
    def exact(self, array: Array) -> Value:
        """Return a tensor that has no error."""

    @abstractmethod
    def decides(self, tensor: Value) -> Array:
        """Return the elements of a tensor that decides what happens next, as a condition does."""

    @abstractmethod
    def moved(self, move: Callable[..., Array], *tensors: Value) -> Value:
        """Return `move` of the tensors' arrays. It may only copy their elements."""

    @abstractmethod
    def opened(self, tensor: Value, shape_too: bool = False) -> Value:
        """Return the tensor with its values left open."""

    @abstractmethod
    def _run(self, body: Body, values: Sequence[Value]) -> list[Value]: ...

    def run(self, body: Body, *values: Value) -> list[Value]:
        """Return the outputs of a subgraph."""
        takes = len(body.inputs)
        require(takes == len(values), f"the subgraph has {takes} inputs, and gets {len(values)}")
        has_run_left = next(_runs_left.get() or iter(()), None) is not None
        require(has_run_left, f"its subgraphs run more than the limit of {MOST_RUNS:,} times")
        return self._run(body, values)

    def apply(self, function: Callable[..., Any], *operands: Value, **keywords: Any) -> list[Value]:
        """Call a reference, and return its outputs."""
        token = _runs_left.set(_runs_left.get() or iter(range(MOST_RUNS)))
        try:
            returned = function(*operands, **keywords)
        finally:
            _runs_left.reset(token)
        return list(returned) if isinstance(returned, tuple) else [returned]

    def number(self, tensor: Value, what: str) -> Any:
        """Return the one element of a tensor that decides what happens next."""
        require(tensor.value.size == 1, f"{what} must have one element")
        return self.decides(tensor).item()

    def zeros(self, shape: Sequence[int], dtype: DType) -> Value:
        return self.exact(np.full(shape, "" if dtype == "string" else 0, dtype.numpy))


class ExactFlow(Flow):
    """Follows perfect kernels. Each tensor is an `Expected` without a limit."""

    def exact(self, array: Array) -> Value:
        return Expected.exactly(array)

    def decides(self, tensor: Value) -> Array:
        return np.asarray(tensor.value)

    def moved(self, move: Callable[..., Array], *tensors: Value) -> Value:
        return Expected(move(*(each.value for each in tensors)), tensors[0].dtype)

    def opened(self, tensor: Value, shape_too: bool = False) -> Value:
        return tensor

    def _run(self, body: Body, values: Sequence[Value]) -> list[Value]:
        made = body.results(map_tensors(Expected.rounded, list(values)))
        return list(map_tensors(Expected.exactly, made))
