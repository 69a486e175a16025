"""What RNN, GRU and LSTM share: their operands, directions, layouts and lengths."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from opconform_reference.core.attr import Floats, Texts
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be, may_be_anything
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.recurrent.activations import Activation, readings
from opconform_reference.ops.recurrent.arithmetic import RUNS, Arithmetic, Sum, Weights, reach

Direction = Literal["forward", "reverse", "bidirectional"]
Shapes = Sequence[Shape | None]

_ESTIMATE = "a recurrence has no useful worst case, so runs with noise set it"


class Unit(NamedTuple):
    """One direction of a layer."""

    number: int
    r: Array
    bias: Array  # R's
    activations: Sequence[Activation]
    arithmetic: Arithmetic


# From the input's share of the gates, and the states, the next states. The hidden one is first.
Step = Callable[[Sum, Sequence[Array]], Sequence[Array]]
Cell = Callable[[Unit], Step]


class _Trace(NamedTuple):
    value: Array
    error: Array
    is_wild: Array


@dataclass(frozen=True)
class Settings:
    """The attrs that all three ops have."""

    activation_alpha: Floats | None
    activation_beta: Floats | None
    activations: Texts  # of all directions
    clip: float | None
    direction: Direction
    hidden_size: int | None
    layout: int


def directions_of(direction: Direction) -> int:
    return 2 if direction == "bidirectional" else 1


def unrolled(
    cells: Sequence[Cell],
    gates: int,
    operands: tuple[Array, Array, Array, Array | None, Array | None],
    initial: Sequence[Array | None],
    settings: Settings,
    ctx: Context,
) -> tuple[Expected, ...]:
    """Return Y and the last states. The first of `cells` is true, and the rest are left open."""
    x, w, r, b, lengths = operands
    require(x.ndim == w.ndim == r.ndim == 3, "X, W and R must have rank 3")
    require(settings.clip is None or settings.clip > 0, "`clip` must be positive")
    x = x.swapaxes(0, 1) if settings.layout else x
    (steps, batch, width), count = x.shape, directions_of(settings.direction)
    hidden = r.shape[2] if settings.hidden_size is None else settings.hidden_size
    require(hidden > 0, "the hidden size must be positive")
    given_or_zeros("W", w, (count, gates * hidden, width))
    given_or_zeros("R", r, (count, gates * hidden, hidden))
    b = given_or_zeros("B", b, (count, 2 * gates * hidden))
    lengths = np.full(batch, steps) if lengths is None else lengths
    require(lengths.shape == (batch,), f"`sequence_lens` must have shape [{batch}]")
    require(((lengths >= 0) & (lengths <= steps)).all(), f"a length must be from 0 to {steps}")
    shape = (batch, count, hidden) if settings.layout else (count, batch, hidden)
    states = [
        given_or_zeros("an initial state", x, shape).swapaxes(0, settings.layout) for x in initial
    ]
    is_running = (np.arange(steps)[:, None] < lengths)[..., None]

    def traces(cell: Cell, activations: list[Activation]) -> list[_Trace]:
        found, each = [], len(activations) // count
        for n in range(count):
            arithmetic = Arithmetic(batch, width + hidden + 2, settings.clip, ctx)
            w_bias, r_bias = np.split(b[n], 2)
            step = cell(Unit(n, r[n], r_bias, activations[n * each :][:each], arithmetic))
            times = range(steps)[:: -1 if n or settings.direction == "reverse" else 1]
            start = [state[n] for state in states]
            found.append(
                _run(step, arithmetic, x, Weights.of(w[n], w_bias), start, times, is_running)
            )
        return [
            _Trace(*(np.stack(x, -3) for x in zip(*output, strict=True)))
            for output in zip(*found, strict=True)
        ]

    named = readings(
        settings.activations, settings.activation_alpha or (), settings.activation_beta or ()
    )
    true, *others = (traces(cell, activations) for cell in cells for activations in named)
    counts = [is_running[:, None], *[np.array(True)] * len(states)]
    has_no_steps = [np.array(False), *[(lengths == 0)[:, None]] * len(states)]
    outputs = zip(zip(true, *others, strict=True), counts, has_no_steps, strict=True)
    return tuple(_expected(*output, settings.layout, ctx) for output in outputs)


def given_or_zeros(name: str, operand: Array | None, shape: Shape) -> Array:
    require(operand is None or operand.shape == shape, f"{name} must have shape {list(shape)}")
    return np.zeros(shape) if operand is None else operand


def _run(
    step: Step,
    arithmetic: Arithmetic,
    x: Array,
    weights: Weights,
    start: Sequence[Array],
    times: range,
    is_running: Array,
) -> list[_Trace]:
    """Return the hidden state at each time, and then each last state, for one direction."""
    states = [np.broadcast_to(each, (RUNS, *each.shape)) for each in start]
    y, error = np.zeros((2, len(x), *start[0].shape))
    is_wild, was_wild = np.zeros(is_running.shape, bool), arithmetic.is_wild.copy()
    for time in times:
        stepped = step(arithmetic.linear(x[time : time + 1], weights), states)
        states = [np.where(is_running[time], *pair) for pair in zip(stepped, states, strict=True)]
        is_wild[time] = was_wild = was_wild | (arithmetic.is_wild & is_running[time])
        arithmetic.is_wild[:] = False
        y[time], error[time] = states[0][0], reach(states[0])
    return [_Trace(y, error, is_wild), *(_Trace(x[0], reach(x), was_wild) for x in states)]


def _expected(
    traces: Sequence[_Trace], counts: Array, has_no_steps: Array, layout: int, ctx: Context
) -> Expected:
    """Past a sequence's end, Y is 0. ONNX does not say so, and a kernel may repeat the state."""
    (value, error, is_wild), *others = traces
    is_wild = is_wild | ~np.isfinite(error)
    openness = may_be_anything(is_wild & counts) | may_be(has_no_steps, 0.0)
    openness |= may_be(~counts, value, error=error)
    for other in others:
        openness |= may_be(counts, other.value, error=other.error + ctx.floor)
        openness |= may_be_anything(other.is_wild & counts)

    def laid_out(array: Array) -> Array:
        return np.moveaxis(array, -2, 0) if layout else array

    error = np.where(counts & np.isfinite(error), error + ctx.floor, 0.0)
    return Expected(
        laid_out(np.where(counts, value, 0.0)),
        ctx.dtype,
        laid_out(error),
        advisory=openness.moved(value.shape, laid_out),
        estimate=_ESTIMATE,
    )


