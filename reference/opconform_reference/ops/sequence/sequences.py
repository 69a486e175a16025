"""The ops that make, change and read a sequence. None of them changes a tensor."""

import numpy as np

from opconform_reference.core.containers import TensorSequence
from opconform_reference.core.dtypes import CLASSIC, INDICES, STRING, DType
from opconform_reference.core.flow import Flow, Value
from opconform_reference.core.op import Ambiguity
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.validity import require, wrap_axis
from opconform_reference.ops.sequence import op

VERSIONS = {11: CLASSIC | STRING}
SEQUENCE = Operand(forms={"sequence": 1})


def _positions(fill_ctx: FillContext) -> ValueRange:
    count = len(() if fill_ctx.inputs[0] is None else fill_ctx.inputs[0])
    return ValueRange(-count, max(count - 1, 0), strict=True, usual=(-count, max(count, 1)))


_OPERANDS = {
    "sequence": SEQUENCE,
    "position": Operand(INDICES, usual="int64", shape=lambda *_: (), value_range=_positions),
}


def _position_with_axes(index: int) -> Ambiguity:
    why = "ONNX asks for a scalar position, but its own test has a list of one"
    return lambda inputs, attrs: why if any(np.ndim(x) for x in inputs[index:]) else None


def _place(position: Value, count: int, last: int, flow: Flow) -> int:
    """Return a position as counted from the front. It may be from -count to `last`."""
    place: int = flow.number(position, "the position")
    require(-count <= place <= last, f"position {place} is out of range for {count} tensors")
    return place + count if place < 0 else place


@op("SequenceEmpty", VERSIONS, dtype_from=lambda attrs: attrs["dtype"] or DType.FLOAT32)
def sequence_empty(*, dtype: DType | None = None, flow: Flow) -> Value:
    return TensorSequence([], dtype or DType.FLOAT32)


@op("SequenceConstruct", VERSIONS)
def sequence_construct(*tensors: Value, flow: Flow) -> Value:
    return TensorSequence(tensors, tensors[0].dtype)


@op("SequenceLength", VERSIONS, operands=_OPERANDS)
def sequence_length(sequence: Value, *, flow: Flow) -> Value:
    # Whatever left a tensor's shape open may have decided how many there are, too.
    is_open = any(getattr(tensor, "is_unsettled", False) for tensor in sequence)
    length = flow.exact(np.array(len(sequence), np.int64))
    return flow.opened(length) if is_open else length


@op("SequenceAt", VERSIONS, operands=_OPERANDS, ambiguity=_position_with_axes(1))
def sequence_at(sequence: Value, position: Value, *, flow: Flow) -> Value:
    return sequence[_place(position, len(sequence), len(sequence) - 1, flow)]


@op("SequenceInsert", VERSIONS, operands=_OPERANDS, ambiguity=_position_with_axes(2))
def sequence_insert(sequence: Value, tensor: Value, position: Value = None, *, flow: Flow) -> Value:
    count = len(sequence)
    place = count if position is None else _place(position, count, count, flow)
    return TensorSequence([*sequence[:place], tensor, *sequence[place:]], tensor.dtype)


@op("SequenceErase", VERSIONS, operands=_OPERANDS, ambiguity=_position_with_axes(1))
def sequence_erase(sequence: Value, position: Value = None, *, flow: Flow) -> Value:
    count = len(sequence)
    require(count, "an empty sequence has no tensor to erase")
    place = count - 1 if position is None else _place(position, count, count - 1, flow)
    return sequence.holding([*sequence[:place], *sequence[place + 1 :]])


@op("ConcatFromSequence", VERSIONS, operands=_OPERANDS)
def concat_from_sequence(
    sequence: Value, *, axis: int, new_axis: bool = False, flow: Flow
) -> Value:
    require(len(sequence), "an empty sequence has nothing to concatenate")
    shapes = [tensor.value.shape for tensor in sequence]
    axis = wrap_axis(axis, len(shapes[0]) + new_axis)
    others = {x if new_axis else (len(x), *x[:axis], *x[axis + 1 :]) for x in shapes}
    require(len(others) == 1, "the shapes may differ only along the axis that is joined")
    join = np.stack if new_axis else np.concatenate
    return flow.moved(lambda *arrays: join(arrays, axis), *sequence)
