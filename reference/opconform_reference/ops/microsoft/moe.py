"""MoE and QMoE: the layers of a mixture of experts, with float or with quantized weights."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, Shape
from opconform_reference.core.op import MICROSOFT, Attrs
from opconform_reference.core.operand import Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.microsoft import op
from opconform_reference.ops.microsoft.experts import Activation, ActivationType, Layer, mixture
from opconform_reference.ops.microsoft.matmul_nbits import PACKED, SCALES
from opconform_reference.ops.microsoft.packed_weights import (
    INT8,
    PackedWeights,
    require_block_size,
    unpacked,
)
from opconform_reference.ops.microsoft.stages import TYPES, Shapes, require_shape
from opconform_reference.ops.product.sums import sum_of_products
from opconform_reference.ops.quantize.parameters import ShapeRule, levels, shape_of_operand

_MODERATE = ValueRange(-4, 4)  # three products in a row must not overflow
_LOGITS = Operand(value_range=ValueRange(-1000, 1000, usual=(-3, 3)))


def _per_row(weights: int) -> ShapeRule:
    return lambda shapes, attrs: (shapes[weights] or ())[:2]


def _inner_size(shapes: Shapes, attrs: Attrs) -> int:
    is_fused = attrs["activation_type"] == "swiglu" and attrs["swiglu_fusion"] > 0
    return (shapes[2] or ())[1] // (2 if is_fused else 1)


def _second_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    columns = _inner_size(shapes, attrs) * attrs.get("expert_weight_bits", 8) // 8
    return (shapes[2] or ())[0], (shapes[0] or ())[-1], columns


def _first_layer_size(shapes: Shapes, attrs: Attrs) -> int:
    return math.prod((shapes[0] or ())[:-1]) * (shapes[2] or ())[1]


def _layer_shapes(x: Array, logits: Array, first: Array, activation: Activation) -> list[Shape]:
    """Return the shapes of the three layers' weights, as [expert, output, input]."""
    require(x.ndim in (2, 3) and x.shape[-1], "the input needs rank 2 or 3, and a column")
    require(logits.ndim == 2 and first.ndim == 3, "`router_probs` needs rank 2, and weights rank 3")
    experts, hidden, factor = logits.shape[1], x.shape[-1], 1 + activation.is_fused
    inner = first.shape[1] // factor
    require(inner, "the first layer needs an output")
    return [(experts, factor * inner, hidden), (experts, hidden, inner), (experts, inner, hidden)]


@op(
    "MoE",
    {1: TYPES},
    domain=MICROSOFT,
    operands={
        "router_probs": _LOGITS,
        "fc1_experts_bias": Operand(shape=_per_row(2), optional=True),
        "fc2_experts_weights": Operand(shape=_second_shape),
        "fc2_experts_bias": Operand(shape=_per_row(4)),
        "fc3_experts_weights": Operand(shape=shape_of_operand(2)),
        "fc3_experts_bias": Operand(shape=_per_row(2)),
    },
    value_range=_MODERATE,
    max_output_size=_first_layer_size,
)
def moe(
    x: Array,
    router_probs: Array,
    fc1_experts_weights: Array,
    fc1_experts_bias: Array | None,
    fc2_experts_weights: Array,
    fc2_experts_bias: Array | None = None,
    fc3_experts_weights: Array | None = None,
    fc3_experts_bias: Array | None = None,
    *,
    activation_alpha: float = 1.0,
    activation_beta: float = 0.0,
    activation_type: ActivationType = "relu",
    k: int = 1,
    normalize_routing_weights: bool = False,
    swiglu_fusion: Literal[0, 1, 2] = 0,
    swiglu_limit: float | None = None,
    use_sparse_mixer: Literal[0] = 0,
    ctx: Context,
) -> Bounded:
    """In spite of its name, `router_probs` holds logits."""
    activation = Activation(
        activation_type, swiglu_fusion, activation_alpha, activation_beta, swiglu_limit
    )
    activation.check(fc3_experts_weights is not None)
    given = zip(
        _layer_shapes(x, router_probs, fc1_experts_weights, activation),
        (fc1_experts_weights, fc2_experts_weights, fc3_experts_weights),
        (fc1_experts_bias, fc2_experts_bias, fc3_experts_bias),
        strict=True,
    )
    layers = [
        _dense(f"fc{number}", shape, weights, bias, ctx)
        for number, (shape, weights, bias) in enumerate(given, 1)
        if weights is not None
    ]
    return mixture(x, router_probs, layers, activation, k, normalize_routing_weights, ctx)


def _dense(name: str, shape: Shape, weights: Array, bias: Array | None, ctx: Context) -> Layer:
    require_shape(weights, f"{name}_experts_weights", *shape)
    require_shape(bias, f"{name}_experts_bias", *shape[:2])

    def layer(expert: int, x: Bounded) -> Bounded:
        w, addend = weights[expert].T, None if bias is None else bias[expert]
        y = sum_of_products(np.matmul, (x.value, w), len(w), ctx, addend)
        if not np.any(x.error):
            return y
        inherited = x.error @ np.abs(finite(w)) * (1 + (len(w) + 1) * ctx.u_sum)
        return replace(y, error=y.error + inherited)

    return layer


