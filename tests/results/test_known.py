import platform
import random
from pathlib import Path

import pytest
import yaml

import opconform
from opconform.model.mistakes import FileError
from opconform.model.result import Result
from opconform.results.known import apply_known, entries_for, read_known, stale_entries
from opconform_reference.core.context import Precision
from small_project import command, result, run, write_project, write_report

FORMAT_1 = Path(__file__).parents[1] / "data" / "format1"


def judged_by(known, fields):
    return apply_known(Result(**fields), known, lambda precision: pytest.fail("it ran again"))


@pytest.fixture
def entries(tmp_path):
    def entries(keys):
        (tmp_path / "k.yaml").write_text(f"known:\n  - {{{keys}}}")
        return read_known(tmp_path / "k.yaml")

    return entries


@pytest.mark.parametrize(
    ("given", "status", "stale"),
    [
        (result("t/a-1", "failed", max_error=2.0), "known", False),
        (result("t/a-1", "differs", kind="value", max_error=1.0), "known", False),
        (result("t/a-1", "failed", max_error=2.5), "failed", True),
        (result("t/a-1", "failed", max_error=None), "failed", True),
        (result("t/a-1", "failed", kind="crash"), "failed", True),
        (result("t/a-1", "passed"), "passed", True),
        (result("t/a-1", "unsupported"), "unsupported", False),
        (result("t/a-1", "error"), "error", False),
        (result("t/b-1", "failed", max_error=1.0), "failed", False),
    ],
)
def test_an_entry_excuses_only_what_it_says(entries, given, status, stale):
    known = entries("match: t/a-*, kind: value, max_error: 2, reason: Why.")
    judged = judged_by(known, given)
    assert (judged.status, judged.kind) == (status, given["kind"])
    assert stale_entries([judged]) == ["k.yaml:2 (t/a-*)"] * stale


@pytest.mark.parametrize(("kind", "status"), [(None, "passed"), ("crash", "failed")])
def test_an_intermittent_entry_is_never_stale_and_excuses_no_more(entries, kind, status):
    known = entries("match: a, kind: value, intermittent: true, reason: Why.")
    judged = judged_by(known, result("a", status, kind=kind))
    assert (judged.status, stale_entries([judged])) == (status, [])


@pytest.mark.parametrize(
    ("said", "status"), [("a (1) no", "known"), ("never", "known"), ("a 1 no", "failed")]
)
def test_an_entry_excuses_only_the_exception_that_it_quotes(entries, said, status):
    known = entries("match: a, kind: exception, raises: ['(1) no', never], reason: Why.")
    judged = judged_by(known, result("a", "failed", kind="exception", message=f"Error: {said}"))
    assert judged.status == status
    assert ("only an exception that says '(1) no' or 'never'" in judged.message) == (
        status == "failed"
    )


SUMS = """
import numpy as np
import opconform

target = opconform.Target("mine")
target.kernel("Neg")(lambda x: -x)

@target.kernel("ReduceSum")
def total(x):
    terms = x[:, :-1] if x.shape[1] % 2 else x
    return terms.astype(np.float16).cumsum(1)[:, -1:].sum(keepdims=True).astype(x.dtype)
"""
SUM_CASES = """
shapes: [[1, 8], [1, 9]]
fills: [{uniform: [1, 2]}]
cases:
  - {name: alone, op: ReduceSum}
  - name: graph
    inputs: [{name: x}]
    graph:
      nodes: [{op: Neg, inputs: [x], outputs: [t]}, {op: ReduceSum, inputs: [t], outputs: [y]}]
"""


