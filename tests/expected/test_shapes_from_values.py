"""Graphs in which values decide a shape, or a shape becomes values."""

import numpy as np
import pytest

from opconform.compare.outputs import Mismatch, compare, is_left_open
from opconform.expected.outputs import expected_outputs
from opconform.expected.step_reference import step_of
from opconform.model.program import FromTensor, Program
from opconform_reference.core.call import FULL_PRECISION


def expected(*steps, **inputs):
    program = Program(steps, steps[-1].outputs)
    arrays = {name: np.array(x, np.float32) for name, x in inputs.items()}
    return expected_outputs(program, arrays, FULL_PRECISION, "seed")


def verdict(values, outputs):
    try:
        compare([np.array(values, outputs[0].dtype)], outputs)
    except Mismatch as mismatch:
        return "differs" if mismatch.advisory or mismatch.is_unsettled else "failed"
    return "passed"


TANH = step_of("Tanh", ["x"], "t")
NEAR_ZERO, CLEAR = [1e-9, 0.5, -2], [0.1, 0.5, -2]  # Tanh's bound is absolute


@pytest.mark.parametrize(("op", "right", "wrong"), [("Shape", [3], [4]), ("Size", 3, 4)])
def test_the_shape_of_an_estimate_is_exact(op, right, wrong):
    normalize = step_of("LpNormalization", ["t"], "n")
    assert expected(TANH, normalize, x=CLEAR)[0].estimate
    outputs = expected(TANH, normalize, step_of(op, ["n"], "y"), x=CLEAR)
    assert (verdict(right, outputs), verdict(wrong, outputs)) == ("passed", "failed")
    assert not outputs[0].estimate


@pytest.mark.parametrize(("x", "status"), [(CLEAR, "failed"), (NEAR_ZERO, "differs")])
def test_only_an_element_that_may_be_zero_leaves_non_zero_open(x, status):
    found = step_of("NonZero", ["t"], "places")
    outputs = expected(TANH, found, x=x)
    assert (verdict([[0, 1, 2]], outputs), verdict([[1, 2]], outputs)) == ("passed", status)
    assert verdict(2, expected(TANH, found, step_of("Size", ["places"], "y"), x=x)) == status


@pytest.mark.parametrize(("x", "status"), [(CLEAR, "failed"), (NEAR_ZERO, "differs")])
def test_a_near_tie_in_a_condition_leaves_later_sums_open(x, status):
    outputs = expected(
        TANH,
        step_of("Greater", ["t", "zero"], "keep"),
        step_of("Compress", ["weights", "keep"], "kept"),
        step_of("ReduceSum", ["kept"], "y"),
        x=x,
        zero=0,
        weights=[10, 20, 40],
    )
    assert (verdict([30], outputs), verdict([20], outputs)) == ("passed", status)


@pytest.mark.parametrize(("x", "status"), [(CLEAR, "failed"), ([0.5, 0.5000001, -2], "differs")])
def test_unique_is_open_only_if_two_values_may_meet(x, status):
    outputs = expected(TANH, step_of("Unique", ["t"], "y"), x=x)
    values = np.sort(np.tanh(np.float32(x).astype(float)))
    assert (verdict(values, outputs), verdict(values[:2], outputs)) == ("passed", status)


@pytest.mark.parametrize(("x", "status"), [(0.5, "failed"), (20, "differs")])
def test_a_range_is_open_only_if_its_limit_may_cross_a_step(x, status):
    steps = TANH, step_of("Range", ["zero", "t", "quarter"], "y")
    outputs = expected(*steps, x=x, zero=0, quarter=0.25)
    assert verdict(np.arange(5) / 4, outputs) == status


