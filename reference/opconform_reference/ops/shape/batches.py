"""ReverseSequence and TensorScatter, which move each sequence of a batch by a number of its own."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from opconform_reference.core.dtypes import BF16, CLASSIC, Array, DType, Shape, since
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.validity import require, wrap_axis
from opconform_reference.ops.shape import op

_INT64 = frozenset({DType.INT64})


def _up_to(greatest: int) -> ValueRange:
    return ValueRange(0, greatest, strict=True, usual=(0, greatest + 1))


_LENGTHS = Operand(
    _INT64,
    shape=lambda shapes, attrs: ((shapes[0] or ())[attrs["batch_axis"]],),
    value_range=lambda fill_ctx: _up_to(fill_ctx.shape_of(0)[fill_ctx.attrs["time_axis"]]),
)


@op("ReverseSequence", {10: CLASSIC, 28: CLASSIC | BF16}, operands={"sequence_lens": _LENGTHS})
def reverse_sequence(
    x: Array, sequence_lens: Array, *, batch_axis: int = 1, time_axis: int = 0
) -> Array:
    require(x.ndim >= 2, "the input must have rank 2 or more")
    require({batch_axis, time_axis} == {0, 1}, "one of the two axes must be 0, and the other 1")
    by_batch = x.swapaxes(0, batch_axis)
    batch, steps = by_batch.shape[:2]
    require(sequence_lens.shape == (batch,), f"`sequence_lens` must have shape [{batch}]")
    lengths, times = sequence_lens[:, None], np.arange(steps)
    require(np.all((lengths >= 0) & (lengths <= steps)), f"a length is not from 0 to {steps}")
    sources = np.where(times < lengths, lengths - 1 - times, times)
    return by_batch[np.arange(batch)[:, None], sources].swapaxes(0, batch_axis)


def _one_token(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    shape = list(shapes[0] or ())
    shape[attrs["axis"]] = min(shape[attrs["axis"]], 1)
    return tuple(shape)


def _write_places(fill_ctx: FillContext) -> ValueRange:
    room, tokens = (fill_ctx.shape_of(index)[fill_ctx.attrs["axis"]] for index in (0, 1))
    return _up_to(3 * room if fill_ctx.attrs["mode"] == "circular" else max(room - tokens, 0))


def _negative_place(inputs: Sequence[Array | None], attrs: Attrs) -> str | None:
    is_negative = any(each is not None and (each < 0).any() for each in inputs[2:])
    return "ONNX does not say that a write index may be negative" if is_negative else None


@op(
    "TensorScatter",
    {24: since(24)[24]},
    operands={
        "update": Operand(shape=_one_token),
        "write_indices": Operand(
            _INT64, shape=lambda shapes, attrs: (shapes[0] or ())[:1], value_range=_write_places
        ),
    },
    ambiguity=_negative_place,
    legal_axes=lambda shapes, attrs: range(1, len(shapes[0] or ())),
)
def tensor_scatter(
    past_cache: Array,
    update: Array,
    write_indices: Array | None = None,
    *,
    axis: int = -2,
    mode: Literal["linear", "circular"] = "linear",
) -> Array:
    axis = wrap_axis(axis, past_cache.ndim)
    require(axis != 0, "`axis` can't be the batch's")
    require(update.ndim == past_cache.ndim, "the update must have the cache's rank")
    present = past_cache.copy()
    cache, tokens = np.moveaxis(present, axis, 1), np.moveaxis(update, axis, 1)
    (batch, room, *rest), count = cache.shape, tokens.shape[1]
    require(tokens.shape == (batch, count, *rest), "the shapes may differ only along `axis`")
    require(count <= room, f"{count} tokens do not fit a cache of {room}")
    starts = np.zeros(batch, np.int64) if write_indices is None else write_indices
    require(starts.shape == (batch,), f"`write_indices` must have shape [{batch}]")
    fits = np.all((starts >= 0) & (starts <= room - count))
    require(fits or mode == "circular", "a write goes outside the cache")
    places = (starts[:, None] % max(room, 1) + np.arange(count)) % max(room, 1)
    cache[np.arange(batch)[:, None], places] = tokens
    return present
