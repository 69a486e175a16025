"""Softmax and the normalization layers, as NumPy spells them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

import opconform
from opconform_targets.numpy_target.widening import in_float32

target = opconform.Target("numpy")


def softmax(x: Any, *, axis: int) -> Any:
    weights = np.exp(x - x.max(axis, keepdims=True, initial=-np.inf))
    return weights / weights.sum(axis, keepdims=True)


def log_softmax(x: Any, *, axis: int) -> Any:
    shifted = x - x.max(axis, keepdims=True, initial=-np.inf)
    return shifted - np.log(np.exp(shifted).sum(axis, keepdims=True))


def hardmax(x: Any, *, axis: int) -> Any:
    greatest = x == x.max(axis, keepdims=True, initial=-np.inf)
    return (greatest & (greatest.cumsum(axis) == 1)).astype(x.dtype)


def _add_both_versions(op: str, along: Callable[..., Any]) -> None:
    target.kernel(op, since=13)(in_float32(along))

    @target.kernel(op, until=12)
    @in_float32
    def flattened(x: Any, *, axis: int) -> Any:
        axis = normalize_axis_index(axis, x.ndim)
        rows = x.reshape(*x.shape[:axis], math.prod(x.shape[axis:]))
        return along(rows, axis=-1).reshape(x.shape)


_add_both_versions("Softmax", softmax)
_add_both_versions("LogSoftmax", log_softmax)
_add_both_versions("Hardmax", hardmax)


def _axes_from(axis: int, x: Any) -> tuple[int, ...]:
    return tuple(range(normalize_axis_index(axis, x.ndim), x.ndim))


def _standardized(x: Any, axes: tuple[int, ...], epsilon: float) -> Any:
    return (x - x.mean(axes, keepdims=True)) / np.sqrt(x.var(axes, keepdims=True) + epsilon)


def _per_channel(values: Any, x: Any) -> Any:
    return values.reshape(len(values), *[1] * (x.ndim - 2))


@target.kernel("LayerNormalization")
@in_float32
def layer_norm(x: Any, scale: Any, b: Any = None, *, axis: int, epsilon: float) -> Any:
    scaled = _standardized(x, _axes_from(axis, x), epsilon) * scale
    return scaled if b is None else scaled + b


@target.kernel("RMSNormalization")
def rms_norm(x: Any, scale: Any, *, axis: int, epsilon: float) -> Any:
    stashed = x.astype(np.float32)
    mean_square = np.square(stashed).mean(_axes_from(axis, x), keepdims=True)
    return (stashed / np.sqrt(mean_square + epsilon)).astype(scale.dtype) * scale


@target.kernel("GroupNormalization")
@in_float32
def group_norm(x: Any, scale: Any, bias: Any, *, num_groups: int, epsilon: float) -> Any:
    groups = x.reshape(len(x), num_groups, x.shape[1] // max(num_groups, 1), *x.shape[2:])
    z = _standardized(groups, _axes_from(2, groups), epsilon).reshape(x.shape)
    return z * _per_channel(scale, x) + _per_channel(bias, x)


@target.kernel("InstanceNormalization")
def instance_norm(x: Any, scale: Any, bias: Any, *, epsilon: float) -> Any:
    return group_norm(x, scale, bias, num_groups=x.shape[1], epsilon=epsilon)


@target.kernel("BatchNormalization")
def batch_norm(x: Any, scale: Any, b: Any, mean: Any, var: Any, *, epsilon: float) -> Any:
    working = np.float64 if x.dtype == np.float64 else np.float32
    scale, b, mean, var = (_per_channel(each.astype(working), x) for each in (scale, b, mean, var))
    return ((x.astype(working) - mean) / np.sqrt(var + epsilon) * scale + b).astype(x.dtype)


@target.kernel("LpNormalization")
@in_float32
def lp_norm(x: Any, *, axis: int, p: int) -> Any:
    norm = np.linalg.vector_norm(x, axis=axis, keepdims=True, ord=p)
    return np.divide(x, norm, out=np.zeros_like(x), where=norm != 0)