def _scales(weights: int) -> Operand:
    def shape(shapes: Shapes, attrs: Attrs) -> Shape:
        experts, rows, size = shapes[weights] or ()
        if not attrs["block_size"]:
            return experts, rows
        return experts, rows, size * 8 // attrs["expert_weight_bits"] // attrs["block_size"]

    return Operand(shape=shape, value_range=SCALES)


def _zero_points(scales: int) -> Operand:
    def shape(shapes: Shapes, attrs: Attrs) -> Shape:
        *leading, count = shapes[scales] or ()
        return *leading, -(-count * attrs["expert_weight_bits"] // 8)

    return Operand(PACKED, shape=shape, value_range=levels)


@op(
    "QMoE",
    {1: TYPES},
    domain=MICROSOFT,
    operands={
        "router_probs": _LOGITS,
        "fc1_experts_weights": Operand(PACKED, value_range=levels),
        "fc1_scales": _scales(2),
        "fc1_experts_bias": Operand(shape=_per_row(2), optional=True),
        "fc2_experts_weights": Operand(PACKED, shape=_second_shape, value_range=levels),
        "fc2_scales": _scales(5),
        "fc2_experts_bias": Operand(shape=_per_row(5)),
        "fc3_experts_weights": Operand(PACKED, shape=shape_of_operand(2), value_range=levels),
        "fc3_scales": _scales(2),
        "fc3_experts_bias": Operand(shape=_per_row(2)),
        "fc1_zero_points": _zero_points(3),
        "fc2_zero_points": _zero_points(6),
        "fc3_zero_points": _zero_points(3),
    },
    value_range=_MODERATE,
    max_output_size=_first_layer_size,
)
def quantized_moe(
    x: Array,
    router_probs: Array,
    fc1_experts_weights: Array,
    fc1_scales: Array,
    fc1_experts_bias: Array | None,
    fc2_experts_weights: Array,
    fc2_scales: Array,
    fc2_experts_bias: Array | None = None,
    fc3_experts_weights: Array | None = None,
    fc3_scales: Array | None = None,
    fc3_experts_bias: Array | None = None,
    fc1_zero_points: Array | None = None,
    fc2_zero_points: Array | None = None,
    fc3_zero_points: Array | None = None,
    *,
    accuracy_level: Literal[0, 1, 4] = 0,
    activation_alpha: float = 1.0,
    activation_beta: float = 0.0,
    activation_type: ActivationType = "relu",
    block_size: int = 0,
    expert_weight_bits: Literal[2, 4, 8] = 4,
    k: int = 1,
    normalize_routing_weights: bool = False,
    swiglu_fusion: Literal[0, 1, 2] = 0,
    swiglu_limit: float | None = None,
    use_sparse_mixer: Literal[0] = 0,
    ctx: Context,
) -> Bounded:
    """The schema lets blocks of 8 bits quantize their activations at every `accuracy_level`."""
    if block_size:
        require_block_size(block_size)
    activation = Activation(
        activation_type, swiglu_fusion, activation_alpha, activation_beta, swiglu_limit
    )
    activation.check(fc3_experts_weights is not None)
    shapes = _layer_shapes(x, router_probs, fc1_experts_weights, activation)
    bits = expert_weight_bits
    level = INT8 if block_size and (bits == 8 or accuracy_level == INT8) else 0

    def quantized(
        number: int, data: Array, scales: Array | None, bias: Array | None, zeros: Array | None
    ) -> Layer:
        name, (experts, rows, columns) = f"fc{number}", shapes[number - 1]
        size = block_size or columns
        require(columns % size == 0 == columns * bits % 8, "a row must fill whole blocks and bytes")
        require(scales is not None, f"`{name}_scales` is missing")
        assert scales is not None
        require_shape(data, f"{name}_experts_weights", experts, rows, columns * bits // 8)
        require_shape(
            scales, f"{name}_scales", experts, rows, *[columns // size] * bool(block_size)
        )
        require_shape(bias, f"{name}_experts_bias", experts, rows)
        count = scales.shape[-1]
        require_shape(zeros, f"{name}_zero_points", *scales.shape[:-1], -(-count * bits // 8))
        offsets = np.broadcast_to(2 ** (bits - 1), scales.shape)
        offsets = offsets if zeros is None else unpacked(zeros, bits, count)

        def layer(expert: int, tokens: Bounded) -> Bounded:
            steps, origins = (1.0 * each[expert].reshape(rows, -1) for each in (scales, offsets))
            groups = np.arange(columns) // size
            weights = PackedWeights(data[expert], steps, origins, bits, size, groups)
            return weights.times(tokens, None if bias is None else bias[expert], level, ctx)

        return layer

    layers = [
        quantized(1, fc1_experts_weights, fc1_scales, fc1_experts_bias, fc1_zero_points),
        quantized(2, fc2_experts_weights, fc2_scales, fc2_experts_bias, fc2_zero_points),
    ]
    if (third := fc3_experts_weights) is not None:
        layers.append(quantized(3, third, fc3_scales, fc3_experts_bias, fc3_zero_points))
    return mixture(x, router_probs, layers, activation, k, normalize_routing_weights, ctx)
