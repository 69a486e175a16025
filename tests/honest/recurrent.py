"""Right recurrent layers in float32: with BLAS, and with sums in turn and stored states."""

import numpy as np

import opconform

DEFAULTS = {"LeakyRelu": [0.01], "ThresholdedRelu": [1], "Elu": [1], "HardSigmoid": [0.2, 0.5]}
DEFAULTS |= {"Affine": [1, 0], "ScaledTanh": [None, None]}
FUNCTIONS = {
    "Relu": lambda x: np.maximum(x, 0),
    "Tanh": np.tanh,
    "Sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "Affine": lambda x, a, b: a * x + b,
    "LeakyRelu": lambda x, a: np.where(x < 0, a * x, x),
    "ThresholdedRelu": lambda x, a: x * (x >= a),
    "ScaledTanh": lambda x, a, b: a * np.tanh(b * x),
    "HardSigmoid": lambda x, a, b: np.clip(a * x + b, 0, 1),
    "Elu": lambda x, a: np.where(x < 0, a * (np.exp(x) - 1), x),
    "Softsign": lambda x: x / (1 + np.abs(x)),
    "Softplus": lambda x: np.log(1 + np.exp(x)),
}


def towards_zero(x):
    """Lose 4 ULPs, always in one direction, as a cheap approximation may."""
    return x * (1 - 2 * np.finfo(x.dtype).eps)


APPROXIMATE = FUNCTIONS | {
    "Tanh": lambda x: towards_zero(1 - 2 / (1 + np.exp(2 * x))),
    "Sigmoid": lambda x: towards_zero(0.5 + 0.5 * np.tanh(x / 2)),
}


def wide(x):
    return x.astype(np.float64 if x.dtype == np.float64 else np.float32)


def with_blas(x, rows, start):
    return x @ rows.T + start


def in_turn(x, rows, start):
    for column, weights in zip(x.T, rows.T, strict=True):
        start = start + column[:, None] * weights
    return start


def layers(name, dot, functions, stores):
    target = opconform.Target(f"recurrent-{name}")

    def activations(attrs, default):
        given = [iter(attrs[key] or ()) for key in ("activation_alpha", "activation_beta")]
        clip = attrs["clip"] or np.inf

        def bound(name):
            rest = [next(*each) for each in zip(given, DEFAULTS.get(name, ()), strict=False)]
            return lambda x: functions[name](np.clip(x, -clip, clip), *rest)

        made = list(map(bound, attrs["activations"] or default * 2))
        return made[: len(default)], made[len(default) :]

    def run(step, default, x, w, r, b, lengths, initial, attrs):
        layout, dtype = attrs["layout"], x.dtype
        x, w, r = wide(x).swapaxes(0, layout), wide(w), wide(r)
        b = np.zeros((len(w), 2 * w.shape[1]), x.dtype) if b is None else wide(b)
        shape = len(w), x.shape[1], r.shape[2]
        states = np.zeros((len(initial), *shape), x.dtype)
        for state, given in zip(states, initial, strict=True):
            state[:] = 0 if given is None else wide(given).swapaxes(0, layout)
        y = np.zeros((len(x), *shape), x.dtype)
        lengths = np.full(shape[1], len(x)) if lengths is None else lengths
        for n, chosen in enumerate(activations(attrs, default)[: len(w)]):
            w_bias, r_bias = np.split(b[n], 2)
            for count in range(lengths.max(initial=0)):
                [live] = np.nonzero(count < lengths)
                time = lengths[live] - 1 - count if n or attrs["direction"] == "reverse" else count
                given = dot(x[time, live], w[n], w_bias)
                new = np.array(step(n, given, r[n], r_bias, *states[:, n, live], *chosen))
                states[:, n, live] = new.astype(dtype) if stores else new
                y[time, n, live] = states[0, n, live]
        y = y.transpose(2, 0, 1, 3) if layout else y
        return y.astype(dtype), *(each.swapaxes(0, layout).astype(dtype) for each in states)

    @target.kernel("RNN")
    def rnn(x, w, r, b=None, lengths=None, h=None, **attrs):
        def step(n, given, r, bias, h, f):
            return [f(dot(h, r, given + bias))]

        return run(step, ["Tanh"], x, w, r, b, lengths, [h], attrs)

    @target.kernel("GRU")
    def gru(x, w, r, b=None, lengths=None, h=None, **attrs):
        def step(n, given, r, bias, h, f, g):
            cut = 2 * h.shape[1]
            update, reset = np.split(f(dot(h, r[:cut], given[:, :cut] + bias[:cut])), 2, 1)
            if attrs["linear_before_reset"]:
                new = g(given[:, cut:] + reset * dot(h, r[cut:], bias[cut:]))
            else:
                new = g(dot(reset * h, r[cut:], given[:, cut:] + bias[cut:]))
            return [new + update * (h - new) if stores else (1 - update) * new + update * h]

        return run(step, ["Sigmoid", "Tanh"], x, w, r, b, lengths, [h], attrs)

    @target.kernel("LSTM")
    def lstm(x, w, r, b=None, lengths=None, h=None, c=None, p=None, **attrs):
        def step(n, given, r, bias, h, c, f, g, shown):
            i, o, forget, new = np.split(dot(h, r, given + bias), 4, 1)
            p_i, p_o, p_f = (0, 0, 0) if p is None else np.split(wide(p[n]), 3)
            i = f(i + p_i * c)
            c = (1 - i if attrs["input_forget"] else f(forget + p_f * c)) * c + i * g(new)
            return [f(o + p_o * c) * shown(c), c]

        return run(step, ["Sigmoid", "Tanh", "Tanh"], x, w, r, b, lengths, [h, c], attrs)

    return target


TARGETS = [
    layers("blas", with_blas, FUNCTIONS, stores=False),
    layers("in-turn", in_turn, APPROXIMATE, stores=True),
]
