"""Right vision kernels in float32. The variants round their positions in different ways."""

import itertools
import math

import numpy as np

import opconform


def wide(x):
    return x.astype(np.float64 if x.dtype == np.float64 else np.float32)


def cubic_weights(t):
    def inner(d):
        return (1.25 * d - 2.25) * d * d + 1

    def outer(d):
        return ((-0.75 * d + 3.75) * d - 6) * d + 3

    return {-1: outer(t + 1), 0: inner(t), 1: inner(1 - t), 2: outer(2 - t)}


def reflected(at, size, corners):
    low, span = (0, size - 1) if corners else (-0.5, size)
    if not span:
        return at * 0
    turns, rest = np.divmod(np.abs(at - low), span)
    return np.where(turns % 2, span - rest, rest) + low


def sample(image, coordinates, mode="linear", padding="zeros", corners=False):
    """Sample [channel, ...] one axis after the other, at arrays of coordinates."""

    def along(axis, indices, inside):
        if axis == len(coordinates):
            return np.where(inside, image[(slice(None), *indices)], 0)
        at, size = coordinates[axis], image.shape[1 + axis]
        if padding == "reflection":
            at = reflected(at, size, corners)
        below = np.rint(at) if mode == "nearest" else np.floor(at)
        t, total = at - below, 0
        weights = {"nearest": {0: 1}, "linear": {0: 1 - t, 1: t}, "cubic": cubic_weights(t)}[mode]
        for step, weight in weights.items():
            index = below + step
            if padding == "reflection":
                index = reflected(index, size, corners)
            clipped = np.clip(index, 0, size - 1)
            counts = inside & ((clipped == index) | (padding != "zeros"))
            total = total + weight * along(axis + 1, [*indices, clipped.astype(int)], counts)
        return total

    return along(0, [], True)


