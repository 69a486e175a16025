"""What makes the replay quick changes no limit."""

import numpy as np
import pytest
import torch

from opconform.checking.python_case import PythonCase
from opconform_reference.core.outputs import tensors_of
from opconform_reference.core.tolerance import AUTO
from opconform_torch import blocks, replay
from pytorch.problems import PROBLEMS

SHALLOW = [each for each in PROBLEMS if each.name not in ("recurrence", "layers", "routing")]


def expected(reference, arguments):
    sample = PythonCase(abs, reference, arguments, {}, ()).specimen(AUTO, ()).materialized()
    return list(tensors_of(sample.expected()))


def assert_same_limits(monkeypatch, reference, arguments):
    monkeypatch.setattr(blocks, "BLOCK", max(arguments[0].numel() // 5, 8))
    quick = expected(reference, arguments)
    monkeypatch.setattr(blocks, "BLOCK", 2**60)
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
