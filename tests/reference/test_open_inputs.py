"""What ONNX leaves open is open in a user's own case too, which does not say `advisory`."""

import numpy as np
import pytest

from opconform import Target
from opconform.bundled import bundled_files, load_bundled
from opconform.execute.in_process import InProcess
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample
from opconform_reference.catalog import bundled_ops
from opconform_reference.core.tolerance import AUTO

DOUBTING = sorted({op.name for op in bundled_ops() if op.ambiguity})


def target_with(**kernels):
    target = Target("t")
    for name, kernel in kernels.items():
        target.kernel(name, since=1)(kernel)
    return target


def refuse(*inputs, **attrs):
    raise ValueError("no")


@pytest.mark.parametrize("family", sorted({op.family for op in bundled_ops()}))
def test_a_bundled_case_is_advisory_only_for_a_refusal_or_for_its_own_tolerance(family):
    names = {op.name for op in bundled_ops() if op.family == family}
    samples = [x for path in bundled_files(names, graphs=False) for x in load_bundled(path)]
    assert samples
    advisory = [x for x in samples if x.case.advisory and not x.error and x.tolerance == AUTO]
    # Written values would settle an input that ONNX may not allow, unless the case is advisory.
    assert [x.id for x in advisory if not (x.expect and MaterializedSample(x).ambiguity)] == []


@pytest.mark.parametrize("name", DOUBTING)
def test_a_bundled_sample_in_ambiguity_may_be_refused_and_the_usual_ones_may_not(name):
    [path] = bundled_files([name], graphs=False)
    executor = InProcess(target_with(**{name: refuse}))
    samples = [MaterializedSample(x) for x in load_bundled(path) if not x.error]
    in_ambiguity = [x for x in samples if x.ambiguity]
    assert len(in_ambiguity) < len(samples) / 2
    assert [x.sample.id for x in in_ambiguity if run_sample(x, executor).status != "differs"] == []
    usual = next(x for x in samples if not x.sample.case.advisory)
    assert run_sample(usual, executor).status == "failed"


@pytest.mark.parametrize(
    "case",
    [
        "op: Conv, shapes: [[1, 1, 4]], attrs: {auto_pad: VALID, pads: [0, 0]}",
        "op: STFT, inputs: [{shape: [1, 12]}, {shape: [4]}], attrs: {frame_step: 2}",
        "op: ConvTranspose, shapes: [[1, 1, 1]], attrs: {pads: [0, 1]}",
        "op: Resize, shapes: [[4]], attrs: {scales: [2], keep_aspect_ratio_policy: not_larger}",
        "op: MatMulInteger, inputs: [{shape: [2, 2]}, {}, {shape: [1, 1]}]",
        "op: QLinearMatMul, inputs: [{shape: [2, 2]}, {shape: [2]}, {shape: []},"
        " {}, {}, {}, {}, {}]",
        "op: QLinearConv, inputs: [{shape: [1, 1, 2]}, {}, {}, {shape: [2, 1, 1]}, {shape: [2]},"
        " {shape: []}, {}, {}]",
        "op: MultiHeadAttention, attrs: {num_heads: 1},"
        " inputs: [{shape: [2, 2, 4]}, {}, {}, null, {values: [[1, 0]]}]",
        "op: com.microsoft.Attention, attrs: {num_heads: 1},"
        " inputs: [{shape: [2, 2, 4]}, {}, {}, {values: [[1, 0]]}]",
    ],
)
def test_other_inputs_in_ambiguity(results, case):
    target = target_with(**dict.fromkeys(DOUBTING, refuse))
    assert results(f"cases: [{{name: a, {case}}}]", target)[0].status == "differs"


def test_a_zero_point_with_more_axes_than_its_operand_is_invalid(results):
    case = "op: MatMulInteger, inputs: [{shape: [2, 2]}, {}, {shape: [1, 1, 1]}]"
    target = target_with(MatMulInteger=refuse)
    assert results(f"cases: [{{name: a, {case}}}]", target)[0].status == "error"


MIRRORED = "attrs: {mode: reflect, pads: [0, 3]}"
PAD = f"{{op: Pad, cases: [{{name: a, inputs: [{{values: [1, 2, 3]}}], {MIRRORED}}}]}}"


@pytest.mark.parametrize(
    ("kernel", "status"),
    [
        (lambda x, **attrs: np.float32([1, 2, 3, 2, 1, 2]), "passed"),
        (lambda x, **attrs: np.float32([1, 2, 3, 2, 1, 0]), "failed"),
        (refuse, "differs"),
    ],
)
def test_an_input_in_ambiguity_may_be_refused_but_not_answered_wrongly(results, kernel, status):
    [result] = results(PAD, target_with(Pad=kernel))
    assert result.status == status
    assert ("note: ONNX does not say" in (result.message or "")) == (status == "differs")


def test_a_strict_run_or_a_written_result_binds_it(results):
    target = target_with(Pad=refuse)
    assert results(PAD, target, strict=True)[0].status == "failed"
    assert (
        results(PAD.replace("attrs", "expect: [{shape: [6]}], attrs"), target)[0].status == "failed"
    )


@pytest.mark.parametrize("op", ["", "op: Fused,"])
@pytest.mark.parametrize(("size", "status"), [(3, "differs"), (4, "failed")])
def test_so_may_a_node_of_a_graph(results, op, size, status):
    text = f"""
        cases:
          - {{name: a, {op} inputs: [{{name: x, shape: [{size}]}}], graph: {{nodes: [
              {{op: Neg, inputs: [x], outputs: [t]}},
              {{op: Pad, inputs: [t], outputs: [y], {MIRRORED}}}]}}}}
        """
    target = target_with(Neg=lambda x: -x, Pad=refuse, Fused=refuse)
    assert results(text, target)[0].status == status


@pytest.mark.parametrize(("size", "status"), [(1, "differs"), (2, "failed")])
def test_a_window_larger_than_the_input_may_count_or_not(results, size, status):
    case = f"{{name: a, shapes: [[1, 1, {size}]], attrs: {{kernel_shape: [2], strides: [2]}}}}"
    [result] = results(f"{{op: MaxPool, cases: [{case}]}}", target_with(MaxPool=lambda x, **_: x))
    assert (result.status, result.kind) == (status, "shape")
