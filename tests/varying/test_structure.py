"""Variations keep what a kernel may rely on, even where the reference does not check it."""

import numpy as np
import pytest
import torch
from torch import randn, tensor

from opconform.varying.floats import Domain, domain_of
from opconform.varying.integers import Integers, keeps_structure, redrawn

SEEDS = ["0", "1"]


def is_distinct(values):
    valid = values[values >= 0]
    return len(set(valid.tolist())) == valid.size


@pytest.mark.parametrize("distinct", ["", "rows", "all"])
def test_redrawn_integers_keep_their_structure_and_their_markers(distinct):
    for seed in range(100):
        rng = np.random.default_rng(seed)
        is_sorted = distinct != "rows" and seed % 2 == 1
        shape = rng.integers(1, 6, 1 if is_sorted else 2)
        values, about = np.zeros(shape, np.int32), Integers("indices", distinct, is_sorted)
        values.flat[0], high = -(seed % 3 == 0), int(rng.integers(1, 30))
        drawn = redrawn(values, about, 0, high, rng)
        if high < {"": 1, "rows": shape[-1], "all": values.size}[distinct]:
            assert drawn is None
        else:
            assert keeps_structure(drawn, about) and drawn.max() < high
            assert np.array_equal(drawn < 0, values < 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_slots_never_repeat_and_get_the_marker_that_the_reference_skips(inputs_of, seed):
    def store(keys, cache, slots):
        for token, slot in enumerate(slots.tolist()):
            if slot >= 0:
                cache[divmod(slot, cache.shape[1])] = keys[token]

    arguments = randn(6, 8), randn(4, 16, 8), torch.randperm(64)[:6]
    inputs = inputs_of(store, *arguments, seed=seed, number=25)
    assert all(is_distinct(slots) and len(slots) == len(keys) for keys, _, slots in inputs)
    assert min(slots.min() for *_, slots in inputs) == -1


@pytest.mark.parametrize("seed", SEEDS)
def test_lengths_fit_their_pages(inputs_of, seed):
    def total(cache, table, lengths):
        rows = zip(table, lengths.tolist(), strict=False)
        return torch.stack([cache[pages].flatten(0, 1)[:n].sum(0) for pages, n in rows])

    arguments = randn(8, 16, 3), torch.randperm(8).view(2, 4), tensor([23, 50])
    inputs = inputs_of(total, *arguments, seed=seed, number=25)
    assert len({cache.shape[1] for cache, *_ in inputs}) > 2
    for cache, table, lengths in inputs:
        assert is_distinct(table) and len(table) == len(lengths)
        assert 0 < lengths.min() <= lengths.max() <= table.shape[1] * cache.shape[1]


@pytest.mark.parametrize("offsets", [[0, 5, 14, 24], [5, 14, 24], [0, 5, 14, 20]], ids=str)
@pytest.mark.parametrize("longest", [10, 16, 24])
def test_offsets_stay_sorted_and_within_a_stated_longest_sequence(inputs_of, offsets, longest):
    def scaled(x, scales, offsets, longest):
        edges = [0, *offsets.tolist()][-4:]
        parts = zip(edges, edges[1:], scales, strict=False)
        return torch.cat([x[start:end] * scale for start, end, scale in parts])

    arguments = randn(24, 8), randn(3), tensor(offsets), longest
    inputs = inputs_of(scaled, *arguments, kinds=["values", "sizes"], number=12)
    for x, scales, varied, _ in inputs:
        assert (len(x), len(scales), varied[-1]) == (24, 3, offsets[-1])
        assert 0 < np.diff(varied).min() <= np.diff(varied).max() <= longest
    is_free = longest == 24 and offsets[0] == 0 and offsets[-1] == 24
    assert any(each[2].tolist() != offsets for each in inputs) == is_free


def test_each_token_keeps_distinct_experts(inputs_of):
    inputs = inputs_of(lambda w, experts: w[experts], randn(4, 8), randn(6, 4).topk(2).indices)
    assert all(is_distinct(row) for _, experts in inputs for row in experts[:100])


def test_sorted_indices_stay_sorted(inputs_of):
    inputs = inputs_of(lambda w, ids: w[ids], randn(6, 3), tensor([0, 0, 1, 1, 1, 3, 4, 4]))
    assert all((np.diff(ids) >= 0).all() for _, ids in inputs)


ANGLES = torch.linspace(0.1, 3, 16).view(4, 4)
DOMAINS = {
    "signed": (ANGLES - 1, Domain()),
    "positive": (ANGLES, Domain(1)),
    "negative": (-ANGLES, Domain(-1)),
    "fractions": (ANGLES / 4, Domain(1, is_fraction=True)),
    "probabilities": (ANGLES.softmax(-1), Domain(1, normalized="sum")),
    "log-probabilities": (ANGLES.log_softmax(-1), Domain(normalized="logsumexp")),
    "unit rows": (ANGLES / ANGLES.norm(dim=-1, keepdim=True), Domain(normalized="norm")),
    "ones": (torch.ones(4), Domain(is_constant=True)),
    "additive mask": (ANGLES.where(ANGLES < 2, -torch.inf), Domain(is_structured=True)),
    "zeros and ones": ((ANGLES < 2).float(), Domain(is_structured=True)),
    "triangular": (ANGLES.tril(), Domain(is_structured=True)),
    "rotary table": (ANGLES.repeat(1, 2).cos(), Domain(is_structured=True)),
}


@pytest.mark.parametrize("name", DOMAINS)
def test_the_domain_of_a_float_argument(name):
    values, domain = DOMAINS[name]
    assert domain_of(values.numpy(), may_change_sign=False) == domain


def test_floats_stay_in_their_domains_and_only_the_first_turns_negative(inputs_of):
    arguments = ANGLES, ANGLES + 1, ANGLES.softmax(-1)
    inputs = inputs_of(lambda x, scale, p: x * scale * p, *arguments, kinds=["values"], number=70)
    assert any(x.max() < 0 for x, _, _ in inputs)
    assert all(scale.min() > 0 and np.allclose(p.sum(-1), 1) for _, scale, p in inputs)


def test_a_second_moment_leaves_zero_but_stays_positive(inputs_of):
    arguments = randn(16), torch.zeros(16), torch.zeros(16)
    inputs = inputs_of(lambda g, m, v: m / (v + g * g).sqrt(), *arguments, kinds=["values"])
    _, m, v = inputs[1]
    assert m.min() < 0 < v.min()


def test_no_variation_makes_nan_out_of_finite_numbers(inputs_of):
    inputs = inputs_of(lambda x: x.log(), ANGLES, kinds=["values"])
    assert all(x.min() >= 0 for (x,) in inputs)


@pytest.mark.parametrize("dtype", ["int32", "uint32"])
def test_sorted_boundaries_stay_sorted(inputs_of, dtype):
    x, boundaries = np.arange(900, 0, -75, dtype), np.arange(53, 1000, 50, dtype)
    found = inputs_of(lambda x, boundaries: np.searchsorted(boundaries, x), x, boundaries)
    assert len({each.size for _, each in found}) > 3
    assert all((np.sort(each) == each).all() for _, each in found)


@pytest.mark.parametrize("number", [np.inf, -np.inf, 2**31 + 5])
def test_a_number_that_the_integers_cannot_hold_is_no_marker(inputs_of, number):
    ids = torch.randint(1, 5, (6, 8), dtype=torch.int32)
    found = inputs_of(lambda x, ids: x * (ids != number), randn(6, 8), ids)
    assert all(each.min() >= 0 for _, each in found)
