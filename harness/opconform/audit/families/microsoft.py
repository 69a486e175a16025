"""Bugs of ONNX Runtime's fused activations, norms, products and experts."""

from typing import Any

import numpy as np

from opconform.audit.fault import data, fault, given, right_result, with_input
from opconform.expected.step_reference import step_of
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, widen
from opconform_reference.ops.microsoft.packed_weights import INT8, unpacked

SKIPS = "SkipLayerNormalization", "SkipSimplifiedLayerNormalization"
INTEGER_PRODUCTS = "DynamicQuantizeMatMul", "MatMulIntegerToFloat"
EXPERTS = "MoE", "QMoE"


def _without(call: Call, index: int) -> tuple[Any, ...]:
    return right_result(call, *call.inputs[:index], None, *call.inputs[index + 1 :])


def _added_last(call: Call, index: int) -> Any:
    """Return the result of a kernel that adds an operand to its output, and not on the way."""
    if given(call, index) is None:
        return None
    y, *others = with_input(call, index, np.zeros_like)
    return widen(y) + widen(given(call, index)), *others


def _first_for_all(x: Array, axis: int = 0) -> Array:
    return np.broadcast_to(x.take([0], axis), x.shape) if x.ndim else x


@fault("uses the other form of Gelu", "com.microsoft.Gelu", "BiasGelu", "FastGelu")
def other_gelu(call: Call) -> Any:
    x = data(call) + (0 if given(call, 1) is None else widen(given(call, 1)))
    form = "none" if call.op.name == "FastGelu" else "tanh"
    return step_of("Gelu", ["x"], "y", approximate=form).call([np.asarray(x)]).result()[0]


@fault("takes 1.7 for its default alpha", "QuickGelu")
def short_alpha(call: Call) -> Any:
    is_default = call.attrs["alpha"] == call.op.attrs["alpha"].default
    return right_result(call, alpha=1.7) if is_default else None


@fault("adds the bias after the gate", "BiasGelu", "FastGelu")
def bias_after_gate(call: Call) -> Any:
    return _added_last(call, 1)


@fault("adds the bias after the norm", *SKIPS)
def bias_after_norm(call: Call) -> Any:
    return _added_last(call, 4 if call.op.name == SKIPS[0] else 3)


@fault("leaves the bias out of the sum that it returns", *SKIPS)
def sum_without_bias(call: Call) -> Any:
    return *call.result()[:3], data(call) + widen(given(call, 1))


@fault("adds a shared skip to the first sequence alone", *SKIPS)
def skip_not_shared(call: Call) -> Any:
    x, skip = data(call), given(call, 1)
    is_first = (np.arange(len(x)) == 0)[:, None, None]
    return with_input(call, 1, lambda _: skip * is_first) if skip.shape != x.shape else None


@fault("takes the variance as the mean square less the squared mean", SKIPS[0])
def variance_cancels(call: Call) -> Any:
    if len(call.inputs) > 3 or call.dtype != "float32":
        return None
    x = given(call, 0) + given(call, 1)
    mean = x.mean(-1, keepdims=True)
    variance = np.square(x).mean(-1, keepdims=True) - mean * mean
    return (x - mean) / np.sqrt(variance + call.attrs["epsilon"]) * given(call, 2)


@fault("takes the mean off", SKIPS[1], "SimplifiedLayerNormalization")
def centers(call: Call) -> Any:
    return with_input(call, 0, lambda x: widen(x) - widen(x).mean(-1, keepdims=True))


@fault("squares in float16", *SKIPS, "SimplifiedLayerNormalization")
def squares_overflow(call: Call) -> Any:
    overflows = np.isinf(np.square(given(call, 0))).any(-1, keepdims=True)
    return np.where(overflows, 0, call.result()[0]) if call.dtype == "float16" else None


