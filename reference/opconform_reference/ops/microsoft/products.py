"""The float products that have taken in a transpose, a scale or an activation."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from opconform_reference.core.alternatives import through
from opconform_reference.core.attr import Floats, Ints
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array, Shape
from opconform_reference.core.op import MICROSOFT, Attrs
from opconform_reference.core.openness import as_openness, may_be_anything, unsettled
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.summation import partial_overflow
from opconform_reference.core.validity import require
from opconform_reference.ops.activation import exponential_units, rectifiers, sigmoids
from opconform_reference.ops.microsoft import op
from opconform_reference.ops.microsoft.stages import (
    Shapes,
    activated,
    open_mask,
    require_shape,
    stored,
)
from opconform_reference.ops.product import conv, gemm, matmul
from opconform_reference.ops.product.sums import fitting, sum_of_products
from opconform_reference.ops.unary.hyperbolic import tanh
from opconform_reference.ops.window.geometry import AutoPad


class _Activation(NamedTuple):
    reference: Callable[..., Bounded | Expected]
    parameters: tuple[str, ...] = ()
    turns: tuple[float, ...] = ()


_ACTIVATIONS = {
    "Clip": _Activation(rectifiers.clip, ("min", "max")),
    "Elu": _Activation(exponential_units.elu, ("alpha",), (0.0,)),
    "HardSigmoid": _Activation(sigmoids.hard_sigmoid, ("alpha", "beta")),
    "LeakyRelu": _Activation(rectifiers.leaky_relu, ("alpha",), (0.0,)),
    "Relu": _Activation(rectifiers.relu),
    "Selu": _Activation(exponential_units.selu, ("alpha", "gamma"), (0.0,)),
    "Sigmoid": _Activation(sigmoids.sigmoid),
    "Softplus": _Activation(sigmoids.softplus),
    "Softsign": _Activation(sigmoids.softsign),
    "Tanh": _Activation(tanh),
}
ConvActivation = Literal["Relu", "LeakyRelu", "Clip", "Sigmoid", "Tanh", "HardSigmoid"]
GemmActivation = Literal[
    "Relu", "LeakyRelu", "Elu", "Selu", "Sigmoid", "Tanh", "HardSigmoid", "Softplus", "Softsign"
]


def _then(name: str, settings: Attrs, product: Bounded, ctx: Context) -> Bounded:
    """Return the named activation of a product, which may first be stored."""
    reference, parameters, turns = _ACTIVATIONS[name]
    given = {key: settings.get(key) for key in parameters}
    require(None not in given.values(), f"{name} needs its {' and '.join(parameters)}")
    return activated(partial(reference, ctx=ctx, **given), stored(product, ctx), turns)


def _order(rank: int, of_batch: bool, of_matrix: bool) -> list[int]:
    """Return the order in which FusedMatMul takes an operand's axes. A vector has only one."""
    order = list(range(rank))
    if of_batch:
        order = [*order[1:-1], *order[:1], *order[1:][-1:]]
    return order[:-2] + order[-2:][::-1] if of_matrix else order


def _as_multiplied(shape: Shape | None, side: str, attrs: Attrs) -> Shape:
    sizes = shape or ()
    order = _order(len(sizes), attrs[f"transBatch{side}"], attrs[f"trans{side}"])
    return tuple(sizes[axis] for axis in order)


def _b_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    wanted = matmul.transposed_shape([_as_multiplied(shapes[0], "A", attrs)], attrs)
    order = _order(len(wanted), attrs["transBatchB"], attrs["transB"])
    return tuple(wanted[order.index(axis)] for axis in range(len(wanted)))


def _factors(fill_ctx: FillContext) -> ValueRange:
    terms = sum(_as_multiplied(fill_ctx.shapes[0], "A", fill_ctx.attrs)[-1:])
    return fitting(fill_ctx.dtype, terms * max(abs(fill_ctx.attrs["alpha"]), 1))


@op(
    "FusedMatMul",
    {1: FLOATS | BF16},
    domain=MICROSOFT,
    operands={"b": Operand(shape=_b_shape)},
    value_range=_factors,
    max_output_size=lambda shapes, attrs: matmul.product_size(
        [_as_multiplied(shape, side, attrs) for shape, side in zip(shapes, "AB", strict=True)],
        attrs,
    ),
)
def fused_matmul(
    a: Array,
    b: Array,
    *,
    alpha: float = 1.0,
    transA: bool = False,
    transB: bool = False,
    transBatchA: bool = False,
    transBatchB: bool = False,
    ctx: Context,
) -> Bounded:
    """The bound is Gemm's, with alpha as a third factor of each term."""
    if transBatchA or transBatchB:
        require(a.ndim == b.ndim >= 3, "to transpose a batch, A and B need one rank, of 3 or more")
    a = a.transpose(_order(a.ndim, transBatchA, transA))
    b = b.transpose(_order(b.ndim, transBatchB, transB))
    terms = matmul.inner_size(a.shape, b.shape)
    y = sum_of_products(lambda a, b, by: by * (a @ b), (a, b, np.array(alpha)), terms, ctx)
    advisory = y.advisory
    if abs(alpha) < 1 and np.abs(a).max(initial=0) * np.abs(b).sum() > ctx.largest:
        # A kernel may sum before it scales, and so leave its range where the result does not.
        unscaled = partial_overflow(a @ b, np.abs(a) @ np.abs(b), ctx.largest)
        advisory |= through(unscaled, lambda total: alpha * total)
    underflow = terms * ctx.floor * max(abs(alpha) - 1, 0)
    return replace(y, error=y.error + underflow, advisory=advisory)


