"""Right casts and quantizers, which differ in how they divide and in when they scale."""

import ml_dtypes
import numpy as np

import opconform

F32 = np.float32


def divided(x, scale, working):
    return x.astype(F32) / scale.astype(F32)


def by_reciprocal(x, scale, working):
    return x.astype(F32) * (1 / scale.astype(F32))


def in_named_precision(x, scale, working):
    """As the specification has it: the operands and the quotient are of the working dtype."""
    return (x.astype(working) / scale.astype(working)).astype(F32)


def centred_first(x, scale, zero, dtype):
    return (x.astype(F32) - zero.astype(F32)) * scale.astype(F32)


def scaled_apart(x, scale, zero, dtype):
    return x.astype(F32) * scale.astype(F32) - zero.astype(F32) * scale.astype(F32)


def in_output_dtype(x, scale, zero, dtype):
    return (x.astype(F32) - zero.astype(F32)).astype(dtype) * scale.astype(dtype)


def rounded_to_odd(x):
    """Return a float32 that rounds to a narrower type as the float64 itself does."""
    near = x.astype(F32)
    is_even = near.view(np.uint32) % 2 == 0
    other = np.nextafter(near, np.where(x > near, F32(np.inf), F32(-np.inf)))
    return np.where((near != x) & is_even, other, near)


def narrowed(x, dtype, saturate):
    if x.dtype == np.float64 and dtype.name.startswith("float8"):
        x = rounded_to_odd(x)  # ml_dtypes rounds twice, which ONNX forbids for float8
    if saturate and dtype.name.startswith("float8"):
        largest = float(ml_dtypes.finfo(dtype).max)
        x = np.clip(x.astype(F32), -largest, largest)
    if x.dtype.name.endswith("int4"):
        x = x.astype(np.int8)
    return (x.astype(F32) if x.dtype.name.startswith(("float8", "float4")) else x).astype(dtype)


def exponent_of(x, saturate, round_mode):
    """Round a normal float32 to float8_e8m0fnu by adding to its bits."""
    carry = {"up": 0x7FFFFF, "nearest": 0x400000, "down": 0}[round_mode]
    codes = np.minimum((x.view(np.uint32) + carry) >> 23, 254)
    is_nan = np.isnan(x) | (((x == 0) | (x > 2.0**127)) & (not saturate))
    return np.where(is_nan, 255, codes).astype(np.uint8).view(ml_dtypes.float8_e8m0fnu)


def level(quotient, zero, saturate=True):
    if "int" not in zero.dtype.name:
        return narrowed(quotient + zero.astype(F32), zero.dtype, saturate)
    info = ml_dtypes.iinfo(zero.dtype)
    return np.clip(np.rint(quotient) + zero.astype(F32), info.min, info.max).astype(zero.dtype)


def spread(values, x, axis, block_size):
    if block_size:
        return np.repeat(values, block_size, axis)[tuple(map(slice, x.shape))]
    if values.size == 1:
        return values.reshape(())
    return np.moveaxis(values.reshape(values.size, *[1] * (x.ndim - 1)), 0, axis)


def by_row(values):
    return values[:, None] if values.ndim == 1 else values


def by_filter(values, rank):
    return values.reshape(values.size, *[1] * (rank - 1))


def convolve(x, w, auto_pad, dilations, group, pads, strides):
    """One dot product for each window, in the operands' dtype."""
    rank = x.ndim - 2
    dilations, strides = np.array(dilations or [1] * rank), np.array(strides or [1] * rank)
    spans = (np.array(w.shape[2:]) - 1) * dilations + 1
    before, after = np.reshape(pads or [0] * 2 * rank, (2, rank))
    if auto_pad.startswith("SAME"):
        total = np.maximum(spans - 1 - (np.array(x.shape[2:]) - 1) % strides, 0)
        before = (total + (auto_pad == "SAME_LOWER")) // 2
        after = total - before
    x = np.pad(x, [(0, 0), (0, 0), *zip(before, after, strict=True)])
    windows = np.lib.stride_tricks.sliding_window_view(x, spans, range(2, x.ndim))
    windows = windows[(..., *(slice(None, None, step) for step in (*strides, *dilations)))]
    summed = ([1, *range(2 + rank, 2 + 2 * rank)], range(1, w.ndim))
    groups = zip(np.split(windows, group, 1), np.split(w, group), strict=True)
    return np.moveaxis(np.concatenate([np.tensordot(*pair, summed) for pair in groups], -1), -1, 1)


