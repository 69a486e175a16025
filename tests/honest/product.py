"""Right implementations of the products, which differ in how they sum and where they round."""

import math

import numpy as np

import opconform

FLOATS = ["float16", "bfloat16", "float32", "float64"]


def wide(x):
    return x if x.dtype == np.float64 else x.astype(np.float32)


def stored(x, dtype):
    """As it is after a stay in a tensor of the dtype."""
    return wide(x.astype(dtype))


def terms_of(a, b):
    """The products of a @ b, with the summed axis last."""
    return a[..., :, None, :] * b.swapaxes(-1, -2)[..., None, :, :]


def running_sum(terms):
    return np.cumsum(terms, -1)[..., -1] if terms.shape[-1] else terms.sum(-1)


def sequential(a, b, start=0):
    """One accumulator, which starts from the bias."""
    terms = terms_of(a, b)
    terms[..., :1] += np.asarray(start, a.dtype)[..., None]
    return running_sum(terms) + (0 if a.shape[-1] else start)


def pairwise(a, b, start=0):
    terms = terms_of(a, b)
    while terms.shape[-1] > 1:
        half = terms.shape[-1] // 2
        paired = terms[..., :half] + terms[..., half : 2 * half]
        terms = np.concatenate([paired, terms[..., 2 * half :]], -1)
    return terms.sum(-1) + start


def blocked(a, b, start=0):
    """BLAS, with its fused multiply-adds, on blocks of the summed axis from last to first."""
    y = a[..., :0] @ b[..., :0, :] + start
    for first in reversed(range(0, a.shape[-1], 48)):
        y = y + a[..., first : first + 48] @ b[..., first : first + 48, :]
    return y


def matmul_by(product):
    def matmul(a, b):
        y = product(wide(a[None] if a.ndim == 1 else a), wide(b[:, None] if b.ndim == 1 else b))
        return y.squeeze((-2,) * (a.ndim == 1) + (-1,) * (b.ndim == 1)).astype(a.dtype)

    return matmul


def gemm_by(product, scale_first):
    def gemm(a, b, c=None, *, alpha, beta, transA, transB):
        if a.ndim != 2:
            rows = a.swapaxes(-1, -2) if transA and a.ndim > 1 else a
            shape = (*rows.shape[:-1], b.shape[0 if transB else 1])
            count = math.prod(shape[:-1])
            c = None if c is None else np.broadcast_to(c, shape).reshape(count, shape[-1])
            rows = rows.reshape(count, rows.shape[-1])
            return gemm(rows, b, c, alpha=alpha, beta=beta, transA=0, transB=transB).reshape(shape)
        left, right = wide(a.T if transA else a), wide(b.T if transB else b)
        bias = 0 if c is None or not beta else beta * wide(c)
        if scale_first:
            return product(alpha * left, right, bias).astype(a.dtype)
        return (alpha * product(left, right) + bias).astype(a.dtype)

    return gemm


def filtered(product, x, w, b, group, strides, dilations):
    """An unpadded convolution, as one matrix product over each group's gathered windows."""
    rank = x.ndim - 2
    spans = [(k - 1) * d + 1 for k, d in zip(w.shape[2:], dilations, strict=True)]
    if not w.size or any(np.greater(spans, x.shape[2:])):
        raise opconform.Unsupported("no windows")
    windows = np.lib.stride_tricks.sliding_window_view(x, spans, tuple(range(2, x.ndim)))
    windows = windows[(..., *(slice(None, None, step) for step in (*strides, *dilations)))]
    shape = windows.shape[2 : 2 + rank]
    columns = np.moveaxis(windows, range(-rank, 0), range(2, 2 + rank))
    columns = columns.reshape(len(x), group, w[0].size, math.prod(shape))
    bias = 0 if b is None else wide(b).reshape(group, -1, 1)
    y = product(wide(w).reshape(group, -1, w[0].size), wide(columns), bias)
    return y.reshape(len(x), len(w), *shape).astype(x.dtype)


def sides(total, auto_pad):
    less = total // 2
    return (less, total - less) if auto_pad == "SAME_UPPER" else (total - less, less)


def conv_by(product):
    def conv(x, w, b=None, *, auto_pad, dilations, group, kernel_shape, pads, strides):
        rank = x.ndim - 2
        strides, dilations = strides or (1,) * rank, dilations or (1,) * rank
        widths = [(pads or (0,) * 2 * rank)[axis::rank] for axis in range(rank)]
        if auto_pad.startswith("SAME"):
            each = zip(x.shape[2:], w.shape[2:], strides, dilations, strict=True)
            widths = [sides(max((k - 1) * d - (n - 1) % s, 0), auto_pad) for n, k, s, d in each]
        padded = np.pad(x, [(0, 0), (0, 0), *widths])
        return filtered(product, padded, w, b, group, strides, dilations)

    return conv


