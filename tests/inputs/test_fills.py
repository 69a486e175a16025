"""Fills give what they promise, and stay inside each op's domain."""

import numpy as np
import pytest

from opconform.inputs.generate import make_inputs
from opconform_reference.core import dtypes


@pytest.fixture
def draw(load):
    def draw(fill, dtype="float32", shape=(13, 40), op="Reverse", operand=0):
        variables = f"shapes: [{list(shape)}], dtypes: [{dtype}], fills: [{fill}]"
        [sample] = load(f"cases: [{{name: a, op: {op}, {variables}}}]")
        return dtypes.widen(make_inputs(sample)[operand])

    return draw


@pytest.mark.parametrize(
    ("fill", "dtype", "least", "greatest"),
    [
        ("uniform", "int32", -8, 7),
        ("uniform", "uint8", 0, 15),
        ("uniform", "bool", False, True),
        ("uniform", "float8_e5m2", -1, 0.875),
        ("{uniform: [1, 2]}", "bfloat16", 1, 2 - 2**-7),
        ("{uniform: [-300, 3]}", "uint8", 0, 2),
        ("{uniform: [9007199254740993, 9007199254740995]}", "int64", 2**53 + 1, 2**53 + 2),
        ("extremes", "int64", -(2**63), 2**63 - 1),
        ("extremes", "uint64", 0, 2**64 - 1),
        ("extremes", "float16", -65504, 65504),
        ("exact", "float32", -3, 3),
    ],
)
def test_ranges(draw, fill, dtype, least, greatest):
    values = draw(fill, dtype, (9999,))
    assert (values.min().item(), values.max().item()) == (least, greatest)


def test_special_values_stand_first_in_the_middle_and_last(draw):
    values = draw("special")
    for column in (0, 20, 39):
        alone = values[(~np.isfinite(values)).sum(1) == 1, column]
        assert {"nan", "inf", "-inf"} <= set(map(str, alone))
    assert np.isneginf(values).all(1).any()
    assert np.isfinite(values).all(1).any()


def test_spikes_take_turns(draw):
    assert draw("spike", shape=(3, 9)).argmax(1).tolist() == [8, 0, 4]
    assert draw("{spike: first}", shape=(3, 9)).argmax(1).tolist() == [0, 0, 0]


def test_odd_integers_do_not_survive_float16(draw):
    values = draw("odd")
    assert (values.astype(np.float16) != values).all()
    assert set(draw("sparse").flat) == {-1, 0, 1}


def test_ties_have_halves_and_equal_maxima(draw):
    values = draw("ties")
    assert ((values == values.max(1, keepdims=True)).sum(1) >= 2).all()
    assert (values % 1 == 0.5).any()


def test_extremes_lie_just_past_what_floats_hold(draw):
    assert {2**24 + 1, 2**31 + 1, 2**53 + 1} <= set(draw("extremes", "int64").ravel().tolist())


@pytest.mark.parametrize(("dtype", "distinct"), [("int8", 256), ("float16", 63_490)])
def test_exhaustive_has_every_value(draw, dtype, distinct):
    assert len(np.unique(draw("exhaustive", dtype, (65536,)))) == distinct


@pytest.mark.parametrize("fill", ["uniform", "normal", "arange", "sparse", "{uniform: [-2, 2]}"])
def test_integer_divisors_are_never_zero_and_indices_are_in_range(draw, fill):
    assert draw(fill, "int32", op="Div", operand=1).all()
    indices = draw(fill, shape=(1, 5), op="Gather", operand=1)
    assert set(indices.flat) <= {-1, 0}
