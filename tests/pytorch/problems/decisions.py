"""Functions that jump: quantization, routing, max pools and argmax."""

import torch
import torch.nn.functional as F

from pytorch.problems.problem import Problem, in_float32, options, with_backward


def int8_reference(x):
    scale = x.abs().amax(-1, keepdim=True).float() / 127
    return ((x / scale).round().clamp(-127, 127).to(torch.int8) * scale).to(x.dtype)


def int8(x, way):
    top = x.float().abs().amax(-1, keepdim=True)
    steps = x.float() * (127 / top) if way == "reciprocal" else x.float() / top * 127
    whole = steps.trunc() if way == "truncates" else steps.round()
    return (whole * top / 127).to(x.dtype)


def fp8_reference(x):
    scale = x.float().abs().amax(-1, keepdim=True) / 448
    return (x.float() / scale).clamp(-448, 448).to(torch.float8_e4m3fn), scale


def fp8(x, way):
    top, largest = x.float().abs().amax(-1, keepdim=True), 440 if way == "wrong range" else 448
    steps = x.float() * (largest / top) if way == "reciprocal" else x.float() * largest / top
    return steps.clamp(-448, 448).to(torch.float8_e4m3fn), top * (1 / 448)


def routing_reference(x, gate, experts):
    weights, chosen = (x @ gate).softmax(-1).topk(2)
    weights = weights / weights.sum(-1, keepdim=True)
    return (torch.einsum("tkio,ti->tko", experts[chosen], x) * weights[..., None]).sum(1)


@in_float32
def routing(x, gate, experts, way):
    logits = x @ gate
    chosen = logits.argsort(dim=-1, stable=True)[:, -2:]
    hidden = torch.full_like(logits, -torch.inf).scatter(1, chosen, 0.0)
    weights = logits.softmax(-1) * hidden.exp() if way == "does not renormalize" else None
    weights = (logits + hidden).softmax(-1) if weights is None else weights
    return (x @ experts * weights.T[..., None]).sum(0)


@with_backward
def max_pool(x, way):
    windows = x.float().unflatten(-1, (-1, 4))
    winners = 3 - windows.flip(-1).argmax(-1) if way == "last wins" else windows.argmax(-1)
    hot = F.one_hot(winners, 4) if way != "gradient goes first" else F.one_hot(winners * 0, 4)
    return windows.amax(-1), lambda dy: [(hot * dy[..., None]).flatten(-2)]


def greedy(x, weight, way):
    logits = x.float() @ weight.float()
    logits = logits.to(x.dtype) if way == "half logits" else logits
    return logits[:, : 32 if way == "lacks the tail" else None].argmax(-1)


def values(draw):
    return (draw.data(8, 128, grad=False),)


PROBLEMS = [
    Problem(
        "int8",
        int8_reference,
        values,
        options(int8, "reciprocal", "quotient"),
        options(int8, "truncates"),
    ),
    Problem(
        "fp8",
        fp8_reference,
        values,
        options(fp8, "reciprocal", "quotient"),
        options(fp8, "wrong range"),
    ),
    Problem(
        "routing",
        routing_reference,
        lambda draw: (draw.data(16, 16), draw.weight(16, 6, scale=0.2), draw.weight(6, 16, 8)),
        options(routing, "dense"),
        options(routing, "does not renormalize"),
    ),
    Problem(
        "max_pool",
        lambda x: F.max_pool1d(x, 4),
        lambda draw: (draw.data(2, 3, 64),),
        options(max_pool, "first wins", "last wins"),
        options(max_pool, "gradient goes first"),
    ),
    Problem(
        "argmax",
        lambda x, weight: (x @ weight).argmax(-1),
        lambda draw: (draw.data(64, 16, grad=False), draw.weight(16, 40, grad=False)),
        options(greedy, "wide", "half logits"),
        options(greedy, "lacks the tail"),
    ),
]
