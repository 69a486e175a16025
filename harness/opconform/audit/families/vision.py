"""Bugs of the ops that sample images, pool regions and select boxes."""

import math
from typing import Any

import numpy as np

from opconform.audit.fault import data, fault, given, right_result, with_input
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import widen

GRID, ALIGN, POOL, NMS = "GridSample", "RoiAlign", "MaxRoiPool", "NonMaxSuppression"
DEFORM = "DeformConv"


@fault("takes y before x", GRID)
def y_first(call: Call) -> Any:
    return with_input(call, 1, lambda grid: grid[..., ::-1])


@fault("uses the first image's grid for all", GRID)
def one_grid(call: Call) -> Any:
    return with_input(call, 1, lambda grid: grid[:1].repeat(len(grid), 0))


@fault("reflects only once", GRID)
def one_reflection(call: Call) -> Any:
    return with_input(call, 1, lambda grid: np.clip(grid, -3, 3))


@fault("gives 0 as soon as a position leaves the image", GRID)
def abrupt_edge(call: Call) -> Any:
    inside = np.abs(widen(given(call, 1))).max(-1)[:, None] <= 1
    return widen(right_result(call)[0]) * inside if call.attrs["padding_mode"] == "zeros" else None


@fault("rounds halves up", GRID)
def halves_up(call: Call) -> Any:
    return (
        with_input(call, 1, lambda grid: grid + 1e-6) if call.attrs["mode"] == "nearest" else None
    )


@fault("keeps positions in float16", GRID, ALIGN)
def half_positions(call: Call) -> Any:
    return with_input(call, 1, lambda positions: positions.astype(np.float16))


@fault("lets a huge position wrap into the image", GRID)
def wrapped_position(call: Call) -> Any:
    return with_input(call, 1, lambda grid: np.where(np.abs(widen(grid)) > 2**31, 0, grid))


@fault("takes the coordinates in the order of the axes", "AffineGrid")
def axes_in_order(call: Call) -> Any:
    return with_input(call, 0, lambda x: np.concatenate([x[..., -2::-1], x[..., -1:]], -1))


@fault("leaves out the translation", "AffineGrid")
def no_translation(call: Call) -> Any:
    return with_input(call, 0, lambda x: x * (np.arange(x.shape[-1]) < x.shape[1]))


@fault("adds up steps along a row", "AffineGrid")
def drifting_row(call: Call) -> Any:
    y, width = widen(right_result(call)[0]), call.attrs["size"][-1]
    steps = np.full(width, 2 / (width - call.attrs["align_corners"]), np.float32)
    drift = np.cumsum(steps) - np.cumsum(steps, dtype=np.float64)
    return y + drift[:, None] * data(call)[..., 0].reshape(len(y), *[1] * (y.ndim - 2), -1)


@fault("takes a region as y1, x1, y2, x2", ALIGN, POOL)
def region_transposed(call: Call) -> Any:
    return with_input(call, 1, lambda x: np.hstack([x[:, :-4], x[:, [-3, -4, -1, -2]]]))


@fault("reads every region from the first image", ALIGN, POOL)
def first_image(call: Call) -> Any:
    return with_input(call, 0, lambda x: x[:1].repeat(len(x), 0))


@fault("moves a region's corners onto the image", ALIGN, POOL)
def clipped_region(call: Call) -> Any:
    return with_input(call, 1, lambda x: np.maximum(x, 0))


@fault("widens every region to one pixel", ALIGN)
def widened_region(call: Call) -> Any:
    least = 1 / call.attrs["spatial_scale"]
    return with_input(
        call, 1, lambda x: np.hstack([x[:, :2], np.maximum(x[:, 2:], x[:, :2] + least)])
    )


@fault("takes one sample too many where a bin is a whole number of pixels", ALIGN)
def extra_sample(call: Call) -> Any:
    rois = widen(given(call, 1))
    grown = rois + np.array([0, 0, 1e-5, 1e-5]) * (rois == np.rint(rois))
    return with_input(call, 1, lambda _: grown)


@fault("starts a maximum from 0", ALIGN, POOL)
def maximum_from_zero(call: Call) -> Any:
    is_max = call.attrs.get("mode", "max") == "max"
    return np.maximum(widen(right_result(call)[0]), 0) if is_max else None


