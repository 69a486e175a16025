import re
import textwrap
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import opconform
from opconform.audit import catalog
from opconform.audit.fault import Fault, right_result
from opconform.cli import main
from opconform.model.registry import default_registry

WEAK = "{name: weak, op: Softmax, shapes: [[2, 16]]}"


@pytest.fixture
def audit(tmp_path, monkeypatch, capsys):
    """Audits a folder that holds these cases, and whatever else the test has put there."""
    monkeypatch.chdir(tmp_path)

    def audit(*cases, arguments=(".",)):
        if cases:
            items = "".join(f"  - {textwrap.dedent(case)}\n" for case in cases)
            Path("mine.cases.yaml").write_text(f"cases:\n{items}")
        status = main(["audit", *arguments])
        out, err = capsys.readouterr()
        survivors = set(re.findall(r"# survivor: \w+ (.*)", out))
        return SimpleNamespace(status=status, out=out, err=err, survivors=survivors)

    return audit


def assert_the_advice_is_enough(audit, first):
    Path("more.cases.yaml").write_text(first.out)
    assert main(["validate", "."]) == 0
    assert first.survivors
    assert not first.survivors & audit().survivors


def test_weak_cases_let_bugs_through_and_the_advice_catches_them(audit):
    first = audit(WEAK)
    assert first.status == 1
    assert "[1/1] Softmax" in first.err
    assert first.survivors >= {
        "skips what is left of a row after whole vectors of 16",
        "starts its maximum at 0",
        "ignores `axis`",
        "turns NaN results into zero",
        "fails on an empty tensor",
    }
    assert not first.survivors & {"returns zeros", "rounds float32 inputs to float16"}
    assert_the_advice_is_enough(audit, first)


