"""Convolutions, batch norm, embeddings, pools and losses."""

import torch
import torch.nn.functional as F

from pytorch.problems.problem import Problem, in_float32, options, rounded


@in_float32
def causal_convolution(x, weight, bias, way):
    length, width = x.shape[-1], weight.shape[-1]
    padded = F.pad(x, (width - 1, 0), "replicate" if way == "pads with the edge" else "constant")
    if way == "unfold":
        return F.silu((padded.unfold(-1, width, 1) * weight).sum(-1) + bias[:, None])
    taps = (padded[..., n : n + length] * weight[..., n] for n in range(width))
    return F.silu(sum(taps, bias[:, None]))


def convolution_reference(x, weight, bias):
    return F.silu(F.conv1d(x, weight, bias, padding=3, groups=len(weight))[..., :-3])


@in_float32
def batch_norm(x, weight, bias, way):
    variance, mean = torch.var_mean(x, 0, correction=int(way == "divides by n - 1"))
    scale = weight * (variance + 1e-5).rsqrt()
    return x * scale + (bias - mean * scale) if way == "folded" else (x - mean) * scale + bias


def folded_norm_and_product(x, scale, weight, way):
    """The norm's factor moves behind the product, and its weight into the matrix."""
    folded = scale.float()[:, None] * weight.float()
    folded = rounded(folded, x) if way == "half matrix" else folded
    rstd = (x.float().square().mean(-1, keepdim=True) + 1e-5).rsqrt()
    return (x.float() @ folded * rstd).to(x.dtype)


@in_float32
def mean_of_rows(table, rows, way):
    counts = F.one_hot(rows, len(table)).sum(1)
    return (counts.clamp(max=1) if way == "drops repeats" else counts).float() / 6 @ table


@in_float32
def logistic_loss(x, target, way):
    if way == "logsigmoid":
        return -(target * F.logsigmoid(x) + (1 - target) * F.logsigmoid(-x))
    return x.clamp(min=0) - x * target + (1 + (-x.abs()).exp()).log()


@in_float32
def softplus(x, way):
    if way == "logaddexp":
        return torch.logaddexp(x, torch.zeros(()))
    return torch.where(x > 20, x, (1 + x.clamp(max=20).exp()).log())


@in_float32
def divergence(x, y, way):
    log_q, log_p = (z - z.logsumexp(-1, keepdim=True) for z in (x, y))
    if way == "entropies":
        return (log_p.exp() * log_p).sum(-1) - (log_p.exp() * log_q).sum(-1)
    return (y.softmax(-1) * (y - x)).sum(-1) + x.logsumexp(-1) - y.logsumexp(-1)


def divergence_reference(x, y):
    return F.kl_div(x.log_softmax(-1), y.log_softmax(-1), reduction="none", log_target=True).sum(-1)


@in_float32
def cosine(x, y, way):
    if way == "normalizes first":
        return (F.normalize(x, dim=-1) * F.normalize(y, dim=-1)).sum(-1)
    return (x * y).sum(-1) * ((x * x).sum(-1) * (y * y).sum(-1)).rsqrt()


def padded_softmax(x, is_hidden):
    """One row is hidden throughout, so the mask's rounding decides its weights."""
    return (x + is_hidden.to(x.dtype) * torch.finfo(x.dtype).min).softmax(-1)


def wide_padded_softmax(x, is_hidden):
    return (x.float() + is_hidden * torch.finfo(x.dtype).min).softmax(-1).to(x.dtype)


@in_float32
def capped(x, way):
    return 30 * (2 * (x / 15).sigmoid() - 1) if way == "sigmoid" else 30 * (x * (1 / 30)).tanh()


def pair(draw):
    return draw.data(6, 100), draw.weight(6, 100)


PROBLEMS = [
    Problem(
        "causal_convolution",
        convolution_reference,
        lambda draw: (draw.data(2, 5, 30), draw.weight(5, 1, 4), draw.weight(5)),
        options(causal_convolution, "unfold", "taps"),
        options(causal_convolution, "pads with the edge"),
    ),
    Problem(
        "batch_norm",
        lambda x, weight, bias: F.batch_norm(x, None, None, weight, bias, training=True),
        lambda draw: (draw.data(50, 8), draw.weight(8), draw.weight(8)),
        options(batch_norm, "folded", "centered"),
        options(batch_norm, "divides by n - 1"),
    ),
    Problem(
        "norm_and_product",
        lambda x, scale, weight: F.rms_norm(x, scale.shape, scale, 1e-5) @ weight,
        lambda draw: (draw.data(6, 64), draw.weight(64), draw.weight(64, 10)),
        options(folded_norm_and_product, "wide", "half matrix"),
    ),
    Problem(
        "mean_of_rows",
        lambda table, rows: F.embedding(rows, table).mean(1),
        lambda draw: (draw.data(10, 16), draw.integers(10, 8, 6)),
        options(mean_of_rows, "counts"),
        options(mean_of_rows, "drops repeats"),
    ),
    Problem(
        "logistic_loss",
        lambda x, target: F.binary_cross_entropy_with_logits(x, target, reduction="none"),
        lambda draw: (draw.data(6, 100), draw.integers(2, 6, 100).to(draw.dtype)),
        options(logistic_loss, "logsigmoid", "log"),
    ),
    Problem(
        "softplus",
        lambda x: F.softplus(x),
        lambda draw: (draw.data(6, 100),),
        options(softplus, "logaddexp", "log"),
    ),
    Problem("divergence", divergence_reference, pair, options(divergence, "entropies", "logits")),
    Problem(
        "cosine",
        lambda x, y: F.cosine_similarity(x, y, -1),
        pair,
        options(cosine, "normalizes first", "one root"),
    ),
    Problem(
        "padded_softmax",
        padded_softmax,
        lambda draw: (draw.data(9, 9), torch.ones(9, 9).triu().bool()),
        {"wide": wide_padded_softmax, "torch": padded_softmax},
    ),
    Problem(
        "capped",
        lambda x: 30 * (x / 30).tanh(),
        lambda draw: (draw.data(6, 100),),
        options(capped, "sigmoid", "tanh"),
    ),
]