def conv_transpose_by(product):
    def conv_transpose(x, w, b=None, **attrs):
        """A convolution with the flipped filters, over X with zeros put between its elements."""
        rank, group = x.ndim - 2, attrs["group"]
        strides, dilations = attrs["strides"] or (1,) * rank, attrs["dilations"] or (1,) * rank
        shape, places, kept = [], [], []
        for axis, (n, k, s, d) in enumerate(
            zip(x.shape[2:], w.shape[2:], strides, dilations, strict=True)
        ):
            reach = (k - 1) * d
            whole = (n - 1) * s + 1 + reach + (attrs["output_padding"] or (0,) * rank)[axis]
            before, after = (attrs["pads"] or (0,) * 2 * rank)[axis::rank]
            if attrs["output_shape"] or attrs["auto_pad"].startswith("SAME"):
                size = attrs["output_shape"][axis] if attrs["output_shape"] else n * s
                whole = max(whole, size)
                before, after = sides(whole - size, attrs["auto_pad"])
            shape.append(whole + reach)
            places.append(slice(reach, reach + (n - 1) * s + 1, s))
            kept.append(slice(before, whole + reach - after))
        spaced = np.zeros((*x.shape[:2], *shape), x.dtype)
        spaced[(..., *places)] = x
        flipped = np.flip(w, tuple(range(2, w.ndim))).reshape(group, len(w) // group, *w.shape[1:])
        filters = np.concatenate(flipped.swapaxes(1, 2))
        return filtered(product, spaced[(..., *kept)], filters, b, group, (1,) * rank, dilations)

    return conv_transpose


def einsum_at_once(*inputs, equation):
    return np.einsum(equation, *map(wide, inputs)).astype(inputs[0].dtype)


def einsum_in_pairs(*inputs, equation):
    """From left to right, with each intermediate result kept in the dtype."""
    left, arrow, right = equation.partition("->")
    terms, dtype = left.split(","), inputs[0].dtype
    if len(terms) < 3 or not arrow or "." in equation:
        return np.einsum(equation, *map(wide, inputs), optimize=True).astype(dtype)
    needed = sorted(set(terms[0] + terms[1]) & set("".join(terms[2:]) + right))
    first = einsum_at_once(*inputs[:2], equation=f"{terms[0]},{terms[1]}->{''.join(needed)}")
    rest = ",".join(["".join(needed), *terms[2:]])
    return einsum_in_pairs(first, *inputs[2:], equation=f"{rest}->{right}")


def heads_of(x, count):
    return x if x.ndim == 4 else x.reshape(*x.shape[:2], count, -1).swapaxes(1, 2)


def as_rank(x, rank):
    return x if rank == 4 else x.swapaxes(1, 2).reshape(len(x), x.shape[2], -1)


def softmax(scores):
    top = scores.max(-1, keepdims=True, initial=-np.inf)
    weights = np.exp(scores - np.where(top == -np.inf, 0, top))
    total = running_sum(weights)[..., None]
    return weights / np.where(total == 0, 1, total)


def attend_as_defined(q, k, v, bias, scale, softcap, precision):
    """ONNX's function body, in which every step gives a tensor of the dtype."""
    dtype = q.dtype
    root = stored(np.sqrt(np.float32(scale)), dtype)
    q, k = stored(wide(q) * root, dtype), stored(wide(k) * root, dtype)
    products = capped = stored(sequential(q, k.swapaxes(2, 3)), dtype)
    if softcap:
        cap = stored(np.float32(softcap), dtype)
        capped = stored(stored(np.tanh(stored(products / cap, dtype)), dtype) * cap, dtype)
    masked = stored(capped + bias, dtype)
    p = stored(softmax(stored(masked, precision or dtype)).astype(precision or dtype), dtype)
    return sequential(p, wide(v)), (products, capped, masked, p)


def attend_at_once(q, k, v, bias, scale, softcap, precision):
    products = pairwise(wide(q), wide(k).swapaxes(2, 3)) * scale
    capped = softcap * np.tanh(products * (1 / softcap)) if softcap else products
    p = softmax(capped + bias)
    return pairwise(p, wide(v)), (products, capped, capped + bias, p)


def attend_online(q, k, v, bias, scale, softcap, precision):
    """Block by block with a running maximum, powers of two, and weights rounded to the dtype."""
    scaled, log2e = wide(q) * scale, math.log2(math.e)
    top = np.full((*q.shape[:3], 1), -np.inf, scaled.dtype)
    total, y = np.zeros_like(top), np.zeros((*q.shape[:3], v.shape[3]), scaled.dtype)
    for first in range(0, k.shape[2], 32):
        block = slice(first, first + 32)
        scores = scaled @ wide(k[:, :, block]).swapaxes(2, 3)
        scores = softcap * np.tanh(scores / softcap) if softcap else scores
        scores = (scores + bias[..., block]) * log2e
        earlier, top = top, np.maximum(top, scores.max(-1, keepdims=True))
        base = np.where(top == -np.inf, 0, top)
        weights, fading = np.exp2(scores - base), np.exp2(earlier - base)
        total = total * fading + weights.sum(-1, keepdims=True)
        y = y * fading + stored(weights, q.dtype) @ wide(v[:, :, block])
    return y * (1 / np.where(total == 0, 1, total)), None


def bias_of(mask, lengths, earlier, queries, keys, is_causal):
    if mask is None:
        mask = np.ones(keys, bool)
    added = np.where(mask, 0, -np.inf) if mask.dtype == bool else mask.astype(np.float64)
    missing = [(0, 0)] * (added.ndim - 1) + [(0, keys - added.shape[-1])]
    query, key = np.arange(queries)[:, None], np.arange(keys)
    hidden = np.zeros((queries, keys), bool)
    if lengths is not None:
        hidden = hidden | (key >= lengths[:, None, None, None])
        earlier = lengths[:, None, None, None] - queries
    if is_causal:
        hidden = hidden | (key > query + earlier)
    return np.where(hidden, -np.inf, np.pad(added, missing, constant_values=-np.inf))


def window_of(lengths, earlier, queries, keys, attrs):
    offsets = earlier if lengths is None else lengths.reshape(-1, 1, 1, 1) - queries
    ahead = np.arange(keys) - np.arange(queries)[:, None] - offsets
    left, right = (attrs.get(f"{side}_window_size", -1) for side in ("left", "right"))
    return np.where((left >= 0) & (-ahead > left) | (right >= 0) & (ahead > right), -np.inf, 0)


def attention_by(attend):
    def attention(q, k, v, mask=None, past_key=None, past_value=None, lengths=None, **attrs):
        rank, q = q.ndim, heads_of(q, attrs["q_num_heads"])
        k, v = heads_of(k, attrs["kv_num_heads"]), heads_of(v, attrs["kv_num_heads"])
        earlier = 0
        if past_key is not None:
            earlier = past_key.shape[2]
            k, v = np.concatenate([past_key, k], 2), np.concatenate([past_value, v], 2)
        bias = bias_of(mask, lengths, earlier, q.shape[2], k.shape[2], attrs["is_causal"])
        bias = bias + window_of(lengths, earlier, q.shape[2], k.shape[2], attrs)
        y, stages = attend(
            q,
            *(np.repeat(each, q.shape[1] // k.shape[1], 1) for each in (k, v)),
            bias.astype(wide(q).dtype),
            q.shape[3] ** -0.5 if attrs["scale"] is None else attrs["scale"],
            attrs["softcap"],
            attrs["softmax_precision"],
        )
        shown = [stages[attrs["qk_matmul_output_mode"]].astype(q.dtype)] if stages else []
        return as_rank(y, rank).astype(q.dtype), k, v, *shown

    return attention


def turn_as_defined(a, b, cos, sin, dtype):
    return (
        stored(cos * a, dtype) - stored(sin * b, dtype),
        stored(sin * a, dtype) + stored(cos * b, dtype),
    )


def turn_at_once(a, b, cos, sin, dtype):
    return cos * a - sin * b, sin * a + cos * b


def turn_fused(a, b, cos, sin, dtype):
    """One product of each pair is inside a fused multiply-add."""
    return cos * a.astype(np.float64) - sin * b, sin * a + cos * b.astype(np.float64)


def rotary_embedding_by(turn):
    def rotary_embedding(x, cos, sin, ids=None, *, interleaved, num_heads, rotary_embedding_dim):
        y = wide(heads_of(x, num_heads)).copy()
        cos, sin = (wide(each if ids is None else each[ids])[:, None] for each in (cos, sin))
        places = np.arange(2 * cos.shape[-1])
        first, second = places.reshape(-1, 2).T if interleaved else places.reshape(2, -1)
        y[..., first], y[..., second] = turn(y[..., first], y[..., second], cos, sin, x.dtype)
        return as_rank(y, x.ndim).astype(x.dtype)

    return rotary_embedding


def target_of(product, scale_first, einsum, attend, turn):
    target = opconform.Target(f"product-{product.__name__}")
    kernels = {
        "MatMul": matmul_by(product),
        "Gemm": gemm_by(product, scale_first),
        "Conv": conv_by(product),
        "ConvTranspose": conv_transpose_by(product),
        "Attention": attention_by(attend),
    }
    for name, kernel in kernels.items():
        target.kernel(name, dtypes=FLOATS)(kernel)
    for name, since in (("Gemm", 29), ("Attention", 25)):
        target.kernel(name, dtypes=FLOATS, since=since)(kernels[name])
    target.kernel("Einsum", dtypes=["float16", "float32", "float64"])(einsum)
    target.kernel("RotaryEmbedding")(rotary_embedding_by(turn))
    return target


TARGETS = [
    target_of(sequential, True, einsum_at_once, attend_as_defined, turn_as_defined),
    target_of(pairwise, False, einsum_in_pairs, attend_at_once, turn_at_once),
    target_of(blocked, True, einsum_in_pairs, attend_online, turn_fused),
]