def test_the_advice_fails_a_real_kernel_with_the_bug_and_passes_a_right_one(audit, results):
    def target_with(width):
        target = opconform.Target("mine")

        @target.kernel("Neg")
        def neg(x):
            y = -x
            if x.ndim and x.shape[-1] > width:
                y[..., x.shape[-1] // width * width :] = 0
            return y

        return target

    advice = audit("{name: weak, op: Neg, shapes: [[2, 16]]}").out
    assert "failed" in {each.status for each in results(advice, target_with(32))}
    assert {each.status for each in results(advice, target_with(1))} == {"passed"}


def test_advice_keeps_to_the_dtypes_and_opsets_that_are_tested(audit, load):
    found = audit("{name: old, op: Softmax, opset: 12, shapes: [[2, 16]], dtypes: [float16]}")
    assert {(x.dtype, x.opset) for x in load(found.out)} == {("float16", 12)}
    assert not [bug for bug in found.survivors if re.search("float32|float64|integer", bug)]


def test_a_loose_tolerance_lets_bugs_through(audit):
    loose = audit("{name: a, op: Exp, shapes: [[3, 67]], tolerance: {atol: 0.05}}")
    assert loose.survivors >= {"is 1% too large", "rounds float32 results to bfloat16"}
    assert "tolerance: auto" in loose.out
    assert_the_advice_is_enough(audit, loose)


def test_advisory_and_invalid_samples_catch_nothing(audit):
    found = audit(
        "{name: open, op: Add, shapes: [[3, 5]], advisory: true}",
        "{name: invalid, op: Add, inputs: [{shape: [2]}, {shape: [3]}], expect: error}",
    )
    assert "returns zeros" in found.survivors
    assert "# caught 0 of" in found.out


def test_a_sample_that_the_right_kernel_fails_catches_nothing(audit):
    found = audit("{name: a, op: Neg, inputs: [{values: [1, 2]}], expect: [{values: [5, 6]}]}")
    assert "returns zeros" in found.survivors
    assert "mine.cases.yaml:2: a can catch nothing: the reference itself fails it" in found.out


def test_faults_that_cannot_show_are_not_counted(audit):
    commutes = audit("{name: a, op: Add, inputs: [{values: [1]}, {values: [1]}]}")
    does_not = audit("{name: a, op: Sub, inputs: [{values: [1]}, {values: [1]}]}")
    assert "swaps its first two operands" in does_not.survivors - commutes.survivors
    # What Relu makes of NaN is left open.
    assert (
        "turns NaN results into zero" not in audit("{name: a, op: Relu, shapes: [[3]]}").survivors
    )


def test_only_an_op_that_broadcasts_can_fail_to(audit):
    bug = "cycles through a smaller operand instead of broadcasting it"
    assert bug in audit("{name: a, op: Mul, shapes: [[2, 2]]}").survivors
    assert bug not in audit("{name: a, op: MatMulInteger, shapes: [[2, 2]]}").survivors


def test_integers_through_narrower_types(audit):
    found = audit("{name: a, op: Abs, shapes: [[9]], dtypes: [int64]}")
    kinds = {f"passes 64-bit integer inputs through {x}" for x in ("float32", "float64", "int32")}
    assert found.survivors >= kinds


def test_a_users_op(audit, own_ops):
    @opconform.reference("Blend")
    def blend(a, b, *, weight, gain=1.0, flip=False):
        y = gain * (weight * a + (1 - weight) * b)
        return np.flip(y, -1) if flip else y

    found = audit("{name: a, op: Blend, shapes: [[2, 8]], attrs: {weight: 0.5}}")
    assert found.survivors >= {
        "ignores `weight`, taking it for 0.5",
        "ignores `gain`",
        "ignores `flip`",
        "swaps its first two operands",
        "skips what is left of a row after whole vectors of 8",
    }
    assert_the_advice_is_enough(audit, found)


def test_a_fused_op_that_a_graph_defines(audit):
    nodes = "[{op: Sigmoid, inputs: [x], outputs: [s]}, {op: Mul, inputs: [s, g], outputs: [y]}]"
    inputs = "[{name: x, shape: [2, 8]}, {name: g, shape: [2, 8]}]"
    found = audit(f"{{name: a, op: Glu, inputs: {inputs}, graph: {{nodes: {nodes}}}}}")
    assert "skips what is left of a row after whole vectors of 8" in found.survivors
    assert any(bug.endswith("in its Sigmoid") for bug in found.survivors)
    assert "swaps its first two operands" not in found.survivors
    assert_the_advice_is_enough(audit, found)


def test_the_full_tier_counts_only_when_asked_for(audit):
    cases = "{name: a, op: Neg, shapes: [[4]]}", "{name: b, op: Neg, shapes: [[0]], tier: full}"
    assert "fails on an empty tensor" in audit(*cases).survivors
    assert "fails on an empty tensor" not in audit(arguments=[".", "--tier=full"]).survivors


def test_the_bundled_audit_passes_and_flags_a_family_fault_that_nothing_shows(audit, monkeypatch):
    assert audit(arguments=["--op=Softmax"]).status == 0
    idle = Fault("does nothing wrong", right_result, ("Softmax",))
    monkeypatch.setattr(catalog, "family_faults", lambda: [idle])
    found = audit(arguments=["--op=Softmax"])
    assert found.status == 1
    assert "wrongly declared: Softmax does nothing wrong" in found.out


def test_the_bundled_audit_finds_a_gap_that_neither_tier_fills(audit, monkeypatch):
    def wrong_at_259(call):
        return call.result()[0] * 0 if call.inputs[0].shape[-1:] == (259,) else None

    faults = [Fault("is wrong at one length", wrong_at_259, ("Softmax",))]
    monkeypatch.setattr(catalog, "family_faults", lambda: faults)
    found = audit(arguments=["--op=Softmax"])
    assert (found.status, found.survivors) == (1, {"is wrong at one length"})


def test_family_faults_name_bundled_ops_and_differ():
    pairs = [(op, fault.bug) for fault in catalog.family_faults() for op in fault.ops]
    assert {op for op, _ in pairs} <= set(default_registry().names())
    assert len(set(pairs)) == len(pairs)


@pytest.mark.parametrize(
    ("case", "arguments", "status", "message"),
    [
        (WEAK, ["--op=Sofmax"], 2, "did you mean 'Softmax'"),
        (WEAK, ["--op=Relu"], 2, "no case tests Relu"),
        ("{name: a, op: Neg, shapes: [[1]], tier: full}", [], 2, "nothing to audit"),
        ("{name: a, op: Softmax, shape: [1]}", [], 1, "mine.cases.yaml:2:"),
    ],
)
def test_bad_usage(audit, case, arguments, status, message):
    found = audit(case, arguments=[".", *arguments])
    assert (found.status, found.out) == (status, "")
    assert message in found.err
