"""The products of microsoft.py. `keep` stores a stage, and is `wide` in a fused kernel."""

import numpy as np

from honest.product import blocked, conv_by, gemm_by, matmul_by, sequential, wide
from opconform_reference.core.dtypes import DType

ACTIVATIONS = {
    None: lambda x: x,
    "Relu": lambda x: np.maximum(x, 0),
    "Sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "Tanh": np.tanh,
    "Softplus": lambda x: np.log(1 + np.exp(x)),
    "Softsign": lambda x: x / (1 + np.abs(x)),
    "LeakyRelu": lambda x, alpha: np.where(x < 0, alpha * x, x),
    "Elu": lambda x, alpha: np.where(x < 0, alpha * (np.exp(x) - 1), x),
    "Selu": lambda x, alpha, gamma: gamma * np.where(x < 0, alpha * (np.exp(x) - 1), x),
    "HardSigmoid": lambda x, alpha, beta: np.clip(alpha * x + beta, 0, 1),
    "Clip": np.clip,
}


def summing(keep):
    return blocked if keep is wide else sequential


def fused_matmul(keep, a, b, *, alpha, transA, transB, transBatchA, transBatchB):
    def turned(x, batch, matrix):
        x = np.moveaxis(x, 0, -2) if batch else x
        return x.swapaxes(-1, -2) if matrix and x.ndim > 1 else x

    product = matmul_by(summing(keep))
    return alpha * product(turned(a, transBatchA, transA), turned(b, transBatchB, transB))


def fused_gemm(keep, *inputs, activation, **attrs):
    given = [attrs.pop(f"activation_{name}") for name in ("alpha", "beta", "gamma")]
    y = keep(gemm_by(summing(keep), keep is wide)(*inputs, **attrs))
    return ACTIVATIONS[activation](y, *(each for each in given if each is not None))


def fused_conv(keep, x, w, b=None, z=None, *, activation, activation_params, **attrs):
    y = keep(conv_by(summing(keep))(x, w, b, **attrs))
    return ACTIVATIONS[activation](y if z is None else keep(y + z), *activation_params or ())


def codes_of(data, bits):
    fields = np.unpackbits(data, -1, bitorder="little").reshape(*data.shape[:-1], -1, bits)
    return (fields @ 2 ** np.arange(bits)).astype(np.float32)


def as_int8(a, block, is_symmetric):
    """Each block after a stay in 8 bits, with a zero point or without."""
    a = a.copy()
    for start in range(0, a.shape[1], block):
        part = a[:, start : start + block]
        low, high = part.min(1, keepdims=True, initial=0), part.max(1, keepdims=True, initial=0)
        step = np.maximum(high, -low) / 127 if is_symmetric else (high - low) / 255
        part[...] = np.where(step == 0, 0, np.rint(part * (1 / step)) * step)
    return a


def blockwise(keep, a, codes, scales, zeros, groups, block, level):
    if level == 4:
        a = as_int8(a, block, keep is wide)
    if keep is not wide:
        weights = keep(codes * scales[:, groups] - keep(zeros * scales)[:, groups])
        if level in (2, 3):
            narrow = DType("float16" if level == 2 else "bfloat16").numpy
            a, weights = (wide(each.astype(narrow)) for each in (a, weights))
        return sequential(a, weights.T)
    # The codes' products and the zero points' have sums of their own, which cancel at the end.
    products, offsets = np.zeros((2, len(a), len(codes)), np.float32)
    for group in range(scales.shape[1]):
        part = a[:, groups == group]
        products += sequential(part, codes[:, groups == group].T) * scales[:, group]
        offsets += part.sum(1, keepdims=True) * (zeros * scales)[:, group]
    return products - offsets


def matmul_nbits(keep, a, b, scales, zeros=None, groups=None, bias=None, **attrs):
    k, n, bits, block = (attrs[name] for name in ("K", "N", "bits", "block_size"))
    scales = scales.reshape(n, -1)
    if zeros is None:
        zeros = np.full_like(scales, 2 ** (bits - 1))
    elif zeros.dtype == np.uint8:
        zeros = codes_of(zeros.reshape(n, -1), bits)[:, : scales.shape[1]]
    codes, rows = codes_of(b.reshape(n, -1), bits)[:, :k], a.reshape(-1, k)
    groups = np.arange(k) // block if groups is None else groups
    y = blockwise(keep, rows, codes, scales, zeros, groups, block, attrs["accuracy_level"])
    return (y if bias is None else y + bias).reshape(*a.shape[:-1], n)


def integer_to_float(keep, a, b, a_scale, b_scale, a_zero=None, b_zero=None, bias=None):
    a, b = (x.astype(np.int32) - (0 if z is None else z) for x, z in ((a, a_zero), (b, b_zero)))
    if keep is wide and not a_scale.ndim:
        y = wide(a @ b) * (a_scale * b_scale)
    else:
        y = keep(matmul_by(sequential)(keep(wide(a) * a_scale), keep(wide(b) * b_scale)))
    return y if bias is None else y + bias


def dynamic_matmul(keep, a, b, b_scale, b_zero=None, bias=None):
    low, high = a.min(initial=0), a.max(initial=0)
    step = (high - low) / np.float32(255) or np.float32(1)
    zero = np.rint(-low / step)
    codes = np.clip(np.rint(a * (1 / step) if keep is wide else a / step) + zero, 0, 255)
    return integer_to_float(keep, codes, b, step, b_scale, zero.astype(np.int32), b_zero, bias)
