"""NonMaxSuppression."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from opconform_reference.core.attr import Scalar
from opconform_reference.core.bounds import quantum
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_lie_between, unsettled
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.vision import op

_ROUNDINGS = 16  # of an IoU: 3 in each area, which weigh up to 12 in the union, and the quotient


class _Boxes:
    """One image's boxes. Their sides are known to within `slack`."""

    def __init__(self, boxes: Array, by_centre: bool, ctx: Context) -> None:
        first, second = boxes.T[:2], boxes.T[2:]
        ends = (first - second / 2, first + second / 2) if by_centre else (first, second)
        self.low, self.high, self.ctx = np.minimum(*ends), np.maximum(*ends), ctx
        self.area = (self.high - self.low).prod(0)
        self.grain = quantum(np.concatenate(ends), 0)
        reach = np.maximum(np.abs(self.low), np.abs(self.high)).max(0)
        self.slack = 2 * ctx.u * reach * (by_centre & (2 * reach * ctx.u > self.grain))
        sides = self.high - self.low
        self.area_error = (sides + self.slack).prod(0) - self.area
        self.is_odd = ~(self.area < ctx.largest / 4) | (by_centre & (second < 0).any(0))

    def overlap(self, box: int, others: Array, threshold: float) -> tuple[Array, bool]:
        """Return which others the box suppresses, and whether rounding could change that."""
        high = np.minimum(self.high[:, others], self.high[:, box, None])
        sides = high - np.maximum(self.low[:, others], self.low[:, box, None])
        slack = np.maximum(self.slack[others], self.slack[box])
        is_odd = bool(self.is_odd[box] or self.is_odd[others].any())
        suppressed = np.zeros(len(others), bool)
        touching = np.flatnonzero((sides > -slack).all(0))
        sides, slack, others = sides[:, touching], slack[touching], others[touching]
        common = np.maximum(sides, 0).prod(0)
        union = self.area[others] + self.area[box] - common
        excess = common - threshold * union
        suppressed[touching] = excess > 0
        error = 2 * (np.maximum(sides + slack, 0).prod(0) - common)
        error += threshold * (self.area_error[others] + self.area_error[box])
        error += _ROUNDINGS * self.ctx.u * common + self.ctx.floor
        # If no area is rounded, an IoU that equals the threshold does so in any kernel.
        grain = np.minimum(self.grain[others], self.grain[box])
        is_exact = (excess == 0) & (slack == 0) & (2 * union * self.ctx.u <= grain**2)
        is_exact &= common > self.ctx.floor
        return suppressed, is_odd or bool(((np.abs(excess) <= error) & ~is_exact).any())


def _with_sizes(boxes: Array, fill_ctx: FillContext) -> Array:
    """A width and a height can't be negative."""
    if not fill_ctx.attrs["center_point_box"]:
        return boxes
    return np.concatenate([boxes[..., :2], np.abs(boxes[..., 2:])], -1)


def _scores_shape(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    batch, boxes, _ = shapes[0] or ()
    return batch, 3, boxes


@op(
    "NonMaxSuppression",
    dict.fromkeys((10, 11), frozenset({DType.FLOAT32})),
    operands={
        "boxes": Operand(value_range=ValueRange(-1e18, 1e18, least=1e-15), adjust=_with_sizes),
        "scores": Operand(shape=_scores_shape),
    },
    max_output_size=lambda shapes, attrs: 3 * math.prod(shapes[1] or ()),
)
def non_max_suppression(
    boxes: Array,
    scores: Array,
    *,
    max_output_boxes_per_class: int = 0,
    iou_threshold: Scalar = 0.0,
    score_threshold: Scalar | None = None,
    center_point_box: bool = False,
    ctx: Context,
) -> Expected:
    """The rows go by image, class and falling score, as in ONNX's tests.

    From the first choice on which right kernels may differ, the rows and their number are open.
    """
    require(boxes.ndim == 3 and boxes.shape[2] == 4, "the boxes must have shape [B, N, 4]")
    fits = scores.ndim == 3 and scores.shape[::2] == boxes.shape[:2]
    require(fits, f"the scores must have shape [{len(boxes)}, C, {boxes.shape[1]}]")
    require(0 <= iou_threshold <= 1, "`iou_threshold` must be from 0 to 1")
    require(max_output_boxes_per_class >= 0, "`max_output_boxes_per_class` can't be negative")
    rows: list[tuple[int, int, int]] = []
    first_open = math.inf
    for image, (its_boxes, classes) in enumerate(zip(boxes, scores, strict=True)):
        geometry = _Boxes(its_boxes, center_point_box, ctx)
        for label, its_scores in enumerate(classes if max_output_boxes_per_class else ()):
            last = len(rows) + max_output_boxes_per_class
            for box in _choices(geometry, its_scores, iou_threshold, score_threshold, ctx):
                if box is None:
                    first_open = min(first_open, len(rows))
                    continue
                rows.append((image, label, box))
                if len(rows) == last:
                    break
    y = np.array(rows, np.int64).reshape(-1, 3)
    is_open = (np.arange(len(y)) >= first_open)[:, None]
    openness = may_lie_between(is_open, 0, np.array(scores.shape) - 1)
    return Expected(y, advisory=openness | unsettled(first_open < math.inf))


def _choices(
    boxes: _Boxes, scores: Array, iou_threshold: float, least: float | None, ctx: Context
) -> Iterator[int | None]:
    """Yield the selected boxes in turn, and None before a choice that is in doubt."""
    if np.isnan(scores).any():
        yield None
    left = np.argsort(-scores, kind="stable")
    if least is not None:
        left = left[scores[left] >= least - ctx.floor]
    while len(left):
        box, left = int(left[0]), left[1:]
        # ONNX's text keeps a score that equals the threshold, and its reference drops it. Without
        # a threshold, kernels use the lowest number. Nothing says which of equal scores is first.
        rivals = [-ctx.largest if least is None else least, *scores[left[:1]]]
        if scores[box] <= max(rivals) + ctx.floor:
            yield None
        yield box
        suppressed, is_in_doubt = boxes.overlap(box, left, iou_threshold)
        if is_in_doubt:
            yield None
        left = left[~suppressed]
