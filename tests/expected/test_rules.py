"""Right kernels pass where an operand's interval holds a jump, a pole or an invalid value."""

import numpy as np

from opconform.compare.outputs import Mismatch, compare
from opconform.expected.outputs import expected_outputs
from opconform.expected.step_reference import step_of
from opconform.model.program import Program
from opconform_reference.core.call import FULL_PRECISION

TANH = step_of("Tanh", ["x"], "t")  # its bound is absolute, about 1e-6


def verdicts(steps, inputs, *results):
    arrays = {n: x if isinstance(x, np.ndarray) else np.float32(x) for n, x in inputs.items()}
    arrays = {name: np.asarray(x) for name, x in arrays.items()}
    outputs = expected_outputs(Program(steps, steps[-1].outputs), arrays, FULL_PRECISION, "seed")

    def verdict(values):
        try:
            compare([np.array(values, outputs[0].dtype)], outputs)
        except Mismatch as mismatch:
            return "differs" if mismatch.advisory else "failed"
        return "passed"

    return list(map(verdict, results))


def test_a_negative_base_keeps_its_error_under_an_exponent_that_was_cast():
    cast = step_of("Cast", ["two"], "e", to="float16")
    x = np.linspace(-2, -0.1, 200).astype(np.float16)
    y = np.tanh(x.astype(np.float32)) ** 2
    steps = cast, TANH, step_of("Pow", ["t", "e"], "y")
    assert verdicts(steps, {"x": x, "two": 2}, y, y * 1.01) == ["passed", "failed"]


def test_an_einsum_may_only_transpose():
    x = np.float32([[1, 2, 3], [-1, 0.5, 0.25]])
    steps = TANH, step_of("Einsum", ["t"], "y", equation="ij->ji")
    y = np.tanh(x)
    assert verdicts(steps, {"x": x}, y.T, y.reshape(3, 2)) == ["passed", "failed"]


def test_a_float_index_may_fall_on_either_side_of_a_whole_number():
    steps = TANH, step_of("OneHot", ["t", "values"], "y", depth=3)
    found = verdicts(steps, {"x": 8, "values": [0, 1]}, *np.eye(3))
    assert found == ["passed", "passed", "failed"]


def test_an_index_whose_interval_leaves_the_table_is_no_invalid_case():
    steps = (
        TANH,
        step_of("Ceil", ["t"], "c"),
        step_of("Cast", ["c"], "i", to="int64"),
        step_of("Gather", ["table", "i"], "y"),
    )
    inputs = {"x": [0.1, 20], "table": [5, 6]}
    assert verdicts(steps, inputs, [6, 6], [5, 6]) == ["passed", "failed"]


def test_an_integer_divisor_that_may_be_zero_leaves_the_quotients_open():
    steps = (
        step_of("Sub", ["x", "x"], "zero"),
        step_of("Tanh", ["zero"], "t"),
        step_of("Ceil", ["t"], "c"),
        step_of("Cast", ["c"], "i", to="int32"),
        step_of("Add", ["i", "offsets"], "divisors"),
        step_of("Div", ["six", "divisors"], "y"),
    )
    inputs = {"x": [1, 1], "offsets": np.int32([-1, 2]), "six": np.array(6, np.int32)}
    assert verdicts(steps, inputs, [-6, 3], [-6, 2]) == ["passed", "differs"]


def test_the_log_of_a_sum_that_may_be_zero_has_no_lower_limit():
    steps = TANH, step_of("ReduceLogSum", ["t"], "y")
    assert verdicts(steps, {"x": [1e-7, 2e-7]}, [-20], [-10]) == ["passed", "failed"]


def test_a_variance_that_may_cancel_its_epsilon_has_no_upper_limit():
    norm = step_of("BatchNormalization", ["one", "s", "b", "b", "t"], "y", epsilon=1e-7)
    inputs = {"x": [1e-7], "one": [[1]], "s": [1], "b": [0]}
    assert verdicts((TANH, norm), inputs, [[1e4]]) == ["passed"]


def test_a_scale_that_may_be_zero_saturates():
    steps = TANH, step_of("QuantizeLinear", ["small", "t"], "y")
    assert verdicts(steps, {"x": 5e-7, "small": [1e-5]}, [255]) == ["passed"]


def test_a_sine_may_be_anything_up_to_one_after_a_rounding_of_many_turns():
    steps = step_of("Mul", ["x", "x"], "square"), step_of("Sin", ["square"], "y")
    found = verdicts(steps, {"x": [1.1e15, 1.3e15]}, [1, -1], [-1, 1], [1.01, 0])
    assert found == ["passed", "passed", "failed"]


def test_a_remainder_is_sharp_unless_its_dividend_may_cross_a_multiple():
    steps = TANH, step_of("Mod", ["t", "divisor"], "y", fmod=True)
    inputs, rest = {"x": [0.5] * 101, "divisor": [1e-7] * 100 + [0.25]}, np.tanh(0.5) - 0.25
    spread = np.linspace(0, 1e-7, 100, endpoint=False)
    found = verdicts(steps, inputs, [*spread, rest], [*spread, rest + 3e-6], [*-spread, rest])
    assert found == ["passed", "failed", "failed"]


def test_the_remainder_of_a_draw_is_not_that_of_its_ends():
    draw = step_of("Multinomial", ["x"], "class", sample_size=20)
    inputs = {"x": np.zeros((1, 5), np.float32), "two": np.array(2, np.int32)}
    steps = draw, step_of("Mod", ["class", "two"], "y")
    assert verdicts(steps, inputs, np.ones((1, 20))) == ["passed"]


def test_a_lookup_by_any_of_many_indices_is_open():
    steps = step_of("Multinomial", ["x"], "token"), step_of("Gather", ["table", "token"], "y")
    table = np.random.default_rng(0).random((300, 64), np.float32)
    inputs = {"x": np.zeros((1, 300), np.float32), "table": table}
    assert verdicts(steps, inputs, [[table[7]]]) == ["differs"]


def test_a_result_that_our_own_draw_makes_nan_may_be_a_number():
    steps = (
        step_of("RandomNormalLike", ["x"], "noise"),
        step_of("Log", ["noise"], "logits"),
        step_of("Neg", ["logits"], "negated"),
        step_of("LogSoftmax", ["negated"], "y"),
    )
    y = np.log([[0.25, 0.75]] * 16)
    assert verdicts(steps, {"x": np.zeros((16, 2), np.float32)}, y) == ["differs"]


def test_a_tied_index_may_pick_among_tied_indices():
    top = step_of("TopK", ["t"], "values", k=3)
    steps = (
        TANH,
        type(top)("top", top.op, top.inputs, ("values", "best"), top.attrs),
        step_of("Tanh", ["w"], "weights"),
        step_of("ArgMax", ["weights"], "place"),
        step_of("Gather", ["best", "place"], "y"),
    )
    inputs = {"x": [0, 3, 1, 0.9999999, 0.5, 2], "w": [9, 9, 9]}
    assert verdicts(steps, inputs, [1], [5], [2], [3], [0]) == ["passed"] * 4 + ["failed"]