@fault("truncates a region's corners", POOL)
def truncated_corners(call: Call) -> Any:
    scales = np.array([1, *[call.attrs["spatial_scale"]] * 4])
    return with_input(call, 1, lambda x: np.trunc(widen(x) * scales), spatial_scale=1.0)


@fault("leaves out a region's last row and column", POOL)
def exclusive_end(call: Call) -> Any:
    return with_input(
        call, 1, lambda x: x - np.array([0, 0, 0, 1, 1]) / call.attrs["spatial_scale"]
    )


@fault("gives the lowest number for an empty bin", POOL)
def empty_bin(call: Call) -> Any:
    y = widen(right_result(call)[0])
    return np.where(y == 0, -call.dtype.max, y)


@fault("suppresses a box whose IoU equals the threshold", NMS)
def inclusive_threshold(call: Call) -> Any:
    return right_result(call, iou_threshold=call.attrs["iou_threshold"] * (1 - 2.0**-22))


@fault("adds 1 to each side of a box", NMS)
def sides_in_pixels(call: Call) -> Any:
    return with_input(call, 0, lambda x: x + np.array([0, 0, 1, 1]))


@fault("takes the first corner for the lesser", NMS)
def ordered_corners(call: Call) -> Any:
    if call.attrs["center_point_box"]:
        return None
    return with_input(
        call, 0, lambda x: np.dstack([x[..., :2], np.maximum(x[..., :2], x[..., 2:])])
    )


@fault("takes a missing score threshold for 0", NMS)
def threshold_of_zero(call: Call) -> Any:
    return right_result(call, score_threshold=call.attrs["score_threshold"] or 0.0)


@fault("limits the boxes of all classes together", NMS)
def shared_limit(call: Call) -> Any:
    return right_result(call)[0][: call.attrs["max_output_boxes_per_class"]]


@fault("keeps the limit in an int32", NMS)
def narrow_limit(call: Call) -> Any:
    most = call.attrs["max_output_boxes_per_class"]
    return right_result(call, max_output_boxes_per_class=most * (most < 2**31))


@fault("uses the first image's boxes for all", NMS)
def one_set_of_boxes(call: Call) -> Any:
    return with_input(call, 0, lambda x: x[:1].repeat(len(x), 0))


@fault("takes each offset's x before its y", DEFORM)
def offsets_reversed(call: Call) -> Any:
    return with_input(
        call,
        2,
        lambda x: x.reshape(len(x), -1, x.ndim - 2, *x.shape[2:])[:, :, ::-1].reshape(x.shape),
    )


@fault("uses the first group's offsets for all", DEFORM)
def one_offset_group(call: Call) -> Any:
    count = call.attrs["offset_group"]
    return with_input(call, 2, lambda x: np.concatenate([np.split(x, count, 1)[0]] * count, 1))


@fault("rounds the offsets to 1 / 256 of a pixel, as a texture unit does", DEFORM)
def coarse_offsets(call: Call) -> Any:
    return with_input(call, 2, lambda x: np.rint(widen(x) * 256) / 256)


@fault("puts the padding of the ends at the starts", DEFORM, "Col2Im")
def pads_swapped(call: Call) -> Any:
    pads = call.attrs["pads"] or ()
    return right_result(call, pads=pads[len(pads) // 2 :] + pads[: len(pads) // 2])


@fault("averages the blocks that overlap", "Col2Im")
def averaged(call: Call) -> Any:
    counts = widen(with_input(call, 0, np.ones_like)[0])
    return widen(right_result(call)[0]) / np.maximum(counts, 1)


@fault("takes the channels for the inner part of a column", "Col2Im")
def channels_inside(call: Call) -> Any:
    taps = math.prod(call.attrs["block_shape"])
    return with_input(
        call, 0, lambda x: x.reshape(len(x), taps, -1, x.shape[2]).swapaxes(1, 2).reshape(x.shape)
    )


@fault("adds up the values that share an index", "MaxUnpool")
def added_up(call: Call) -> Any:
    y = right_result(call)[0]
    return np.bincount(given(call, 1).ravel(), data(call).ravel(), y.size).reshape(y.shape)


@fault("counts the indices within each image", "MaxUnpool")
def within_image(call: Call) -> Any:
    return with_input(call, 1, lambda indices: indices % right_result(call)[0][0].size)


@fault("takes the kernel's size for the default stride", "MaxUnpool")
def kernel_as_stride(call: Call) -> Any:
    return right_result(call, strides=call.attrs["strides"] or call.attrs["kernel_shape"])
