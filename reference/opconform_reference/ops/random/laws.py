"""Tests of whether draws follow their distribution. docs/bounds/random.md derives them.

Each op turns its draws into ranks, which are independent and uniform on [0, 1] if the draws are
right. Rounding may have moved each rank by at most `slack`.
"""

import math

import numpy as np

from opconform_reference.core.dtypes import Array, Shape

# Of a false alarm, in each of the up to four tests of one output.
CHANCE = 1e-13
_MOST_CORRELATED = 2**21  # draws


def own_draws(shape: Shape) -> Array:
    """Return uniform numbers for the one right result that a reference gives."""
    return np.asarray(np.random.default_rng([1, 0x6F70636F6E66]).random(shape))


def ranks_between(low: Array, high: Array) -> Array:
    """Return the ranks of discrete draws: a random point in the step that each one takes."""
    return np.asarray(
        low + (high - low) * np.random.default_rng([2, 0x6F70636F6E66]).random(low.shape)
    )


def first_of(wrong: Array, actual: Array, why: str) -> str | None:
    """Describe the elements that no right kernel gives, if there are any."""
    if not wrong.any():
        return None
    index = [int(n) for n in np.unravel_index(np.argmax(wrong), wrong.shape)]
    first = actual[tuple(index)].item()
    found = f"{first:.9g}" if isinstance(first, float) else first
    count = f"{np.count_nonzero(wrong):,} of {wrong.size:,} elements"
    return f"{count} {why}; the first is {found}, at {index}"


def too_many(is_rare: Array, chance: float) -> str | None:
    """Judge how often something was drawn that each draw gives with at most this chance.

    By Bernstein's inequality, the count is within `limit`.
    """
    mean, log = is_rare.size * chance, math.log(1 / CHANCE)
    limit, count = mean + math.sqrt(2 * mean * log) + log, np.count_nonzero(is_rare)
    if count <= limit:
        return None
    found = f"{count:,} of {is_rare.size:,} draws"
    return f"{found} are all but impossible, and chance explains {limit:.0f}"


def unlikely(ranks: Array, slack: float) -> str | None:
    """Say how the ranks show that the draws are wrong, or return None if they do not."""
    ranks = np.ravel(ranks)
    if not ranks.size:
        return None
    return _other_distribution(ranks, slack) or _dependence(ranks[:_MOST_CORRELATED], slack)


def _other_distribution(ranks: Array, slack: float) -> str | None:
    """By the DKW inequality, the share below any point is within `limit` of its chance."""
    count, ordered = ranks.size, np.sort(ranks)
    limit = math.sqrt(math.log(2 / CHANCE) / (2 * count)) + slack
    shares = np.stack([np.arange(count), np.arange(1, count + 1)]) / count
    side, worst = np.unravel_index(np.argmax(np.abs(shares - ordered)), shares.shape)
    share, chance = shares[side, worst], ordered[worst]
    if abs(share - chance) <= limit:
        return None
    return (
        f"the draws have another distribution: {share:.2%} of {count:,} fall in its lowest "
        f"{chance:.2%}, and chance explains a difference of {limit:.2%}"
    )


def _dependence(ranks: Array, slack: float) -> str | None:
    """By Azuma's inequality, each lag's sum of products of centred ranks is within `limits`."""
    count = ranks.size
    if count < 2:
        return None
    size = 2 << (count - 1).bit_length()
    sums = np.fft.irfft(np.abs(np.fft.rfft(ranks - 0.5, size)) ** 2, size)[1:count]
    pairs = np.arange(count - 1, 0, -1)
    limits = np.sqrt(pairs * math.log(2 * count / CHANCE) / 8) + pairs * slack
    worst = int(np.argmax(np.abs(sums) / limits))
    if abs(sums[worst]) <= limits[worst]:
        return None
    found, explained = (12 * each[worst] / pairs[worst] for each in (sums, limits))
    return (
        f"the draws are not independent: those that lie {worst + 1:,} apart have a correlation of "
        f"{found:.2f}, and chance explains {explained:.2f}"
    )
