"""The rules of every comparison, through `assert_close`, and against exact fractions."""

import itertools
import math
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opconform import assert_close
from opconform.compare.elements import flat_part, measure
from opconform.compare.tensor import tally
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import DType
from opconform_reference.core.outputs import Expected
from opconform_reference.core.tolerance import AUTO, written_tolerance

NAN, INF = math.nan, math.inf
seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def passes(*arguments, **tolerance):
    try:
        assert_close(*arguments, **tolerance)
    except AssertionError:
        return False
    return True


def f32(*values):
    return np.array(values, np.float32)


@pytest.mark.parametrize("tolerance", [{}, {"atol": 1e300, "rtol": 1e300}, {"ulp": 2**40}])
@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "bfloat16", "float8_e5m2"])
def test_nan_and_infinity_match_only_themselves(dtype, tolerance):
    values = [NAN, INF, -INF, DType(dtype).max]
    arrays = [dtypes.cast(np.array([value]), dtype) for value in values]
    for i, actual in enumerate(arrays):
        for j, expected in enumerate(arrays):
            assert passes(actual, expected, **tolerance) == (i == j)


def test_zeros_are_equal():
    assert_close(f32(0.0, -0.0), f32(-0.0, 0.0))
    assert_close(f32(0.0), f32(-0.0), ulp=0)


def test_the_relative_part_is_of_the_expected_value():
    assert passes(f32(1), f32(2), rtol=0.5)
    assert not passes(f32(2), f32(1), rtol=0.5)
    assert passes(f32(2), f32(1), atol=0.5, rtol=0.5)


def test_integers_never_pass_through_a_float():
    assert not passes(np.array([2**53 + 1]), np.array([2**53]))
    assert not passes([2**53 + 1], np.array([2**53]), atol=0.9)
    assert passes(np.array([2**53 + 1]), np.array([2**53]), atol=1)
    assert not passes(np.array([2**63 - 1]), np.array([-(2**63)]), atol=2)
    assert not passes(np.uint8([0]), np.uint8([255]), ulp=254)
    assert not passes([2**64 - 1], [2**64 - 2])


@pytest.mark.parametrize("dtype", sorted(dtypes.ALL_FLOATS - dtypes.E8M0))
def test_ulps_count_across_zero_and_at_the_top(dtype):
    form = DType(dtype)
    below_max = form.max - dtypes.ulp(np.array(form.max), dtype)
    for one, other, apart in [
        (form.min_subnormal, -form.min_subnormal, 2),
        (form.max, below_max, 1),
    ]:
        pair = [dtypes.cast(np.array([value]), dtype) for value in (one, other)]
        assert passes(*pair, ulp=apart)
        assert not passes(*pair, ulp=apart - 1)


def test_the_mismatch_fraction_rounds_down_exactly():
    def with_wrong(count):
        return np.float32(np.arange(100) < count), np.zeros(100, np.float32)

    assert passes(*with_wrong(29), mismatch=0.29)
    assert not passes(*with_wrong(30), mismatch=0.299)


@pytest.mark.parametrize(
    ("actual", "expected", "message"),
    [
        (np.zeros(3), np.zeros(2, np.float32), "got dtype float64, expected float32"),
        (f32(1), f32(1, 1), r"got shape \[1\], expected \[2\]"),
        (np.float32(1), f32(1), r"got shape \[\], expected \[1\]"),
        (np.zeros((0, 2)), np.zeros((2, 0)), "got shape"),
        ([1.5], np.int32([1]), "1.5 is not a value of int32"),
        ([[1, 2], [3]], np.zeros((2, 2)), "different lengths"),
        (None, f32(1), "got None, expected a tensor"),
        ("1", f32(1), "got '1', expected a tensor"),
        ([f32(1)], np.float32([[1]]), "got a sequence of 1, expected a tensor"),
        (np.float32([[1]]), [f32(1)], "got a tensor, expected a sequence"),
        ({1.0: 2}, {1: 2}, "key 1 is missing"),
        ({"1": 2}, {1: 2}, "key 1 is missing; key '1' is not expected"),
        ([{"a": 1.0}, {"cat": 0.5}], [{"a": 1.0}, {"cat": 0.25}], "item 1, key 'cat': got 0.5"),
        (f32(1, 5, 3), f32(1, 2, 4), r"2 of 3 elements are wrong\n  worst at \[1\]: got 5.0"),
    ],
)
def test_each_kind_of_difference_has_its_message(actual, expected, message):
    with pytest.raises(AssertionError, match=message):
        assert_close(actual, expected)


