"""The arithmetic of Attention and its bound, on blocks of scores that fit in a processor's cache.

ONNX's definition keeps the scaled Q and K, the scores and the probabilities in Q's dtype, so each
may be rounded to it. An error d in a score multiplies that key's weight by exp(d).
"""

import copy
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite, or_else, through
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, Shape
from opconform_reference.core.openness import Alternative, Openness, may_be, may_lie_between
from opconform_reference.core.outputs import Bounded

BLOCK = 2**18  # scores
SMALL_ERROR = 1 / 16  # in a score; up to here, exp is bounded by a line
PRODUCTS, CAPPED, MASKED, PROBABILITIES = range(4)  # the stages that may be shown


@dataclass(frozen=True)
class Scoring:
    scale: float
    softcap: float
    ctx: Context
    softmax: Context

    @property
    def stored(self) -> Context:
        return self.ctx.working_in(self.ctx.dtype)


@dataclass(frozen=True)
class Masks:
    seen: Array  # how many keys each query sees, as [batch, query]
    added: Array | None  # to the scores, and of their shape

    def reach(self, batch: Array, rows: slice) -> int:
        """How many keys it takes to hold all that some queries see, and at least one."""
        return int(self.seen[batch, rows].max(initial=1))

    def of_block(self, batch: Array, head: Array, rows: slice, keys: int) -> Array | None:
        """What is added to a block of scores, if anything."""
        added = None if self.added is None else self.added[batch, head, rows]
        seen = self.seen[batch, rows, None]
        if (seen == keys).all():
            return added
        hidden = np.where(np.arange(keys) < seen, 0.0, -np.inf)
        return hidden if added is None else added + hidden


