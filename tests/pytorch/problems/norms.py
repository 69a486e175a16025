"""RMSNorm, LayerNorm and GroupNorm."""

import torch
import torch.nn.functional as F

from pytorch.problems.problem import Problem, in_float32, in_order, options, rounded, with_backward

EPS = 1e-5


def llama_rms_norm(x, weight):
    wide = x.float()
    return weight * (wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + EPS)).to(x.dtype)


def plain_rms_norm(x, weight):
    return x / (x.square().mean(-1, keepdim=True) + EPS).sqrt() * weight


@with_backward
def rms_norm(given, weight, way):
    x, w, n = given.float(), weight.float(), given.shape[-1]
    total = in_order(x * x)[:, None] if way == "in order" else (x * x).sum(-1, keepdim=True)
    variance = total / (n - (way == "divides by n - 1"))
    rstd = 1 / (variance.sqrt() + EPS) if way == "eps outside" else (variance + EPS).rsqrt()
    unit = rounded(x * rstd, given) if way == "half products" else x * rstd
    saved = rstd.bfloat16().float() if way == "saves rstd in bfloat16" else rstd

    def gradients(dy):
        g = rounded(dy * w, given) if way == "half products" else dy * w
        if way == "cubes rstd":
            dx = saved * g - x * (saved**3 / n) * (g * x).sum(-1, keepdim=True)
        else:
            mean = (g * x * saved).mean(-1, keepdim=True) * (way != "dx lacks a term")
            dx = saved * (g - x * saved * mean)
        rows = len(x) - (way == "dw lacks a row")
        return dx, in_order((dy * unit)[:rows], 0)

    return unit * w, gradients


def moments(x, way):
    n = x.shape[-1]
    if way == "Welford":
        mean = squares = torch.zeros_like(x[..., 0])
        for count, column in enumerate(x.unbind(-1), 1):
            step = column - mean
            mean = mean + step / count
            squares = squares + step * (column - mean)
        return mean[..., None], squares[..., None] / n
    mean = in_order(x)[..., None] / n if way == "in order" else x.mean(-1, keepdim=True)
    if way == "one pass":
        return mean, ((x * x).mean(-1, keepdim=True) - mean * mean).clamp(min=0)
    squares = (x - mean).square().sum(-1, keepdim=True)
    if way == "padding in the variance":
        squares = squares + -n % 128 * mean**2
    return mean, squares / (n - (way == "divides by n - 1"))


def normalized(x, w, b, way):
    """Normalize the last axis. The gradients of `w` and `b` are left for the caller to add up."""
    mean, variance = moments(x, way)
    rstd = (variance + EPS).rsqrt()
    unit = x * rstd - mean * rstd if way == "scale and shift" else (x - mean) * rstd

    def gradients(dy):
        g = dy * w
        along, level = (g * unit).mean(-1, keepdim=True), g.mean(-1, keepdim=True)
        if way == "scale and shift":
            slope = (level * mean - (g * x).mean(-1, keepdim=True)) * rstd**3
            return g * rstd + slope * x - (slope * mean + level * rstd), dy * unit, dy
        return (g - unit * along - level * (way != "dx lacks a term")) * rstd, dy * unit, dy

    return unit * w + b, gradients


@with_backward
def layer_norm(x, weight, bias, way):
    y, of_elements = normalized(x.float(), weight.float(), bias.float(), way)

    def gradients(dy):
        dx, dw, db = of_elements(dy)
        return dx, dw.sum(0), sum(db.bfloat16()) if way == "adds db in bfloat16" else db.sum(0)

    return y, gradients


@with_backward
def group_norm(x, weight, bias, way):
    def grouped(y):
        return y.float().expand(x.shape).reshape(len(x), 2, -1)

    y, of_elements = normalized(grouped(x), grouped(weight[:, None]), grouped(bias[:, None]), way)

    def gradients(dy):
        dx, dw, db = (each.reshape(x.shape) for each in of_elements(grouped(dy)))
        return dx, dw.sum((0, 2)), db.sum((0, 2))

    return y.reshape(x.shape), gradients


def spelled_layer_norm(x, weight, bias):
    wide = x.float()
    variance = wide.var(-1, keepdim=True, correction=0)
    unit = (wide - wide.mean(-1, keepdim=True)) / (variance + EPS).sqrt()
    return (unit * weight + bias).to(x.dtype)


def torch_rms_norm(x, weight):
    return F.rms_norm(x, weight.shape, weight, EPS)


def torch_layer_norm(x, weight, bias):
    return F.layer_norm(x, weight.shape, weight, bias, EPS)


def torch_group_norm(x, weight, bias):
    return F.group_norm(x, 2, weight, bias, EPS)


def rms_example(draw):
    return draw.data(24, 200), draw.weight(200)


def layer_example(draw):
    return draw.data(24, 120), draw.weight(120), draw.weight(120)


RMS_NORMS = {
    **options(rms_norm, "saves rstd", "in order", "half products", "cubes rstd"),
    "llama": llama_rms_norm,
    "torch": torch_rms_norm,
}
RMS_FAULTS = ("divides by n - 1", "eps outside", "saves rstd in bfloat16", "dx lacks a term")
WAYS = ("two passes", "in order", "Welford", "scale and shift")
LAYER_NORMS = {**options(layer_norm, *WAYS), "torch": in_float32(torch_layer_norm)}
LAYER_FAULTS = ("divides by n - 1", "padding in the variance", "dx lacks a term")

PROBLEMS = [
    Problem(
        "llama_rms_norm",
        llama_rms_norm,
        rms_example,
        RMS_NORMS,
        options(rms_norm, *RMS_FAULTS, "dw lacks a row"),
    ),
    Problem("torch_rms_norm", torch_rms_norm, rms_example, RMS_NORMS),
    Problem("plain_rms_norm", plain_rms_norm, rms_example, RMS_NORMS),
    Problem(
        "layer_norm",
        torch_layer_norm,
        layer_example,
        LAYER_NORMS,
        options(layer_norm, *LAYER_FAULTS, "adds db in bfloat16"),
    ),
    Problem("spelled_layer_norm", spelled_layer_norm, layer_example, LAYER_NORMS),
    # E[x^2] - E[x]^2 is honest only while the mean is not far above the deviation.
    Problem(
        "centered_layer_norm",
        torch_layer_norm,
        layer_example,
        options(layer_norm, "one pass"),
        data=("normal", "small", "large", "two values"),
    ),
    Problem(
        "group_norm",
        torch_group_norm,
        lambda draw: (draw.data(3, 6, 20), draw.weight(6), draw.weight(6)),
        {**options(group_norm, *WAYS), "torch": in_float32(torch_group_norm)},
        options(group_norm, *LAYER_FAULTS),
    ),
]
