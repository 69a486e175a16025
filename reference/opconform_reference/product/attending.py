"""The arithmetic of Attention and its bound, on blocks of scores that fit in a processor's cache.

ONNX's definition keeps the scaled Q and K, the scores and the probabilities in Q's dtype, so each
may be rounded to it. An error d in a score multiplies that key's weight by exp(d).
"""

import copy
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from opconform_reference.bounds import finite
from opconform_reference.context import Context
from opconform_reference.dtypes import Array, Shape
from opconform_reference.outputs import Bounded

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
    outputs = [_zeros((batch, heads, queries, size)) for size in sizes]
    if not keys:
        return outputs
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
                output.value[b, h, rows] = part.value
                # Where no bound can be given, the element is advisory.
                output.error[b, h, rows] = finite(part.error)
                unbounded = np.isfinite(part.value) & ~np.isfinite(part.error)
                output.advisory[b, h, rows] = part.advisory | unbounded
    return outputs


def _zeros(shape: Shape) -> Bounded:
    return Bounded(np.zeros(shape), np.zeros(shape), advisory=np.zeros(shape, bool))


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
        scores = self._scores(q)
        stages = {PRODUCTS: scores}
        stages[CAPPED] = scores = self._capped(scores) if self.scoring.softcap else scores
        stages[MASKED] = scores = scores if added is None else self._masked(scores, added)
        stages[PROBABILITIES], y = self._weighted(scores, added)
        if shown is None:
            return [y]
        if shown != PROBABILITIES:
            return [y, stages[shown]]
        p = stages[PROBABILITIES]
        shared = p.error.sum(-1, keepdims=True) + self._sum_rate + self.scoring.softmax.u
        error = np.fmin(p.error + p.value * shared + self.scoring.softmax.floor, 1.0)
        return [y, Bounded(p.value, error, advisory=p.advisory)]

    def _scores(self, q: Array) -> Bounded:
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
        return Bounded(scores, error, advisory=overflows)

    def _capped(self, scores: Bounded) -> Bounded:
        cap, ctx, stored = abs(self.scoring.softcap), self.scoring.ctx, self.scoring.stored
        capped = cap * np.tanh(scores.value / cap)
        steepest = np.cosh(np.maximum(np.abs(scores.value) - scores.error, 0) / cap) ** -2
        own = 5 * stored.u * np.abs(capped) + cap * (16 * ctx.u + 2 * stored.floor)
        return Bounded(capped, steepest * scores.error + own, advisory=scores.advisory)

    def _masked(self, scores: Bounded, added: Array) -> Bounded:
        stored, masked = self.scoring.stored, scores.value + added
        hidden = added == -np.inf
        error = _sizes_times(masked, stored.u)
        error += scores.error
        np.copyto(error, 0.0, where=hidden)
        # A kernel may skip a hidden key, or add -inf to its score.
        spoiled = (hidden & np.isnan(masked)).any(-1, keepdims=True)
        return Bounded(masked, error, advisory=scores.advisory | spoiled)

    @property
    def _sum_rate(self) -> float:
        """The relative error of the sum of a row's weights."""
        return float(2 * self.values.shape[1] * self.scoring.softmax.u_sum)

    def _weighted(self, scores: Bounded, added: Array | None) -> tuple[Bounded, Bounded]:
        """The probabilities, each with only its own weight's error, and Y."""
        ctx, stored, softmax = self.scoring.ctx, self.scoring.stored, self.scoring.softmax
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
        unsettled = ~blind & (scores.advisory | (np.abs(top) > narrowest))

        y = p @ self.values
        held = stored.working_in(ctx.input_dtypes[2])
        rate = p.shape[-1] * ctx.u_sum + 2 * ctx.u + softmax.u + stored.u
        rate += held.u * (ctx.input_dtypes[2] != ctx.dtype)
        floor = max(held.floor, softmax.floor)
        each = p * rate
        each += drift
        error = each @ self.value_sizes
        error += (drift.sum(-1, keepdims=True) + self._sum_rate) * np.abs(y)
        # However wrong the scores are, Y is a weighted mean of the values.
        error = np.fmin(error, (np.abs(y) + self.largest_value) * (1 + rate + self._sum_rate))
        error += floor * self.all_values + p.shape[-1] * ctx.floor
        advisory = unsettled | (self.all_values > ctx.largest)
        if self.unbounded is not None:
            # A kernel may skip a value whose weight is zero, or multiply it by that.
            advisory = advisory | ((p < floor) @ self.unbounded > 0)
        return (
            Bounded(p, drift, advisory=unsettled),
            Bounded(y, np.where(blind, 0.0, error), advisory=advisory),
        )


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