@op(
    "FusedGemm",
    {1: FLOATS},
    domain=MICROSOFT,
    operands={
        "b": Operand(shape=gemm.b_shape),
        "c": Operand(shape=gemm.c_shape, value_range=gemm.addends),
    },
    value_range=gemm.factors,
    ambiguity=lambda inputs, attrs: (
        None if attrs["activation"] else "the schema does not say what no `activation` means"
    ),
    max_output_size=lambda shapes, attrs: int(np.prod(gemm.c_shape(shapes, attrs))),
)
def fused_gemm(
    a: Array,
    b: Array,
    c: Array | None = None,
    *,
    activation: GemmActivation | None = None,
    activation_alpha: float | None = None,
    activation_beta: float | None = None,
    activation_gamma: float | None = None,
    alpha: float = 1.0,
    beta: float = 1.0,
    transA: bool = False,
    transB: bool = False,
    ctx: Context,
) -> Bounded:
    as_gemm = replace(ctx, since=13)  # a version in which C is optional
    y = gemm.gemm(a, b, c, alpha=alpha, beta=beta, transA=transA, transB=transB, ctx=as_gemm)
    assert isinstance(y, Bounded)
    settings = {"alpha": activation_alpha, "beta": activation_beta, "gamma": activation_gamma}
    return _then(activation, settings, y, ctx) if activation else y


def _of_conv(attrs: Attrs) -> dict[str, Any]:
    return {name: value for name, value in attrs.items() if not name.startswith("activation")}


def _z_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    x, w = shapes[0] or (), shapes[1] or ()
    return x[0], w[0], *conv.convolution(x, w, **_of_conv(attrs)).windows.shape


@op(
    "FusedConv",
    {1: FLOATS},
    domain=MICROSOFT,
    operands={
        "w": Operand(shape=conv.filter_shape),
        "b": Operand(shape=lambda shapes, attrs: (shapes[1] or ())[:1]),
        "z": Operand(shape=_z_shape),
    },
    value_range=conv.factors,
    ambiguity=conv.conv_ambiguity,
    max_output_size=lambda shapes, attrs: conv.convolved_size(
        shapes[0] or (), shapes[1] or (), _of_conv(attrs)
    ),
)
def fused_conv(
    x: Array,
    w: Array,
    b: Array | None = None,
    z: Array | None = None,
    *,
    activation: ConvActivation | None = None,
    activation_params: Floats | None = None,
    auto_pad: AutoPad = "NOTSET",
    dilations: Ints | None = None,
    group: int = 1,
    kernel_shape: Ints | None = None,
    pads: Ints | None = None,
    strides: Ints | None = None,
    ctx: Context,
) -> Bounded:
    """Z is added before the activation. The sum may start from Z, and then is never exact."""
    geometry: dict[str, Any] = {"auto_pad": auto_pad, "dilations": dilations, "group": group}
    geometry |= {"kernel_shape": kernel_shape, "pads": pads, "strides": strides}
    y = conv.conv(x, w, b, **geometry, ctx=ctx)
    if z is not None:
        require_shape(z, "z", *y.value.shape)
        magnitude = conv.convolution(x.shape, w.shape, **geometry)(np.abs(x), np.abs(w))
        magnitude += 0.0 if b is None else conv.per_map(np.abs(b), len(w), x.ndim)
        roundings = np.prod(w.shape[1:]) * ctx.u_sum + 2 * ctx.u
        y = stored(replace(y, error=np.fmax(y.error, roundings * magnitude)), ctx)
        advisory = may_be_anything(open_mask(y)) | unsettled(as_openness(y.advisory).unsettled)
        y = Bounded(y.value + z, y.error + roundings * finite(np.abs(z)), advisory=advisory)
    if not activation:
        return y
    names, values = _ACTIVATIONS[activation].parameters, activation_params or ()
    require(len(values) == len(names) or not names, f"{activation} needs {len(names)} parameters")
    return _then(activation, dict(zip(names, values, strict=False)), y, ctx)
