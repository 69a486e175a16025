"""Sums, matrix products, scans and a chain of layers."""

import torch
import torch.nn.functional as F

from pytorch.problems.problem import Problem, in_float32, in_order, options, with_backward


def total(x, way):
    if way == "in order":
        return in_order(x).to(x.dtype)
    if way == "lanes":
        return in_order(in_order(x.unflatten(-1, (-1, 8)), -2)).to(x.dtype)
    parts = x[..., : -1 if way == "lacks the last term" else None].float().split(256, -1)
    kind = torch.float16 if way == "adds blocks in float16" else torch.float32
    return sum(in_order(part).to(kind) for part in parts).to(x.dtype)


def product(a, b, way):
    a, b = a.float(), b.float()
    if way == "in order":
        return in_order(a[:, None] * b.T)
    parts = [x @ y for x, y in zip(a.split(32, 1), b.split(32), strict=True)]
    if way == "adds blocks in float16":
        return sum(part.half() for part in parts).float()
    return sum(parts[:-1] if way == "lacks the last block" and len(parts) > 1 else parts)


@with_backward
def linear(x, weight, bias, way):
    def gradients(dy):
        return product(dy, weight, way), product(dy.T, x, way), in_order(dy, 0)

    return product(x, weight.T, way) + bias.float(), gradients


def scan(x, way):
    wide = x.float()
    if way == "in order":
        return torch.from_numpy(wide.numpy().cumsum(-1, dtype="float32")).to(x.dtype)
    for power in range(x.shape[-1].bit_length()):
        wide = wide + F.pad(wide, (2**power, 0))[..., : x.shape[-1]]
    return wide.to(x.dtype)


def recurrence(q, k, v, gate):
    """Gated linear attention, one token at a time."""
    state, out = torch.zeros(k.shape[1], v.shape[1]), torch.empty_like(v)
    for t, decay in enumerate(F.logsigmoid(gate.float()).div(8).exp()):
        state = state * decay + torch.outer(k[t].float(), v[t].float())
        out[t] = q[t].float() @ state
    return out


def parallel_recurrence(q, k, v, gate, way):
    logs = F.logsigmoid(gate.float()).div(8).cumsum(0)
    scores = (q.float() @ k.float().T * (logs[:, None] - logs).exp()).tril()
    scores = scores.to(q.dtype).float() if way == "half scores" else scores
    scores = scores.tril(-1) if way == "lacks the diagonal" else scores
    return (scores @ v.float()).to(q.dtype)


def layers(x, weights):
    for weight in weights:
        x = x + F.gelu(F.rms_norm(x, x.shape[-1:], eps=1e-5) @ weight)
    return x


PROBLEMS = [
    Problem(
        "sum",
        lambda x: x.sum(-1),
        lambda draw: (draw.data(5, 4096, grad=False),),
        options(total, "in order", "lanes", "blocks"),
        options(total, "lacks the last term", "adds blocks in float16"),
    ),
    Problem(
        "linear",
        lambda x, weight, bias: F.linear(x, weight, bias),
        lambda draw: (draw.data(12, 520), draw.weight(10, 520), draw.weight(10)),
        options(linear, "in order", "split"),
        options(linear, "lacks the last block", "adds blocks in float16"),
    ),
    Problem(
        "product_of_like_data",
        lambda a, b: a @ b,
        lambda draw: (draw.data(4, 512, grad=False), draw.data(512, 4, grad=False)),
        options(lambda a, b, way: product(a, b, way).to(a.dtype), "in order", "split"),
    ),
    Problem(
        "cumsum",
        lambda x: x.cumsum(-1),
        lambda draw: (draw.data(3, 1000, grad=False),),
        options(scan, "in order", "doubling"),
    ),
    Problem(
        "recurrence",
        recurrence,
        lambda draw: (draw.weight(6, 8), draw.weight(6, 8), draw.data(6, 8), draw.weight(6)),
        options(parallel_recurrence, "wide", "half scores"),
        options(parallel_recurrence, "lacks the diagonal"),
    ),
    Problem(
        "layers",
        layers,
        lambda draw: (draw.data(6, 32), draw.weight(3, 32, 32, scale=0.2)),
        {"wide": in_float32(layers)},
    ),
]