def test_noise_that_changes_a_shape_does_not_spoil_an_estimate():
    rng = np.random.default_rng(0)
    outputs = expected(
        step_of("MatMul", ["x", "w"], "a"),
        step_of("Sub", ["a", "a"], "nothing"),
        step_of("Add", ["nothing", "x"], "b"),
        step_of("Greater", ["b", "x"], "keep"),
        step_of("NonZero", ["keep"], "places"),
        step_of("Cast", ["places"], "floats", to="float32"),
        step_of("ReduceSum", ["floats"], "sums", axes=(0,)),
        step_of("MatMul", ["a", "w"], "c"),
        step_of("MatMul", ["c", "w"], "d"),
        step_of("MatMul", ["d", "w"], "y"),
        x=rng.normal(size=(4, 128)),
        w=rng.normal(size=(128, 128)),
    )
    assert outputs[0].estimate
    assert verdict(outputs[0].value * 1.01, outputs) == "failed"


def test_doubtful_values_leave_no_shape_open():
    outputs = expected(TANH, step_of("BitCast", ["t"], "y", to="int32"), x=CLEAR)
    assert (verdict([1, 2, 3], outputs), verdict([1, 2], outputs)) == ("differs", "failed")


def test_random_draws_leave_no_shape_open():
    draw = step_of("RandomNormalLike", ["x"], "noise")
    outputs = expected(draw, step_of("Add", ["x", "noise"], "y"), x=CLEAR)
    assert (verdict([1, 2, 99], outputs), verdict([1, 2], outputs)) == ("differs", "failed")
    assert not is_left_open(outputs)  # so a refusal fails too
    assert verdict([4], expected(draw, step_of("Shape", ["noise"], "y"), x=CLEAR)) == "failed"


def test_a_computed_limit_leaves_no_shape_open():
    steps = step_of("Tanh", ["low"], "t"), step_of("Clip", ["x"], "y", min=FromTensor("t"))
    assert verdict([0.5, 0.5], expected(*steps, x=CLEAR, low=0.5)) == "failed"


@pytest.mark.parametrize(
    ("negated", "is_excused"), [([-1e-9, -0.5, 2], True), ([-1e-9, -0.5], False), (CLEAR, False)]
)
def test_an_open_shape_excuses_nothing_in_another_output(negated, is_excused):
    places = expected(TANH, step_of("NonZero", ["t"], "y"), x=NEAR_ZERO)
    outputs = places + expected(step_of("Neg", ["x"], "y"), x=NEAR_ZERO)
    with pytest.raises(Mismatch) as raised:
        compare([np.array([[1, 2]]), np.float32(negated)], outputs)
    assert (raised.value.is_unsettled, raised.value.advisory) == (is_excused, False)
    assert raised.value.summary.startswith("output 0" if is_excused else "output 1")


@pytest.mark.parametrize(("x", "status"), [(CLEAR, "failed"), (NEAR_ZERO, "differs")])
def test_an_open_shape_stays_open_through_a_sequence_or_a_setting(x, status):
    found = TANH, step_of("NonZero", ["t"], "places")
    joined = (
        step_of("SequenceConstruct", ["places", "places"], "both"),
        step_of("ConcatFromSequence", ["both"], "y", axis=1),
    )
    assert verdict([[1, 2, 1, 2]], expected(*found, *joined, x=x)) == status
    expanded = (
        step_of("Shape", ["places"], "shape"),
        step_of("Expand", ["one"], "y", shape=FromTensor("shape")),
    )
    assert verdict([[1, 1]], expected(*found, *expanded, x=x, one=1)) == status


@pytest.mark.parametrize(("scale", "status"), [(0.65, "failed"), (0.7, "differs")])
def test_a_sum_over_an_open_length_is_open(scale, status):
    resize = step_of("Resize", ["x"], "r", scales=(float(np.float32(scale)),))
    outputs = expected(resize, step_of("ReduceSum", ["r"], "y"), x=np.ones(10))
    assert (verdict([6], outputs), verdict([7], outputs)) == ("passed", status)


@pytest.mark.parametrize(("x", "status"), [([0, 0.5, 1], "failed"), ([0, 9, 10], "differs")])
def test_a_constant_of_an_uncertain_shape_is_open(x, status):
    steps = TANH, step_of("ArgMax", ["t"], "size"), step_of("ConstantOfShape", ["size"], "y")
    outputs = expected(*steps, x=x)
    assert (verdict([0, 0], outputs), verdict([0], outputs)) == ("passed", status)
