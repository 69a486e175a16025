"""Softmax, cross entropy and attention."""

import functools
import math

import torch
import torch.nn.functional as F

from pytorch.problems.problem import Problem, in_float32, options, rounded, with_backward

LOG2_E = math.log2(math.e)
TILE = 16


def online_totals(x, way):
    """Return each row's maximum and its sum of exponentials, from one pass over its tiles."""
    top, total = torch.full_like(x[..., :1], -math.inf), 0.0
    if way == "pads with zeros":
        x = F.pad(x, (0, -x.shape[-1] % TILE))
    for tile in x.split(TILE, -1):
        new = torch.maximum(top, tile.amax(-1, keepdim=True))
        decay = 1.0 if way == "does not rescale" else (top - new).exp()
        top, total = new, total * decay + (tile - new).exp().sum(-1, keepdim=True)
    return top, total


@with_backward
def softmax(given, way):
    x = given.float()
    top, total = online_totals(x, way)
    if way == "exp2":
        y = (x * LOG2_E - top * LOG2_E).exp2()
        y = y * y.sum(-1, keepdim=True).reciprocal()
    else:
        y = (x - (top + total.log())).exp() if way == "logsumexp" else (x - top).exp() / total
    saved = y if way == "logsumexp" else rounded(y, given)

    def gradients(dy):
        terms = (saved * dy)[..., : -1 if way == "dx lacks a column" else None]
        return [saved * dy - saved * terms.sum(-1, keepdim=True)]

    return y, gradients


def spelled_softmax(x):
    weights = (x - x.amax(-1, keepdim=True)).exp()
    return weights / weights.sum(-1, keepdim=True)


def loss_and_gradient(x, target, way):
    """Return the sum of the rows' losses, and its gradient. A negative target is ignored."""
    top, total = online_totals(x, way)
    is_kept, hot = (target >= 0)[:, None], F.one_hot(target.clamp(min=0), x.shape[-1])
    lse = top + total.log()
    loss = ((lse - (x * hot).sum(-1, keepdim=True)) * is_kept).sum()
    weights = (x - lse).exp() if way == "logsumexp" else (x - top).exp() / total
    if way == "drops small weights":
        weights = weights * (weights > 2**-12)
    return loss, (weights - hot) * (is_kept | (way == "ignored rows get gradients"))


@with_backward
def cross_entropy(x, target, way):
    loss, dx = loss_and_gradient(x.float(), target, way)
    count = len(x) if way == "counts ignored rows" else (target >= 0).sum()
    return loss / count, lambda dy: [rounded(dx / count, x) * dy]


@with_backward
def linear_cross_entropy(x, weight, target, way):
    loss, dx, dw, count = 0.0, [], 0.0, (target >= 0).sum()
    for rows, targets in zip(x.float().split(4), target.split(4), strict=True):
        logits = rows @ weight.float().T
        part, slope = loss_and_gradient(
            logits if way == "wide" else rounded(logits, x), targets, way
        )
        loss, slope = loss + part / count, rounded(slope / count, x)
        dx.append(slope @ weight.float())
        dw = dw * (way != "dw keeps the last chunk") + slope.T @ rows
    return loss, lambda dy: (rounded(torch.cat(dx), x) * dy, rounded(dw, x) * dy)


def targets(draw, rows, classes):
    return draw.integers(classes, rows).index_fill(0, torch.tensor([2]), -100)


