import re

import numpy as np
import pytest

from opconform import Graph, Target

DIAMOND = [
    {"name": "bottom", "op": "Add", "inputs": ["c", "d"], "outputs": ["y"]},
    {"name": "left", "op": "Relu", "inputs": ["a"], "outputs": ["c"]},
    {"name": "right", "op": "Tanh", "inputs": ["b"], "outputs": ["d"]},
    {"name": "top", "op": "Split", "inputs": ["x"], "outputs": ["a", "b"]},
]


def graph_case(nodes, *lines, inputs="[{name: x, shape: [4, 6]}]"):
    """Its nodes stand one a line, from line 6."""
    listed = "".join(f"\n      - {node}" for node in nodes) or " []"
    rest = "".join(f"\n    {line}" for line in lines)
    return f"cases:\n  - name: a\n    inputs: {inputs}\n    graph:\n      nodes:{listed}{rest}"


def kernels(**replaced):
    target = Target("mine")
    right = {
        "Add": np.add,
        "Relu": lambda x: np.maximum(x, 0),
        "Tanh": np.tanh,
        "Split": lambda x, num_outputs: tuple(np.split(x, num_outputs)),
    }
    for op, kernel in {**right, **replaced}.items():
        if kernel:
            target.kernel(op)(kernel)
    return target


def test_the_diamond():
    graph = Graph(DIAMOND)
    assert (graph.num_nodes, graph.num_edges, graph.outputs) == (4, 4, ("y",))
    assert graph.has_node("left")
    assert not graph.has_node("middle")
    assert graph.has_edge("top", "a", "left")
    assert not graph.has_edge("top", "b", "left")
    assert graph.has_edge_from_source("top", "x")
    assert not graph.has_edge_from_source("left", "a")
    assert graph.has_edge_to_sink("bottom", "y")
    assert not graph.has_edge_to_sink("left", "c")


def test_reading_a_tensor_twice_is_one_edge():
    square = {"op": "Mul", "inputs": ["t", "t"], "outputs": ["y"]}
    assert Graph([square, {"op": "Neg", "inputs": ["x"], "outputs": ["t"]}]).num_edges == 1


def neg(name, source, result):
    return {"name": name, "op": "Neg", "inputs": [source], "outputs": [result]}


@pytest.mark.parametrize(
    ("nodes", "line", "cause"),
    [
        ([], 5, "at least one node"),
        ([neg("p", "x", "y"), neg("q", "x", "y")], 7, "'y' has two producers: 'p' and 'q'"),
        ([neg("p", "x", "x")], 6, "'x' has two producers"),
        ([neg("p", "b", "a"), neg("q", "a", "b")], 6, "cycle: 'p' -> 'q' -> 'p'"),
        ([neg("p", "a", "a")], 6, "cycle: 'p' -> 'p'"),
        ([neg("p", "x", "mid"), neg("q", "mdi", "y")], 7, "'q' reads unknown tensor 'mdi'.*'mid'"),
        ([neg("p", "x", "a"), neg("p", "a", "y")], 7, "two nodes are named 'p'"),
    ],
)
def test_what_is_not_a_graph_is_refused_by_name_and_line(mistakes, nodes, line, cause):
    with pytest.raises(ValueError, match=cause):
        Graph(nodes, inputs=["x"])
    [found] = mistakes(graph_case(nodes))
    assert re.match(rf"t.cases.yaml:{line}:\d+: .*{cause}", found)


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("edges: 5", "the graph has 4 edges, not 5"),
        ("has_edges: [[top, b, left]]", "no edge from 'top' to 'left' by 'b'"),
        ("sources: [[left, x]]", "no edge from the source to 'left'"),
        ("sinks: [[left, c]]", "no edge from 'left' to the sink"),
    ],
)
def test_a_structure_that_does_not_hold_fails(results, claim, message):
    [result] = results(graph_case(DIAMOND, f"structure: {{{claim}}}"), kernels())
    assert (result.status, result.kind) == ("failed", "structure")
    assert message in result.message


def test_node_by_node_names_the_first_wrong_node(results):
    [right] = results(graph_case(DIAMOND), kernels())
    assert (right.status, right.op) == ("passed", "Split+Relu+Tanh+Add")
    [wrong] = results(graph_case(DIAMOND), kernels(Tanh=np.sin, Add=np.subtract))
    assert wrong.status == "failed"
    assert "node 'right' (Tanh-13)" in wrong.message
    assert results(graph_case(DIAMOND), kernels(Tanh=None))[0].status == "unsupported"


def test_a_written_tolerance_is_for_the_graphs_outputs(results):
    rough = kernels(Tanh=lambda x: np.tanh(x) + np.float32(1e-3))
    assert results(graph_case(DIAMOND, "tolerance: {atol: 2e-3}"), rough)[0].status == "passed"
    [result] = results(graph_case(DIAMOND, "tolerance: {atol: 1e-4}"), rough)
    assert result.status == "failed"
    assert "node 'right'" in result.message


