"""An inconclusive sample is never a pass, and a run in which nothing passed fails."""

import json

import jsonschema
import pytest

from opconform.results.report import SCHEMA
from small_project import command, result, run, run_shards, write_project, write_report

LOOSE = "op: Neg\ncases: [{name: loose, shapes: [[2], [3]], tolerance: {atol: 50}}]"
FIXTURE = """
import pytest

@pytest.mark.opconform(op="Neg", cases="neg.yaml")
def test_neg(opconform_sample):
    x = opconform_sample.inputs[0]
    %s
"""
CHECK = "opconform_sample.check(-x)"
TIGHT = LOOSE.replace(", tolerance: {atol: 50}", "")


def fixture_project(pytester, body, cases=TIGHT):
    pytester.makefile(".yaml", neg=cases)
    pytester.makepyfile(test_neg=FIXTURE % body)


def test_it_is_a_skip_beside_passes(pytester):
    write_project(pytester.path, neg__cases__yaml=LOOSE)
    outcome = run(pytester, "--opconform-strict")
    assert outcome.ret == 0
    outcome.assert_outcomes(passed=8, skipped=10)
    outcome.stdout.fnmatch_lines(
        ["mine: 8 passed, 2 inconclusive, 8 unsupported (1 op judged)", "*such as neg/loose-2: *"]
    )
    jsonschema.validate(outcome.report, json.loads(SCHEMA.read_bytes()))


def test_only_the_merged_run_can_tell_that_nothing_passed(pytester, capsys):
    write_project(pytester.path, neg__cases__yaml=LOOSE, relu__cases__yaml=None)
    whole, shards = run(pytester), run_shards(pytester, 2)
    assert [each.ret for each in (whole, *shards)] == [1, 0, 0]
    status, text = command(capsys, "merge", *(x.path for x in shards), "-o", "all.json")
    assert status == 1 and "2 inconclusive" in text and "No sample passed" in text
    assert (pytester.path / "all.json").read_bytes() == whole.path.read_bytes()


def test_xdists_controller_tells_so_too(pytester):
    pytester.makefile(".cases.yaml", LOOSE)
    assert pytester.runpytest_subprocess("-n1").ret == 1


@pytest.mark.parametrize("status", ["inconclusive", "unsupported", "known", "differs"])
def test_no_other_status_makes_a_run_pass(tmp_path, capsys, status):
    results = [result("t/a", status, kind="value")]
    assert command(capsys, "merge", write_report(tmp_path / "r.json", results))[0] == 1
    results.append(result("t/b"))
    assert command(capsys, "merge", write_report(tmp_path / "r.json", results))[0] == 0


def test_markdown_counts_it_and_the_baseline_calls_it_no_fix(tmp_path, capsys):
    old = write_report(tmp_path / "old.json", [result("t/a"), result("t/b", "failed")])
    new = write_report(tmp_path / "new.json", [result(f"t/{x}", "inconclusive") for x in "ab"])
    text = command(capsys, "report", new, "--baseline", old)[1]
    assert text.startswith("## opconform: the run does not pass")
    head, _, row = (line.split(" | ") for line in text.splitlines()[4:7])
    assert (row[head.index("inconclusive")], row[head.index("passed")]) == ("2", "0")
    assert "No longer judged: 2" in text and "failed to inconclusive" in text
    assert "Fixed" not in text


def test_it_neither_bears_out_a_known_failure_nor_makes_it_stale(pytester):
    known = "known: [{match: neg/*, kind: value, reason: Wrong.}]"
    write_project(pytester.path, neg__cases__yaml=LOOSE, known__yaml=known)
    outcome = run(pytester, "--opconform-known=known.yaml", "--opconform-strict")
    assert outcome.ret == 0
    assert [each["status"] for each in outcome.results[:2]] == ["inconclusive"] * 2


@pytest.mark.parametrize(
    ("body", "outcomes"),
    [
        ("-x", {"failed": 2}),
        (f"x.size == 2 and {CHECK}", {"passed": 1, "failed": 1}),
        (f"{CHECK} if x.size == 2 else pytest.skip('odd')", {"passed": 1, "skipped": 1}),
    ],
)
def test_a_test_that_takes_the_fixture_must_check_or_skip(pytester, body, outcomes):
    fixture_project(pytester, body)
    outcome = pytester.runpytest_inprocess()
    outcome.assert_outcomes(**outcomes)
    assert ("nothing was judged" in outcome.stdout.str()) == ("failed" in outcomes)


def test_so_must_one_that_takes_it_through_a_fixture_of_its_own(pytester):
    fixture_project(pytester, CHECK)
    own = "@pytest.fixture\ndef x(opconform_sample): return opconform_sample.inputs[0]\n"
    mark = "pytestmark = pytest.mark.opconform(op='Neg', cases='neg.yaml')\n"
    pytester.makepyfile(test_neg=f"import pytest\n{mark}{own}def test(x): -x")
    pytester.runpytest_inprocess().assert_outcomes(failed=2)


def test_fixture_tests_that_are_all_inconclusive_do_not_pass(pytester, capsys):
    fixture_project(pytester, CHECK, LOOSE)
    outcome = pytester.runpytest_subprocess("-n1")
    outcome.assert_outcomes(skipped=2)
    assert outcome.ret == 1
    assert command(capsys, "merge", *(x.path for x in run_shards(pytester, 2)))[0] == 1


def test_a_fixture_test_that_passes_is_a_pass_of_the_run(pytester):
    fixture_project(pytester, CHECK)
    pytester.makefile(".cases.yaml", loose=LOOSE)
    outcome = run(pytester, "--opconform-isolate=no")
    assert (outcome.ret, outcome.report["fixture_checks"]) == (0, {"passed": 2})
