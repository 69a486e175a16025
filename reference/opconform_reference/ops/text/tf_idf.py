"""TfIdfVectorizer: counts the n-grams of each row that are in a pool."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from opconform_reference.core.attr import Floats, Ints, Texts
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import INDICES, STRING, Array, DType, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.text import op


def _size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    return math.prod((shapes[0] or ())[:-1]) * (int(max(attrs["ngram_indexes"])) + 1)


@op("TfIdfVectorizer", {9: INDICES | STRING}, max_output_size=_size)
def tf_idf_vectorizer(
    x: Array,
    *,
    max_gram_length: int,
    max_skip_count: int,
    min_gram_length: int,
    mode: Literal["TF", "IDF", "TFIDF"],
    ngram_counts: Ints,
    ngram_indexes: Ints,
    pool_int64s: Ints | None = None,
    pool_strings: Texts | None = None,
    weights: Floats | None = None,
    ctx: Context,
) -> Bounded:
    """A kernel may add an n-gram's weight once for each of its c finds, so E = c u |y|."""
    require(x.ndim in (1, 2), "the input must be one row or a matrix of them")
    pool, unused = (
        (pool_strings, pool_int64s) if ctx.dtype == "string" else (pool_int64s, pool_strings)
    )
    require(pool and not unused, "give only the pool that has the input's type")
    is_in_pool = 0 < min_gram_length <= max_gram_length <= len(ngram_counts)
    require(is_in_pool, "the gram lengths must be in order, and within those of `ngram_counts`")
    require(max_skip_count >= 0, "`max_skip_count` must not be negative")
    grams = _grams(pool or (), ngram_counts)
    require(len(ngram_indexes) == len(grams), f"the pool has {len(grams)} n-grams to give indexes")
    require(len(set(ngram_indexes)) == len(grams), "two n-grams have the same index")
    require(min(ngram_indexes, default=-1) >= 0, "`ngram_indexes` must not be negative")
    require(weights is None or len(weights) == len(grams), "each n-gram needs one weight")
    rows = np.atleast_2d(x).tolist()
    counts = np.zeros((len(rows), len(grams)))
    for found, row in zip(counts, rows, strict=True):
        for length in range(min_gram_length, max_gram_length + 1):
            # A single item has nothing to skip, and so counts once.
            for stride in range(1, 2 + min(max_skip_count, len(row)) * (length > 1)):
                for gram in zip(*(row[n * stride :] for n in range(length)), strict=False):
                    if gram in grams:
                        found[grams[gram]] += 1
    terms = np.minimum(counts, 1) if mode == "IDF" else counts
    y, error = np.zeros((2, len(rows), max(ngram_indexes) + 1))
    y[:, ngram_indexes] = terms if mode == "TF" or not weights else terms * weights
    if mode == "TFIDF" and weights:
        error[:, ngram_indexes] = terms * ctx.u_sum * np.abs(y[:, ngram_indexes])
    shape = (*x.shape[:-1], y.shape[1])
    return Bounded(y.reshape(shape), np.nan_to_num(error).reshape(shape), DType.FLOAT32)


def _grams(pool: Sequence[Any], starts: Ints) -> dict[tuple[Any, ...], int]:
    """Return the pool's n-grams, each with its number."""
    grams: list[tuple[Any, ...]] = []
    for length, (start, end) in enumerate(zip(starts, [*starts[1:], len(pool)], strict=True), 1):
        fits = 0 <= start <= end <= len(pool) and (end - start) % length == 0
        require(fits, f"`ngram_counts` leaves no whole number of {length}-grams")
        grams += [tuple(pool[n : n + length]) for n in range(start, end, length)]
    require(len(set(grams)) == len(grams), "an n-gram is in the pool twice")
    return {gram: number for number, gram in enumerate(grams)}