def vision(name, fused):
    target = opconform.Target(f"vision-{name}")

    @target.kernel("GridSample", until=16)
    @target.kernel("GridSample")
    def grid_sample(x, grid, *, mode, padding_mode, align_corners):
        def in_pixels(g, n):
            if fused:
                return g * ((n - align_corners) / 2) + (n - 1) / 2
            return (g + 1) / 2 * (n - 1) if align_corners else ((g + 1) * n - 1) / 2

        y = [
            sample(
                image,
                list(map(in_pixels, np.moveaxis(points, -1, 0)[::-1], x.shape[2:])),
                *(mode.removeprefix("bi"), padding_mode, align_corners),
            )
            for image, points in zip(wide(x), wide(grid), strict=True)
        ]
        return np.reshape(y, (*x.shape[:2], *grid.shape[1:-1])).astype(x.dtype)

    @target.kernel("AffineGrid")
    def affine_grid(theta, *, size, align_corners):
        matrix = wide(theta)
        number = matrix.dtype.type

        def line(n):
            step = number(2) / number(max(n - align_corners, 1))
            first = number(-1) if align_corners else step / 2 - 1
            steps = np.arange(n, dtype=number)
            return first + steps * step if fused else (steps + 0.5 * (not align_corners)) * step - 1

        points = np.meshgrid(*map(line, size[2:]), indexing="ij")[::-1]
        matrix = matrix.reshape(len(theta), *[1] * len(points), *theta.shape[1:])
        terms = (each[..., None] * matrix[..., n] for n, each in enumerate(points))
        return sum(terms, matrix[..., -1]).astype(theta.dtype)

    @target.kernel("RoiAlign", until=10)
    @target.kernel("RoiAlign")
    def roi_align(x, rois, batch_indices, **attrs):
        shifts = attrs.get("coordinate_transformation_mode") == "half_pixel"
        bins = attrs["output_height"], attrs["output_width"]
        y = np.zeros((len(rois), x.shape[1], *bins), x.dtype)
        for n, box in enumerate(wide(rois) * attrs["spatial_scale"] - 0.5 * shifts):
            lines = []
            for start, end, count in zip(box[1::-1], box[:1:-1], bins, strict=True):
                step = (end - start if shifts else max(end - start, box.dtype.type(1))) / count
                each = attrs["sampling_ratio"] or math.ceil(step)
                within = np.arange(each, dtype=box.dtype) + 0.5
                within = within * (step / max(each, 1)) if fused else within * step / max(each, 1)
                lines.append((start + np.arange(count, dtype=box.dtype) * step)[:, None] + within)
            rows, columns = np.broadcast_arrays(lines[0][:, None, :, None], lines[1][:, None])
            inside = (rows >= -1) & (rows <= x.shape[2]) & (columns >= -1) & (columns <= x.shape[3])
            samples = sample(wide(x[batch_indices[n]]), [rows, columns], padding="border") * inside
            if samples.size:
                samples = samples.reshape(*y.shape[1:], -1)
                mean = np.cumsum(samples, -1)[..., -1] / samples.shape[-1]
                y[n] = samples.max(-1) if attrs["mode"] == "max" else mean
        return y

    @target.kernel("MaxRoiPool")
    def max_roi_pool(x, rois, *, pooled_shape, spatial_scale):
        def spans(first, last, count):
            length = np.float32(max(last - first + 1, 1))
            step = length * (1 / np.float32(count)) if fused else length / count
            edges = [(math.floor(n * step), math.ceil((n + 1) * step)) for n in range(count)]
            return [slice(max(first + a, 0), max(first + b, 0)) for a, b in edges]

        y = np.zeros((len(rois), x.shape[1], *pooled_shape), x.dtype)
        for n, roi in enumerate(wide(rois)):
            box = roi[1:] * spatial_scale
            box = np.rint(box) if fused else np.trunc(box + np.copysign(0.5, box))
            x1, y1, x2, y2 = map(int, box)
            for i, rows in enumerate(spans(y1, y2, pooled_shape[0])):
                for j, columns in enumerate(spans(x1, x2, pooled_shape[1])):
                    if (pixels := x[int(roi[0]), :, rows, columns]).size:
                        y[n, :, i, j] = pixels.max((1, 2))
        return y

    @target.kernel("NonMaxSuppression")
    def suppress(boxes, scores, *, max_output_boxes_per_class, iou_threshold, **attrs):
        first, second, rows = boxes[..., :2], boxes[..., 2:], []
        if attrs["center_point_box"]:
            first, second = first - second / 2, first + second / 2
        low, high = np.minimum(first, second), np.maximum(first, second)
        least = -np.inf if attrs["score_threshold"] is None else attrs["score_threshold"]
        for n, label in np.ndindex(scores.shape[:2]):
            sides = np.minimum(high[n, :, None], high[n]) - np.maximum(low[n, :, None], low[n])
            common, areas = np.maximum(sides, 0).prod(-1), (high[n] - low[n]).prod(-1)
            union, kept = areas[:, None] + areas - common, []
            overlaps = common > iou_threshold * union if fused else common / union > iou_threshold
            for box in np.argsort(scores[n, label])[::-1]:
                if scores[n, label, box] > least and not overlaps[box, kept].any():
                    kept.append(box)
            rows += [(n, label, box) for box in kept[:max_output_boxes_per_class]]
        return np.array(rows, np.int64).reshape(-1, 3)

    @target.kernel("DeformConv")
    def deform_conv(x, w, offset, b=None, mask=None, *, group, offset_group, **attrs):
        rank, places, taps = x.ndim - 2, offset.shape[2:], list(np.ndindex(w.shape[2:]))
        strides, dilations = (attrs[name] or [1] * rank for name in ("strides", "dilations"))
        pads = attrs["pads"] or [0] * rank
        y = np.zeros((len(x), len(w), *places), wide(x).dtype)
        for n, channel, (k, tap) in itertools.product(
            range(len(x)), range(x.shape[1]), enumerate(taps)
        ):
            slot = channel // (x.shape[1] // offset_group) * len(taps) + k
            at = []
            for axis, index in enumerate(np.indices(places).astype(y.dtype)):
                start, step = index * strides[axis] - pads[axis], tap[axis] * dilations[axis]
                shift = wide(offset[n, slot * rank + axis])
                at.append(start + step + shift if fused else start + (step + shift))
            value = sample(wide(x[n, channel, None]), at)[0]
            value = value if mask is None else value * wide(mask[n, slot])
            part, within = divmod(channel, w.shape[1])
            maps = slice(part * len(w) // group, (part + 1) * len(w) // group)
            y[n, maps] += np.multiply.outer(wide(w[(maps, within, *tap)]), value)
        return (y if b is None else y + wide(b).reshape(-1, *[1] * rank)).astype(x.dtype)

    @target.kernel("Col2Im", dtypes=["float16", "bfloat16", "float32", "float64"])
    def col2im(x, *, image_shape, block_shape, dilations, pads, strides):
        rank = len(image_shape)
        strides, dilations = (np.array(each or [1] * rank) for each in (strides, dilations))
        before, after = np.reshape(pads or [0] * 2 * rank, (2, rank))
        room = image_shape + before + after - dilations * np.subtract(block_shape, 1) - 1
        channels = x.shape[1] // math.prod(block_shape)
        blocks = wide(x).reshape(len(x), channels, *block_shape, *(room // strides + 1))
        y = np.zeros((*blocks.shape[:2], *image_shape), blocks.dtype)
        for index in list(np.ndindex(blocks.shape[2:]))[:: -1 if fused else 1]:
            pixel = index[:rank] * dilations + index[rank:] * strides - before
            if ((pixel >= 0) & (pixel < image_shape)).all():
                y[(..., *pixel)] += blocks[(..., *index)]
        return y.astype(x.dtype)

    return target


TARGETS = [vision("stepwise", fused=False), vision("rearranged", fused=True)]