@pytest.mark.parametrize(
    ("precision", "narrow"), [("fp16", "known"), ("float32", "failed"), ("dtype", "failed")]
)
def test_an_entry_excuses_only_what_its_precision_explains(pytester, precision, narrow):
    """The kernel sums in float16, and at an odd length also drops a term."""
    entry = f"known: [{{match: '*', kind: value, accumulate: {precision}, reason: Why.}}]"
    files = {"kernels__py": SUMS, "relu__cases__yaml": None, "neg__cases__yaml": SUM_CASES}
    write_project(pytester.path, k__yaml=entry, **files)
    results = run(pytester, "--opconform-known=k.yaml").results
    assert {(x["case"], "1x9" in x["id"], x["status"]) for x in results} == {
        (case, odd, "failed" if odd else narrow) for case in ("alone", "graph") for odd in (0, 1)
    }
    failed = [x["message"] for x in results if x["status"] == "failed"]
    assert all("excuses only values that are right with accumulate=float" in x for x in failed)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_the_precision_may_be_the_samples_dtype(entries, dtype):
    known = entries("match: a, kind: value, compute: dtype, reason: Why.")
    failed = Result(**result("a", "failed", dtype=dtype))
    assert apply_known(failed, known, Precision(compute=dtype).__eq__).status == "known"


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ("version: '>=1.30'", True),
        ("version: '<1.30'", False),
        ("version: '1.30'", True),
        ("version: '1.3'", False),
        ("version: ['1.19', '1.30']", True),
        ("target: 'mi*'", True),
        ("target: mine, system: plan9", False),
        (f"machine: {platform.machine()}, system: {platform.system().lower()}", True),
        ("machine: vax", False),
    ],
)
def test_conditions(entries, when, holds):
    known = entries(f"match: a, kind: value, reason: Why., when: {{{when}}}")
    assert bool(entries_for(opconform.Target("mine", version="1.30.2"), known)) == holds


def test_a_version_need_not_be_text(entries):
    known = entries("match: a, kind: value, reason: Why., when: {version: '==2'}")
    assert entries_for(opconform.Target("mine", version=2), known) == known


@pytest.mark.parametrize("order", [1, -1])
def test_entries_of_the_same_name_are_told_apart(entries, order):
    known = [*entries("match: a, kind: value, reason: Wrong.")]
    known += entries("match: a, kind: crash, reason: Crashes.")
    judged = judged_by(known[::order], result("a", "failed"))
    assert (judged.status, judged.message, stale_entries([judged])) == ("known", "Wrong.\n", [])


@pytest.mark.parametrize(
    ("arguments", "is_stale"),
    [
        (["relu.cases.yaml"], True),
        (["--opconform-bundled"], True),
        (["--opconform-op=Relu"], False),
        (["opconform_cases/activation/relu.cases.yaml"], False),
    ],
)
def test_choosing_ops_or_bundled_files_narrows_a_run(pytester, arguments, is_stale):
    known = "known: [{match: '*', kind: value, reason: Neg is wrong.}]"
    kernels = "import numpy as np, opconform\ntarget = opconform.Target('mine')\n"
    kernels += "target.kernel('Relu', dtypes=['float32'])(lambda x: np.maximum(x, 0))"
    write_project(pytester.path, k__yaml=known, kernels__py=kernels)
    outcome = run(pytester, "--opconform-known=k.yaml", *arguments)
    assert (outcome.ret, "stale known failure" in outcome.stdout.str()) == (0, is_stale)


def test_a_machine_has_a_feature_or_lacks_it(entries):
    target = opconform.Target("mine")
    forms = [
        entries(f"match: a, kind: value, reason: x, when: {{cpu: '{x}avx2'}}") for x in ("", "!")
    ]
    assert sorted(len(entries_for(target, known)) for known in forms) == [0, 1]


@pytest.mark.parametrize(("flags", "holds"), [("!a, !b", 1), ("!a,b", 0), ("a,!b", 0)])
def test_flags_with_commas_between_them_must_all_hold(entries, flags, holds):
    known = entries(f"match: a, kind: value, reason: x, when: {{cpu: '{flags}'}}")
    assert len(entries_for(opconform.Target("mine"), known)) == holds


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("match: a, kind: value", "needs a `reason`"),
        ("match: a, kind: value, reason: ' '", "needs a `reason`"),
        ("match: a, kind: valeu, reason: x", "did you mean 'value'"),
        ("match: a, kind: value, reason: x, max_error: -1", "0 or more"),
        ("match: a, kind: value, reason: x, max_error: .nan", "0 or more"),
        ("match: a, kind: value, reason: x, compute: int8", "unknown precision 'int8'"),
        ("match: a, kind: exception, reason: x, raises: {}", "the exception's message"),
        ("match: a, kind: value, reason: x, when: {version: soon}", "version range"),
        ("match: a, kind: value, reason: x, when: {os: linux}", "'os'"),
    ],
)
def test_mistakes_have_their_place(entries, keys, said):
    with pytest.raises(FileError, match=rf"k\.yaml:2:\d+: .*{said}"):
        entries(keys)


