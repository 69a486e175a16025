"""The attention ops of microsoft.py. `keep` stores a stage in the data's dtype, or does nothing."""

import numpy as np


def heads_of(x, count):
    return x.reshape(*x.shape[:2], count, x.shape[2] // count).swapaxes(1, 2)


def joined(x):
    return x.swapaxes(1, 2).reshape(len(x), x.shape[2], x.shape[1] * x.shape[3])


def turned(keep, x, cos, sin, at, interleaved):
    half, y = cos.shape[1], x.copy()
    cos, sin = cos[at][:, None], sin[at][:, None]
    first = np.arange(half) * (2 if interleaved else 1)
    second = first + (1 if interleaved else half)
    a, b = x[..., first], x[..., second]
    y[..., first], y[..., second] = keep(a * cos) - keep(b * sin), keep(a * sin) + keep(b * cos)
    return y


def rotary(keep, x, at, cos, sin, *, interleaved, num_heads, **unused):
    heads = x if x.ndim == 4 else heads_of(x, num_heads or x.shape[2] // 2 // cos.shape[1])
    at = at if at.ndim == 2 else at + np.arange(heads.shape[2])[None]
    y = turned(keep, heads, cos, sin, at, interleaved)
    return y if x.ndim == 4 else joined(y)


def attended(keep, q, k, v, is_seen, addend, scale, softcap=0.0, sinks=None):
    k, v = (each.repeat(q.shape[1] // k.shape[1], 1) for each in (k, v))
    scores = keep(keep(q) @ keep(k).swapaxes(2, 3) * (scale or q.shape[3] ** -0.5))
    if softcap:
        scores = keep(softcap * np.tanh(scores / softcap))
    scores = np.where(is_seen, keep(scores + addend), -np.inf)
    sinks = np.float32(-np.inf) if sinks is None else sinks[:, None, None]
    top = np.maximum(scores.max(3, keepdims=True), sinks)
    weights = np.exp(scores - top)
    return joined(keep(weights / (weights.sum(3, keepdims=True) + np.exp(sinks - top))) @ keep(v))


def group_query(keep, q, k, v, past_k, past_v, last, total, *optional, **attrs):
    cos, sin, at, bias, sinks = [*optional, *[None] * 5][:5]
    heads, kv_heads, tokens, total = (
        attrs["num_heads"],
        attrs["kv_num_heads"],
        q.shape[1],
        int(total),
    )
    if k is None:
        q, k, v = np.split(heads_of(q, heads + 2 * kv_heads), [heads, heads + kv_heads], 1)
    else:
        q, k, v = heads_of(q, heads), heads_of(k, kv_heads), heads_of(v, kv_heads)
    places = (last[:, None] + 1 - tokens) * (tokens < total) + np.arange(tokens)
    if attrs["do_rotary"]:
        at = places if at is None else at
        q, k = (turned(keep, x, cos, sin, at, attrs["rotary_interleaved"]) for x in (q, k))
    keys = np.arange(max(total, 0 if past_k is None else past_k.shape[2]))
    is_valid = (keys <= last[:, None])[:, None, None]
    caches = np.zeros((2, len(q), kv_heads, len(keys), q.shape[3]), np.float32)
    for cache, past, new in zip(caches, (past_k, past_v), (k, v), strict=True):
        if past is not None:
            cache[:, :, : past.shape[2]] = past
        np.put_along_axis(cache, places[:, None, :, None], new, 2)
    age = places[:, None, :, None] - keys
    is_seen = is_valid & ((age >= 0) | (not attrs["causal"]))
    if attrs["local_window_size"] > 0:
        is_seen &= age < attrs["local_window_size"]
    addend = 0 if bias is None else np.pad(bias, [(0, 0)] * 3 + [(0, len(keys) - total)])
    if sinks is None and attrs["smooth_softmax"] == 1:
        sinks = np.zeros(heads, np.float32)
    valid = np.where(is_valid.swapaxes(2, 3), caches, 0)
    y = attended(keep, q, *valid, is_seen, addend, attrs["scale"], attrs["softcap"], sinks)
    return y, *caches


def layer(keep, q, k, v, mask, bias, past, attrs):
    if past is not None:
        k, v = (np.concatenate(pair, 2) for pair in zip(past, (k, v), strict=True))
    batch, keys = len(q), np.arange(k.shape[2])
    addend = np.float32(0) if bias is None else bias
    if mask is not None:
        if mask.ndim == 1:
            starts = mask[batch:, None] if len(mask) > batch else 0
            mask = (keys >= starts) & (keys < mask[:batch, None])
        mask = mask.reshape(batch, 1, -1, len(keys))
        addend = addend + np.where(mask, 0, np.float32(attrs["mask_filter_value"]))
    is_seen = np.tri(q.shape[2], len(keys), len(keys) - q.shape[2], bool)
    y = attended(keep, q, k, v, is_seen | (not attrs["unidirectional"]), addend, attrs["scale"])
    return y, k, v


def multi_head(keep, q, k=None, v=None, bias=None, mask=None, scores=None, *past, **attrs):
    if k is None:
        q, k, v = (q[:, :, :, n].reshape(*q.shape[:2], -1) for n in range(3))
    elif v is None:
        k, v = (k[:, :, :, n].reshape(*k.shape[:2], -1) for n in range(2))
    if bias is not None:
        shares = np.split(bias, [q.shape[2], 2 * q.shape[2]])
        q, k, v = (x + share for x, share in zip((q, k, v), shares, strict=True))
    q, k, v = (x if x.ndim == 4 else heads_of(x, attrs["num_heads"]) for x in (q, k, v))
    return layer(keep, q, k, v, mask, scores, past or None, attrs)


def projected(keep, x, weights, bias=None, mask=None, past=None, scores=None, **attrs):
    parts = x @ weights + (0 if bias is None else bias)
    width = (attrs["qkv_hidden_sizes"] or [weights.shape[1] // 3])[0]
    q, k, v = (
        heads_of(part, attrs["num_heads"]) for part in np.split(parts, [width, 2 * width], 2)
    )
    y, k, v = layer(keep, q, k, v, mask, scores, past, attrs)
    return (y, np.stack([k, v])) if k.shape == v.shape else y