def honest(name, divide, dequantize, sums_integers):
    target = opconform.Target(f"quantize-{name}")

    @target.kernel("Cast")
    def cast(x, *, to, saturate, round_mode):
        if to == ml_dtypes.float8_e8m0fnu:
            return exponent_of(x.astype(F32), saturate, round_mode)
        return narrowed(x, to, saturate)

    @target.kernel("QuantizeLinear")
    def quantize(x, scale, zero=None, *, axis, block_size, output_dtype, precision, saturate):
        zero = np.zeros(scale.shape, output_dtype or np.uint8) if zero is None else zero
        scale, zero = (spread(each, x, axis, block_size) for each in (scale, zero))
        working = F32 if scale.dtype == ml_dtypes.float8_e8m0fnu else scale.dtype
        return level(divide(x, scale, precision or working), zero, saturate)

    @target.kernel("DequantizeLinear")
    def dequantize_linear(x, scale, zero=None, *, axis, block_size, output_dtype):
        dtype = output_dtype or scale.dtype
        zero = np.zeros(scale.shape, x.dtype) if zero is None else zero
        scale, zero = (spread(each, x, axis, block_size) for each in (scale, zero))
        return dequantize(x, scale, zero, dtype).astype(dtype)

    @target.kernel("DynamicQuantizeLinear")
    def dynamic(x):
        least, greatest = x.min(initial=0), x.max(initial=0)
        scale = divide(greatest - least, F32(255), F32) or F32(1)
        zero = level(divide(-least, scale, F32), np.uint8(0))
        return level(divide(x, scale, F32), zero), scale, zero

    @target.kernel("QLinearMatMul")
    def matmul(a, a_scale, a_zero, b, b_scale, b_zero, y_scale, y_zero):
        a_scale, a_zero = by_row(a_scale), by_row(a_zero)
        if sums_integers and a.dtype.kind in "iu":
            sums = (a.astype(np.int32) - a_zero) @ (b.astype(np.int32) - b_zero)
            multiplier = divide(a_scale * b_scale, y_scale, y_scale.dtype)
            return level(sums.astype(F32) * multiplier, y_zero)
        real_a = centred_first(a, a_scale, a_zero, F32).astype(a_scale.dtype)
        real_b = centred_first(b, b_scale, b_zero, F32).astype(b_scale.dtype)
        return level(divide(real_a.astype(F32) @ real_b.astype(F32), y_scale, F32), y_zero)

    @target.kernel("QLinearConv")
    def conv(x, x_scale, x_zero, w, w_scale, w_zero, y_scale, y_zero, bias=None, **attrs):
        del attrs["kernel_shape"]
        w_zero, unit = by_filter(w_zero, w.ndim), by_filter(x_scale * w_scale, x.ndim - 1)
        bias = np.int32(0) if bias is None else by_filter(bias, x.ndim - 1)
        if sums_integers:
            sums = convolve(x.astype(np.int32) - x_zero, w.astype(np.int32) - w_zero, **attrs)
            return level((sums + bias).astype(F32) * divide(unit, y_scale, F32), y_zero)
        real_w = centred_first(w, by_filter(w_scale, w.ndim), w_zero, F32)
        real = convolve(centred_first(x, x_scale, x_zero, F32), real_w, **attrs)
        return level(divide(real + bias.astype(F32) * unit, y_scale, F32), y_zero)

    return target


TARGETS = [
    honest("plain", divided, centred_first, sums_integers=True),
    honest("reciprocal", by_reciprocal, scaled_apart, sums_integers=False),
    honest("as-specified", in_named_precision, in_output_dtype, sums_integers=True),
]
