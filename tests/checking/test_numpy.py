"""`opconform.check` with a reference that is written in NumPy."""

import functools

import numpy as np
import pytest

import opconform

check = functools.partial(opconform.check, vary=False)


def randn(*shape):
    return np.random.default_rng(0).standard_normal(shape, np.float32)


def test_a_reference_that_cannot_be_recorded_keeps_its_estimate():
    def reference(x):
        return np.asarray(x).sum(-1) - 64

    def kernel(x):
        return np.cumsum(x, -1)[:, -1] - 64

    summary = check(kernel, reference, (1 + randn(8, 64) / 1000,))
    assert ["into a plain array" in each for each in summary.estimates] == [True]


@pytest.mark.parametrize(
    "function", [lambda x: (x + 1, (x * 3, None), x / 3), lambda x: (x + 1, (x * 3, x.sum()))]
)
def test_nested_results_are_recorded(function):
    assert check(lambda x: function(x), function, (randn(4, 8),)).estimates == ()


def test_a_write_counts_even_if_it_changes_no_value():
    def relu_(x):
        return np.maximum(x, 0, out=x)

    def kernel(x):
        x[x < 0] = 0

    assert check(kernel, relu_, (abs(randn(4, 8)),)).passed == 1


def test_a_setting_may_be_named_ctx():
    assert check(lambda x, ctx: x * ctx, lambda x, ctx: ctx * x, (randn(4, 8), 3)).passed == 1
    assert check(lambda x, ctx=2: x * ctx, lambda x, ctx=2: ctx * x, (randn(4, 8),)).passed == 1


@pytest.mark.parametrize("dtype", ["complex64", np.dtype("float32").newbyteorder()])
def test_arrays_that_no_sample_can_hold_are_no_verdict(dtype):
    with pytest.raises(opconform.CannotJudge, match="no argument is an array of real numbers"):
        check(lambda z: abs(z), np.abs, (randn(4, 8).astype(dtype),))


def test_a_result_that_is_computed_in_float32_from_integers_is_not_exact():
    def reference(codes):
        return (codes.astype(np.float32) - 3) / np.float32(7)

    codes = np.arange(100, dtype=np.int8)
    assert check(lambda x: np.float32(x - 3) * np.float32(1 / 7), reference, (codes,)).passed == 1
    with pytest.raises(AssertionError, match="elements are wrong"):
        check(lambda x: np.float32(x - 3) * np.float32(0.1428), reference, (codes,))
    with pytest.raises(AssertionError, match="elements are wrong"):
        check(
            lambda x: np.float32(x) * np.float32(0.5000001), lambda x: np.float32(x) / 2, (codes,)
        )


@pytest.mark.parametrize("wrap", [lambda y: y, lambda y: {"y": [y]}])
def test_a_result_that_numpy_promotes_may_have_either_dtype(wrap):
    x = np.random.default_rng(0).standard_normal((4, 9), np.float32)

    def check(change):
        opconform.check(lambda x: wrap(change(x / np.sqrt(3))), lambda x: wrap(x / np.sqrt(3)), [x])

    check(np.float64)
    check(np.float32)
    with pytest.raises(AssertionError, match="got dtype float16"):
        check(np.float16)
    with pytest.raises(AssertionError, match="elements are wrong"):
        check(lambda y: y * 1.0001)


def test_a_float32_table_may_be_computed_in_another_way():
    def scaled(x, dtype):
        return x * np.cos(np.arange(64, dtype=dtype) / dtype(3)).astype(np.float32)[::-1]

    example = (randn(8, 64),)
    summary = check(lambda x: scaled(x, np.float64), lambda x: scaled(x, np.float32), example)
    assert summary.estimates == ("the reference computes a table from no float input",)
    with pytest.raises(AssertionError, match="elements are wrong"):
        check(lambda x: scaled(x, np.float64) * 1.0001, lambda x: scaled(x, np.float32), example)


def test_a_weight_in_a_closure_is_exact():
    weight, example = randn(64), (randn(8, 64),)
    assert check(lambda x: weight[::-1] * x, lambda x: x * weight[::-1], example).estimates == ()
    with pytest.raises(AssertionError, match="elements are wrong"):
        check(lambda x: weight[::-1] * x * 1.000002, lambda x: x * weight[::-1], example)
