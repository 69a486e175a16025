"""The normalized shape and axes describe the same reduction, and cannot be merged further."""

import itertools

import numpy as np
import pytest

from opconform_reference.core.validity import InvalidInput
from opconform_reference.ops.reduction.normalize_reduction import normalize_reduction


def random_reductions(rank):
    """Shapes with ones and zeros, and axes in any order, some counted from the end."""
    rng = np.random.default_rng(rank)
    for _ in range(100):
        shape = rng.choice(5, rank, p=[0.04, 0.24, 0.24, 0.24, 0.24])
        axes = rng.permutation(rank)[: rng.integers(rank + 1)]
        axes -= rank * rng.integers(2, size=len(axes))
        yield rng.integers(2**40, size=shape), tuple(axes.tolist())


def normalized(shape, axes):
    return tuple(tuple(each.tolist()) for each in normalize_reduction(shape=shape, axes=axes))


@pytest.mark.parametrize("rank", range(8))
def test_reducing_the_normalized_tensor_equals_reducing_the_original(rank):
    for x, axes in random_reductions(rank):
        new_shape, new_axes = normalized(x.shape, axes)
        got, expected = x.reshape(new_shape).sum(new_axes), x.sum(axes)
        assert np.array_equal(got.ravel(), expected.ravel()), (x.shape, axes)


@pytest.mark.parametrize("rank", range(8))
def test_reduced_and_kept_dimensions_alternate(rank):
    for x, axes in random_reductions(rank):
        new_shape, new_axes = normalized(x.shape, axes)
        reduced = [axis in new_axes for axis in range(len(new_shape))]
        assert all(a != b for a, b in itertools.pairwise(reduced)), (x.shape, axes)
        assert normalized(new_shape, new_axes) == (new_shape, new_axes)


@pytest.mark.parametrize(
    ("shape", "axes", "message"),
    [
        ((2, 3), (2,), "out of range"),
        ((2, 3), (1, -1), "twice"),
        ((2, -3), (0,), "negative"),
        ((2**32, 2**31), (), "does not fit"),
    ],
)
def test_invalid_input_is_refused(shape, axes, message):
    with pytest.raises(InvalidInput, match=message):
        normalized(shape, axes)
