"""What makes the replay quick changes no limit."""

import numpy as np
import pytest
import torch

from opconform.checking.python_case import PythonCase
from opconform_reference.core.outputs import tensors_of
from opconform_reference.core.tolerance import AUTO
from opconform_torch import blocks, chains, replay
from pytorch.problems import PROBLEMS

SHALLOW = [each for each in PROBLEMS if each.name not in ("recurrence", "layers", "routing")]


def expected(reference, arguments):
    sample = PythonCase(abs, reference, arguments, {}, ()).specimen(AUTO, ()).materialized()
    return list(tensors_of(sample.expected()))


def assert_same_limits(monkeypatch, reference, arguments):
    monkeypatch.setattr(chains, "BLOCK", max(arguments[0].numel() // 5, 8))
    quick = expected(reference, arguments)
    monkeypatch.setattr(chains, "BLOCK", 2**60)
    monkeypatch.setattr(replay, "_steps_after_every_sum", lambda program: set())
    for a, b in zip(quick, expected(reference, arguments), strict=True):
        assert (a.error is None, a.between is None) == (b.error is None, b.between is None)
        if a.error is not None:
            np.testing.assert_allclose(a.error, b.error, rtol=1e-5)


@pytest.mark.parametrize("problem", SHALLOW, ids=lambda each: each.name)
@pytest.mark.parametrize(("dtype", "data"), [(torch.float32, 0), (torch.bfloat16, -1)])
def test_blocks_and_skipped_statistics_change_no_limit(monkeypatch, problem, dtype, data):
    assert_same_limits(monkeypatch, problem.reference, problem.arguments(dtype, problem.data[data]))


@pytest.mark.parametrize("special", [torch.nan, torch.inf, 3e38])
def test_nor_does_a_special_value_in_the_last_block(monkeypatch, special):
    x = torch.randn(40, 33, generator=torch.Generator().manual_seed(0))
    x[-1, 5] = special
    assert_same_limits(monkeypatch, lambda x: ((x * 2).tanh() * x).sum(-1) / x[:, 0], [x])


def attention(q, k, v):
    return (q @ k.mT / 3).softmax(-1) @ v


def test_a_chain_keeps_only_what_is_read_after_it(monkeypatch):
    made, allocate = [], blocks.empty_float64
    monkeypatch.setattr(blocks, "empty_float64", lambda *x: made.append(x[0]) or allocate(*x))
    generator = torch.Generator().manual_seed(0)
    assert_same_limits(monkeypatch, attention, list(torch.randn(3, 9, 40, 6, generator=generator)))
    assert made == [[9, 40, 6]] * 3  # the result's value, error and variance, and never a score


@pytest.mark.parametrize("repeated", [(1, 64), (48, 1), (1, 1)])
def test_a_chain_notices_values_that_repeat_along_any_axis(monkeypatch, repeated):
    x = torch.randn(repeated, generator=torch.Generator().manual_seed(0)).expand(48, 64)
    assert_same_limits(monkeypatch, lambda x: (x.tanh() * x * 3).sum(-1), [x.contiguous()])
