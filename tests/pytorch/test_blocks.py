"""What makes the replay quick changes no limit."""

import contextlib

import numpy as np
import pytest
import torch

import opconform
from opconform.checking.python_case import PythonCase
from opconform_reference.core.outputs import tensors_of
from opconform_reference.core.tolerance import AUTO
from opconform_torch import blocks, chains, replay
from opconform_torch.rules import functions, products, softmax
from pytorch.problems import PROBLEMS

SHALLOW = [each for each in PROBLEMS if each.name not in ("recurrence", "layers", "routing")]


def expected(reference, arguments):
    sample = PythonCase(abs, reference, arguments, {}, ()).specimen(AUTO, ()).materialized()
    return list(tensors_of(sample.expected()))


def assert_same_limits(monkeypatch, reference, arguments):
    monkeypatch.setattr(chains, "BLOCK", max(arguments[0].numel() // 5, 8))
    monkeypatch.setattr(products, "_FLOAT32_PRODUCTS", 0)
    quick = expected(reference, arguments)
    monkeypatch.setattr(chains, "BLOCK", 2**60)
    monkeypatch.setattr(replay, "_steps_after_every_sum", lambda program: set())
    monkeypatch.setattr(products, "_FLOAT32_TERMS", ())
    monkeypatch.setattr(functions, "_is_square", lambda call: False)
    monkeypatch.setattr(softmax, "_SMALL_RATE", 0)
    monkeypatch.setattr(softmax, "_SMALL_ERROR", 0)
    for a, b in zip(quick, expected(reference, arguments), strict=True):
        assert (a.error is None, a.between is None) == (b.error is None, b.between is None)
        if a.error is not None:
            np.testing.assert_allclose(a.error, b.error, rtol=1e-5)


@pytest.mark.parametrize("problem", SHALLOW, ids=lambda each: each.name)
@pytest.mark.parametrize(("dtype", "data"), [(torch.float32, 0), (torch.bfloat16, -1)])
def test_the_shortcuts_change_no_limit(monkeypatch, problem, dtype, data):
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


def two_products(x, w):
    return (x @ w).relu() @ w.T


@pytest.mark.parametrize("scale", [1e-30, 1e-15, 1e-7, 1.0, 1e7, 1e12])
@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
def test_products_of_errors_stay_in_float64_past_the_range_of_float32(monkeypatch, scale, dtype):
    x, w = torch.randn(2, 48, 48, dtype=dtype, generator=torch.Generator().manual_seed(0))
    x[5] *= scale  # one row alone, so that the largest values don't tell
    assert_same_limits(monkeypatch, two_products, [x, w])


@contextlib.contextmanager
def medium_precision():
    torch.set_float32_matmul_precision("medium")
    try:
        yield
    finally:
        torch.set_float32_matmul_precision("highest")


@pytest.mark.parametrize("setting", [medium_precision, lambda: torch.autocast("cpu")])
def test_and_if_the_user_has_lowered_its_precision(monkeypatch, setting):
    x, w = torch.randn(2, 48, 48, dtype=torch.float64, generator=torch.Generator().manual_seed(0))
    with setting():
        assert_same_limits(monkeypatch, two_products, [x, w])


@pytest.mark.parametrize("shift", [-450, 450])
def test_a_float64_error_whose_square_is_out_of_range_still_reaches_a_sum(shift):
    def reference(x, factor):
        return ((x * 0.7 + shift).exp() * factor).sum(-1)

    def kernel(x, factor, off=1.0):
        return (x * 0.7).exp().sum(-1) * (factor * np.exp(shift) * off)

    x = torch.randn(50, 8, dtype=torch.float64, generator=torch.Generator().manual_seed(0))
    for factor in (1.0, float(np.exp(-shift))):
        opconform.check(kernel, reference, (x, factor), vary=False)
        with pytest.raises(AssertionError, match="elements are wrong"):
            opconform.check(lambda *a: kernel(*a, 1 + 1e-11), reference, (x, factor), vary=False)