@fault("counts positions on across the batch", "EmbedLayerNormalization")
def positions_run_on(call: Call) -> Any:
    ids, inputs = given(call, 0), [*call.inputs, None][:8]
    positions = np.arange(ids.size, dtype=np.int32).reshape(ids.shape) % len(given(call, 3))
    return right_result(call, *inputs, positions) if given(call, 8) is None else None


@fault("gives the last word's index, and not the count", "EmbedLayerNormalization")
def index_one_short(call: Call) -> Any:
    y, index, *_ = call.result()
    return y, index - 1


@fault("swaps the first two axes, whatever the rank, to transpose a batch", "FusedMatMul")
def batch_swapped(call: Call) -> Any:
    def reordered(x: Array) -> Array:
        return np.moveaxis(x, 0, -2).swapaxes(0, 1).reshape(np.moveaxis(x, 0, -2).shape)

    if not call.attrs["transBatchA"]:
        return None
    return with_input(call, 0, reordered, transBatchA=False)


@fault("applies Relu, whichever activation is named", "FusedConv", "FusedGemm")
def always_relu(call: Call) -> Any:
    return right_result(call, activation="Relu") if call.attrs["activation"] else None


@fault("adds Z after the activation", "FusedConv")
def residual_last(call: Call) -> Any:
    return _added_last(call, 3) if call.attrs["activation"] else None


@fault("adds C after the activation", "FusedGemm")
def addend_last(call: Call) -> Any:
    return _added_last(call, 2) if call.attrs["beta"] == 1 else None


@fault("uses the first column's scale for all", *INTEGER_PRODUCTS)
def one_scale(call: Call) -> Any:
    return with_input(call, 2 if call.op.name == INTEGER_PRODUCTS[0] else 3, _first_for_all)


@fault("uses the first column's zero point for all", *INTEGER_PRODUCTS)
def one_zero_point(call: Call) -> Any:
    return with_input(call, 3 if call.op.name == INTEGER_PRODUCTS[0] else 5, _first_for_all)


@fault("reads signed weights as unsigned", *INTEGER_PRODUCTS)
def unsigned_weights(call: Call) -> Any:
    inputs = [x.view(np.uint8) if x is not None and x.dtype == np.int8 else x for x in call.inputs]
    return right_result(call, *inputs)


@fault("leaves 0 out of the range of A", "DynamicQuantizeMatMul")
def range_without_zero(call: Call) -> Any:
    # The zero point then saturates, and so does all that is more than the range's width from 0.
    return with_input(call, 0, lambda a: np.clip(a, -np.ptp(a), np.ptp(a)))


@fault("takes the high bits of each byte first", "MatMulNBits", "QMoE")
def high_bits_first(call: Call) -> Any:
    if 8 in (call.attrs.get("bits"), call.attrs.get("expert_weight_bits")):
        return None
    return with_input(call, 1 if call.op.name == "MatMulNBits" else 2, lambda b: b << 4 | b >> 4)


def _with_zero_points(call: Call, zero_points: Array) -> Any:
    unpacked_points = zero_points.astype(given(call, 0).dtype)
    return right_result(call, *call.inputs[:3], unpacked_points, *call.inputs[4:])


@fault("takes 8 for the default zero point at every width", "MatMulNBits")
def zero_point_of_four_bits(call: Call) -> Any:
    if given(call, 3) is not None:
        return None
    return _with_zero_points(call, np.full(given(call, 2).shape, 8))


@fault("does not start each row's packed zero points on a new byte", "MatMulNBits")
def zero_points_run_on(call: Call) -> Any:
    packed, scales = given(call, 3), given(call, 2)
    if packed is None or packed.dtype != np.uint8:
        return None
    return _with_zero_points(call, unpacked(packed.ravel(), call.attrs["bits"], scales.size))


@fault("rounds float zero points to whole numbers", "MatMulNBits")
def whole_zero_points(call: Call) -> Any:
    return with_input(call, 3, lambda zero_points: np.rint(widen(zero_points)))


