"""The adapters of the runtimes that load whole models."""

import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

from opconform.target.loading import TargetError, TargetSpec

ort = pytest.importorskip("onnxruntime")
ACCEPTANCE = Path(__file__).parents[1] / "acceptance"
CEILED = "{kernel_shape: [1], strides: [2], ceil_mode: true}"


def target(text):
    return TargetSpec(text, Path.cwd()).load()


def one(rest):
    return f"cases: [{{name: a, {rest}}}]"


@pytest.mark.parametrize("name", ["zipmap", "reverse", "reduce_sum", "softmax", "matmul"])
def test_the_acceptance_cases_pass_on_onnx_runtime(results, name):
    found = results((ACCEPTANCE / f"{name}.cases.yaml").read_text(), target("onnxruntime"))
    assert {result.status for result in found} == {"passed"}


def test_a_classifier_runs_whole_and_a_wrong_score_is_named(results):
    text = """
        cases:
          - name: a
            inputs: [{name: x, values: [[1, 1]]}, {name: w, values: [[1, 2], [2, 1]]}]
            graph:
              nodes:
                - {op: MatMul, inputs: [x, w], outputs: [logits]}
                - {op: Softmax, inputs: [logits], outputs: [scores]}
                - {op: ZipMap, inputs: [scores], outputs: [y], attrs: {classlabels_strings: [a, b]}}
            expect: [{sequence: [{map: {a: 0.5, b: 0.5}}]}]
    """
    assert results(text, target("onnxruntime"))[0].status == "passed"
    [wrong] = results(text.replace("b: 0.5", "b: 0.501"), target("onnxruntime"))
    assert "output 0, item 0, key 'b': got 0.5, expected 0.501" in wrong.message


def test_a_missing_kernel_is_unsupported_even_for_invalid_input(results):
    for rest in ("attrs: {axis: 0}", "attrs: {axis: 0}, expect: error"):
        text = one(f"op: Hardmax, shapes: [[2]], dtypes: [float64], {rest}")
        [result] = results(text, target("onnxruntime"))
        assert result.status == "unsupported"
        assert "Hardmax" in result.message


def test_bfloat16_crosses_intact(results):
    text = one("op: Reverse, dtypes: [bfloat16], fills: [exhaustive]")
    assert results(text, target("onnxruntime"))[0].status == "passed"


def test_the_optimization_level_reaches_the_runtime(results, monkeypatch):
    levels, session = [], ort.InferenceSession

    def recording(model, options, **rest):
        levels.append(options.graph_optimization_level.name)
        return session(model, options, **rest)

    monkeypatch.setattr(ort, "InferenceSession", recording)
    for text in ("onnxruntime", "onnxruntime,provider=cpu,optimization=none"):
        [result] = results(one("op: Neg, shapes: [[2]]"), target(text))
    assert levels == ["ORT_ENABLE_ALL", "ORT_DISABLE_ALL"]
    assert (result.target, result.status) == ("onnxruntime-none", "passed")


@pytest.mark.parametrize("option", ["provider=Abacus", "optimization=most", "level=all"])
def test_an_unknown_option_or_value_is_refused(option):
    with pytest.raises(TargetError, match="unknown"):
        target(f"onnxruntime,{option}")


def test_a_runtime_that_is_too_old_gets_an_opset_that_means_the_same(results):
    old = target("onnxruntime")
    old.runtime.newest_opset = 12
    statuses = [
        results(one(rest), old)[0].status
        for rest in (
            "op: ReduceSum, shapes: [[2, 3]], attrs: {axes: [1]}",
            "op: ReduceSum, shapes: [[2, 3]], attrs: {noop_with_empty_axes: 1}",
            "op: Softmax, shapes: [[2, 3, 4]], attrs: {axis: 1}",
            "op: Add, shapes: [[2]], dtypes: [int8]",
        )
    ]
    assert statuses == ["passed", "unsupported", "unsupported", "unsupported"]


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        ("op: Split, shapes: [[6]], attrs: {num_outputs: 2}", "passed"),
        ("op: Split, shapes: [[5]], attrs: {num_outputs: 2}", "unsupported"),
        (f"op: MaxPool, shapes: [[1, 1, 3]], attrs: {CEILED}", "passed"),
        (f"op: MaxPool, shapes: [[1, 1, 2]], attrs: {CEILED}", "unsupported"),
        ("op: Cast, opset: 19, shapes: [[2]], attrs: {to: float8_e5m2fnuz}", "unsupported"),
        ("op: OptionalHasElement, inputs: []", "unsupported"),
        ("op: OptionalHasElement, inputs: [{shape: [2]}]", "unsupported"),
        ("op: Split, shapes: [[6]], attrs: {num_outputs: 2, axis: 1}, expect: error", "passed"),
    ],
)
def test_a_sample_is_lowered_only_if_its_inputs_mean_the_same(results, rest, status):
    old = target("onnxruntime")
    old.runtime.newest_opset = 17
    assert results(one(rest), old)[0].status == status


def test_a_node_in_a_subgraph_may_skip_inputs_and_outputs(results):
    text = """
    cases:
      - name: a
        opset: 21
        inputs:
          - {name: x, shape: [2, 1, 3]}
          - {name: w, shape: [1, 2, 3]}
          - {name: r, shape: [1, 2, 2]}
          - {name: h, shape: [1, 1, 2]}
          - {name: cond, values: true, dtype: bool}
        graph:
          nodes:
            - op: If
              inputs: [cond]
              outputs: [y]
              attrs:
                else_branch: {outputs: [h]}
                then_branch:
                  outputs: [last]
                  nodes:
                    - op: RNN
                      inputs: [x, w, r, null, null, h]
                      outputs: [all, last]
                      attrs: {hidden_size: 2}
    """
    [result] = results(text, target("onnxruntime"))
    assert result.status == "passed", result.message


def test_openvino_is_imported_without_its_telemetry():
    if not importlib.util.find_spec("openvino"):
        pytest.skip("openvino is not installed")
    check = """
import sys
from opconform_targets import openvino_target
openvino_target._core()
assert "openvino.tools.ovc.telemetry_stub" in sys.modules
assert not any(name.startswith("openvino_telemetry.") for name in sys.modules)
"""
    subprocess.run([sys.executable, "-c", check], check=True)
