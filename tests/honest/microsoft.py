"""Right implementations of ONNX Runtime's fused ops, in float32.

One target fuses each op. The other runs it as a graph, and stores each stage in the data's dtype.
"""

import functools
import math

import numpy as np

import opconform
from honest import _fused_attention, _fused_products
from honest.product import wide


def logistic(x):
    return 1 / (1 + np.exp(-x))


def erf_gelu(x):
    erf = np.vectorize(math.erf, otypes=[x.dtype])
    return x / 2 * (1 + erf(x * x.dtype.type(math.sqrt(0.5))))


def tanh_gelu(x):
    return x / 2 * (1 + np.tanh(x * (0.797885 + 0.035677 * x * x)))


def exact_gelu(keep, x):
    return erf_gelu(x)


def quick_gelu(keep, x, *, alpha):
    return x * keep(logistic(keep(alpha * x)))


def bias_gelu(keep, x, bias):
    return erf_gelu(keep(x + bias))


def fast_gelu(keep, x, bias=None):
    return tanh_gelu(x if bias is None else keep(x + bias))


def normalized(keep, total, gamma, beta, epsilon, centered):
    x = keep(total)
    mean = x.sum(-1, keepdims=True) / x.shape[-1] if centered else np.zeros_like(x[..., :1])
    squares = np.cumsum(np.square(x - mean), -1)[..., -1:]
    inverse = 1 / np.sqrt(squares / x.shape[-1] + epsilon)
    y = keep(keep((x - mean) * inverse) * gamma)
    return y if beta is None else y + beta, mean, inverse, total


def skip_norm(keep, x, skip, gamma, beta=None, bias=None, *, epsilon):
    total = x + skip if bias is None else keep(x + bias) + skip
    return normalized(keep, total, gamma, beta, epsilon, True)


def skip_rms_norm(keep, x, skip, gamma, bias=None, *, epsilon):
    total = x + skip if bias is None else keep(x + skip) + bias
    return normalized(keep, total, gamma, None, epsilon, False)


def rms_norm(keep, x, scale, *, axis, epsilon):
    axes = tuple(range(axis % x.ndim, x.ndim))
    inverse = 1 / np.sqrt(np.square(x).mean(axes, keepdims=True) + epsilon)
    return keep(x * inverse) * scale, inverse.astype(np.float32)


def embed_norm(
    keep, ids, segment_ids, words, places, segments, gamma, beta, mask=None, at=None, **attrs
):
    total = words[ids] + places[np.arange(ids.shape[1]) if at is None else at]
    if segments is not None:
        total = keep(total) + segments[segment_ids]
    y, _, _, total = normalized(keep, total, gamma, beta, attrs["epsilon"], True)
    return y, (0 * ids if mask is None else mask).sum(1, np.int32), total


def mixture(keep, x, logits, layers, attrs):
    tokens, k = x.reshape(-1, x.shape[-1]), attrs["k"]
    weights = np.exp(logits - logits.max(1, keepdims=True))
    weights = keep(weights / weights.sum(1, keepdims=True))
    y = np.zeros_like(tokens)
    for row, token in enumerate(tokens):
        chosen = np.argsort(weights[row])[-k:]
        total = weights[row, chosen].sum() if attrs["normalize_routing_weights"] else 1
        for expert in chosen:
            first, *third = (keep(layer(expert, token[None])[0]) for layer in layers[::2])
            hidden = keep(expert_activation(keep, first, third, attrs))
            result = keep(layers[1](expert, hidden[None])[0])
            y[row] = keep(y[row] + keep(weights[row, expert] / total * result))
    return y.reshape(x.shape)


def expert_activation(keep, x, third, attrs):
    match attrs["activation_type"]:
        case "relu":
            return np.maximum(x, 0)
        case "gelu":
            return tanh_gelu(x) if keep is wide else erf_gelu(x)
        case "silu":
            return x * logistic(x)
        case "identity":
            return x
    gate, linear = [(x, *third), (x[::2], x[1::2]), np.array_split(x, 2)][attrs["swiglu_fusion"]]
    limit = attrs["swiglu_limit"] or math.inf
    gate, linear = np.minimum(gate, limit), np.clip(linear, -limit, limit)
    gate = keep(gate * logistic(attrs["activation_alpha"] * gate))
    return gate * keep(linear + attrs["activation_beta"])


