"""Activations, rotary embeddings and optimizers."""

import math

import torch
import torch.nn.functional as F

from pytorch.problems.problem import Problem, in_float32, options, rounded, with_backward

ROOT = math.sqrt(2 / math.pi)


@with_backward
def gelu(x, way):
    x = x.float()
    share = (-x * 0.5**0.5).erfc() / 2 if way == "erfc" else (1 + (x / 2**0.5).erf()) / 2
    slope = share + x * (-x * x / 2).exp() * (0.4 if way == "short constant" else ROOT / 2)
    y = F.gelu(x, approximate="tanh") if way == "tanh form" else x * share
    return y, lambda dy: [dy * slope]


@with_backward
def tanh_gelu(x, way):
    x = x.float()
    inner = ROOT * x * (1 + 0.044715 * x * x)
    tanh = 1 - 2 / ((2 * inner).exp() + 1) if way == "exp" else inner.tanh()
    share = (2 * inner).sigmoid() if way == "sigmoid" else (1 + tanh) / 2
    cubic = (1 if way == "dx lacks a factor" else 3) * 0.044715
    slope = share + x * (1 - tanh * tanh) / 2 * ROOT * (1 + cubic * x * x)
    return x * share, lambda dy: [dy * slope]


@with_backward
def swiglu(gate, up, way):
    a, b = gate.float(), up.float()
    sigmoid = (1 + (a / 2).tanh()) / 2 if way == "tanh" else 1 / (1 + (-a).exp())
    if way == "exp2":
        sigmoid = 1 / (1 + (a * -math.log2(math.e)).exp2())
    silu = rounded(a * sigmoid, gate) if way == "half silu" else a * sigmoid
    silu = silu.bfloat16().float() if way == "silu in bfloat16" else silu
    slope = sigmoid + a * sigmoid * (1 - sigmoid) * (way != "da lacks a term")
    return silu * b, lambda dy: (dy * b * slope, dy * silu)


def angles(x, dtype=torch.float32):
    size = x.shape[-1]
    frequencies = 1 / 10000 ** (torch.arange(0, size, 2).float() / size)
    return torch.outer(torch.arange(1000, 1000 + x.shape[-2]).to(dtype), frequencies.to(dtype))


def rope_reference(x):
    turns = angles(x).repeat(1, 2)
    a, b = x.chunk(2, -1)
    return x * turns.cos().to(x.dtype) + torch.cat((-b, a), -1) * turns.sin().to(x.dtype)


def complex_rope(x):
    pairs = torch.view_as_complex(torch.stack(x.float().chunk(2, -1), -1))
    turned = pairs * torch.polar(torch.ones(()), angles(x))
    return torch.cat(torch.view_as_real(turned).unbind(-1), -1).to(x.dtype)


@with_backward
def rope(x, way):
    turns = angles(x, torch.float16 if way == "angles in float16" else torch.float32).float()
    if way == "exp":
        powers = torch.arange(0, x.shape[-1], 2) * (-math.log(10000) / x.shape[-1])
        turns = torch.outer(torch.arange(1000.0, 1000 + x.shape[-2]), powers.exp())

    def turned(y, cos, sin):
        a, b = y.float().chunk(2, -1)
        return torch.cat((a * cos - b * sin, b * cos + a * sin), -1)

    cos, sin = turns.cos(), turns.sin()
    back = sin if way == "backward turns forward" else -sin
    return turned(x, cos, sin), lambda dy: [turned(dy, cos, back)]


RATE, DECAY, BETAS, STEP = 1e-2, 0.1, (0.9, 0.999), 3


def adam_reference(p, g, m, v):
    p.mul_(1 - RATE * DECAY)
    m.lerp_(g.to(m.dtype), 1 - BETAS[0])
    v.mul_(BETAS[1]).addcmul_(g, g, value=1 - BETAS[1])
    root = (v.sqrt() / math.sqrt(1 - BETAS[1] ** STEP)).add_(1e-8)
    p.addcdiv_(m, root, value=-RATE / (1 - BETAS[0] ** STEP))


def adam(p, g, m, v, way):
    # A kernel gets its settings as float32, in which 1 - beta loses digits.
    first, second = torch.tensor(BETAS) if way == "float32 betas" else BETAS
    wide, g, step = p.float(), g.float(), STEP + (way == "is a step ahead")
    mean = first * m.float() + (1 - first) * g
    square = second * v.float() + (1 - second) * g * g
    unbiased = square / (1 - second**step)
    root = (unbiased + 1e-8).sqrt() if way == "eps inside" else unbiased.sqrt() + 1e-8
    update = mean / (1 - first**step) / root + DECAY * wide * (way != "lacks weight decay")
    p.copy_(wide - RATE * update)
    m.copy_(mean)
    v.copy_(square)


def adam_example(draw):
    moments = draw.data(500, grad=False).float() / 3, draw.data(500, grad=False).float() ** 2 / 300
    return draw.weight(500, grad=False), draw.data(500, grad=False), *moments


def sgd_reference(p, g, momentum):
    momentum.mul_(0.9).add_(g.add(p, alpha=DECAY))
    p.add_(momentum, alpha=-RATE)


def sgd(p, g, momentum, way):
    new = 0.9 * momentum.float() + (g.float() + DECAY * p.float())
    old = momentum.clone()
    momentum.copy_(new)
    used = {"wide": new, "stored": momentum.float(), "uses the old momentum": old.float()}[way]
    p.copy_(p.float() - RATE * used)


def values(draw):
    return (draw.data(8, 250),)


ROPES = {**options(rope, "halves", "exp"), "complex": complex_rope}

PROBLEMS = [
    Problem(
        "gelu",
        lambda x: F.gelu(x),
        values,
        options(gelu, "erf", "erfc"),
        options(gelu, "tanh form", "short constant"),
    ),
    Problem(
        "tanh_gelu",
        lambda x: F.gelu(x, approximate="tanh"),
        values,
        options(tanh_gelu, "tanh", "exp", "sigmoid"),
        options(tanh_gelu, "dx lacks a factor"),
    ),
    Problem(
        "swiglu",
        lambda a, b: F.silu(a) * b,
        lambda draw: (draw.data(8, 250), draw.weight(8, 250)),
        options(swiglu, "exp", "exp2", "tanh", "half silu"),
        options(swiglu, "da lacks a term", "silu in bfloat16"),
    ),
    Problem(
        "rope",
        rope_reference,
        lambda draw: (draw.data(2, 20, 32),),
        {**ROPES, "wide": in_float32(rope_reference)},
        options(rope, "angles in float16", "backward turns forward"),
    ),
    Problem("complex_rope", complex_rope, lambda draw: (draw.data(2, 20, 32),), ROPES),
    Problem(
        "adam",
        adam_reference,
        adam_example,
        options(adam, "fused", "float32 betas"),
        options(adam, "is a step ahead", "eps inside", "lacks weight decay"),
    ),
    Problem(
        "sgd",
        sgd_reference,
        lambda draw: tuple(draw.data(500, grad=False) for _ in range(3)),
        options(sgd, "wide", "stored"),
        options(sgd, "uses the old momentum"),
    ),
]
