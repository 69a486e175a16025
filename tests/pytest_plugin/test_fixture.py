"""The `opconform_sample` fixture comes to the verdicts that a target gets."""

from small_project import run

TEST = """
import numpy as np, pytest

@pytest.mark.opconform(op={op!r}, cases="a.cases.yaml")
{mark}
def test(opconform_sample{more}):
    [x] = opconform_sample.inputs
    opconform_sample.check({result})
"""
TWICE = """
op: Twice
cases:
  - name: a
    inputs: [{{name: x, shape: [3]}}]
    graph: {{nodes: [{{op: Add, inputs: [x, x], outputs: [y]}}]}}
    structure: {{nodes: {nodes}}}
"""


def write(pytester, op, cases, result, mark="", more=""):
    pytester.makefile(".cases.yaml", a=cases)
    pytester.makepyfile(test_a=TEST.format(op=op, result=result, mark=mark, more=more))


def test_a_shape_that_is_left_open_only_differs(pytester):
    cases = "{op: NonZero, cases: [{name: a, inputs: [{values: [1.0, 1.0e-40]}]}]}"
    write(pytester, "NonZero", cases, "np.array(np.nonzero(abs(x) > 1e-38))")
    assert run(pytester, "test_a.py").report["fixture_checks"] == {"differs": 1}
    assert run(pytester, "test_a.py", "--opconform-strict").report["fixture_checks"] == {
        "failed": 1
    }


def test_a_structure_that_does_not_hold_fails(pytester):
    write(pytester, "Twice", TWICE.format(nodes=2), "x + x")
    assert run(pytester, "test_a.py").report["fixture_checks"] == {"failed": 1}


def test_an_op_that_only_its_cases_define_can_be_selected(pytester):
    write(pytester, "Twice", TWICE.format(nodes=1), "x + x")
    outcome = run(pytester, "test_a.py", "--opconform-op=Twice")
    assert (outcome.ret, outcome.report["fixture_checks"]) == (0, {"passed": 1})


def test_a_named_sample_runs_in_any_tier_beside_other_parameters(pytester):
    cases = "{op: Neg, shapes: [[2]], cases: [{name: a}, {name: b, tier: full}]}"
    write(pytester, "Neg", cases, "-x", '@pytest.mark.parametrize("block", [64])', ", block")
    listed = pytester.runpytest_inprocess("test_a.py", "--opconform-tier=full", "--co", "-q")
    [name] = [line for line in listed.outlines if "b-2" in line]
    run(pytester, name).assert_outcomes(passed=1)
