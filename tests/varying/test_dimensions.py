"""Which sizes of an example are tied, and which are free."""

import pytest
import torch
import torch.nn.functional as F
from torch import randn

from opconform.varying.change import name_of


@pytest.fixture
def dimensions(variations_of):
    """Each free dimension, as its arguments and their axes."""

    def dimensions(reference, *args, **options):
        variations = variations_of(reference, *args, **options)
        return {
            " ".join(f"{name_of(variations.base, n)}{axis}" for n, axis in each.axes)
            for each in variations.dimensions
        }

    return dimensions


def test_the_sizes_of_square_matrices_come_apart(dimensions):
    assert dimensions(lambda a, b: a @ b, randn(8, 8), randn(8, 8)) == {"a0", "a1 b0", "b1"}


def test_queries_and_keys_may_differ_in_length(dimensions):
    found = dimensions(lambda q, k, v: (q @ k.mT).softmax(-1) @ v, *randn(3, 2, 8, 4))
    assert found == {"q0 k0 v0", "q1", "k1 v1", "q2 k2", "v2"}


def test_a_zipped_batch_stays_tied(dimensions):
    def reference(x, w):
        return torch.stack([a @ b for a, b in zip(x, w, strict=False)])

    assert "x0 w0" in dimensions(reference, randn(3, 4), randn(3, 4, 5))


def test_results_side_by_side_share_a_batch_but_not_their_heads(dimensions):
    found = dimensions(lambda q, k, s: (q * s, k * s), randn(2, 2, 8), randn(2, 2, 8), randn(8))
    assert found == {"q0 k0", "q1", "k1", "q2 k2 s0"}


def test_caches_that_are_written_side_by_side_stay_alike(dimensions):
    def reference(k, v, ks, vs):
        ks[:1], vs[:1] = k, v

    found = dimensions(reference, randn(4), randn(4), randn(6, 4), randn(6, 4))
    assert found == {"k0 v0 ks1 vs1", "ks0 vs0"}


def test_a_batch_of_one_grows_but_a_broadcast_axis_does_not(dimensions):
    assert dimensions(lambda x, s: x * s, randn(1, 4, 8), randn(4, 1)) == {"x0", "x1 s0", "x2"}


def test_a_kept_table_keeps_its_last_axis(dimensions):
    assert dimensions(lambda x, t: x * t, randn(4, 8), randn(4, 8), keep=["t"]) == {"x0 t0"}


def test_sizes_in_a_ratio_keep_it(inputs_of):
    def reference(x, scale):
        return x * torch.cat([scale, scale])

    inputs = inputs_of(reference, randn(3, 16), randn(8), kinds=["sizes"], number=15)
    assert len({len(scale) for _, scale in inputs}) > 3
    assert all(x.shape[1] == 2 * len(scale) for x, scale in inputs)


def test_a_size_stays_a_multiple_of_what_the_reference_needs(inputs_of):
    inputs = inputs_of(lambda x: x.view(-1, 8).sum(-1), randn(64), kinds=["sizes"], number=10)
    assert {8, 56, 136} <= {len(x) for (x,) in inputs}


def test_a_setting_that_holds_a_size_follows_it(inputs_of):
    def reference(x, shape):
        return F.layer_norm(x, shape)

    inputs = inputs_of(reference, randn(3, 16), (16,), kinds=["sizes"], number=8)
    assert len({shape for _, shape in inputs}) > 3


def test_a_size_stays_if_a_setting_equals_it_that_the_reference_ignores(dimensions):
    assert dimensions(lambda x, width: x.sum(-1), randn(3, 16), 16) == {"x0"}


def test_sizes_include_one_a_prime_both_sides_of_a_power_of_two_and_a_long_one(inputs_of):
    inputs = inputs_of(lambda x: x.sum(), randn(64), kinds=["sizes"], number=12)
    assert {1, 43, 63, 65, 129, 70001} <= {len(x) for (x,) in inputs}
