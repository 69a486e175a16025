"""PyTorch's grids, fold and unpooling."""

import math

import torch
from torch import Tensor
from torch.nn import functional

import opconform

target = opconform.Target("torch")

Ints = tuple[int, ...]

_MODES = {"linear": "bilinear", "cubic": "bicubic"}
_FLOATS = ["float16", "bfloat16", "float32", "float64"]


@target.kernel("GridSample", dtypes=_FLOATS, until=16)
@target.kernel("GridSample", dtypes=_FLOATS)
def grid_sample(
    x: Tensor, grid: Tensor, *, mode: str, padding_mode: str, align_corners: bool
) -> Tensor:
    if x.ndim != 4 and (x.ndim != 5 or mode == "cubic"):
        raise opconform.Unsupported("grid_sample takes planes, and volumes unless it is cubic")
    if grid.dtype != x.dtype:
        raise opconform.Unsupported("grid_sample needs one dtype for the input and the grid")
    return functional.grid_sample(x, grid, _MODES.get(mode, mode), padding_mode, align_corners)


@target.kernel("AffineGrid")
def affine_grid(theta: Tensor, *, size: Ints, align_corners: bool) -> Tensor:
    return functional.affine_grid(theta, list(size), align_corners)


@target.kernel("Col2Im")
def fold(
    x: Tensor,
    *,
    image_shape: Ints,
    block_shape: Ints,
    dilations: Ints | None,
    pads: Ints | None,
    strides: Ints | None,
) -> Tensor:
    pads = pads or (0,) * 4
    if len(image_shape) != 2 or pads[:2] != pads[2:]:
        raise opconform.Unsupported("fold takes planes, with the same padding at both ends")
    return functional.fold(x, image_shape, block_shape, dilations or 1, pads[:2], strides or 1)


@target.kernel("MaxUnpool")
def max_unpool(
    x: Tensor,
    indices: Tensor,
    *,
    kernel_shape: Ints,
    output_shape: Ints | None,
    pads: Ints | None,
    strides: Ints | None,
) -> Tensor:
    rank = len(kernel_shape)
    pads = pads if pads and not output_shape else (0,) * 2 * rank
    if rank > 3 or pads[:rank] != pads[rank:]:
        raise opconform.Unsupported("max_unpool takes up to 3 axes, padded alike at both ends")
    unpool = getattr(functional, f"max_unpool{rank}d")
    settings = kernel_shape, strides or (1,) * rank, pads[:rank], output_shape
    # torch counts the indices within each plane.
    plane = math.prod(unpool(x, torch.zeros_like(indices), *settings).shape[2:])
    planes = torch.arange(math.prod(x.shape[:2]), device=x.device).reshape(
        *x.shape[:2], *[1] * rank
    )
    if (indices // plane != planes).any():
        raise opconform.Unsupported("max_unpool keeps each element in its own plane")
    y: Tensor = unpool(x, indices % plane, *settings)
    return y
