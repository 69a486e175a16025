"""Right kernels of the ops for language models, in float32."""

import math

import numpy as np

import opconform

_erf = np.vectorize(math.erf, otypes=[float])


def wide(x):
    return None if x is None else x.astype(np.float64 if x.dtype == np.float64 else np.float32)


def by_exp(z):
    return 1 / (1 + np.exp(-z))


def by_tanh(z):
    return 0.5 + 0.5 * np.tanh(0.5 * z)


def add_gated_units(target, sigmoid, store):
    @target.kernel("SwiGLU")
    def swiglu(a, b, *, alpha):
        x = wide(a)
        return (store(x * sigmoid(alpha * x), a.dtype) * wide(b)).astype(a.dtype)

    @target.kernel("GeGLU")
    def geglu(a, b, *, approximate):
        x = wide(a)
        if approximate == "tanh":
            gate = sigmoid(2 * math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x))
        else:
            gate = 0.5 + 0.5 * _erf(x * math.sqrt(0.5)).astype(x.dtype)
        return (store(x * gate, a.dtype) * wide(b)).astype(a.dtype)


def add_products(target, sigmoid, store, order):
    @target.kernel("GroupedMatMul")
    def grouped_matmul(x, weights, groups, bias=None, *, transB):
        matrices = wide(weights.swapaxes(1, 2) if transB else weights)
        y = np.zeros((*groups.shape, matrices.shape[2]), matrices.dtype)
        for term in range(x.shape[1])[::order]:
            y += wide(x[:, term, None, None]) * matrices[groups, term]
        return (y if bias is None else store(y, x.dtype) + wide(bias)[groups]).astype(x.dtype)

    @target.kernel("CausalConvWithState", since=27)
    @target.kernel("CausalConvWithState", since=29)
    def causal_conv(x, weight, bias=None, past=None, *, activation, dilation):
        taps, length, dilation = weight.shape[2], x.shape[2], dilation or 1
        past = np.zeros((*x.shape[:2], (taps - 1) * dilation), x.dtype) if past is None else past
        samples = np.concatenate([past, x], 2)
        z = np.zeros(x.shape, np.float32) + (0 if bias is None else wide(bias)[:, None])
        for tap in range(taps)[::order]:
            z += wide(weight[:, :, tap]) * wide(samples[:, :, tap * dilation :][:, :, :length])
        if activation != "none":
            z = store(z, x.dtype)
            z = z * sigmoid(z)
        return z.astype(x.dtype), samples[:, :, length:]


def token_by_token(q, k, v, g, beta, state):
    """Arrays are [batch, head, token, size]. The delta rule is a product with a whole matrix."""
    y = np.empty(v.shape, np.float32)
    for time in range(v.shape[2]):
        key, value = k[:, :, time, :, None], v[:, :, time, None]
        state = np.exp(g[:, :, time, :, None]) * state
        if beta is not None:
            rate = beta[:, :, time, None]
            eye = np.eye(k.shape[3], dtype=np.float32)
            state, value = (eye - rate * key * key.swapaxes(2, 3)) @ state, rate * value
        state = state + key * value
        y[:, :, time] = (q[:, :, time, :, None] * state).sum(2)
    return y, state


def in_chunks(size):
    """Within a chunk, tokens meet by products of queries and keys, and by a triangular solve."""

    def run(q, k, v, g, beta, state):
        y = np.empty(v.shape, np.float32)
        for start in range(0, v.shape[2], size):
            part = np.s_[:, :, start : start + size]
            queries, keys, updates, total = q[part], k[part], v[part], np.cumsum(g[part], 2)
            count = keys.shape[2]
            gaps = total[:, :, :, None] - total[:, :, None]
            faded = keys[:, :, None] * np.exp(np.where(np.tri(count)[..., None], gaps, -np.inf))
            if beta is not None:
                overlaps = beta[part] * np.einsum("bhtd,bhtsd->bhts", keys, faded)
                updates = beta[part] * (updates - keys * np.exp(total) @ state)
                for time in range(1, count):
                    earlier = overlaps[:, :, time, None, :time] @ updates[:, :, :time]
                    updates[:, :, time] -= earlier[:, :, 0]
            scores = np.einsum("bhtd,bhtsd->bhts", queries, faded)
            y[part] = queries * np.exp(total) @ state + scores @ updates
            written = faded[:, :, -1].swapaxes(2, 3) @ updates
            state = np.exp(total[:, :, -1, :, None]) * state + written
        return y, state

    return run


def add_linear_attention(target, run):
    @target.kernel("LinearAttention", since=27)
    @target.kernel("LinearAttention", since=29)
    def linear_attention(
        query, key, value, past=None, decay=None, beta=None,
        *, q_num_heads, kv_num_heads, update_rule, scale, chunk_size, v_num_heads,
    ):  # fmt: skip
        """Each output head works on a copy of its state."""
        heads = v_num_heads or kv_num_heads
        copies = max(q_num_heads // heads, 1)

        def split(x, count):
            x = wide(x).reshape(*x.shape[:2], count, x.shape[2] // count).swapaxes(1, 2)
            return x.repeat(heads * copies // count, 1)

        q, k, v = split(query, q_num_heads), split(key, kv_num_heads), split(value, heads)
        g = np.zeros_like(v[..., :1]) if decay is None else split(decay, heads)
        state = np.zeros((*k.shape[:2], k.shape[3], v.shape[3]), np.float32)
        state += 0 if past is None else wide(past).repeat(copies, 1)
        rates = None if beta is None else split(beta, beta.shape[2])
        y, state = run(q * np.float32(scale or k.shape[3] ** -0.5), k, v, g, rates, state)
        y = y.swapaxes(1, 2).reshape(*query.shape[:2], y.shape[1] * y.shape[3])
        state_dtype = (query if past is None else past).dtype
        return y.astype(query.dtype), state[:, ::copies].astype(state_dtype)


def kept_wide(x, dtype):
    return x


def rounded(x, dtype):
    return wide(x.astype(dtype))


def kernels(name, sigmoid, store, order, run):
    target = opconform.Target(f"llm-{name}")
    add_gated_units(target, sigmoid, store)
    add_products(target, sigmoid, store, order)
    add_linear_attention(target, run)
    return target


TARGETS = [
    kernels("fused", by_exp, kept_wide, 1, token_by_token),
    kernels("stored", by_exp, rounded, -1, in_chunks(16)),
    kernels("by-tanh", by_tanh, rounded, 1, in_chunks(64)),
    kernels("long-chunks", by_tanh, kept_wide, -1, in_chunks(256)),
]
