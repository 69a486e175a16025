"""Follows tensors, with their errors, through containers and subgraphs."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from opconform.expected.interval import Interval, allowed_by, plausible_for, point
from opconform.expected.tracked import Tracked
from opconform.model.program import Subgraph
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array
from opconform_reference.core.flow import Body, Flow, Value
from opconform_reference.core.openness import may_be_anything
from opconform_reference.core.outputs import Expected, map_tensors


class TrackedFlow(Flow):
    """`run_subgraph` carries errors through the steps of a subgraph."""

    def __init__(self, run_subgraph: Callable[[Subgraph, Sequence[Value]], list[Value]]) -> None:
        self._run_subgraph = run_subgraph
        self._may_go_otherwise = False

    def exact(self, array: Array) -> Tracked:
        return Tracked.given(array)

    def decides(self, tensor: Tracked) -> Array:
        is_open = bool(tensor.plausible) or tensor.is_in_doubt or tensor.is_unsettled
        self._may_go_otherwise |= is_open or not tensor.right.is_point
        return dtypes.round_to(tensor.value, tensor.dtype) if tensor.is_computed else tensor.value

    def moved(self, move: Callable[..., Array], *tensors: Tracked) -> Tracked:
        is_open = any(x.plausible for x in tensors)
        return Tracked(
            move(*(x.value for x in tensors)),
            tensors[0].dtype,
            _moved(move, [x.right for x in tensors]),
            _moved(move, [x.plausible or x.right for x in tensors]) if is_open else None,
            is_computed=any(x.is_computed for x in tensors),
            is_unsettled=any(x.is_unsettled for x in tensors),
            is_in_doubt=any(x.is_in_doubt or x.is_unsettled for x in tensors),
            estimate=max(x.estimate for x in tensors),
        )

    def opened(self, tensor: Tracked, shape_too: bool = False) -> Tracked:
        return replace(left_open(tensor), is_unsettled=shape_too or tensor.is_unsettled, own=None)

    def _run(self, body: Body, values: Sequence[Value]) -> list[Value]:
        assert isinstance(body, Subgraph)
        return self._run_subgraph(body, values)

    def concluded(self, outputs: list[Value], shape_too: bool = True) -> list[Value]:
        """Return a step's outputs, left open if a right kernel may have decided otherwise."""
        if not self._may_go_otherwise:
            return outputs
        return list(map_tensors(lambda x: self.opened(x, shape_too), outputs))


def tracked(value: Value, is_independent: bool = False) -> Value:
    """Return an input, which may be a container, with a `Tracked` for each array in it."""
    return map_tensors(
        lambda x: x if isinstance(x, Tracked) else Tracked.given(x, is_independent), value
    )


def left_open(tensor: Tracked) -> Tracked:
    """Return the tensor with no value ruled out."""
    if tensor.dtype == "string":  # from the least text to one past any that a test holds
        ends = (np.full(tensor.value.shape, end, object) for end in ("", "\U0010ffff"))
        return replace(tensor, plausible=Interval(*ends))
    anything = Expected(tensor.value, tensor.dtype, advisory=may_be_anything(True))
    return replace(tensor, plausible=plausible_for(anything))


def drawn(tensor: Tracked) -> Tracked:
    """Return a random tensor as later steps must see it: their result may depend on any draw."""
    tensor = replace(tensor, is_independent=False)
    return left_open(tensor) if tensor.dtype.is_float else tensor


def is_unsettled(tensor: Expected) -> bool:
    return bool(tensor.advisory and tensor.advisory.unsettled)


def in_doubt(tensor: Expected, shape_too: bool) -> Tracked:
    """Return a step's output, for which right kernels may give any values."""
    result = Tracked(tensor.value, tensor.dtype, allowed_by(tensor), None, tensor.error is not None)
    return replace(result, is_unsettled=shape_too or is_unsettled(tensor), is_in_doubt=True)


def _moved(move: Callable[..., Array], intervals: Sequence[Interval]) -> Interval:
    low = move(*(x.low for x in intervals))
    if all(x.is_point for x in intervals):
        return point(low)
    specials = move(*(np.broadcast_to(x.specials, x.low.shape) for x in intervals))
    return Interval(low, move(*(x.high for x in intervals)), specials)
