"""PyTorch's pools and `interpolate`."""

import math
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

import opconform

Ints = tuple[int, ...]

target = opconform.Target("torch")

NEAREST = {("asymmetric", "floor"): "nearest", ("half_pixel", "round_prefer_ceil"): "nearest-exact"}
FILTERS = {
    ("linear", 3): "linear",
    ("linear", 4): "bilinear",
    ("linear", 5): "trilinear",
    ("cubic", 4): "bicubic",
}


def _need(condition: object, why: str) -> None:
    if not condition:
        raise opconform.Unsupported(why)


def _pool(name: str, x: Tensor) -> Any:
    _need(3 <= x.ndim <= 5, "pools have one to three spatial axes")
    return getattr(functional, f"{name}{x.ndim - 2}d")


def _padding(pads: Ints | None, kernel_shape: Ints) -> Ints:
    rank = len(kernel_shape)
    pads = pads or (0,) * 2 * rank
    _need(pads[:rank] == pads[rank:], "pools pad both sides alike")
    small = all(pad <= size // 2 for pad, size in zip(pads, kernel_shape, strict=False))
    _need(small, "pools pad by at most half of the kernel")
    return pads[:rank]


@target.kernel("MaxPool", layouts=True)
def max_pool(
    x: Tensor,
    *,
    kernel_shape: Ints,
    strides: Ints | None,
    dilations: Ints | None,
    pads: Ints | None,
    ceil_mode: bool,
) -> tuple[Tensor, Tensor]:
    padding = _padding(pads, kernel_shape)
    y, indices = _pool("max_pool", x)(
        x, kernel_shape, strides or 1, padding, dilations or 1, ceil_mode, return_indices=True
    )
    # PyTorch counts within each plane, and ONNX through the whole input.
    planes = torch.arange(math.prod(x.shape[:2]), device=x.device) * math.prod(x.shape[2:])
    return y, indices + planes.reshape(x.shape[:2] + (1,) * (x.ndim - 2))


@target.kernel("AveragePool", layouts=True)
def average_pool(
    x: Tensor,
    *,
    kernel_shape: Ints,
    strides: Ints | None,
    pads: Ints | None,
    ceil_mode: bool,
    count_include_pad: bool,
) -> Tensor:
    padding = _padding(pads, kernel_shape)
    return _pool("avg_pool", x)(
        x, kernel_shape, strides or 1, padding, ceil_mode, count_include_pad
    )


@target.kernel("LpPool", layouts=True)
def lp_pool(
    x: Tensor, *, kernel_shape: Ints, strides: Ints | None, ceil_mode: bool, p: int
) -> Tensor:
    _need(p % 2 == 0, "lp_pool is defined on the elements' powers, not their magnitudes'")
    kernel = kernel_shape[0] if len(kernel_shape) == 1 else kernel_shape
    return _pool("lp_pool", x)(x, p, kernel, strides or 1, ceil_mode)


@target.kernel("GlobalAveragePool", layouts=True)
def global_average_pool(x: Tensor) -> Tensor:
    return _pool("adaptive_avg_pool", x)(x, 1)


@target.kernel("GlobalMaxPool", layouts=True)
def global_max_pool(x: Tensor) -> Tensor:
    return _pool("adaptive_max_pool", x)(x, 1)


@target.kernel("Resize", layouts=True)
def resize(
    x: Tensor,
    *,
    scales: tuple[float, ...] | None,
    sizes: Ints | None,
    coordinate_transformation_mode: str,
    mode: str,
    nearest_mode: str,
    cubic_coeff_a: float,
    antialias: bool,
    exclude_outside: bool,
) -> Tensor:
    transformation = coordinate_transformation_mode
    _need(3 <= x.ndim <= 5, "interpolate takes one to three spatial axes")
    spatial = sizes[:2] == x.shape[:2] if sizes else (scales or ())[:2] == (1, 1)
    _need(spatial, "interpolate leaves the batch and the channels alone")
    extent = {"size": sizes and sizes[2:], "scale_factor": scales and scales[2:]}
    if mode == "nearest":
        name = NEAREST.get((transformation, nearest_mode))
        _need(name, f"interpolate has no {transformation} with {nearest_mode}")
        return functional.interpolate(x, mode=name, **extent)
    name, corners = FILTERS.get((mode, x.ndim)), transformation == "align_corners"
    _need(name, f"interpolate has no {mode} filter for rank {x.ndim}")
    _need(corners or transformation == "half_pixel", f"interpolate has no {transformation}")
    # With antialias it follows Pillow, and without it OpenCV.
    _need(exclude_outside == antialias, "interpolate excludes the outside only with antialias")
    _need(not antialias or (x.ndim == 4 and not corners), "no such antialiasing filter")
    fixed_a = -0.5 if antialias else -0.75
    _need(mode != "cubic" or cubic_coeff_a == fixed_a, f"the cubic's coefficient is {fixed_a}")
    return functional.interpolate(
        x, mode=name, align_corners=corners, antialias=antialias, **extent
    )
