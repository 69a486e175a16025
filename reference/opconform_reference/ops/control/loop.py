"""Loop."""

import math

import numpy as np

from opconform_reference.core.containers import Option
from opconform_reference.core.dtypes import BOOL, DType
from opconform_reference.core.flow import Body, Flow, Value
from opconform_reference.core.op import ANY_NUMBER
from opconform_reference.core.operand import Operand, ValueRange
from opconform_reference.core.validity import require
from opconform_reference.ops.control import op
from opconform_reference.ops.control.bodies import (
    none_of,
    outputs_of,
    require_same_dtypes,
    require_tensors,
    stacked,
    versions,
)

_VERSIONS = versions(1, 11, 13)
_TRIPS = ValueRange(0, 16, strict=True, usual=(1, 6))


@op(
    "Loop",
    _VERSIONS,
    operands={
        "trips": Operand(frozenset({DType.INT64}), shape=lambda *_: (), value_range=_TRIPS),
        "cond": Operand(BOOL, shape=lambda *_: ()),
        "initial": Operand(
            _VERSIONS, forms={"tensor": 1, "sequence": 13, "optional": 16}, optional=True
        ),
    },
    data=2,
    max_outputs=ANY_NUMBER,
    arity=outputs_of("body", less=1),
)
def loop(
    trips: Value = None, cond: Value = None, *initial: Value, body: Body, flow: Flow
) -> tuple[Value, ...]:
    """Without `cond`, the condition that the body returns is ignored, as ONNX's table says."""
    require(trips is not None or cond is not None, "without a count or a condition it never ends")
    require(all(each is not None for each in initial), "a carried value is left out")
    carried = len(initial)
    require(len(body.outputs) > carried, "the body must return a condition and each carried value")
    most = math.inf if trips is None else flow.number(trips, "the trip count")
    going = flow.exact(np.array(True)) if cond is None else cond
    values, rows = list(initial), list[list[Value]]()

    def iteration() -> list[Value]:
        # A body may return an optional's element in place of the optional.
        given = [
            Option.of(x, x.dtype) if isinstance(first, Option) and not isinstance(x, Option) else x
            for first, x in zip(initial, values, strict=True)
        ]
        return flow.run(body, flow.exact(np.array(len(rows), np.int64)), going, *given)

    while len(rows) < most and (cond is None or flow.number(going, "the condition")):
        going, *made = iteration()
        require_tensors([going], "conditions")
        require(going.dtype == "bool", "the body's first output must be a bool")
        values = made[:carried]
        require_same_dtypes(initial, values)
        rows.append(made[carried:])
    if not rows and len(body.outputs) > 1 + carried:
        return *values, *(none_of(example, 0, flow) for example in iteration()[1 + carried :])
    return *values, *(stacked(column, 0, flow) for column in zip(*rows, strict=True))
