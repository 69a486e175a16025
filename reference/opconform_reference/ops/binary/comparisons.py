"""Equal, Less, LessOrEqual, Greater and GreaterOrEqual. Each is false if an operand is NaN."""

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import (
    BF16,
    BOOL,
    CLASSIC,
    FLOATS,
    INDICES,
    NUMBERS,
    STRING,
    Array,
)
from opconform_reference.core.flushing import if_flushed
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import broadcast
from opconform_reference.ops.binary.broadcasting import broadcasting_op
from opconform_reference.ops.binary.near_ties import COMPARED

OPERANDS = {"a": COMPARED, "b": COMPARED}


@broadcasting_op(
    "Equal",
    {7: BOOL | INDICES, 11: CLASSIC, 13: CLASSIC | BF16, 19: CLASSIC | BF16 | STRING},
    operands=OPERANDS,
)
def equal(a: Array, b: Array, *, ctx: Context) -> Expected:
    return _compared(np.equal, a, b, ctx)


@broadcasting_op("Less", {7: FLOATS, 9: NUMBERS, 13: NUMBERS | BF16}, operands=OPERANDS)
def less(a: Array, b: Array, *, ctx: Context) -> Expected:
    return _compared(np.less, a, b, ctx)


@broadcasting_op("LessOrEqual", {12: NUMBERS, 16: NUMBERS | BF16}, operands=OPERANDS)
def less_or_equal(a: Array, b: Array, *, ctx: Context) -> Expected:
    return _compared(np.less_equal, a, b, ctx)


@broadcasting_op("Greater", {7: FLOATS, 9: NUMBERS, 13: NUMBERS | BF16}, operands=OPERANDS)
def greater(a: Array, b: Array, *, ctx: Context) -> Expected:
    return _compared(np.greater, a, b, ctx)


@broadcasting_op("GreaterOrEqual", {12: NUMBERS, 16: NUMBERS | BF16}, operands=OPERANDS)
def greater_or_equal(a: Array, b: Array, *, ctx: Context) -> Expected:
    return _compared(np.greater_equal, a, b, ctx)


def _compared(relation: np.ufunc, a: Array, b: Array, ctx: Context) -> Expected:
    a, b = broadcast(a, b)
    return Expected(relation(a, b), advisory=if_flushed(relation, a, b, ctx=ctx))
