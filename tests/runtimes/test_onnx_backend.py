import os
import subprocess
import sys
import unittest

import pytest

from opconform_targets import from_onnx_backend, from_onnx_runner

onnx = pytest.importorskip("onnx")
base = pytest.importorskip("onnx.backend.base")
reference = pytest.importorskip("onnx.reference")

CASES = """
    opset: 18
    cases:
      - {name: softmax, op: Softmax, shapes: [[3, 33]], axes: [0, 1]}
      - {name: setting-as-input, op: ReduceSum, shapes: [[2, 5]], axes: [[1]], dtypes: [int32]}
      - {name: constant, op: Sub, inputs: [{shape: [3], constant: true}, {shape: [2, 3]}]}
      - {name: two-outputs, op: TopK, shapes: [[2, 5]], attrs: {k: 2}}
      - {name: sequence, op: SplitToSequence, shapes: [[4, 2]], attrs: {split: [1, 3]}}
      - name: graph
        inputs: [{name: x, shape: [2, 3]}]
        graph:
          nodes: [{op: Neg, inputs: [x], outputs: [n]}, {op: Relu, inputs: [n], outputs: [y]}]
"""
ONE = "cases: [{name: a, op: Neg, shapes: [[3]]}]"


class Evaluated(base.BackendRep):
    def __init__(self, model):
        self.evaluator = reference.ReferenceEvaluator(model)
        self.names = [each.name for each in model.graph.input]

    def run(self, inputs):
        return self.evaluator.run(None, dict(zip(self.names, inputs, strict=True)))


class ReferenceBackend(base.Backend):
    @classmethod
    def prepare(cls, model, device="CPU"):
        super().prepare(model, device)  # ONNX's checker
        return Evaluated(model)

    @classmethod
    def supports_device(cls, device):
        return device == "CPU"


def raising(error):
    class Raising(ReferenceBackend):
        @classmethod
        def prepare(cls, model, device="CPU"):
            raise error

    return Raising


def statuses(results):
    return [(each.status, each.kind) for each in results]


def test_a_backend_over_onnx_reference(results):
    found = results(CASES, from_onnx_backend(ReferenceBackend))
    assert statuses(found) == [("passed", None)] * 7
    assert found[0].target == "ReferenceBackend"


def test_onnxruntime_backend(results):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    target = from_onnx_backend(
        pytest.importorskip("onnxruntime.backend"),
        newest_opset=21,
        unsupported=lambda error: "NOT_IMPLEMENTED" in str(error),
    )
    assert statuses(results(CASES, target)) == [("passed", None)] * 7
    more = """
        cases:
          - {name: lowered, op: Identity, shapes: [[3]]}
          - {name: maps, op: ZipMap, shapes: [[2, 2]], attrs: {classlabels_strings: [a, b]}}
          - {name: no-maps, op: ZipMap, shapes: [[0, 2]], attrs: {classlabels_strings: [a, b]}}
          - {name: no-kernel, op: Acosh, shapes: [[3]], dtypes: [float64]}
    """
    assert [each.status for each in results(more, target)] == [*["passed"] * 3, "unsupported"]


def test_a_wrong_backend_fails(results):
    class Wrong(ReferenceBackend):
        @classmethod
        def prepare(cls, model, device="CPU"):
            model.graph.node[0].op_type = "Abs"
            return Evaluated(model)

    case = "cases: [{name: a, op: Neg, inputs: [{values: [1, -2]}]}]"
    assert statuses(results(case, from_onnx_backend(Wrong))) == [("failed", "value")]


@pytest.mark.parametrize(
    ("error", "outcome"),
    [
        (unittest.SkipTest("not yet"), ("unsupported", None)),
        (NotImplementedError("not yet"), ("unsupported", None)),
        (RuntimeError("broken"), ("failed", "exception")),
    ],
)
def test_only_a_refusal_is_unsupported(results, error, outcome):
    backend = raising(error)
    for target in (from_onnx_backend(backend), from_onnx_runner(backend.prepare)):
        assert statuses(results(ONE, target)) == [outcome]


def test_outputs_under_other_names_are_explained(results):
    [result] = results(ONE, from_onnx_runner(lambda model, feeds: {"y": 0}))
    assert "outputs are ['output0'], but it returned ['y']" in result.message


def test_an_incompatible_model_is_unsupported(results):
    class Choosy(ReferenceBackend):
        is_compatible = classmethod(lambda cls, model, device: False)

    assert statuses(results(ONE, from_onnx_backend(Choosy))) == [("unsupported", None)]


def test_invalid_input_is_never_a_pass_by_the_checker(results):
    case = "cases: [{name: a, op: Add, inputs: [{shape: [2]}, {shape: [3]}], expect: error}]"
    assert statuses(results(case, from_onnx_backend(ReferenceBackend))) == [("unsupported", None)]


def test_bad_arguments():
    with pytest.raises(TypeError, match="`prepare`"):
        from_onnx_backend("onnxruntime")
    with pytest.raises(ValueError, match="'CUDA'"):
        from_onnx_backend(ReferenceBackend, device="CUDA")
    with pytest.raises(TypeError, match="`unsupported` must be a function"):
        from_onnx_backend(ReferenceBackend, unsupported="NOT_IMPLEMENTED")
    with pytest.raises(TypeError, match="`newest_opset` must be a positive integer"):
        from_onnx_runner(print, newest_opset="21")


def test_importing_it_does_not_import_onnx():
    code = "import sys; from opconform_targets import from_onnx_backend; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"onnx", "ml_dtypes"} & set(loaded)