def test_written_values_are_checked_after_the_nodes(results):
    text = graph_case(DIAMOND, "expect: [{values: [5]}]", inputs="[{name: x, values: [1, 0]}]")
    assert results(text, kernels())[0].status == "failed"
    assert results(text.replace("[5]", "[1]"), kernels())[0].status == "passed"


@pytest.mark.parametrize("limit", [0.5, 300, "inf"])
def test_a_limit_that_a_nodes_dtype_cannot_hold_is_the_cases_fault(results, limit):
    clip = {"op": "Clip", "inputs": ["x"], "outputs": ["y"], "attrs": {"max": limit}}
    text = graph_case([clip], inputs="[{name: x, shape: [3], dtype: uint8}]")
    [result] = results(text, kernels(Clip=lambda x, max: x))
    assert result.status == "error"
    assert f"`max` is {limit}, which uint8 cannot hold" in result.message


@pytest.mark.parametrize(("opset", "status"), [(12, "error"), (13, "passed")])
def test_scales_by_axis_before_their_opset_are_the_cases_fault(results, opset, status):
    node = {"op": "DequantizeLinear", "inputs": ["x", "s"], "outputs": ["y"]}
    inputs = "[{name: x, shape: [2, 2], dtype: int8}, {name: s, values: [1, 2], dtype: float32}]"
    target = Target("t")
    target.kernel("DequantizeLinear", since=10)(lambda x, s: x * s)
    assert results(graph_case([node], f"opset: {opset}", inputs=inputs), target)[0].status == status


def test_a_dtype_that_a_later_node_does_not_allow_is_the_cases_fault(results):
    nodes = [neg("p", "x", "t"), {"op": "Tanh", "inputs": ["t"], "outputs": ["y"]}]
    [result] = results(graph_case(nodes, "dtypes: [int32]"), kernels(Neg=np.negative))
    assert result.status == "error"
    assert "does not allow int32" in result.message


SILU_MUL = graph_case(
    [
        {"op": "Sigmoid", "inputs": ["gate"], "outputs": ["s"]},
        {"op": "Mul", "inputs": ["gate", "s"], "outputs": ["silu"]},
        {"op": "Mul", "inputs": ["silu", "up"], "outputs": ["y"]},
    ],
    "op: SiluMul",
    "shapes: [[9, 257]]",
    "dtypes: [float32, float16, bfloat16]",
    "fills: [uniform, {normal: [0, 4]}, {constant: 0.3}]",
    inputs="[{name: gate}, {name: up}]",
)


def sigmoid(x, slope=1):
    return 1 / (1 + np.exp(-slope * x.astype(np.float32)))


@pytest.mark.parametrize(
    ("kernel", "status"),
    [
        (lambda g, u: (sigmoid(g) * g * u).astype(g.dtype), "passed"),
        (lambda g, u: sigmoid(g).astype(g.dtype) * g * u, "passed"),
        (lambda g, u: (sigmoid(g) * (g * u)).astype(g.dtype), "passed"),
        (lambda g, u: (sigmoid(g, 1.702) * g * u).astype(g.dtype), "failed"),
    ],
)
def test_a_graph_is_the_reference_of_a_fused_kernel(results, kernel, status):
    for seed in range(3):
        found = results(SILU_MUL, kernels(SiluMul=kernel), seed=seed)
        assert {result.status for result in found} == {status}


def test_a_fused_kernel_in_half_precision_is_caught_in_float32(results):
    half = kernels(SiluMul=lambda g, u: sigmoid(g).astype(np.float16) * g * u)
    assert results(SILU_MUL, half)[0].status == "failed"


def test_rounding_errors_of_one_sign_raise_no_alarm(results):
    """Each of the 2,000 products is rounded the same way, if it is rounded at all."""
    text = graph_case(
        [
            {"op": "Mul", "inputs": ["x", "x"], "outputs": ["square"]},
            {"op": "Sub", "inputs": ["square", "c"], "outputs": ["rest"]},
            {"op": "ReduceSum", "inputs": ["rest"], "outputs": ["y"]},
        ],
        "op: Fused",
        "dtypes: [float16]",
        inputs="[{name: x, shape: [2000], fill: {constant: 0.7}}, {name: c, values: 0.49}]",
    )
    for working in (np.float16, np.float32):

        def fused(x, c, working=working):
            rest = x.astype(working) * x - c
            return rest.sum(dtype=np.float32, keepdims=True).astype(np.float16)

        assert results(text, kernels(Fused=fused))[0].status == "passed"


