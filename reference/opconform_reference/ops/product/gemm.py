"""Gemm."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import through
from opconform_reference.core.bounds import is_float, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, WIDE_INTEGERS, Array, DType, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import as_openness, may_be
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.summation import partial_overflow
from opconform_reference.core.validity import broadcast_to, require
from opconform_reference.ops.product import op
from opconform_reference.ops.product.matmul import inner_size
from opconform_reference.ops.product.sums import fitting, sum_of_products
from opconform_reference.ops.reduction.rounding import as_integers


def _as_multiplied(shape: Shape | None, transposed: bool) -> Shape:
    return (shape or ())[:: -1 if transposed else 1]


def b_shape(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    return _as_multiplied(shapes[0], attrs["transA"] == attrs["transB"])


def c_shape(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    a, b = _as_multiplied(shapes[0], attrs["transA"]), _as_multiplied(shapes[1], attrs["transB"])
    return a[:1] + b[1:]


def factors(fill_ctx: FillContext) -> ValueRange:
    """Return the range for A and B. Their product gets half the dtype's range, and C the rest."""
    terms = sum(_as_multiplied(fill_ctx.shape_of(0), fill_ctx.attrs["transA"])[1:])
    return fitting(fill_ctx.dtype, 2 * terms * max(abs(fill_ctx.attrs["alpha"]), 1))


def addends(fill_ctx: FillContext) -> ValueRange:
    return fitting(fill_ctx.dtype, 2 * max(abs(fill_ctx.attrs["beta"]), 1), factors=1)


def _ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if inputs[0].dtype.kind in "iu" and (attrs["alpha"] % 1 or attrs["beta"] % 1):
        return "ONNX does not say that integers may be scaled by a fraction"
    return None


@op(
    "Gemm",
    {
        7: FLOATS,
        **dict.fromkeys((9, 11), FLOATS | WIDE_INTEGERS),
        13: FLOATS | WIDE_INTEGERS | BF16,
    },
    operands={"b": Operand(shape=b_shape), "c": Operand(shape=c_shape, value_range=addends)},
    value_range=factors,
    ambiguity=_ambiguity,
    max_output_size=lambda shapes, attrs: math.prod(c_shape(shapes, attrs)),
)
def gemm(
    a: Array,
    b: Array,
    c: Array | None = None,
    *,
    alpha: float = 1.0,
    beta: float = 1.0,
    transA: bool = False,
    transB: bool = False,
    ctx: Context,
) -> Bounded | Expected:
    """The bound is that of `sum_of_products`, with alpha as a third factor and beta C as addend."""
    require(a.ndim == b.ndim == 2, "A and B must be matrices")
    a, b = a.T if transA else a, b.T if transB else b
    terms = inner_size(a.shape, b.shape)
    if c is None:
        require(ctx.since >= 11, "before opset 11, C must be given")
        c, beta = np.zeros((), a.dtype), 0.0
    broadcast_to(c, (len(a), b.shape[1]))
    if not is_float(a):
        return _of_integers(a, b, c, alpha, beta, ctx.dtype)
    scaled = (a, b, np.array(alpha))
    y = sum_of_products(
        lambda a, b, by: by * (a @ b), scaled, terms, ctx, beta * c if beta else None
    )
    # BLAS does not read an operand whose scale is 0, while the formula multiplies it by 0.
    advisory = y.advisory | may_be((beta == 0) & ~np.isfinite(c), np.nan)
    if alpha == 0:
        unread = beta * c if beta else np.zeros(())
        advisory |= may_be(~np.isfinite(y.value), unread, error=2 * ctx.u * np.abs(unread))
    # A kernel may sum before it scales, and so leave its range where the result does not.
    if abs(alpha) < 1:
        unscaled = partial_overflow(a @ b, np.abs(a) @ np.abs(b), ctx.largest)
        advisory |= through(unscaled, lambda total: alpha * total)
    # What a term loses to underflow is then multiplied by alpha.
    underflow = terms * ctx.floor * max(abs(alpha) - 1, 0)
    return replace(y, error=y.error + underflow, advisory=advisory)


def _rows_and_terms(shapes: Sequence[Shape | None], attrs: Attrs) -> tuple[Shape, int]:
    """Return the leading dimensions of an A of any rank as it is multiplied, and its last."""
    a = shapes[0] or (1,)
    *rows, terms = a[:-2] + _as_multiplied(a[-2:], attrs["transA"])
    return tuple(rows), terms


def _square_b(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    return (_rows_and_terms(shapes, attrs)[1],) * 2


def _batched_result(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    return _rows_and_terms(shapes, attrs)[0] + _as_multiplied(shapes[1], attrs["transB"])[1:]


def _batched_factors(fill_ctx: FillContext) -> ValueRange:
    _, terms = _rows_and_terms(fill_ctx.shapes, fill_ctx.attrs)
    return fitting(fill_ctx.dtype, 2 * terms * max(abs(fill_ctx.attrs["alpha"]), 1))


@op(
    "Gemm",
    {29: FLOATS | WIDE_INTEGERS | BF16},
    operands={
        "b": Operand(shape=_square_b),
        "c": Operand(shape=_batched_result, value_range=addends),
    },
    value_range=_batched_factors,
    ambiguity=_ambiguity,
    max_output_size=lambda shapes, attrs: math.prod(_batched_result(shapes, attrs)),
)
def gemm_of_any_rank(
    a: Array,
    b: Array,
    c: Array | None = None,
    *,
    alpha: float = 1.0,
    beta: float = 1.0,
    transA: bool = False,
    transB: bool = False,
    ctx: Context,
) -> Bounded | Expected:
    """Every vector along A's last axis is a row. A `beta` of 0 now hides a NaN in C for certain."""
    require(a.ndim >= 1 and b.ndim == 2, "A must have an axis, and B must be a matrix")
    a, b = a.swapaxes(-1, -2) if transA and a.ndim > 1 else a, b.T if transB else b
    shape, flat = (*a.shape[:-1], b.shape[1]), (math.prod(a.shape[:-1]), b.shape[1])
    c = None if c is None else broadcast_to(c, shape).reshape(flat)
    rows = a.reshape(flat[0], a.shape[-1])
    y = gemm(rows, b, c if beta else None, alpha=alpha, beta=beta, ctx=ctx)
    advisory = as_openness(y.advisory).moved(flat, lambda each: each.reshape(shape))
    if isinstance(y, Bounded):
        y = replace(y, error=np.broadcast_to(y.error, flat).reshape(shape))
    return replace(y, value=y.value.reshape(shape), advisory=advisory)


def _of_integers(a: Array, b: Array, c: Array, alpha: float, beta: float, dtype: DType) -> Expected:
    estimate = alpha * (a.astype(np.float64) @ b) + beta * c
    if not (alpha.is_integer() and beta.is_integer()):
        # ONNX does not say how, or when, a fraction is rounded.
        truncated = np.clip(estimate, *dtype.limits).astype(dtype)
        # Each of the two parts may be rounded either way, or else each scale be truncated.
        advisory = may_be(True, estimate, error=1.0 * bool(alpha % 1 and beta % 1))
        whole = _of_integers(a, b, c, float(int(alpha)), float(int(beta)), dtype)
        others = may_be(True, whole.value) | whole.advisory
        return Expected(truncated, advisory=as_integers(advisory, dtype) | others)
    times_ab, times_c = (
        np.array(int(each) % 2**64, np.uint64).astype(dtype) for each in (alpha, beta)
    )
    return wrapping(times_ab * (a @ b) + times_c * c, estimate)
