"""Verdicts on fused kernels whose graphs have open elements, indices, ties and many steps."""

import numpy as np
import pytest
import yaml

from opconform import Target
from opconform.expected import blocks
from opconform.expected.rules import KINDS
from opconform.trial.materialized import MaterializedSample
from opconform_reference.catalog import bundled_ops


def fused_case(nodes, inputs, **keys):
    """Each node is `op: inputs -> outputs`, or a pair of that and its attrs."""
    listed = []
    for node in nodes:
        text, attrs = (node, {}) if isinstance(node, str) else node
        op, rest = text.split(": ")
        reads, makes = (side.split() for side in rest.split(" -> "))
        listed.append({"op": op, "inputs": reads, "outputs": makes, "attrs": attrs})
    given = [{"name": name, **spec} for name, spec in inputs.items()]
    case = {"name": "a", "op": "Fused", "inputs": given, "graph": {"nodes": listed}, **keys}
    return yaml.safe_dump({"cases": [case]})


@pytest.fixture
def verdicts(results):
    def verdicts(case, kernel):
        target = Target("mine")
        target.kernel("Fused")(kernel)
        with np.errstate(all="ignore"):
            return {result.status for result in results(case, target)}

    return verdicts


def softmax(x):
    weights = np.exp(x.astype(np.float32) - x.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


SILU_MUL = ["Sigmoid: a -> s", "Mul: a s -> t", "Mul: t b -> y"]


def test_an_intermediate_that_underflows_excuses_nothing(verdicts):
    case = fused_case(SILU_MUL, {"a": {"values": [1, 2, 3, -90]}, "b": {"values": [1, 1, 1, 1]}})
    assert verdicts(case, lambda a, b: a / (1 + np.exp(-a)) * b) == {"passed"}
    assert verdicts(case, lambda a, b: np.where(a < 0, 777, a / (1 + np.exp(-a)))) == {"failed"}
    assert verdicts(case, lambda a, b: a[:1]) == {"failed"}
    assert verdicts(case, lambda a, b: a[9]) == {"failed"}


def test_a_flushed_input_is_an_error_and_opens_nothing(verdicts):
    case = fused_case(
        ["Mul: x c -> t", "Add: t one -> y"],
        {"x": {"values": [1e-39, 1e-38 * 5]}, "c": {"values": 1e38}, "one": {"values": 1}},
    )
    assert verdicts(case, lambda x, c, one: np.where(x < 1.1e-38, 0, x) * c + one) == {"passed"}
    assert verdicts(case, lambda x, c, one: np.where(x < 1.1e-38, x * 2, x) * c + one) == {"failed"}


@pytest.mark.parametrize("row", [0, 3])
def test_a_row_that_is_all_masked_excuses_no_junk(verdicts, row):
    case = fused_case(
        ["Add: s mask -> t", "Softmax: t -> p", "MatMul: p v -> y"],
        {
            "s": {"shape": [4, 8]},
            "mask": {"values": [[0], [0], [0], [-1e9]]},
            "v": {"shape": [8, 16]},
        },
    )
    assert verdicts(case, lambda s, mask, v: softmax(s + mask) @ v) == {"passed"}
    assert verdicts(case, lambda s, mask, v: softmax(s) @ v) == {"passed"}

    def junk(s, mask, v):
        y = softmax(s + mask) @ v
        y[row, 5] = 777
        return y

    assert verdicts(case, junk) == {"failed"}


def test_an_open_element_opens_what_depends_on_it_as_far_as_it_can_move_it(verdicts):
    case = fused_case(
        ["Relu: x -> r", ("ReduceSum: r -> y", {"axes": [1], "keepdims": 0})],
        {"x": {"values": [["nan", 2], [3, 4]]}},
    )
    for y, status in [
        ([np.nan, 7], "passed"),
        ([2, 7], "differs"),
        ([3, 7], "failed"),
        ([2, np.nan], "failed"),
    ]:
        assert verdicts(case, lambda x, y=y: np.float32(y)) == {status}, y


NARROWED = [("Cast: i -> j", {"to": "int32"})]


@pytest.mark.parametrize(
    ("experts", "after", "status"),
    [
        ((0, 7), [], "passed"),
        ((7, 0), [], "passed"),
        ((3, 4), [], "failed"),
        ((0, 0), [], "failed"),
        ((7, 0), NARROWED, "passed"),
        ((3, 4), NARROWED, "failed"),
    ],
)
def test_indices_may_be_any_tied_choice_and_nothing_between(verdicts, experts, status, after):
    case = fused_case(
        ["Softmax: x -> p", ("TopK: p -> w i", {"k": 2}), *after],
        {"x": {"values": [[5, -9, -9, -9, -9, -9, -9, 5]]}},
        dtypes=["float32", "bfloat16"],
    )

    def route(x):
        weights = np.sort(softmax(x))[:, :-3:-1].astype(x.dtype)
        return weights, np.array([experts], np.int32 if after else np.int64)

    assert verdicts(case, route) == {status}


def test_equal_values_that_are_exact_keep_their_first_index(verdicts):
    case = fused_case(
        ["Tanh: x -> t", "Relu: t -> r", "ArgMax: r -> i"], {"x": {"values": [-1, -2, -3]}}
    )
    assert verdicts(case, lambda x: np.array([0])) == {"passed"}
    assert verdicts(case, lambda x: np.array([2])) == {"failed"}


def test_a_pool_may_name_any_element_that_could_be_its_maximum(verdicts):
    case = fused_case(
        ["Tanh: x -> t", ("MaxPool: t -> y i", {"kernel_shape": [3]})],
        {"x": {"values": [[[1.0, 0, 1.0000001]]]}},
    )
    for index, status in enumerate(["passed", "failed", "passed"]):
        assert verdicts(case, lambda x, i=index: (np.tanh(x[..., 2:]), np.array([[[i]]]))) == {
            status
        }


def test_an_error_of_one_sign_in_every_term_of_a_sum_passes(verdicts):
    def kernel(x):
        return (0.5 * np.tanh(x / 2) + 0.5 + np.float32(2**-24)).sum(keepdims=True)

    def case(x):
        nodes = ["Sigmoid: x -> s", "ReduceSum: s -> y"]
        return fused_case(nodes, {"x": {"shape": [65536], "values": x}})

    assert verdicts(case(-13), kernel) == {"passed"}
    # Sigmoid's own bound is wider than its value here, so it takes a companion to rule zero out.
    assert verdicts(case(-17), kernel) == {"passed"}


def test_a_tie_in_a_quantizer_passes_through_an_integer_product(verdicts):
    case = fused_case(
        ["QuantizeLinear: x scale -> q", "MatMulInteger: q w -> y"],
        {
            "x": {"shape": [64, 256], "dtype": "float16", "fill": {"uniform": [0, 3]}},
            "scale": {"values": 0.0123, "dtype": "float16"},
            "w": {"shape": [256, 64], "dtype": "uint8", "fill": {"uniform": [0, 256]}},
        },
    )

    def rounding_by(function):
        return lambda x, scale, w: function(x / scale).astype(np.int32) @ w.astype(np.int32)

    assert verdicts(case, rounding_by(np.rint)) == {"passed"}
    assert verdicts(case, rounding_by(np.floor)) == {"failed"}


def test_a_written_value_that_is_the_references_own_gets_no_extra_ulp(verdicts):
    nodes = [
        ("Cast: a -> p", {"to": "float32"}),
        ("Cast: b -> q", {"to": "float32"}),
        "Div: p q -> r",
        "Floor: r -> s",
        ("Cast: s -> y", {"to": "bfloat16"}),
    ]
    inputs = {"a": {"values": [560]}, "b": {"values": [3]}}
    case = fused_case(nodes, inputs, dtypes=["bfloat16"], expect=[{"values": [186]}])
    assert verdicts(case, lambda a, b: np.full_like(a, 186)) == {"passed"}
    assert verdicts(case, lambda a, b: np.full_like(a, 187)) == {"failed"}


def test_a_deep_graph_gets_an_estimate_that_says_so(results):
    nodes = [f"MatMul: t{n} w -> t{n + 1}" for n in range(6)]
    case = fused_case(nodes, {"t0": {"shape": [64, 64]}, "w": {"shape": [64, 64]}})

    def result(scale):
        target = Target("mine")
        target.kernel("Fused")(lambda x, w: x @ np.linalg.matrix_power(w, 6) * np.float32(scale))
        return results(case, target)[0]

    assert result(1).status == "passed"
    assert result(1.002).status == "failed"
    assert "the limit is an estimate, because the worst case is too wide" in result(1.002).message


def test_blocks_change_no_limit(load, monkeypatch):
    inputs = {"a": {"shape": [5, 33], "fill": "special"}, "b": {"shape": [33]}}
    [sample] = load(fused_case(["Relu: a -> r", "Mul: r b -> t", "Sqrt: t -> y"], inputs))
    [whole] = MaterializedSample(sample).reference_outputs()
    monkeypatch.setattr(blocks, "BLOCK", 16)
    [pieced] = MaterializedSample(sample).reference_outputs()
    np.testing.assert_array_equal([pieced.value, *pieced.between], [whole.value, *whole.between])
    assert whole.advisory.mask((5, 33)).any()
    np.testing.assert_array_equal(*(each.advisory.mask((5, 33)) for each in (pieced, whole)))


def test_each_bundled_op_has_a_kind():
    assert {op.name for op in bundled_ops()} == set(KINDS)
