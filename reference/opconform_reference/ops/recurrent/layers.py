"""RNN, GRU and LSTM: the formulas of one step."""

import functools
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np

from opconform_reference.core.attr import Floats, Texts
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.op import Function
from opconform_reference.core.operand import ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.recurrent import op
from opconform_reference.ops.recurrent.arithmetic import Sum, Weights
from opconform_reference.ops.recurrent.unrolling import (
    Direction,
    Settings,
    Step,
    Unit,
    ambiguity,
    directions_of,
    given_or_zeros,
    operands_of,
    output_size,
    unrolled,
)

_RNN_DEFAULT = ("Tanh", "Tanh")


def _layer(name: str, gates: int, states: int) -> Callable[[Function], Function]:
    return op(
        name,
        {7: FLOATS, 14: FLOATS, 22: FLOATS | BF16},
        operands=operands_of(gates),
        value_range=ValueRange(-1000, 1000),
        added={"layout": 14},
        outputs=0,
        max_outputs=1 + states,
        ambiguity=ambiguity,
        max_output_size=output_size,
    )


def _named(activations: Texts | None, default: Texts, direction: Direction) -> Texts:
    default *= directions_of(direction)
    require(
        len(activations or default) == len(default), f"`activations` needs {len(default)} names"
    )
    return activations or default


@_layer("RNN", gates=1, states=1)
def rnn(
    x: Array,
    w: Array,
    r: Array,
    b: Array | None = None,
    sequence_lens: Array | None = None,
    initial_h: Array | None = None,
    *,
    activation_alpha: Floats | None = None,
    activation_beta: Floats | None = None,
    activations: Texts = _RNN_DEFAULT,
    clip: float | None = None,
    direction: Direction = "forward",
    hidden_size: int | None = None,
    layout: Literal[0, 1] = 0,
    ctx: Context,
) -> tuple[Expected, ...]:
    # ONNX's default has two names, even for one direction.
    names = _named(None if activations == _RNN_DEFAULT else activations, ("Tanh",), direction)
    settings = Settings(
        activation_alpha, activation_beta, names, clip, direction, hidden_size, layout
    )
    return unrolled([_rnn_cell], 1, (x, w, r, b, sequence_lens), [initial_h], settings, ctx)


def _rnn_cell(unit: Unit) -> Step:
    do, [f], weights = unit.arithmetic, unit.activations, Weights.of(unit.r, unit.bias)

    def step(given: Sum, states: Sequence[Array]) -> list[Array]:
        h = do.activated("gate", f, given.plus(do.linear(states[0], weights)))
        return [do.stored("hidden", Sum(h, np.zeros(())))]

    return step


@_layer("GRU", gates=3, states=1)
def gru(
    x: Array,
    w: Array,
    r: Array,
    b: Array | None = None,
    sequence_lens: Array | None = None,
    initial_h: Array | None = None,
    *,
    activation_alpha: Floats | None = None,
    activation_beta: Floats | None = None,
    activations: Texts | None = None,
    clip: float | None = None,
    direction: Direction = "forward",
    hidden_size: int | None = None,
    layout: Literal[0, 1] = 0,
    linear_before_reset: bool = False,
    ctx: Context,
) -> tuple[Expected, ...]:
    names = _named(activations, ("Sigmoid", "Tanh"), direction)
    settings = Settings(
        activation_alpha, activation_beta, names, clip, direction, hidden_size, layout
    )
    cell = functools.partial(_gru_cell, linear_before_reset)
    return unrolled([cell], 3, (x, w, r, b, sequence_lens), [initial_h], settings, ctx)


def _gru_cell(linear_before_reset: bool, unit: Unit) -> Step:
    do, (f, g) = unit.arithmetic, unit.activations
    for_update, for_reset, for_new = map(Weights.of, np.split(unit.r, 3), np.split(unit.bias, 3))

    def step(given: Sum, states: Sequence[Array]) -> list[Array]:
        [h], (to_update, to_reset, to_new) = states, given.split(3)
        update = do.activated("update", f, to_update.plus(do.linear(h, for_update)))
        reset = do.activated("reset", f, to_reset.plus(do.linear(h, for_reset)))
        if linear_before_reset:
            recalled = do.product(reset, do.rounded("recalled", do.linear(h, for_new)))
        else:
            recalled = do.linear(do.rounded("recalled", do.product(reset, h)), for_new)
        new = do.activated("new", g, to_new.plus(recalled))
        mixed = do.product(1 - update, new).plus(do.product(update, h))
        # The forms new + update (h - new) and h + (1 - update) (new - h) round the difference.
        difference = do.ctx.u * (np.abs(new[0]) + np.abs(h[0]))
        return [do.stored("hidden", Sum(mixed.value, mixed.noise + difference))]

    return step


@_layer("LSTM", gates=4, states=2)
def lstm(
    x: Array,
    w: Array,
    r: Array,
    b: Array | None = None,
    sequence_lens: Array | None = None,
    initial_h: Array | None = None,
    initial_c: Array | None = None,
    p: Array | None = None,
    *,
    activation_alpha: Floats | None = None,
    activation_beta: Floats | None = None,
    activations: Texts | None = None,
    clip: float | None = None,
    direction: Direction = "forward",
    hidden_size: int | None = None,
    input_forget: bool = False,
    layout: Literal[0, 1] = 0,
    ctx: Context,
) -> tuple[Expected, ...]:
    """Which coupled gate follows the other is open, and so is whether `clip` applies to h."""
    names = _named(activations, ("Sigmoid", "Tanh", "Tanh"), direction)
    settings = Settings(
        activation_alpha, activation_beta, names, clip, direction, hidden_size, layout
    )
    if p is not None and r.ndim == 3:
        given_or_zeros("P", p, (len(r), 3 * r.shape[2]))
    cells = [
        functools.partial(_lstm_cell, p, follower, clips_cell)
        for follower in (("forget", "input") if input_forget else ("",))
        for clips_cell in ((True,) if clip is None else (True, False))
    ]
    return unrolled(cells, 4, (x, w, r, b, sequence_lens), [initial_h, initial_c], settings, ctx)


def _lstm_cell(p: Array | None, follower: str, clips_cell: bool, unit: Unit) -> Step:
    """`follower` names the gate that is 1 less the other, if they are coupled."""
    do, (f, g, h), weights = unit.arithmetic, unit.activations, Weights.of(unit.r, unit.bias)

    def gate(number: int, total: Sum, cell: Array) -> Array:
        if p is not None:
            total = total.plus(do.product(np.split(p[unit.number], 3)[number], cell))
        return do.activated(f"gate {number}", f, total)

    def step(given: Sum, states: Sequence[Array]) -> list[Array]:
        hidden, cell = states
        to_input, to_output, to_forget, to_new = given.plus(do.linear(hidden, weights)).split(4)
        admitted, kept = gate(0, to_input, cell), gate(2, to_forget, cell)
        if follower:
            admitted, kept = (admitted, 1 - admitted) if follower == "forget" else (1 - kept, kept)
        new = do.activated("new", g, to_new)
        cell = do.stored("cell", do.product(kept, cell).plus(do.product(admitted, new)))
        shown = do.activated("shown", h, Sum(cell, np.zeros(())), clips_cell)
        return [do.stored("hidden", do.product(gate(1, to_output, cell), shown)), cell]

    return step
