"""What the ops of control flow share. They have no bounds: errors come from their subgraphs."""

from collections.abc import Sequence

import numpy as np

from opconform_reference.core.containers import form_of
from opconform_reference.core.dtypes import BF16, CLASSIC, STRING, DType, since
from opconform_reference.core.flow import Flow, Value
from opconform_reference.core.op import Arity, Attrs
from opconform_reference.core.validity import require


def versions(*early: int) -> dict[int, frozenset[DType]]:
    """Return the dtypes of the values that an op passes on, given its versions before 16."""
    types = {**dict.fromkeys(early, CLASSIC), 16: CLASSIC | BF16, **since(19)}
    return {opset: each | STRING for opset, each in types.items()}


def outputs_of(attr: str, less: int = 0) -> Arity:
    """Return the arity of an op that gives the outputs of a subgraph, but for its first few."""

    def arity(attrs: Attrs, asked: int | None) -> tuple[Attrs, int]:
        return attrs, max(len(attrs[attr].outputs) - less, 1) if attrs[attr] else 1

    return arity


def require_tensors(values: Sequence[Value], what: str) -> None:
    require(all(form_of(each) == "tensor" for each in values), f"{what} must be tensors")


def require_same_dtypes(before: Sequence[Value], after: Sequence[Value]) -> None:
    for old, new in zip(before, after, strict=True):
        require(form_of(new) != "map", "a map can't be carried")
        require(old.dtype == new.dtype, f"a carried value turns from {old.dtype} to {new.dtype}")


def stacked(tensors: Sequence[Value], axis: int, flow: Flow) -> Value:
    """Return a scan output, from the tensor of each iteration."""
    require_tensors(tensors, "scan outputs")
    types = {(each.dtype, each.value.shape) for each in tensors}
    require(len(types) == 1, "a scan output must keep its shape and dtype in every iteration")
    return flow.moved(lambda *arrays: np.stack(arrays, axis), *tensors)


def none_of(example: Value, axis: int, flow: Flow) -> Value:
    """Return the scan output of no iterations. Only running one could tell its other sizes."""
    require_tensors([example], "scan outputs")
    shape = example.value.shape
    return flow.opened(flow.zeros((*shape[:axis], 0, *shape[axis:]), example.dtype), shape_too=True)