@fault("ignores packed zero points when it has `g_idx`", "MatMulNBits")
def groups_without_zero_points(call: Call) -> Any:
    is_both = given(call, 4) is not None and call.input_dtypes[3] == "uint8"
    return _without(call, 3) if is_both else None


@fault("reads the scales as [block, column]", "MatMulNBits")
def scales_transposed(call: Call) -> Any:
    return with_input(call, 2, lambda scales: scales.reshape(-1, call.attrs["N"]).T)


@fault("drops a partial last block", "MatMulNBits")
def partial_block_dropped(call: Call) -> Any:
    size, block = call.attrs["K"], call.attrs["block_size"]
    is_kept = np.arange(size) < (size // block * block or size)
    return with_input(call, 0, lambda a: np.where(is_kept, a, 0))


def _in_steps(a: Array, block: int, rounding: np.ufunc) -> Array:
    """Return A after a stay in int8, with a step for each block along the last axis."""
    size = a.shape[-1]
    greatest = np.maximum.reduceat(np.abs(widen(a)), np.arange(0, size, block), -1)
    steps = greatest[..., np.arange(size) // block] / 127
    return np.where(steps > 0, rounding(widen(a) / steps) * steps, 0)


@fault("quantizes A at every accuracy level", "MatMulNBits")
def always_int8(call: Call) -> Any:
    return with_input(call, 0, lambda a: _in_steps(a, call.attrs["block_size"], np.rint))


@fault("quantizes A with one step for a whole row", "MatMulNBits")
def one_step(call: Call) -> Any:
    if call.attrs["accuracy_level"] != INT8:
        return None
    return with_input(call, 0, lambda a: _in_steps(a, call.attrs["K"], np.rint))


@fault("truncates A to int8", "MatMulNBits")
def truncates_to_int8(call: Call) -> Any:
    if call.attrs["accuracy_level"] != INT8:
        return None
    return with_input(call, 0, lambda a: _in_steps(a, call.attrs["block_size"], np.trunc))


@fault("ignores the zero points when it quantizes A", "MatMulNBits")
def int8_without_zero_points(call: Call) -> Any:
    return _without(call, 3) if call.attrs["accuracy_level"] == INT8 else None


@fault("always normalizes the routing weights", *EXPERTS)
def always_normalizes(call: Call) -> Any:
    return right_result(call, normalize_routing_weights=True)


@fault("routes to the experts with the least logits", *EXPERTS)
def least_logits(call: Call) -> Any:
    return with_input(call, 1, np.negative)


@fault("uses the first expert's bias for all", *EXPERTS)
def one_bias(call: Call) -> Any:
    return with_input(call, 5 if call.op.name == "MoE" else 7, _first_for_all)


@fault("takes the gates from the first half, though they alternate", *EXPERTS)
def gates_in_halves(call: Call) -> Any:
    return right_result(call, swiglu_fusion=2) if call.attrs["swiglu_fusion"] == 1 else None


@fault("uses the first block's scale for a whole row", "QMoE")
def first_block_scale(call: Call) -> Any:
    if not call.attrs["block_size"]:
        return None
    return with_input(call, 3, lambda scales: _first_for_all(scales, 2))


@fault("takes each token's index for its position", "com.microsoft.RotaryEmbedding")
def positions_counted(call: Call) -> Any:
    x, rows = given(call, 0), len(given(call, 2))
    counted = np.broadcast_to(np.arange(x.shape[-2]) % rows, (len(x), x.shape[-2]))
    return right_result(call, x, counted, *call.inputs[2:])


@fault("gives every token the one position that it is given", "com.microsoft.RotaryEmbedding")
def offset_for_all(call: Call) -> Any:
    x = given(call, 0)
    return with_input(call, 1, lambda at: np.broadcast_to(at, (len(x), x.shape[-2])))


@fault("turns the other way", "com.microsoft.RotaryEmbedding", "GroupQueryAttention")
def turns_back(call: Call) -> Any:
    return with_input(call, 8 if call.op.name == "GroupQueryAttention" else 3, np.negative)