# What a comparison that walks only the actual value, and subtracts infinities, lets through.
@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        ([{"a": 1.0}], [{"a": 1.0}, {"a": 2.0}]),
        ([], [{"a": 1.0}]),
        ([{"a": 1.0}], []),
        ([{"a": 1.0}], [{"a": 1.0, "b": 2.0}]),
        ([{"a": 1.0, "b": 2.0}], [{"a": 1.0}]),
        ([{"a": 1.0}], [{"a": INF}]),
        ([{"a": -INF}], [{"a": INF}]),
    ],
)
def test_sequences_of_maps_match_both_ways(actual, expected):
    assert not passes(actual, expected, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize(
    "tolerance",
    [
        {"atol": NAN},
        {"rtol": INF},
        {"atol": -1},
        {"ulp": 0.5},
        {"mismatch": 2},
        {"ulp": 1, "atol": 1},
    ],
)
def test_a_meaningless_tolerance_is_refused(tolerance):
    with pytest.raises(ValueError, match="|".join(tolerance)):
        assert_close(f32(1), f32(1), **tolerance)


def test_plain_values_are_read_in_the_other_sides_dtype():
    assert_close(f32(0.1), [0.1])
    assert_close([0.1], f32(0.1))
    assert_close([{"a": 0.1}], [{"a": np.float32(0.1)}])
    assert_close([1, 2], [1.0, 2.0])
    assert_close([[1], [2, 3]], [[1], [2, 3]])
    assert not passes(np.int32([1]), [1.5], atol=1)


@pytest.mark.parametrize("place", [0, 2**16 - 1, 2**16, 99_999])
def test_one_wrong_element_is_found_in_any_block_and_layout(place):
    expected = np.ones((400, 250), np.float32)
    actual = np.asfortranarray(expected)
    actual.flat[place] = 1.001
    with pytest.raises(
        AssertionError, match=rf"1 of 100,000.*\n.*\[{place // 250}, {place % 250}\]"
    ):
        assert_close(actual, expected, rtol=1e-4)


@seeded
@given(
    st.floats(width=32, allow_nan=False, allow_infinity=False),
    st.sampled_from([0, 2**-149, 2**-130, 2**-20, 0.75, 2**100]),
    st.sampled_from([0, 2**-140, 2**-23, 3 * 2**-12, 1]),
    st.integers(-3, 3),
    st.sampled_from([-1, 1]),
)
def test_the_edge_of_a_tolerance_agrees_with_exact_fractions(expected, atol, rtol, steps, side):
    limit = Fraction(atol) + Fraction(rtol) * abs(Fraction(expected))
    with np.errstate(over="ignore"):
        actual = np.float32(expected + side * float(limit))
        for _ in range(abs(steps)):
            actual = np.nextafter(actual, np.float32(steps * INF))
    verdict = passes(f32(actual), f32(expected), atol=atol, rtol=rtol)
    distance = abs(Fraction(float(actual)) - Fraction(expected)) if np.isfinite(actual) else INF
    # Errors are computed in float64, which can't tell what lies this near the limit.
    if distance == limit or abs(distance - limit) > limit / 2**50:
        assert verdict == (distance <= limit)


def nearest(value, dtype):
    """A fraction rounded to a format: ties to even, overflow to infinity."""
    form = DType(dtype)
    exponent = form.min_exponent
    while abs(value) >= Fraction(2) ** (exponent + 1):
        exponent += 1
    gap = Fraction(2) ** (exponent - form.digits + 1)
    rounded = round(value / gap) * gap
    return float(rounded) if abs(rounded) <= form.max else math.copysign(INF, value)


@seeded
@given(
    st.sampled_from(["float16", "bfloat16", "float32", "float8_e5m2"]),
    st.integers(-(2**26), 2**26),
    st.integers(0, 2**12),
    st.integers(-45, 105),
    st.integers(-(2**13), 2**13),
)
def test_auto_agrees_with_exact_fractions(dtype, value, error, exponent, offset):
    scale = Fraction(2) ** (exponent if dtype in ("float32", "bfloat16") else exponent % 40 - 45)
    y, bound = value * scale, error * scale
    actual = nearest(y + offset * scale * (1 if dtype == "float32" else 2**9), dtype)
    expected = Expected(np.array([float(y)]), DType(dtype), np.array([float(bound)]))
    with np.errstate(all="ignore"):
        found = measure(dtypes.cast(np.array([actual]), dtype), expected, AUTO)
    assert found.right[0] == (nearest(y - bound, dtype) <= actual <= nearest(y + bound, dtype))


@seeded
@given(st.sampled_from(["bfloat16", "float32"]), st.integers(25, 62), st.integers(-2, 2), st.data())
def test_long_integers_are_rounded_once(dtype, bits, nudge, data):
    digits = DType(dtype).digits
    tie = (2 * data.draw(st.integers(2 ** (digits - 1), 2**digits - 1)) + 1) << (bits - digits)
    for value in (tie + nudge, -tie - nudge):
        assert dtypes.round_to(np.array([value]), dtype)[0] == nearest(Fraction(value), dtype)


@pytest.mark.parametrize("name", sorted(dtypes.ALL_FLOATS))
def test_formats_are_those_of_ml_dtypes(name):
    info = ml_dtypes.finfo(DType(name).numpy)
    dtype = DType(name)
    assert (dtype.digits, dtype.min_exponent, dtype.max) == (
        info.nmant + 1,
        info.minexp,
        float(info.max),
    )


def test_a_long_integer_beside_a_float_stays_exact():
    assert not passes(2**53 + 1, 2.0**53)
    assert not passes([2**53 + 1], [2.0**53])
    assert not passes([[2**53, 0.5]], [[2**53 + 1, 0.5]])
    assert_close([2**53 + 1, 0.5], [2**53 + 1, 0.5])


def test_a_plain_number_does_not_overflow_into_a_match():
    assert not passes(f32(INF), [1e300])
    assert not passes([{"a": -1e300}], [{"a": np.float32(-INF)}])
    assert_close(np.float16([65504, INF]), [65510.0, INF])


def test_a_distance_that_overflows_is_still_measured():
    assert not passes(1e308, -1e308, rtol=1.9)
    assert passes(1e308, -1e308, rtol=2.1)


@pytest.mark.parametrize("shape", [(7,), (1, 5, 3), (3, 1, 4, 2), (2, 11)])
def test_any_run_of_elements_is_cut_from_an_array_with_strides(shape):
    whole = np.arange(2 * np.prod(shape)).reshape(*shape[::-1], 2)[..., 0].T
    for array in (whole, np.broadcast_to(whole[:1], shape)):
        for start in range(array.size):
            for stop in range(start + 1, array.size + 2):
                found = flat_part(array, slice(start, stop))
                assert found.tolist() == array.ravel()[start:stop].tolist()


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("rtol", [3e-16, 1e-7, 1e-6, 1e-3, 0.9, 5])
def test_the_quick_tests_agree_with_the_exact_one_at_the_edge_of_rtol(dtype, rtol):
    tolerance, tiny = written_tolerance(0, rtol), np.finfo(dtype).smallest_subnormal
    for value in (1, -1.7, 3e30, 1001 * tiny):
        expected = np.array([value], dtype)
        for side, steps in itertools.product((-1, 1), range(-12, 13)):
            edge = (expected.astype(np.float64) * (1 + side * rtol)).astype(dtype)
            actual = edge + dtype(steps) * np.spacing(edge)
            exact = Expected(expected, DType(expected.dtype.name))
            with np.errstate(all="ignore"):
                wrong = tally(actual, exact, tolerance, headroom=False).wrong
                assert wrong == (not measure(actual, exact, tolerance).right[0])
