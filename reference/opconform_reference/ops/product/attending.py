"""The arithmetic of Attention and its bound, on blocks of scores that fit in a processor's cache.

ONNX's definition keeps the scaled Q and K, the scores and the probabilities in Q's dtype, so each
may be rounded to it. The formulas here call that rounding u_stored. An error e in a score
multiplies that key's weight by exp(e). docs/bounds.md puts the steps together.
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
from opconform_reference.ops.unary.approximation import fast_tanh

BLOCK = 2**18  # the number of scores that are computed at a time
SMALL_ERROR = 1 / 16  # up to this error in a score, its exponential is bounded by a line
PRODUCTS, CAPPED, MASKED, PROBABILITIES = range(4)  # the values of `qk_matmul_output_mode`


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
    skipped: Array | None = None  # how many leading keys a window hides, as [batch, query]

    def reach(self, batch: Array, rows: slice) -> int:
        """Return how many leading keys these queries can see, and at least 1."""
        return int(self.seen[batch, rows].max(initial=1))

    def of_block(self, batch: Array, head: Array, rows: slice, keys: int) -> Array | None:
        """Return what is added to a block of scores, or None if nothing is."""
        added = None if self.added is None else self.added[batch, head, rows]
        seen = self.seen[batch, rows, None]
        skipped = 0 if self.skipped is None else self.skipped[batch, rows, None]
        if (seen == keys).all() and np.all(skipped <= 0):
            return added
        places = np.arange(keys)
        hidden = np.where((skipped <= places) & (places < seen), 0.0, -np.inf)
        return hidden if added is None else added + hidden


def attend(
    q: Array, k: Array, v: Array, masks: Masks, scoring: Scoring, shown: int | None
) -> list[Bounded]:
    """Return Y, and the scores at the stage `shown` if that is given. All tensors have rank 4."""
    batch, heads, queries, _ = q.shape
    keys = k.shape[2]
    sizes = (v.shape[3],) if shown is None else (v.shape[3], keys)
    outputs = [_Assembly((batch, heads, queries, size)) for size in sizes]
    if not keys:
        # A query that sees no key gives zeros, and a weighted mean of nothing is 0 / 0.
        return [replace(each.whole(), advisory=may_be(True, np.nan)) for each in outputs]
    may_skip_keys = masks.added is None and all(np.isfinite(each).all() for each in (q, k, v))
    row_count = max(BLOCK // keys, 16)
    for block in _slices(batch * heads, max(row_count // max(queries, 1), 1)):
        b, h = np.divmod(np.arange(batch * heads)[block], heads)
        kv_head = h // (heads // k.shape[1])
        cache = _Cache(k[b, kv_head], v[b, kv_head], scoring)
        for rows in _slices(queries, row_count):
            # Hidden keys at the end are left out, unless they are shown or could spoil a result.
            count = keys if shown is not None or not may_skip_keys else masks.reach(b, rows)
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
        """Return a cache of the first `count` keys. Its maxima and totals still cover all."""
        part = copy.copy(self)
        part.keys, part.key_sizes = self.keys[..., :count], self.key_sizes[..., :count]
        part.values, part.value_sizes = self.values[:, :count], self.value_sizes[:, :count]
        return part

    def _sizes(self, x: Array) -> Array:
        """Return |x| for a scaled Q or K, raised so that a relative error covers underflow."""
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
        """Return the scores s, and the rows in which one may overflow.

            E = (d u + 3 u + 2 u_stored) S + (4 u + 3 u_stored) |s|

        S is the scaled sum of |q k| over the head size d. The dot product gives d u, the 3 is a
        margin, and the scaled Q and K are both stored. The second term covers the scale and the
        storing of s.
        """
        scale, ctx, stored = self.scoring.scale, self.scoring.ctx, self.scoring.stored
        scores, sizes = (q * scale) @ self.keys, self._sizes(q)
        per_term = q.shape[-1] * ctx.u_sum + 2 * stored.u + 3 * ctx.u
        # ONNX takes the scale's root in float32, even for float64, and rounds it to the dtype.
        per_score = 3 * stored.u + 4 * ctx.working_in("float32").u
        if per_score < per_term / 8:  # |s| <= S, so this saves a pass and costs little
            error = (sizes * (per_term + per_score)) @ self.key_sizes
        else:
            error = (sizes * per_term) @ self.key_sizes
            error += _sizes_times(scores, per_score)
        # A score may overflow in the dtype, or in the accumulator before it is scaled.
        limit = min(stored.largest, ctx.largest * abs(scale) or math.inf)
        overflows = sizes @ self.largest_keys > limit
        error += (q.shape[-1] + 1) * ctx.floor + stored.floor
        return Bounded(scores, error, advisory=may_not_be_finite(overflows)), overflows

    def _capped(self, scores: Bounded) -> Bounded:
        """Return c = cap tanh(s / cap), with E = slope error(s) + 16 u cap + 5 u_stored |c|.

        The slope is the greatest that tanh has within the error of s. The 16 is Tanh's, and the 5
        is a margin for storing the cap, the quotient, the tanh and the product. `fast_math` adds
        its error of tanh to that relative term.
        """
        cap, ctx, stored = abs(self.scoring.softcap), self.scoring.ctx, self.scoring.stored
        capped = cap * np.tanh(scores.value / cap)
        steepest = np.cosh(np.maximum(np.abs(scores.value) - scores.error, 0) / cap) ** -2
        relative = 5 * stored.u + fast_tanh(ctx)
        rounding_error = relative * np.abs(capped) + cap * (16 * ctx.u + 2 * stored.floor)
        advisory = through(
            scores.advisory, lambda score: cap * np.tanh(score / cap), relative * cap
        )
        return Bounded(capped, steepest * scores.error + rounding_error, advisory=advisory)

    def _masked(self, scores: Bounded, added: Array) -> Bounded:
        """Return the scores plus the mask. The sum is stored, which is one more rounding."""
        stored, masked = self.scoring.stored, scores.value + added
        hidden = added == -np.inf
        error = _sizes_times(masked, stored.u)
        error += scores.error
        np.copyto(error, 0.0, where=hidden)
        advisory = through(scores.advisory, lambda score: score + added, error)
        return Bounded(masked, error, advisory=advisory)

    @property
    def _sum_error(self) -> float:
        """The relative error of adding up a row's weights, which is 2 n u as for Softmax."""
        return float(2 * self.values.shape[1] * self.scoring.softmax.u_sum)

    def _weighted(
        self, scores: Bounded, added: Array | None, overflows: Array, is_shown: bool
    ) -> tuple[Bounded, Bounded]:
        """Return the probabilities and Y.

        The exponential adds (8 + 5 |max| + 3 (max - s)) u to the error of a score s. That is
        Softmax's 8 + 2 |s| + 2 |max| and one more rounding of s, with |s| <= |max| + (max - s). The
        probabilities' bound includes the error of their sum only if they are an output.
        """
        stored, softmax = self.scoring.stored, self.scoring.softmax
        row_max = scores.value.max(-1, keepdims=True)
        # A query that sees no key gives zeros.
        sees_no_key = np.zeros(row_max.shape, bool)
        if added is not None and not np.isfinite(row_max).all():
            sees_no_key = (added == -np.inf).all(-1, keepdims=True)
        shifted = scores.value - row_max
        p = np.exp(shifted)
        p *= 1 / p.sum(-1, keepdims=True)
        error = shifted * (-3 * softmax.u)
        if added is not None:
            np.copyto(error, 0.0, where=shifted == -np.inf)
        error += scores.error
        error += softmax.u * (8 + 5 * np.abs(row_max))
        p_error = _probability_errors(p, shifted, error)
        if sees_no_key.any():
            p, p_error = np.where(sees_no_key, 0.0, p), np.where(sees_no_key, 0.0, p_error)
        narrowest = min(stored.largest, softmax.largest)
        out_of_range = ~sees_no_key & (overflows | (np.abs(row_max) > narrowest))
        y = self._mean(p, p_error, sees_no_key, out_of_range)
        if is_shown:
            total_error = p_error.sum(-1, keepdims=True) + self._sum_error + softmax.u
            p_error = np.fmin(p_error + p * total_error + softmax.floor, 1.0)
        advisory = may_lie_between(out_of_range, 0.0, 1.0) | may_be(out_of_range, np.nan)
        return Bounded(p, p_error, advisory=advisory), y

    def _mean(self, p: Array, p_error: Array, sees_no_key: Array, out_of_range: Array) -> Bounded:
        """Return Y, the mean of the values v under probabilities that are off by `p_error`.

            E = sum((p_error + p (n u + 3 u + u_stored)) |v|) + |y| (sum(p_error) + 2 n u)

        The first part is the numerator's: a sum of n products with a margin of 3, and the storing
        of p. The second is the denominator's, as for Softmax.
        """
        ctx, stored, softmax = self.scoring.ctx, self.scoring.stored, self.scoring.softmax
        y = finite_y = p @ self.values
        if self.unbounded is not None:
            finite_y = p @ finite(self.values)
        v_ctx = stored.working_in(ctx.input_dtypes[2])
        per_term = p.shape[-1] * ctx.u_sum + 2 * ctx.u + softmax.u + stored.u
        per_term += v_ctx.u * (ctx.input_dtypes[2] != ctx.dtype)
        floor = max(v_ctx.floor, softmax.floor)
        weight_error = p * per_term
        weight_error += p_error
        error = weight_error @ self.value_sizes
        error += (p_error.sum(-1, keepdims=True) + self._sum_error) * np.abs(finite_y)
        # However wrong the scores are, Y is a weighted mean of the values.
        inflation = 1 + per_term + self._sum_error
        error = np.fmin(error, (np.abs(finite_y) + self.largest_value) * inflation)
        error += floor * self.all_values + p.shape[-1] * ctx.floor
        error = np.where(sees_no_key, 0.0, error)

        advisory = may_not_be_finite(self.all_values > ctx.largest)
        if out_of_range.any():
            # Any key may then take the weight, or none does.
            ends = (
                pick.reduce(self.values, 1, keepdims=True, initial=0.0)
                for pick in (np.fmin, np.fmax)
            )
            advisory |= may_lie_between(out_of_range, *(end * inflation for end in ends))
            advisory |= may_be(out_of_range, np.nan)
        if self.unbounded is not None:
            # A kernel may skip a value whose weight is zero, or multiply it by that.
            faint, heavy = (p < floor) @ self.unbounded > 0, (p >= floor) @ self.unbounded > 0
            advisory |= may_be(faint & ~heavy, finite_y, error=error) | may_be(faint, np.nan)
            for infinity in (np.inf, -np.inf):
                advisory |= may_be(
                    faint & (self.values == infinity).any(1, keepdims=True), infinity
                )
        return Bounded(y, error, advisory=advisory)


def _sizes_times(x: Array, rate: float) -> Array:
    sizes: Array = np.abs(x)
    sizes *= rate
    return sizes


def _probability_errors(p: Array, shifted: Array, error: Array) -> Array:
    """Return how far each probability may move, if each score is off by its `error`.

    A weight moves by exp(error) - 1 of itself, and is divided by the least that all the weights can
    add up to. For small errors that is at most p error / (1 - worst)^2. This overwrites `error`.
    """
    worst = error.max(-1, keepdims=True)
    if (worst <= SMALL_ERROR).all():
        error *= p
        error *= (1 - worst) ** -2
        return error
    # Only differences of scores count, so a weight that outweighs all others is taken as exact.
    best = p.argmax(-1, keepdims=True)
    leads = np.take_along_axis(p, best, -1) > 0.5
    best_error = np.take_along_axis(error, best, -1)
    error += np.where(leads, best_error, 0.0)
    np.put_along_axis(error, best, np.where(leads, 0.0, best_error), -1)
    least_total = np.exp(shifted - error).sum(-1, keepdims=True)
    return np.asarray(np.exp(shifted + error) * -np.expm1(-error) / least_total)