def moe(keep, x, logits, w1, b1, w2, b2=None, w3=None, b3=None, **attrs):
    def dense(w, b):
        return lambda expert, rows: rows @ w[expert].T + (0 if b is None else b[expert])

    layers = [dense(w, b) for w, b in ((w1, b1), (w2, b2), (w3, b3)) if w is not None]
    return mixture(keep, x, logits, layers, attrs)


def qmoe(keep, x, logits, *parts, **attrs):
    parts, bits = [*parts, *[None] * 12], attrs["expert_weight_bits"]
    level = 4 if attrs["block_size"] and (bits == 8 or attrs["accuracy_level"] == 4) else 0

    def quantized(w, scales, bias, zeros):
        def layer(expert, rows):
            steps = scales[expert].reshape(w.shape[1], -1)
            origins = np.full_like(steps, 2 ** (bits - 1))
            if zeros is not None:
                codes = _fused_products.codes_of(zeros[expert], bits)
                origins = codes[..., : scales.shape[-1]].reshape(steps.shape)
            block = attrs["block_size"] or rows.shape[1]
            groups = np.arange(rows.shape[1]) // block
            codes = _fused_products.codes_of(w[expert], bits)
            y = _fused_products.blockwise(keep, rows, codes, steps, origins, groups, block, level)
            return y + (0 if bias is None else bias[expert])

        return layer

    given = ((*parts[3 * n : 3 * n + 3], parts[9 + n]) for n in range(3))
    layers = [quantized(*each) for each in given if each[0] is not None]
    return mixture(keep, x, logits, layers, attrs)


# For each op: its kernel, the input whose dtype the results have, and the outputs that keep theirs.
KERNELS = {
    "com.microsoft.Gelu": (exact_gelu, 0, ()),
    "QuickGelu": (quick_gelu, 0, ()),
    "BiasGelu": (bias_gelu, 0, ()),
    "FastGelu": (fast_gelu, 0, ()),
    "SkipLayerNormalization": (skip_norm, 0, (1, 2)),
    "SkipSimplifiedLayerNormalization": (skip_rms_norm, 0, (1, 2)),
    "SimplifiedLayerNormalization": (rms_norm, 1, (1,)),
    "EmbedLayerNormalization": (embed_norm, 2, (1,)),
    "MoE": (moe, 0, ()),
    "QMoE": (qmoe, 0, ()),
    "FusedMatMul": (_fused_products.fused_matmul, 0, ()),
    "FusedGemm": (_fused_products.fused_gemm, 0, ()),
    "FusedConv": (_fused_products.fused_conv, 0, ()),
    "MatMulNBits": (_fused_products.matmul_nbits, 0, ()),
    "MatMulIntegerToFloat": (_fused_products.integer_to_float, 2, ()),
    "DynamicQuantizeMatMul": (_fused_products.dynamic_matmul, 0, ()),
    "com.microsoft.RotaryEmbedding": (_fused_attention.rotary, 0, ()),
    "GroupQueryAttention": (_fused_attention.group_query, 0, ()),
    "MultiHeadAttention": (_fused_attention.multi_head, 0, ()),
    "com.microsoft.Attention": (_fused_attention.projected, 0, ()),
}


def run(function, data, as_they_are, is_fused, *inputs, **attrs):
    dtype = inputs[data].dtype
    keep = wide if is_fused else lambda x: wide(np.asarray(x).astype(dtype))
    attrs.pop("stash_type", None)
    widened = (x if x is None or x.dtype.kind in "iu" else wide(x) for x in inputs)
    with np.errstate(all="ignore"):
        results = function(keep, *widened, **attrs)
        results = results if isinstance(results, tuple) else (results,)
        return tuple(
            x if index in as_they_are else np.asarray(x).astype(dtype)
            for index, x in enumerate(results)
        )


def target_of(is_fused):
    target = opconform.Target("fused" if is_fused else "staged")
    for name, kernel in KERNELS.items():
        target.kernel(name)(functools.partial(run, *kernel, is_fused))
    return target


TARGETS = [target_of(True), target_of(False)]
