"""Control flow, in Python's own. A subgraph is a function that returns a list."""

from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt

import opconform

Array = npt.NDArray[Any]
Body = Callable[..., list[Any]]
Ints = tuple[int, ...] | None

target = opconform.Target("numpy")


@target.kernel("If")
def if_(cond: Array, *, then_branch: Body, else_branch: Body) -> tuple[Any, ...]:
    return tuple(then_branch() if cond else else_branch())


@target.kernel("SequenceMap")
def sequence_map(first: list[Array], *others: Any, body: Any) -> tuple[Any, ...]:
    rows = [
        body(item, *(x[index] if isinstance(x, list) else x for x in others))
        for index, item in enumerate(first)
    ]
    return tuple([row[index] for row in rows] for index in range(len(body.outputs)))


@target.kernel("Loop")
def loop(
    trips: Array | None, cond: Array | None = None, *values: Any, body: Any
) -> tuple[Any, ...]:
    rows: list[list[Array]] = []
    going, carried = np.True_ if cond is None else cond, list(values)
    while (trips is None or len(rows) < trips) and (going or cond is None):
        going, *made = body(np.int64(len(rows)), going, *carried)
        carried = made[: len(values)]
        rows.append(made[len(values) :])
    if not rows and len(body.outputs) > 1 + len(values):
        raise opconform.Unsupported("without an iteration, NumPy has nothing to stack")
    return *carried, *map(np.stack, zip(*rows, strict=True))


@target.kernel("Scan", since=9)
def scan(
    *inputs: Array,
    body: Body,
    num_scan_inputs: int,
    scan_input_axes: Ints,
    scan_input_directions: Ints,
    scan_output_axes: Ints,
    scan_output_directions: Ints,
) -> tuple[Any, ...]:
    states, scanned, rows = list(inputs[:-num_scan_inputs]), [], []
    for n, x in enumerate(inputs[-num_scan_inputs:]):
        x = np.moveaxis(x, scan_input_axes[n] if scan_input_axes else 0, 0)
        scanned.append(x[::-1] if scan_input_directions and scan_input_directions[n] else x)
    for slices in zip(*scanned, strict=True):
        made = body(*states, *slices)
        states = made[: len(states)]
        rows.append(made[len(states) :])
    if not rows:
        raise opconform.Unsupported("without an iteration, NumPy has nothing to stack")
    outputs = []
    for n, column in enumerate(zip(*rows, strict=True)):
        y = np.stack(
            column[::-1] if scan_output_directions and scan_output_directions[n] else column
        )
        outputs.append(np.moveaxis(y, 0, scan_output_axes[n] if scan_output_axes else 0))
    return *states, *outputs
