"""Weights of 2, 4 or 8 bits that are quantized in blocks, and the bound of a product with them."""

from dataclasses import dataclass

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite
from opconform_reference.core.bounds import finite, sum_of
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.openness import may_be, may_be_anything
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require

INT8 = 4  # the `accuracy_level` at which activations may be quantized
_NARROWED_TO = {2: "float16", 3: "bfloat16"}  # by `accuracy_level`
_WEIGHTS_AT_A_TIME = 2**19


def require_block_size(size: int) -> None:
    require(
        size >= 16 and size.bit_count() == 1,
        f"`block_size` must be a power of two from 16 on, not {size}",
    )


def unpacked(data: Array, bits: int, count: int) -> Array:
    """Return the first `count` codes along the last axis. Each byte starts at its lowest bit."""
    codes = data[..., None] >> np.arange(0, 8, bits, dtype=np.uint8) & (2**bits - 1)
    return np.asarray(codes.reshape(*data.shape[:-1], data.shape[-1] * 8 // bits)[..., :count])


@dataclass(frozen=True)
class PackedWeights:
    """N rows of K weights, each of which is (code - zero point) * scale."""

    data: Array  # [N, bytes]
    scales: Array  # [N, blocks]
    zero_points: Array  # likewise, and unpacked
    bits: int
    block_size: int
    groups: Array  # for each of the K columns, the block whose scale and zero point it takes

    def rows(self, chosen: slice) -> Array:
        codes = unpacked(self.data[chosen], self.bits, len(self.groups))
        weights: Array = codes - self.zero_points[chosen].take(self.groups, 1)
        weights *= self.scales[chosen].take(self.groups, 1)
        return weights

    def times(self, a: Bounded, bias: Array | None, level: int, ctx: Context) -> Bounded:
        """Return a @ weights.T + bias for a matrix a. With e as the error of a, the bound is:

            E = (K + 5) u S + (block + blocks + 3) u 2 Z + e @ |w| + 2 u_narrow (S + Z)

        S is (|a| + e) @ |w|. Its roundings are a sum's, and a margin for dequantizing. A kernel may
        instead multiply by the codes, and take the zero points off each block's sum. The terms then
        grow by 2 |zero point * scale|, which add up to 2 Z, and are summed first within a block and
        then over the blocks. The last part applies if the weights may be made in a half type.
        """
        terms, blocks = len(self.groups), self.scales.shape[1]
        narrow = ctx.working_in(ctx.dtype).working_in(_NARROWED_TO.get(level))
        size, slack = np.abs(a.value) + a.error, finite(a.error)
        lost = np.zeros((len(size), 1), bool)
        if level == INT8:
            slack, lost = slack + self._quantizing(size, ctx), self._has_no_step(size, ctx)
        elif level in _NARROWED_TO:
            slack = slack + narrow.u * finite(size) + narrow.floor
        size = np.abs(a.value) + slack

        y, magnitude, inherited = np.zeros((3, len(size), len(self.data)))
        step = max(_WEIGHTS_AT_A_TIME // max(terms, 1), 1)
        for start in range(0, len(self.data), step):
            chosen = slice(start, start + step)
            weights = self.rows(chosen).T
            y[:, chosen] = a.value @ weights
            magnitude[:, chosen] = size @ np.abs(weights, out=weights)
            if slack.any():
                inherited[:, chosen] = slack @ weights

        by_block = np.zeros((blocks, len(size)))
        np.add.at(by_block, self.groups, size.T)
        offsets = 2 * by_block.T @ np.abs(self.zero_points * self.scales).T
        error = inherited + (min(self.block_size, terms) + blocks + 3) * ctx.u_sum * offsets
        error += narrow.floor * size.sum(1, keepdims=True)
        if narrow.u > ctx.u or ctx.lowered:
            error += narrow.u * (2 * magnitude + offsets)
        addend = np.zeros(()) if bias is None else bias
        total = sum_of(y + addend, magnitude + np.abs(addend), terms + 4, ctx)
        too_large = (finite(size) > narrow.largest).any(1, keepdims=True) & (level in _NARROWED_TO)
        advisory = (
            may_be(np.isinf(total.value), np.nan)  # a code and its zero point both meet infinity
            | may_not_be_finite(too_large | (finite(magnitude + offsets) > ctx.largest))
            | may_not_be_finite(np.isinf(self.scales).any(1))  # it may scale a sum, or each term
            | may_be_anything(lost)
        )
        return Bounded(total.value, total.error + error, advisory=advisory | total.advisory)

    def as_int8(self, a: Array, ctx: Context) -> Bounded:
        """Return a after the usual quantization, whose step is a block's greatest magnitude / 127.

        The quotient is allowed 16 roundings, so an element near a tie may take either level.
        """
        steps = self._block_maxima(np.abs(a))[:, np.arange(a.shape[1]) // self.block_size] / 127
        quotient = finite(a / steps)
        low, level, high = (np.rint(quotient * (1 + k * ctx.u)) for k in (-16, 0, 16))
        return Bounded(level * steps, (np.abs(high - low) + 16 * ctx.u * np.abs(level)) * steps)

    def _block_maxima(self, size: Array) -> Array:
        starts = np.arange(0, size.shape[1], self.block_size)
        return np.asarray(np.maximum.reduceat(size, starts, 1))

    def _quantizing(self, size: Array, ctx: Context) -> Array:
        """Return how far rounding to int8 may move each activation.

        A block's greatest magnitude takes at least 127 steps, and an element moves by half a step,
        or to zero if that is nearer. 16 roundings of that magnitude are a margin for the step and
        the quotient.
        """
        columns = np.arange(size.shape[1]) // self.block_size
        greatest = finite(self._block_maxima(size))[:, columns]
        moved = np.minimum(finite(size), greatest / 254) + 16 * ctx.u * greatest * (size > 0)
        return np.asarray(moved)

    def _has_no_step(self, size: Array, ctx: Context) -> Array:
        """Return the rows that have a block whose step, if not 0, is no normal number."""
        steps = self._block_maxima(size) / 127
        unusual = ~np.isfinite(steps) | ((steps > 0) & (steps < 2 * ctx.floor))
        return np.asarray(unusual.any(1, keepdims=True))