def test_a_draft_makes_the_run_green_and_hides_nothing_else(pytester, capsys):
    write_project(pytester.path)
    before = run(pytester)
    assert command(capsys, "draft-known", before.path, "-o", "k.yaml")[0] == 0
    after = run(pytester, "--opconform-known=k.yaml", "--opconform-strict")
    assert (before.ret, after.ret) == (1, 0)
    after.assert_outcomes(passed=10, skipped=8, xfailed=2)
    assert not any(x["known_entries"] for x in after.results if x["status"] != "known")
    assert run(pytester, "--opconform-known=k.yaml", "--opconform-known=none", report="x").ret == 1
    text = Path("k.yaml").read_text()
    assert command(capsys, "draft-known", after.path, "-o", "k.yaml")[0] == 2
    assert Path("k.yaml").read_text() == text
    assert command(capsys, "draft-known", after.path) == (0, "known: []\n")


CORRUPTING = """
import os
import opconform

target, damaged = opconform.Target("mine"), []

@target.kernel("Neg")
def neg(x):
    if damaged:
        os.abort()
    if x.size == 3:
        damaged.append(True)
    return x if damaged else -x
"""


@pytest.mark.parametrize(("kinds", "later"), [("[value, crash]", "passed"), ("value", "failed")])
def test_a_sample_known_to_corrupt_memory_takes_no_later_one_down(pytester, kinds, later):
    entry = f"known: [{{match: '*/sizes-3', kind: {kinds}, reason: Why.}}]"
    write_project(pytester.path, k__yaml=entry, kernels__py=CORRUPTING, relu__cases__yaml=None)
    results = run(pytester, "--opconform-known=k.yaml", "--opconform-isolate=yes").results
    statuses = {x["id"]: x["status"] for x in results}
    assert (statuses["neg/sizes-3"], statuses["neg/sizes-16"]) == ("known", later)


def grid(fails):
    names = [
        (f"t/{case}-{size}-{dtype}-axis{axis}", dtype)
        for case in ("rows", "rows-long", "tails")
        for size in (1, 17, 170)
        for dtype in ("float16", "bfloat16", "float32")
        for axis in (-1, 1)
    ]
    return [result(x, "failed" if fails(x) else "passed", dtype=dtype) for x, dtype in names]


@pytest.mark.parametrize(
    ("fails", "globs"),
    [
        (lambda name: True, ["t/*"]),
        (lambda name: "-float16" in name, ["t/*-float16-*"]),
        (lambda name: "tails" in name or "-17-" in name, ["t/*-17-*", "t/tails-*"]),
        (lambda name: "tails" in name and "float32" in name, ["t/tails-*-float32-*"]),
    ],
)
def test_a_draft_finds_the_plain_globs(tmp_path, capsys, fails, globs):
    text = command(capsys, "draft-known", write_report(tmp_path / "r.json", grid(fails)))[1]
    assert [entry["match"] for entry in yaml.safe_load(text)["known"]] == [globs]


@pytest.mark.parametrize("seed", range(5))
def test_a_draft_covers_exactly_the_failures(tmp_path, capsys, seed):
    rng = random.Random(seed)
    results = grid(lambda _: rng.random() < 0.7)
    results += [result("t/[a]*", "failed", kind="exception", message='$x: "y"\n#'), result("t/ab")]
    command(capsys, "draft-known", write_report(tmp_path / "r.json", results), "-o", tmp_path / "k")
    known = read_known(tmp_path / "k")
    judged = [judged_by(known, each) for each in results]
    assert [x.status for x in judged] == [x["status"].replace("failed", "known") for x in results]
    assert all(bool(x.known_entries) == (x.status == "known") for x in judged)


def test_a_draft_quotes_what_the_exceptions_have_in_common(tmp_path, capsys):
    said = "Neg on mine: ValueError: axis {0} of [2, {0}] is too long for a block of 16"
    results = [
        result(f"t/{n}", "failed", kind="exception", message=said.format(n)) for n in (3, 17)
    ]
    text = command(capsys, "draft-known", write_report(tmp_path / "r.json", results))[1]
    assert [x["raises"] for x in yaml.safe_load(text)["known"]] == ["is too long for a block of"]


def test_format_1_still_reads():
    [entry, other] = read_known(FORMAT_1 / "known.yaml")
    assert (entry.kinds, entry.max_error, len(entry.conditions)) == ({"value"}, 1024, 5)
    assert entry.pattern.match("bundled/quantize/matmul_integer/extremes-uint8")
    assert judged_by([other], result("neg/b", "failed", kind="crash")).status == "known"
