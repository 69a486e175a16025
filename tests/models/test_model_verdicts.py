"""Whole models: right runtimes pass, and a wrong node is named."""

import numpy as np
import onnx
import onnx.parser
import onnxruntime
import pytest
from onnx import TensorProto, helper
from onnx.inliner import inline_local_functions

import opconform
from opconform_targets import from_onnx_runner
from opconform_targets.onnx.models import judging, passes
from small_models import Builder, convolutions, encoder, exposes, run, with_fault


def failed(statuses):
    return [name for name, status in statuses.items() if status == "failed"]


@pytest.mark.parametrize("target", ["onnxruntime", "openvino", "numpy"])
def test_a_right_target_passes_every_node_of_an_encoder(judged, target):
    pytest.importorskip(target)
    keys = "inputs: [{name: attention_mask, values: [[1, 1, 0], [1, 1, 1]]}]"
    # OpenVINO reads no functions.
    model = inline_local_functions(encoder()) if target == "openvino" else encoder()
    result, statuses = judged(model, target, keys)
    assert (result.status, set(statuses.values())) == ("passed", {"passed"}), result.message
    assert list(statuses)[:2] == ["embedded", "sizes"]
    assert "Erf" in [op for _, op, *_ in result.nodes]
    assert 0 < result.tolerance_used < 1


@pytest.mark.parametrize("target", ["onnxruntime", "openvino"])
@pytest.mark.parametrize(("opset", "is_quantized"), [(7, False), (11, False), (13, True)])
def test_old_and_quantized_models_pass(judged, target, opset, is_quantized):
    pytest.importorskip(target)
    result, _ = judged(convolutions(opset, is_quantized), target)
    assert result.status == "passed", result.message


def test_a_model_that_onnx_runtime_has_optimized_passes(judged):
    model, options = inline_local_functions(encoder()), onnxruntime.SessionOptions()
    model.opset_import[0].version = 14
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = "optimized.onnx"
    onnxruntime.InferenceSession(model.SerializeToString(), options)
    result, _ = judged(onnx.load("optimized.onnx"))
    assert result.status == "passed", result.message
    assert {"FusedMatMul", "BiasGelu"} <= {op for _, op, *_ in result.nodes}


def test_layer_normalization_from_before_onnx_had_it(judged):
    b = Builder()
    x = b.input("x", TensorProto.FLOAT, [3, 16])
    model = b.model(b("LayerNormalization", "y", x, b.weight(16), b.weight(16)), opset=11)
    assert judged(model)[0].status == "passed"


def test_a_half_model_passes_where_the_runtime_keeps_float32_between_nodes(judged):
    float16 = pytest.importorskip("onnxruntime.transformers.float16")
    model = onnx.shape_inference.infer_shapes(convolutions())
    result, _ = judged(float16.convert_float_to_float16(model))
    assert (result.status, result.dtype) == ("passed", "float16"), result.message


@pytest.mark.parametrize("name", ["embedded", "scores", "weights", "variance", "up", "y"])
@pytest.mark.parametrize("segment_bytes", [passes.SEGMENT_BYTES, 6000])
def test_a_node_that_is_a_thousandth_off_is_named_alone(judged, monkeypatch, name, segment_bytes):
    monkeypatch.setattr(passes, "SEGMENT_BYTES", segment_bytes)
    result, statuses = judged(encoder(), with_fault(name))
    assert (result.status, result.kind, failed(statuses)) == ("failed", "value", [name])
    assert f"node {name!r} is wrong" in result.message.splitlines()[0]


def test_a_huge_weight_is_judged_in_parts(judged, monkeypatch):
    whole = judged(encoder())[0].nodes
    monkeypatch.setattr(judging, "_MOST_WEIGHTS", 700)
    assert [row[:3] for row in judged(encoder())[0].nodes] == [row[:3] for row in whole]
    assert failed(judged(encoder(), with_fault("up_product"))[1]) == ["up_product"]


def test_a_node_that_is_wrong_only_among_others_fails(judged):
    target = with_fault("weights", when=lambda graph: len(graph.node) > 1)
    result, statuses = judged(encoder(), target)
    assert failed(statuses) == ["weights"]
    assert "wrong only beside the nodes around it" in result.message


@pytest.mark.parametrize(
    ("model", "name", "end"),
    [
        (encoder, "normal", "gained"),
        (encoder, "logits", "residual"),
        (convolutions, "norm_b", "sum_b"),
    ],
)
def test_a_fault_that_exposing_hides_is_found_in_its_run(judged, model, name, end):
    target = with_fault(name, 1.1, when=lambda graph: not exposes(graph, name))
    result, statuses = judged(model(), target)
    assert failed(statuses) == [end], result.message
    assert "right alone but wrong together" in result.message


def test_a_fault_that_only_the_untouched_model_has_is_found(judged):
    target = with_fault(
        "up", 1.1, when=lambda graph: len(graph.output) == 1 and len(graph.node) > 30
    )
    result, statuses = judged(encoder(), target)
    assert (result.status, failed(statuses)) == ("failed", [])
    assert "every node is right, but when no tensor is exposed, the output 'y'" in result.message


def test_lower_precision_is_named_as_a_possible_cause(judged):
    result, _ = judged(encoder(), with_fault("MatMul", 1.0002))
    assert "it would pass with compute='tf32'" in result.message


