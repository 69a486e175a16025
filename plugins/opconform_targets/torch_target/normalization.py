"""PyTorch's softmax and normalization layers."""

from collections.abc import Callable
from typing import Any

import torch
from torch.nn import functional

import opconform

target = opconform.Target("torch")


def _add_both_versions(op: str, along: Callable[..., Any]) -> None:
    @target.kernel(op, since=13)
    def kernel(x: Any, *, axis: int) -> Any:
        return along(x, axis)

    @target.kernel(op, until=12)
    def flattened(x: Any, *, axis: int) -> Any:
        return along(x.flatten(axis), -1).reshape(x.shape)


_add_both_versions("Softmax", torch.softmax)
_add_both_versions("LogSoftmax", torch.log_softmax)


def _normalized_shape(x: Any, axis: int, *weights: Any) -> Any:
    shape = x.shape[axis:]
    if any(each is not None and each.shape != shape for each in weights):
        raise opconform.Unsupported("torch does not broadcast the weights")
    return shape


@target.kernel("LayerNormalization")
def layer_norm(x: Any, scale: Any, b: Any = None, *, axis: int, epsilon: float) -> Any:
    outputs = torch.native_layer_norm(x, _normalized_shape(x, axis, scale, b), scale, b, epsilon)
    # ONNX wants the statistics in float32, and torch may give them in the type of the input.
    return outputs if outputs[1].dtype == torch.float32 else outputs[0]


@target.kernel("RMSNormalization")
def rms_norm(x: Any, scale: Any, *, axis: int, epsilon: float) -> Any:
    if scale.dtype != x.dtype:
        raise opconform.Unsupported("torch gives the type of the input, not that of the scale")
    return functional.rms_norm(x, _normalized_shape(x, axis, scale), scale, epsilon)


# The wrappers in torch.nn.functional refuse statistics of one element; the operators do not.
@target.kernel("GroupNormalization")
def group_norm(x: Any, scale: Any, bias: Any, *, num_groups: int, epsilon: float) -> Any:
    return torch.group_norm(x, num_groups, scale, bias, epsilon)


@target.kernel("InstanceNormalization")
def instance_norm(x: Any, scale: Any, bias: Any, *, epsilon: float) -> Any:
    return torch.instance_norm(x, scale, bias, None, None, True, 0.0, epsilon, True)


@target.kernel("BatchNormalization")
def batch_norm(x: Any, scale: Any, b: Any, mean: Any, var: Any, *, epsilon: float) -> Any:
    """Inference only: in training, torch keeps the sample variance and ONNX does not."""
    if scale.dtype != mean.dtype:
        raise opconform.Unsupported("torch has one type for the weights and the statistics")
    batch = x[:, None] if x.ndim == 1 else x
    return torch.batch_norm(batch, scale, b, mean, var, False, 0.0, epsilon, True).reshape(x.shape)


def lp_norm(x: Any, *, axis: int, p: int) -> Any:
    limits = torch.finfo(x.dtype)
    return functional.normalize(x, p, axis, eps=limits.smallest_normal * limits.eps)


def lrn(x: Any, *, size: int, alpha: float, beta: float, bias: float) -> Any:
    if size % 2 == 0:
        raise opconform.Unsupported("torch's even windows reach further down, and ONNX's up")
    return functional.local_response_norm(x, size, alpha, beta, bias)


# torch composes these of other operators, each of which rounds to the type of the input.
for op, composed in (("LpNormalization", lp_norm), ("LRN", lrn)):
    target.kernel(op, dtypes=["float32", "float64"])(composed)
    for half in ("float16", "bfloat16"):
        target.kernel(op, dtypes=[half], compute=half)(composed)
