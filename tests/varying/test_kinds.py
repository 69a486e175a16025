"""Each kind of variation catches a bug that the example alone misses."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import randn

import opconform
from data.reported_kernels import PROBLEMS
from opconform.varying import shrinking


@pytest.fixture(autouse=True)
def no_shrinking(monkeypatch):
    monkeypatch.setattr(shrinking, "_MOST_SECONDS", 0)


def caught(kernel, reference, *args, **options):
    assert opconform.check(kernel, reference, args, vary=False).passed == 1
    with pytest.raises(AssertionError, match="is wrong") as raised:
        opconform.check(kernel, reference, args, **options)
    return str(raised.value)


def test_values():
    def softmax(x):
        return x.exp() / x.exp().sum(-1, keepdim=True)

    assert "varied: x is" in caught(softmax, lambda x: x.softmax(-1), randn(4, 8), vary="values")


def test_values_move_a_parameter_off_one():
    message = caught(lambda x, w: x / w, lambda x, w: x * w, randn(8), torch.ones(8), vary="values")
    assert "w is random" in message


def test_values_include_what_the_reference_compares_with():
    def reference(x, ids):
        return x[ids] * (ids != -1)

    arguments = randn(8), torch.tensor([5, 2, 2])
    assert "ids is -1" in caught(lambda x, ids: x[ids], reference, *arguments, vary="values")


def test_special_values_in_a_mask():
    def softmax(x):
        return (x.double() - x[:, :1]).softmax(-1).float()

    assert "-inf" in caught(softmax, lambda x: x.softmax(-1), randn(4, 8), vary="special")


def test_special_values_where_the_reference_never_reads():
    def total(x, n):
        return (x * (torch.arange(len(x)) < n)).sum()

    assert "never reads" in caught(total, lambda x, n: x[:n].sum(), randn(8), 5, vary="special")


@pytest.mark.parametrize("as_array", [torch.as_tensor, np.asarray])
def test_sizes(as_array):
    def total(x):
        return x[:, : x.shape[1] // 4 * 4].sum(-1)

    assert "sizes" in caught(total, lambda x: x.sum(-1), as_array(randn(4, 16)), vary="sizes")


def test_layouts():
    def double(x):
        return 2 * x.as_strided(x.shape, (x.shape[1], 1))

    assert "x is strided" in caught(double, lambda x: 2 * x, randn(4, 8), vary="layouts")


def test_settings():
    def reference(x, bias=0.0):
        return x + bias

    assert "bias is 0.25" in caught(lambda x, bias=0.0: x + 0, reference, randn(8), vary="settings")


def test_repeats_find_a_result_that_is_cached_by_address():
    results = {}

    def double(x):
        return results.setdefault(x.data_ptr(), (x, 2 * x))[1].clone()

    assert "called before" in caught(double, lambda x: 2 * x, randn(8), vary="repeats")


def test_repeats_find_a_result_that_a_later_call_overwrites():
    out = torch.empty(8)
    message = caught(lambda x: torch.mul(x, 2, out=out), lambda x: 2 * x, randn(8), vary="repeats")
    assert "called before" in message


def test_aliasing():
    def reference(x, out):
        out.copy_(2 * x)

    def double(x, out):
        out.zero_().add_(x, alpha=2)

    assert "out is x itself" in caught(double, reference, randn(8), randn(8), vary="aliasing")


def test_far():
    def first_column(x):
        offsets = (torch.arange(len(x)) * x.stride(0)).int()
        return x[offsets // x.stride(0), 0]

    assert "2^31" in caught(first_column, lambda x: x[:, 0] + 0, randn(4, 8), vary="far")


def test_dtypes():
    def mean(x):
        return (x * 1e5).mean(-1) / 1e5

    options = {"vary": False, "dtypes": ["float16"]}
    assert "x is float16" in caught(mean, lambda x: x.mean(-1), randn(4, 8), **options)


def test_a_modules_parameters_vary_but_keep_their_shapes():
    class NoBias(torch.nn.LayerNorm):
        def forward(self, x):
            return F.layer_norm(x, self.normalized_shape, self.weight)

    kernel, reference = (each(8).requires_grad_(False) for each in (NoBias, torch.nn.LayerNorm))
    assert "bias is random" in caught(kernel, reference, randn(4, 8))


def test_a_kernel_that_takes_only_round_sizes_gets_other_round_ones():
    def negated_in_tiles(x):
        assert x.shape[-1] % 64 == 0
        y = -x
        y[:, x.shape[-1] // 128 * 128 :] = 0
        return y

    assert "sizes" in caught(negated_in_tiles, torch.neg, randn(4, 128), samples=40)


def test_a_bias_is_not_masked(inputs_of):
    seen = inputs_of(lambda x, bias: (x + bias).softmax(-1), randn(4, 8), randn(8), number=60)
    assert any((x == -torch.inf).any() for x, _ in seen)
    assert not any((bias == -torch.inf).any() for _, bias in seen)


def test_indices_that_are_chosen_among_nans_are_not_judged():
    def route(x):
        top = x.argmax(-1, keepdim=True)
        return x.softmax(-1).gather(-1, top), top

    summary = opconform.check(
        route,
        lambda x: tuple(x.softmax(-1).max(-1, True)),
        (randn(4, 8),),
        vary="special",
        samples=8,
    )
    assert summary.tried["special"] > 1


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_reported_bug_is_caught_from_its_example_alone(name):
    problem = PROBLEMS[name]
    arguments = problem["example"](torch.float16)
    for each in arguments:
        each.requires_grad_(problem["backward"] and each.is_floating_point())
    with pytest.raises(AssertionError, match="is wrong"):
        opconform.check(problem["buggy"], problem["reference"], arguments)