def refusing(op, error):
    def runner(model, feeds):
        if op in [node.op_type for node in onnx.load_from_string(model).graph.node]:
            raise error
        return run(model, feeds)

    return from_onnx_runner(runner)


def test_the_node_that_raises_is_named_and_later_ones_are_still_judged(judged):
    result, statuses = judged(encoder(), refusing("Softmax", RuntimeError("bad axis")))
    assert (result.kind, failed(statuses), statuses["y"]) == ("exception", ["weights"], "passed")


def test_a_model_with_an_unsupported_node_does_not_pass(judged):
    result, statuses = judged(encoder(), refusing("Softmax", NotImplementedError("no Softmax")))
    assert (result.status, statuses["weights"], statuses["y"]) == (*["unsupported"] * 2, "passed")


def test_a_runtime_that_fails_only_on_the_whole_model_fails(judged):
    def runner(model, feeds):
        if onnx.load_from_string(model).functions:
            raise RuntimeError("functions are broken")
        return run(model, feeds)

    result, _ = judged(encoder(), from_onnx_runner(runner))
    assert (result.status, result.kind) == ("failed", "exception")


def with_inverse():
    b = Builder()
    x = b("Add", "dominant", b.input("x", TensorProto.FLOAT, [3, 3]), b.constant(4 * np.eye(3)))
    return b.model(b("Exp", "y", b("Inverse", "inverse", x, domain="com.microsoft")))


def test_a_node_without_a_reference_is_named_and_never_passed(judged):
    result, statuses = judged(with_inverse())
    assert result.status == "inconclusive"
    assert statuses == {"dominant": "passed", "inverse": "unsupported", "y": "passed"}
    assert "no op com.microsoft.Inverse): 'inverse'" in result.message


@pytest.mark.usefixtures("own_ops")
def test_a_users_reference_judges_it(judged):
    def inverse(x):
        return opconform.Bounded(np.linalg.inv(x), error=1e-6)

    opconform.reference("com.microsoft.Inverse")(inverse)
    assert judged(with_inverse())[0].status == "passed"
    assert failed(judged(with_inverse(), with_fault("inverse"))[1]) == ["inverse"]


@pytest.mark.parametrize("target", ["onnxruntime", "openvino"])
def test_invalid_input_is_the_cases_fault(judged, target):
    pytest.importorskip(target)
    result, _ = judged(encoder(), target, "inputs: [{name: ids, values: [[3, 50]]}]")
    assert result.status == "error"
    assert "at node 'embedded' (Gather), its input is invalid" in result.message


@pytest.mark.parametrize(("flag", "taken"), [("true", "Exp"), ("false", "Sin")])
def test_the_branch_that_an_input_chooses_is_judged_node_by_node(judged, flag, taken):
    def branch(op):
        output = helper.make_tensor_value_info(op, TensorProto.FLOAT, [4])
        return helper.make_graph([helper.make_node(op, ["x"], [op], op)], op, [], [output])

    b = Builder()
    b.input("x", TensorProto.FLOAT, [4])
    b.input("flag", TensorProto.BOOL, [1])
    model = b.model(b("If", "y", "flag", then_branch=branch("Exp"), else_branch=branch("Sin")))
    result, statuses = judged(model, keys=f"inputs: [{{name: flag, values: [{flag}]}}]")
    assert (result.status, list(statuses)) == ("passed", [taken, "y/y"])


def with_a_loop():
    """The body captures a computed tensor, and fills a sequence that starts empty."""
    body = onnx.parser.parse_graph("""
        body (int64 i, bool going, seq(float16) made) => (bool still, seq(float16) more) {
            still = Identity(going)
            product = Mul(e, e)
            half = Cast<to = 10>(product)
            more = SequenceInsert(made, half)
        }""")
    b = Builder()
    b("Exp", "e", b.input("x", TensorProto.FLOAT, [4]))
    settings = b.constant(3, np.int64), b.constant(True, bool)
    parts = b("Loop", "parts", *settings, b("SequenceEmpty", "none", dtype=10), body=body)
    return b.model(b("ConcatFromSequence", "y", parts, axis=0))


def test_a_loop_and_its_sequences_are_judged(judged):
    result, statuses = judged(with_a_loop())
    assert (result.status, set(statuses.values())) == ("passed", {"passed"}), result.message

    def runner(model, feeds):
        proto = onnx.load_from_string(model)
        for loop in (node for node in proto.graph.node if node.op_type == "Loop"):
            loop.attribute[0].g.node[1].op_type = "Add"
        return run(proto.SerializeToString(), feeds)

    assert failed(judged(with_a_loop(), from_onnx_runner(runner))[1]) == ["parts"]


def test_a_random_node_is_judged_and_its_two_runs_may_differ(judged):
    b = Builder()
    noise = b("RandomUniformLike", "noise", b.input("x", TensorProto.FLOAT, [4000]))
    model = b.model(b("Exp", "y", noise))
    assert judged(model)[0].status == "passed"
    assert failed(judged(model, with_fault("noise", 0.5))[1]) == ["noise"]


def test_nodes_in_any_order_and_unused_ones(judged):
    b = Builder()
    b("Exp", "y", "negated")
    b("Log", "unused", "negated")
    b("Neg", "negated", b.input("x", TensorProto.FLOAT, [4]))
    assert judged(b.model("y"))[1] == {"negated": "passed", "y": "passed"}


def test_the_references_are_no_target(judged):
    assert judged(encoder(), "reference")[0].status == "unsupported"