def test_a_scale_folded_into_the_weights_raises_no_alarm(results):
    """The product as written is exact, but the one that an optimizer makes of it is not."""
    text = graph_case(
        [
            {"op": "MatMul", "inputs": ["x", "w"], "outputs": ["t"]},
            {"op": "Mul", "inputs": ["t", "s"], "outputs": ["y"]},
        ],
        "op: Fused",
        "shapes: [[40, 40]]",
        "fills: [exact]",
        "dtypes: [float32, float16]",
        "matrix: {s: [0.3, 2]}",
        inputs="[{name: x}, {name: w, constant: true}, {name: s, values: $s}]",
    )

    def folded(x, w, s, terms=40):
        return (x.astype(np.float32)[:, :terms] @ (w * s)[:terms]).astype(x.dtype)

    assert {each.status for each in results(text, kernels(Fused=folded))} == {"passed"}
    short = kernels(Fused=lambda x, w, s: folded(x, w, s, 39))
    assert {each.status for each in results(text, short)} == {"failed"}


def test_a_cast_may_be_skipped_before_arithmetic_but_not_before_a_cast(results):
    def run(last, kernel, inputs):
        narrow = {"op": "Cast", "inputs": ["x"], "outputs": ["h"], "attrs": {"to": "float16"}}
        text = graph_case([narrow, last], "op: Fused", "shapes: [[999]]", inputs=inputs)
        return results(text, kernels(Fused=kernel))[0].status

    scale = {"op": "Mul", "inputs": ["h", "g"], "outputs": ["y"]}
    both = "[{name: x}, {name: g, dtype: float16}]"
    assert run(scale, lambda x, g: (x * g).astype(np.float16), both) == "passed"
    widen = {"op": "Cast", "inputs": ["h"], "outputs": ["y"], "attrs": {"to": "float32"}}
    assert run(widen, lambda x: x, "[{name: x}]") == "failed"


def test_a_scale_moved_into_a_sum_that_cancels_raises_no_alarm(results):
    text = graph_case(
        [
            {"op": "Add", "inputs": ["x", "three"], "outputs": ["t"]},
            {"op": "Div", "inputs": ["t", "six"], "outputs": ["y"]},
        ],
        "op: Fused",
        inputs="[{name: x, shape: [999], fill: {uniform: [-3, -2.9]}}, "
        "{name: three, values: 3}, {name: six, values: 6}]",
    )
    assert results(text, kernels(Fused=lambda x, a, b: x / b + a / b))[0].status == "passed"
    assert results(text, kernels(Fused=lambda x, a, b: x / b + 0.500002))[0].status == "failed"


def test_a_constant_rounded_the_other_way_raises_no_alarm(results):
    text = graph_case(
        [
            {"op": "Add", "inputs": ["x", "three"], "outputs": ["t"]},
            {"op": "Clip", "inputs": ["t"], "outputs": ["c"], "attrs": {"min": 0, "max": 6}},
            {"op": "Mul", "inputs": ["c", "sixth"], "outputs": ["y"]},
        ],
        "op: Fused",
        inputs="[{name: x, values: [-1, 2, 3, 4]}, {name: three, values: 3}, "
        "{name: sixth, values: 0.16666667}]",
    )

    def with_sixth(sixth):
        target = kernels(Fused=lambda x, a, b: np.clip(x + a, 0, 6) * np.float32(sixth))
        return results(text, target)[0].status

    assert with_sixth(np.nextafter(np.float32(1 / 6), np.float32(0))) == "passed"
    assert with_sixth(0.166667) == "failed"


def test_an_intermediate_that_cancels_to_zero_raises_no_alarm(results):
    """Added from the left, the terms leave -1; their true sum is 0."""
    text = graph_case(
        [
            {"op": "ReduceSum", "inputs": ["x"], "outputs": ["t"]},
            {"op": "Neg", "inputs": ["t"], "outputs": ["y"]},
        ],
        "op: Fused",
        inputs="[{name: x, values: [16777216, 1, -16777216, -1]}]",
    )
    assert results(text, kernels(Fused=lambda x: -x.cumsum()[-1:]))[0].status == "passed"
    assert results(text, kernels(Fused=lambda x: -x[:1]))[0].status == "failed"


def test_a_fused_kernel_gets_a_named_type_as_a_dtype(results):
    target, seen = Target("t"), []

    @target.kernel("Narrow")
    def narrow(x, *, to, precision):
        seen.extend([to, precision])
        return x.astype(to)

    [result] = results(
        """
        cases:
          - name: a
            op: Narrow
            attrs: {to: half, precision: high}
            inputs: [{name: x, shape: [3]}]
            graph: {nodes: [{op: Cast, inputs: [x], outputs: [y], attrs: {to: half}}]}
        """,
        target,
    )
    assert result.status == "passed"
    assert [type(each) for each in seen] == [np.dtypes.Float16DType, str]
