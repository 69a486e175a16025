"""PyTorch's activations."""

import math

import torch
from torch.nn import functional

import opconform
from opconform_targets.torch_target.unary import offer

target = opconform.Target("torch")

offer(
    target,
    {
        "Relu": torch.relu,
        "Sigmoid": torch.sigmoid,
        "Softsign": functional.softsign,
        "Mish": functional.mish,
        "HardSwish": functional.hardswish,
        "Swish": functional.silu,
    },
)


@target.kernel("Clip", layouts=True)
def clip(x: torch.Tensor, *, min: float | None, max: float | None) -> torch.Tensor:
    if min is None and max is None:
        raise opconform.Unsupported("torch.clamp needs a limit")
    if x.dtype == torch.uint64:
        raise opconform.Unsupported("torch.clamp takes neither uint64 tensors nor such limits")
    return torch.clamp(x, min, max)


@target.kernel("LeakyRelu", layouts=True)
def leaky_relu(x: torch.Tensor, *, alpha: float) -> torch.Tensor:
    return functional.leaky_relu(x, alpha)


@target.kernel("PRelu", layouts=True)
def prelu(x: torch.Tensor, slope: torch.Tensor) -> torch.Tensor:
    # torch.prelu takes a slope for each channel only; the kernel behind it takes any.
    return torch.ops.aten._prelu_kernel(x, slope.expand_as(x))


@target.kernel("Elu", layouts=True)
def elu(x: torch.Tensor, *, alpha: float) -> torch.Tensor:
    return functional.elu(x, alpha)


@target.kernel("Selu", layouts=True)
def selu(x: torch.Tensor, *, alpha: float, gamma: float) -> torch.Tensor:
    # torch.selu is this call, with fixed constants.
    return torch.ops.aten.elu(x, alpha, gamma)


@target.kernel("Celu", layouts=True)
def celu(x: torch.Tensor, *, alpha: float) -> torch.Tensor:
    return functional.celu(x, alpha)


@target.kernel("HardSigmoid", layouts=True)
def hard_sigmoid(x: torch.Tensor, *, alpha: float, beta: float) -> torch.Tensor:
    if not (math.isclose(alpha, 1 / 6, rel_tol=2**-24) and beta == 0.5):
        raise opconform.Unsupported("PyTorch's hardsigmoid has alpha 1/6 and beta 1/2")
    if x.dtype == torch.float64:
        raise opconform.Unsupported("ONNX's alpha is a float32, and PyTorch's 1/6 is finer")
    return functional.hardsigmoid(x)


@target.kernel("Softplus", layouts=True)
def softplus(x: torch.Tensor) -> torch.Tensor:
    # PyTorch's op is defined as x above a threshold. From 40, that is ONNX's op in float64 too.
    return functional.softplus(x, threshold=40)


@target.kernel("Gelu", layouts=True)
def gelu(x: torch.Tensor, *, approximate: str) -> torch.Tensor:
    return functional.gelu(x, approximate=approximate)


@target.kernel("ThresholdedRelu", layouts=True)
def thresholded_relu(x: torch.Tensor, *, alpha: float) -> torch.Tensor:
    return functional.threshold(x, alpha, 0)


@target.kernel("Shrink", layouts=True)
def shrink(x: torch.Tensor, *, bias: float, lambd: float) -> torch.Tensor:
    if lambd < 0 or bias not in (0, lambd):
        raise opconform.Unsupported("PyTorch shrinks by 0 or by lambd, which is not negative")
    return functional.softshrink(x, lambd) if bias else functional.hardshrink(x, lambd)