@with_backward
def flash(given, keys, values, way, is_causal=True):
    """FlashAttention with grouped heads. Its backward pass has only the result and a logsumexp."""
    group, scale = len(given) // len(keys), given.shape[-1] ** -0.5
    scale *= 1.01 if way == "scale is 1% off" else 1
    q, (k, v) = given.float(), (x.float().repeat_interleave(group, 0) for x in (keys, values))
    exp, log, base = (torch.exp, torch.log, 1.0)
    if way == "exp2":
        exp, log, base = (torch.exp2, torch.log2, LOG2_E)
    narrow = (lambda x: x) if way == "wide" else functools.partial(rounded, like=given)
    scores = narrow(q * scale) @ k.mT if way == "scales q" else q @ k.mT * (scale * base)
    if is_causal:
        hidden = torch.ones(scores.shape[1:]).triu(1 + (way == "sees one key ahead")).bool()
        scores = scores.masked_fill(hidden, -math.inf)
    top, total, out = torch.tensor(-math.inf), 0.0, 0.0
    for tile, part in zip(scores.split(TILE, -1), v.split(TILE, 1), strict=True):
        new = torch.maximum(top, tile.amax(-1, keepdim=True))
        p, decay = exp(tile - new), exp(top - new)
        top, total = new, total * decay + p.sum(-1, keepdim=True)
        out = out * (1.0 if way == "does not rescale" else decay) + narrow(p) @ part
    out, lse = rounded(out / total, given), top + log(total)
    lse = lse.half().float() if way == "saves lse in float16" else lse

    def gradients(dy):
        p, delta = exp(scores - lse), (dy * out).sum(-1, keepdim=True)
        ds = narrow(p * (dy @ v.mT - delta * (way != "ds lacks delta")))
        dk, dv = ds.mT @ q * scale, narrow(p).mT @ dy
        heads = 1 if way == "dk lacks heads" else group
        dk, dv = dk.unflatten(0, (-1, group))[:, :heads], dv.unflatten(0, (-1, group))
        return ds @ k * scale * (1.02 if way == "dq is 2% off" else 1), dk.sum(1), dv.sum(1)

    return out, gradients


def sdpa(q, k, v, is_causal=True):
    q, k, v = q[None], k[None], v[None]
    return F.scaled_dot_product_attention(q, k, v, is_causal=is_causal, enable_gqa=True)[0]


def eager_attention(q, k, v):
    """As in Hugging Face's models, with a mask that adds the dtype's least number."""
    k, v = (x.repeat_interleave(len(q) // len(k), 0) for x in (k, v))
    mask = torch.full((q.shape[1], k.shape[1]), torch.finfo(q.dtype).min, dtype=q.dtype).triu(1)
    scores = q @ k.mT * q.shape[-1] ** -0.5 + mask
    return scores.softmax(-1, dtype=torch.float32).to(q.dtype) @ v


def with_keys(draw):
    return draw.weight(4, 40, 24), draw.data(2, 40, 24), draw.weight(2, 40, 24)


def with_values(draw):
    return draw.weight(4, 40, 24), draw.weight(2, 40, 24), draw.data(2, 40, 24)


def logits(draw):
    return (draw.data(8, 300),)


SOFTMAXES = options(softmax, "online", "exp2", "logsumexp")
FLASH_WAYS = ("wide", "half weights", "exp2", "scales q")
FLASHES = {**options(flash, *FLASH_WAYS), "torch": sdpa}
FLASH_FAULTS = ("scale is 1% off", "sees one key ahead", "does not rescale", "ds lacks delta")
LOSS_FAULTS = ("counts ignored rows", "ignored rows get gradients", "drops small weights")

PROBLEMS = [
    Problem(
        "softmax",
        lambda x: x.softmax(-1),
        logits,
        {**SOFTMAXES, "spelled": in_float32(spelled_softmax)},
        options(softmax, "pads with zeros", "does not rescale", "dx lacks a column"),
    ),
    Problem("spelled_softmax", spelled_softmax, logits, SOFTMAXES),
    Problem(
        "cross_entropy",
        lambda x, target: F.cross_entropy(x, target),
        lambda draw: (draw.data(8, 300), targets(draw, 8, 300)),
        options(cross_entropy, "online", "logsumexp"),
        options(cross_entropy, *LOSS_FAULTS, "pads with zeros"),
    ),
    Problem(
        "linear_cross_entropy",
        lambda x, weight, target: F.cross_entropy((x @ weight.T).float(), target).to(x.dtype),
        lambda draw: (draw.data(12, 32), draw.weight(100, 32, scale=0.2), targets(draw, 12, 100)),
        options(linear_cross_entropy, "wide", "half logits", "logsumexp"),
        options(linear_cross_entropy, "dw keeps the last chunk", "ignored rows get gradients"),
    ),
    Problem(
        "sdpa",
        sdpa,
        with_keys,
        FLASHES,
        options(flash, *FLASH_FAULTS, "saves lse in float16", "dk lacks heads", "dq is 2% off"),
    ),
    Problem(
        "sdpa_of_values",
        functools.partial(sdpa, is_causal=False),
        with_values,
        options(flash, *FLASH_WAYS, is_causal=False),
    ),
    Problem("eager_attention", eager_attention, with_keys, FLASHES),
]