def _hidden(shapes: Shapes, attrs: Attrs, gates: int) -> int:
    return int(attrs["hidden_size"] or (shapes[1] or ())[1] // gates)


def _batch(shapes: Shapes, attrs: Attrs) -> int:
    return (shapes[0] or ())[0 if attrs["layout"] else 1]


def _weights(fill_ctx: FillContext) -> ValueRange:
    """Weights are drawn as layers are initialized. Larger ones make a recurrence chaotic."""
    high = 1.5 / math.sqrt(max(fill_ctx.shape[-1], 2))
    return ValueRange(-high, high, usual=(-high, high))


def _lengths(fill_ctx: FillContext) -> ValueRange:
    steps = fill_ctx.shape_of(0)[1 if fill_ctx.attrs["layout"] else 0]
    return ValueRange(0, steps, strict=True, usual=(min(steps, 1), steps + 1))


def operands_of(gates: int) -> dict[str, Operand]:
    """Describe the operands of a layer with so many gates."""

    def shaped(sizes: Callable[[int, Shape], Shape]) -> Callable[[Shapes, Attrs], Shape]:
        return lambda shapes, attrs: (
            directions_of(attrs["direction"]),
            *sizes(_hidden(shapes, attrs, gates), shapes[0] or ()),
        )

    def state_shape(shapes: Shapes, attrs: Attrs) -> Shape:
        lead = directions_of(attrs["direction"]), _batch(shapes, attrs)
        return *lead[:: -1 if attrs["layout"] else 1], _hidden(shapes, attrs, gates)

    return {
        "w": Operand(shape=shaped(lambda hidden, x: (gates * hidden, x[2])), value_range=_weights),
        "r": Operand(
            shape=shaped(lambda hidden, x: (gates * hidden, hidden)), value_range=_weights
        ),
        "b": Operand(shape=shaped(lambda hidden, x: (2 * gates * hidden,))),
        "sequence_lens": Operand(
            frozenset({DType.INT32}),
            shape=lambda shapes, attrs: (_batch(shapes, attrs),),
            value_range=_lengths,
        ),
        "initial_h": Operand(shape=state_shape),
        "initial_c": Operand(shape=state_shape),
        "p": Operand(shape=shaped(lambda hidden, x: (3 * hidden,))),
    }


def output_size(shapes: Shapes, attrs: Attrs) -> int:
    (steps, batch, _), (count, _, hidden) = shapes[0] or (), shapes[2] or ()
    return steps * batch * count * hidden


def ambiguity(inputs: Sequence[Array | None], attrs: Attrs) -> str | None:
    x, lengths = inputs[0], inputs[4] if len(inputs) > 4 else None
    if (x is not None and not x.size) or (lengths is not None and not lengths.all()):
        return "ONNX does not say that a batch, a sequence or an input vector may be empty"
    if attrs["hidden_size"] is None:
        return "ONNX does not say that `hidden_size` follows from the weights if it is omitted"
    return None
