"""Scan, and its first version, which has a batch axis."""

from collections.abc import Sequence

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.dtypes import CLASSIC, STRING, DType, Shape
from opconform_reference.core.flow import Body, Flow, Value
from opconform_reference.core.op import ANY_NUMBER, Attrs
from opconform_reference.core.operand import Operand
from opconform_reference.core.validity import require, wrap_axis
from opconform_reference.ops.control import op
from opconform_reference.ops.control.bodies import (
    none_of,
    outputs_of,
    require_same_dtypes,
    require_tensors,
    stacked,
    versions,
)

_VERSIONS = versions(9, 11)
_ITERATION_COST = 256  # in elements, so that variations keep to short scans


def _cost(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    axis = 1 if "directions" in attrs else (attrs["scan_input_axes"] or (0,))[-1]
    shape = shapes[-1] or ()
    return int(_ITERATION_COST * shape[axis] * (shape[0] if "directions" in attrs else 1))


@op(
    "Scan",
    _VERSIONS,
    operands={"inputs": Operand(_VERSIONS)},
    max_outputs=ANY_NUMBER,
    arity=outputs_of("body"),
    max_output_size=_cost,
)
def scan(
    *inputs: Value,
    body: Body,
    num_scan_inputs: int,
    scan_input_axes: Ints | None = None,
    scan_input_directions: Ints | None = None,
    scan_output_axes: Ints | None = None,
    scan_output_directions: Ints | None = None,
    flow: Flow,
) -> tuple[Value, ...]:
    states, scanned = _split(inputs, num_scan_inputs, body)
    made = len(body.outputs) - len(states)
    in_axes = _each(scan_input_axes, len(scanned), "scan_input_axes")
    out_axes = _each(scan_output_axes, made, "scan_output_axes")
    in_steps = _steps(scan_input_directions, len(scanned), "scan_input_directions")
    out_steps = _steps(scan_output_directions, made, "scan_output_directions")
    in_axes = [wrap_axis(axis, x.value.ndim) for x, axis in zip(scanned, in_axes, strict=True)]
    columns = [
        _slices(x, axis, flow)[::step]
        for x, axis, step in zip(scanned, in_axes, in_steps, strict=True)
    ]
    final, rows = _iterate(states, columns, body, flow)
    if not rows:
        examples = _examples(states, scanned, in_axes, body, flow) if made else []
        pairs = zip(examples, out_axes, strict=True)
        return *final, *(none_of(x, wrap_axis(axis, x.value.ndim + 1), flow) for x, axis in pairs)
    outputs = [
        stacked(column[::step], wrap_axis(axis, column[0].value.ndim + 1), flow)
        for column, axis, step in zip(zip(*rows, strict=True), out_axes, out_steps, strict=True)
    ]
    return *final, *outputs


@op(
    "Scan",
    {8: CLASSIC | STRING},
    operands={
        "sequence_lens": Operand(frozenset({DType.INT64})),
        "inputs": Operand(CLASSIC | STRING),
    },
    data=1,
    max_outputs=ANY_NUMBER,
    arity=outputs_of("body"),
    max_output_size=_cost,
)
def batched_scan(
    sequence_lens: Value = None,
    *inputs: Value,
    body: Body,
    num_scan_inputs: int,
    directions: Ints | None = None,
    flow: Flow,
) -> tuple[Value, ...]:
    """Axis 0 is the batch, and axis 1 is scanned. What lies past a row's length is left open."""
    states, scanned = _split(inputs, num_scan_inputs, body)
    steps = _steps(directions, len(scanned), "directions")
    sizes = {x.value.shape[:2] for x in scanned}
    require(len(sizes) == 1 and len(min(sizes)) == 2, "the scan inputs must agree in two axes")
    [(batch, longest)] = sizes
    require(all(x.value.shape[:1] == (batch,) for x in states), "the states need a batch axis")
    lengths = np.full(batch, longest) if sequence_lens is None else flow.decides(sequence_lens)
    fits = batch and lengths.shape == (batch,) and 0 < lengths.min() <= lengths.max() <= longest
    require(fits, f"each of at least one row needs a length from 1 to {longest}")
    results = []
    by_row = zip(*(_slices(x, 0, flow) for x in inputs), strict=True)
    for length, row in zip(lengths.tolist(), by_row, strict=True):
        pairs = zip(row[len(states) :], steps, strict=True)
        columns = [_slices(x, 0, flow)[:length][::step] for x, step in pairs]
        final, rows = _iterate(row[: len(states)], columns, body, flow)
        padding = [flow.opened(flow.zeros(x.value.shape, x.dtype)) for x in rows[0]]
        padded = zip(*rows, *[padding] * (longest - length), strict=True)
        results.append([*final, *(stacked(column, 0, flow) for column in padded)])
    return tuple(stacked(column, 0, flow) for column in zip(*results, strict=True))


def _split(inputs: Sequence[Value], scanned: int, body: Body) -> tuple[Sequence[Value], ...]:
    require(all(each is not None for each in inputs), "an input is left out")
    require(0 < scanned <= len(inputs), f"`num_scan_inputs` must be from 1 to {len(inputs)}")
    require(len(body.outputs) >= len(inputs) - scanned, "the body must return each state")
    return inputs[:-scanned], inputs[-scanned:]


def _each(given: Ints | None, count: int, name: str) -> Sequence[int]:
    require(given is None or len(given) == count, f"`{name}` must have {count} entries")
    return given or (0,) * count


def _steps(directions: Ints | None, count: int, name: str) -> list[int]:
    require({*(directions or ())} <= {0, 1}, f"`{name}` must hold only 0 and 1")
    return [-1 if is_reversed else 1 for is_reversed in _each(directions, count, name)]


def _slices(tensor: Value, axis: int, flow: Flow) -> list[Value]:
    def at(index: int) -> Value:
        return flow.moved(lambda x: np.moveaxis(x, axis, 0)[index, ...], tensor)

    return list(map(at, range(tensor.value.shape[axis])))


def _iterate(
    states: Sequence[Value], columns: Sequence[Sequence[Value]], body: Body, flow: Flow
) -> tuple[Sequence[Value], list[list[Value]]]:
    """Return the final states, and for each iteration its part of every scan output."""
    require(len(set(map(len, columns))) == 1, "the scan inputs must be equally long")
    rows, shapes = [], [each.value.shape for each in states]
    for slices in zip(*columns, strict=True):
        made = flow.run(body, *states, *slices)
        require_tensors(made, "the body's outputs")
        require_same_dtypes(states, made[: len(states)])
        states = made[: len(states)]
        require([each.value.shape for each in states] == shapes, "a state must keep its shape")
        rows.append(made[len(states) :])
    return states, rows


def _examples(
    states: Sequence[Value], scanned: Sequence[Value], axes: Sequence[int], body: Body, flow: Flow
) -> list[Value]:
    """Return the scan outputs of one iteration on zeros, which show their types."""
    pairs = zip(scanned, axes, strict=True)
    zeros = [[flow.zeros(x.value.shape[:n] + x.value.shape[n + 1 :], x.dtype)] for x, n in pairs]
    return _iterate(states, zeros, body, flow)[1][0]