def attend(
    q: Array, k: Array, v: Array, masks: Masks, scoring: Scoring, shown: int | None
) -> list[Bounded]:
    """Y, and the scores at the stage `shown` if there is one. All are of rank 4."""
    batch, heads, queries, _ = q.shape
    keys = k.shape[2]
    sizes = (v.shape[3],) if shown is None else (v.shape[3], keys)
    outputs = [_Assembly((batch, heads, queries, size)) for size in sizes]
    if not keys:
        # A query that sees no key gives zeros, and a weighted mean of nothing is 0 / 0.
        return [replace(each.whole(), advisory=may_be(True, np.nan)) for each in outputs]
    ordinary = masks.added is None and all(np.isfinite(each).all() for each in (q, k, v))
    row_count = max(BLOCK // keys, 16)
    for some in _slices(batch * heads, max(row_count // max(queries, 1), 1)):
        b, h = np.divmod(np.arange(batch * heads)[some], heads)
        shared = h // (heads // k.shape[1])
        cache = _Cache(k[b, shared], v[b, shared], scoring)
        for rows in _slices(queries, row_count):
            # Hidden keys at the end are left out, unless they are shown or could spoil a result.
            count = keys if shown is not None or not ordinary else masks.reach(b, rows)
            parts = cache.first(count).attend(
                q[b, h, rows], masks.of_block(b, h, rows, count), shown
            )
            for output, part in zip(outputs, parts, strict=True):
                output.put((b, h, rows), part)
    return [each.whole() for each in outputs]


class _Assembly:
    """An output that is worked out block by block."""

    def __init__(self, shape: Shape) -> None:
        self.value, self.error = np.zeros(shape), np.zeros(shape)
        self.alternatives: list[Alternative] = []

    def put(self, place: Any, block: Bounded) -> None:
        self.value[place], self.error[place] = block.value, finite(block.error)
        for index, alternative in enumerate(block.advisory.alternatives):
            if index == len(self.alternatives):
                arrays = (np.zeros(self.value.shape, kind) for kind in (bool, float, float))
                self.alternatives.append(Alternative(*arrays))
            for array, part in zip(self.alternatives[index], alternative, strict=True):
                array[place] = part

    def whole(self) -> Bounded:
        return Bounded(self.value, self.error, advisory=Openness(tuple(self.alternatives)))


def _slices(count: int, step: int) -> Iterator[slice]:
    return (slice(start, start + step) for start in range(0, count, step))


class _Cache:
    """The keys and values of some heads, made ready for many blocks of queries."""

    def __init__(self, k: Array, v: Array, scoring: Scoring) -> None:
        self.scoring = scoring
        self.keys = np.ascontiguousarray(k.swapaxes(1, 2))
        self.key_sizes = self._sizes(self.keys)
        self.largest_keys = np.fmax.reduce(self.key_sizes, 2, keepdims=True)
        self.values = v
        self.value_sizes = np.abs(finite(v))
        self.largest_value = self.value_sizes.max(1, keepdims=True)
        self.all_values = self.value_sizes.sum(1, keepdims=True)
        self.unbounded = None if np.isfinite(v).all() else 1.0 * ~np.isfinite(v)

    def first(self, count: int) -> "_Cache":
        """With only so many keys. What is known of all the values together stays."""
        part = copy.copy(self)
        part.keys, part.key_sizes = self.keys[..., :count], self.key_sizes[..., :count]
        part.values, part.value_sizes = self.values[:, :count], self.value_sizes[:, :count]
        return part

    def _sizes(self, x: Array) -> Array:
        """The magnitudes of a scaled Q or K, raised so that a relative error covers underflow."""
        stored = self.scoring.stored
        return np.asarray(np.abs(x) * math.sqrt(abs(self.scoring.scale)) + stored.floor / stored.u)

    def attend(self, q: Array, added: Array | None, shown: int | None) -> list[Bounded]:
        scores, overflows = self._scores(q)
        if overflows.any():
            # A NaN in a query, or in a key that it sees, decides the row whatever else overflows.
            has_nan = np.isnan(q).any(2, keepdims=True) | np.isnan(self.keys).any(1, keepdims=True)
            is_seen = True if added is None else added != -np.inf
            overflows = overflows & ~(has_nan & is_seen).any(-1, keepdims=True)
        stages = {PRODUCTS: scores}
        stages[CAPPED] = scores = self._capped(scores) if self.scoring.softcap else scores
        stages[MASKED] = scores = scores if added is None else self._masked(scores, added)
        stages[PROBABILITIES], y = self._weighted(scores, added, overflows, shown == PROBABILITIES)
        if added is not None and (lost := (added == -np.inf) & np.isnan(scores.value)).any():
            # A kernel may skip a hidden key, or add -inf to its score.
            stages[MASKED] = replace(scores, advisory=scores.advisory | may_be(lost, -np.inf))
            skipping = replace(scores, value=np.where(lost, -np.inf, scores.value))
            others = self._weighted(skipping, added, overflows, shown == PROBABILITIES)
            spoiled = lost.any(-1, keepdims=True)
            stages[PROBABILITIES], y = (
                or_else(one, other, spoiled)
                for one, other in zip((stages[PROBABILITIES], y), others, strict=True)
            )
        return [y] if shown is None else [y, stages[shown]]

    def _scores(self, q: Array) -> tuple[Bounded, Array]:
        """The scores, and the rows in which one may overflow."""
        scale, ctx, stored = self.scoring.scale, self.scoring.ctx, self.scoring.stored
        scores, sizes = (q * scale) @ self.keys, self._sizes(q)
        rate = q.shape[-1] * ctx.u_sum + 2 * stored.u + 3 * ctx.u
        # ONNX takes the scale's root in float32, even for float64, and rounds it to the dtype.
        own = 3 * stored.u + 4 * ctx.working_in("float32").u
        if own < rate / 8:  # too little to be worth a pass over the scores
            error = (sizes * (rate + own)) @ self.key_sizes
        else:
            error = (sizes * rate) @ self.key_sizes
            error += _sizes_times(scores, own)
        # A score may overflow in the dtype, or in the accumulator before it is scaled.
        limit = min(stored.largest, ctx.largest * abs(scale) or math.inf)
        overflows = sizes @ self.largest_keys > limit
        error += (q.shape[-1] + 1) * ctx.floor + stored.floor
        return Bounded(scores, error, advisory=may_not_be_finite(overflows)), overflows

    def _capped(self, scores: Bounded) -> Bounded:
        cap, ctx, stored = abs(self.scoring.softcap), self.scoring.ctx, self.scoring.stored
        capped = cap * np.tanh(scores.value / cap)
        steepest = np.cosh(np.maximum(np.abs(scores.value) - scores.error, 0) / cap) ** -2
        own = 5 * stored.u * np.abs(capped) + cap * (16 * ctx.u + 2 * stored.floor)
        advisory = through(
            scores.advisory, lambda score: cap * np.tanh(score / cap), 5 * stored.u * cap
        )
        return Bounded(capped, steepest * scores.error + own, advisory=advisory)

    def _masked(self, scores: Bounded, added: Array) -> Bounded:
        stored, masked = self.scoring.stored, scores.value + added
        hidden = added == -np.inf
        error = _sizes_times(masked, stored.u)
        error += scores.error
        np.copyto(error, 0.0, where=hidden)
        advisory = through(scores.advisory, lambda score: score + added, error)
        return Bounded(masked, error, advisory=advisory)

    @property
    def _sum_rate(self) -> float:
        """The relative error of the sum of a row's weights."""
        return float(2 * self.values.shape[1] * self.scoring.softmax.u_sum)

    def _weighted(
        self, scores: Bounded, added: Array | None, overflows: Array, is_shown: bool
    ) -> tuple[Bounded, Bounded]:
        """The probabilities and Y. Unless they are shown, each has only its own weight's error."""
        stored, softmax = self.scoring.stored, self.scoring.softmax
        top = scores.value.max(-1, keepdims=True)
        # A query that sees no key gives zeros.
        blind = np.zeros(top.shape, bool)
        if added is not None and not np.isfinite(top).all():
            blind = (added == -np.inf).all(-1, keepdims=True)
        below = scores.value - top
        p = np.exp(below)
        p *= 1 / p.sum(-1, keepdims=True)
        # The softmax's own error, in which |score| is at most |top| - below.
        error = below * (-3 * softmax.u)
        if added is not None:
            np.copyto(error, 0.0, where=below == -np.inf)
        error += scores.error
        error += softmax.u * (8 + 5 * np.abs(top))
        drift = _drift(p, below, error)
        if blind.any():
            p, drift = np.where(blind, 0.0, p), np.where(blind, 0.0, drift)
        narrowest = min(stored.largest, softmax.largest)
        out_of_range = ~blind & (overflows | (np.abs(top) > narrowest))
        y = self._mean(p, drift, blind, out_of_range)
        if is_shown:
            shared = drift.sum(-1, keepdims=True) + self._sum_rate + softmax.u
            drift = np.fmin(drift + p * shared + softmax.floor, 1.0)
        advisory = may_lie_between(out_of_range, 0.0, 1.0) | may_be(out_of_range, np.nan)
        return Bounded(p, drift, advisory=advisory), y

    def _mean(self, p: Array, drift: Array, blind: Array, out_of_range: Array) -> Bounded:
        """Y, for probabilities that may each be off by their `drift`."""
        ctx, stored, softmax = self.scoring.ctx, self.scoring.stored, self.scoring.softmax
        y = of_finite = p @ self.values
        if self.unbounded is not None:
            of_finite = p @ finite(self.values)
        held = stored.working_in(ctx.input_dtypes[2])
        rate = p.shape[-1] * ctx.u_sum + 2 * ctx.u + softmax.u + stored.u
        rate += held.u * (ctx.input_dtypes[2] != ctx.dtype)
        floor = max(held.floor, softmax.floor)
        each = p * rate
        each += drift
        error = each @ self.value_sizes
        error += (drift.sum(-1, keepdims=True) + self._sum_rate) * np.abs(of_finite)
        # However wrong the scores are, Y is a weighted mean of the values.
        slack = 1 + rate + self._sum_rate
        error = np.fmin(error, (np.abs(of_finite) + self.largest_value) * slack)
        error += floor * self.all_values + p.shape[-1] * ctx.floor
        error = np.where(blind, 0.0, error)

        advisory = may_not_be_finite(self.all_values > ctx.largest)
        if out_of_range.any():
            # Any key may then take the weight, or none does.
            ends = (
                pick.reduce(self.values, 1, keepdims=True, initial=0.0)
                for pick in (np.fmin, np.fmax)
            )
            advisory |= may_lie_between(out_of_range, *(end * slack for end in ends))
            advisory |= may_be(out_of_range, np.nan)
        if self.unbounded is not None:
            # A kernel may skip a value whose weight is zero, or multiply it by that.
            faint, heavy = (p < floor) @ self.unbounded > 0, (p >= floor) @ self.unbounded > 0
            advisory |= may_be(faint & ~heavy, of_finite, error=error) | may_be(faint, np.nan)
            for infinity in (np.inf, -np.inf):
                advisory |= may_be(
                    faint & (self.values == infinity).any(1, keepdims=True), infinity
                )
        return Bounded(y, error, advisory=advisory)


def _sizes_times(x: Array, rate: float) -> Array:
    sizes: Array = np.abs(x)
    sizes *= rate
    return sizes


def _drift(p: Array, below: Array, error: Array) -> Array:
    """How far each weight may move, as a share of the least that all may add up to."""
    worst = error.max(-1, keepdims=True)
    if (worst <= SMALL_ERROR).all():
        error *= p
        error *= (1 - worst) ** -2
        return error
    # Only differences of scores count, so a weight that outweighs all others is taken as exact.
    best = p.argmax(-1, keepdims=True)
    leads = np.take_along_axis(p, best, -1) > 0.5
    of_best = np.take_along_axis(error, best, -1)
    error += np.where(leads, of_best, 0.0)
    np.put_along_axis(error, best, np.where(leads, 0.0, of_best), -1)
    least = np.exp(below - error).sum(-1, keepdims=True)
    return np.asarray(np.exp(below + error) * -np.expm1(-error) / least)
