"""`from`: which keys win, where mistakes point, and what else must know of the other file."""

import re
import textwrap

import numpy as np
import pytest

from opconform import bundled
from opconform.casefile.loader import load_samples
from opconform.casefile.syntax.documents import parse_shared_file
from opconform.results.identity import digest_of_cases
from opconform.trial.materialized import MaterializedSample

TAKES = "op: Neg\ncases:\n  - {name: a, from: shared.yaml}\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), "utf-8")
        return path

    return write


def test_a_taken_case_is_as_if_pasted(load, write):
    case = "{name: a, matrix: {n: [3, 5]}, inputs: [{shape: [$n, 2 * $n]}], axes: {random: 1}}"
    write("shared.yaml", f"op: ReduceMax\ncases: [{{name: other}}, {case}]")
    taken = load(TAKES.replace("Neg", "ReduceMin"))
    pasted = load(f"op: ReduceMin\ncases: [{case}]")
    assert [(x.id, x.op.name, x.attrs) for x in taken] == [
        (x.id, "ReduceMin", x.attrs) for x in pasted
    ]
    for ours, theirs in zip(taken, pasted, strict=True):
        assert np.array_equal(
            MaterializedSample(ours).inputs[0], MaterializedSample(theirs).inputs[0]
        )
    assert str(taken[0].case.location) == "t.cases.yaml:3"


@pytest.mark.parametrize(
    ("places", "winner"),
    [
        ("own taken ours theirs", "own"),
        ("taken ours theirs", "taken"),
        ("ours theirs", "ours"),
        ("theirs", "theirs"),
    ],
)
def test_the_nearest_key_wins_and_null_removes_it(load, write, places, winner):
    for value, wanted in ((winner, winner), ("null", "")):
        own, taken, ours, theirs = (
            f"description: {value if place == winner else place}," * (place in places.split())
            for place in ("own", "taken", "ours", "theirs")
        )
        write("shared.yaml", f"{{{theirs} cases: [{{{taken} name: a, shapes: [[2]]}}]}}")
        [sample] = load(f"{{{ours} op: Neg, cases: [{{{own} name: a, from: shared.yaml}}]}}")
        assert sample.case.description == wanted


def test_the_nearest_of_two_spellings_wins(load, write):
    write("shared.yaml", "cases: [{name: a, opset: 12, matrix: {dtype: [int8]}, shapes: [[2]]}]")
    [sample] = load(TAKES.replace("a,", "a, opsets: [13], dtypes: [float16],"))
    assert (sample.opset, sample.dtype) == (13, "float16")


def test_from_may_be_the_files_default(load, write):
    write("shared.yaml", "cases: [{name: a, shapes: [[2]]}, {name: b, shapes: [[3]]}]")
    cases = "[{name: b}, {name: c, from: null, shapes: [[4]]}]"
    assert [x.name for x in load(f"from: shared.yaml\nop: Neg\ncases: {cases}")] == ["b-3", "c-4"]


def test_a_taken_variable_is_dropped_only_if_the_case_changes_the_samples(load, mistakes, write):
    write("shared.yaml", "cases: [{name: a, matrix: {n: [1, 2]}, inputs: [{shape: [3]}]}]")
    assert [x.name for x in load(TAKES.replace("a,", "a, inputs: [{shape: [4]}],"))] == ["a"]
    [message] = mistakes(TAKES.replace("a,", "a, tier: full,"))
    assert message.startswith("shared.yaml:1:31: the variable $n has no effect")


def test_paths_are_relative_to_the_file_that_has_them(load, write, tmp_path):
    write("one/shared.yaml", "cases: [{name: a, from: two/shared.yaml}]")
    write("one/two/shared.yaml", "cases: [{name: a, inputs: [{file: x.npy}]}]")
    np.save(tmp_path / "one/two/x.npy", [1, 2])
    np.save(tmp_path / "x.npy", [3, 4])
    [sample] = load(TAKES.replace("shared", "one/shared"))
    assert MaterializedSample(sample).inputs[0].tolist() == [1, 2]


@pytest.mark.parametrize(
    ("shared", "message"),
    [
        ("cases: [{name: a, shapes: [[-2]]}]", "1:29: expected a whole number, 0 or more"),
        ("cases: [{name: a, shaeps: [[2]]}]", "1:19: unknown key 'shaeps'"),
        ("dtypes: [bool]\ncases: [{name: a, shapes: [[2]]}]", "1:10: Neg-13 does not allow bool"),
        ("cases: [{name: a, inputs: [{shape: [$m]}]}]", "1:37: undefined variable"),
        ("cases: [{name: a, from: gone.yaml}]", "1:25: there is no file 'gone.yaml'"),
        (
            "cases: [{name: a, from: shared.yaml}]",
            "1:25: .* cycle: t.cases.yaml -> shared.yaml -> s",
        ),
        ("cases: [{name: a, from: ./t.cases.yaml}]", "1:25: .*shared.yaml -> t.cases.yaml"),
        ("cases: [{name: a}, {name: a}]", "1:27: duplicate name"),
        ("cases: [{name: a}, 3]", "1:20: expected a case"),
        ("cases: [{name: a}", "2:1: not valid YAML"),
        ("format: 2", "1:9: format 2 needs a newer opconform"),
        ("", "1:1: the file is empty"),
    ],
)
def test_a_mistake_in_the_other_file_names_both_places(mistakes, write, shared, message):
    write("shared.yaml", shared)
    [found] = mistakes(TAKES)
    assert re.fullmatch(rf"shared.yaml:{message}.* \(taken by t.cases.yaml:3\)", found)


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (
            "name: tail, from: shared.yaml",
            "1:28: in shared.yaml, unknown case 'tail': did you mean",
        ),
        ("name: a, from: shard.yaml", "1:25: there is no file .*: did you mean 'shared.yaml'"),
        ("name: a, from: .", "1:25: there is no file"),
        ('name: a, from: "\\0"', "1:25: there is no file"),
        (f"name: a, from: {'x' * 5000}/y", "1:25: there is no file"),
        ("name: a, from: [shared.yaml]", "1:25: expected the path of a YAML file, found a list"),
        ("name: a, from: t.cases.yaml", "1:25: .* cycle: t.cases.yaml -> t.cases.yaml"),
        ("from: shared.yaml", "1:9: a case needs a `name`"),
    ],
    ids=lambda _: "",
)
def test_a_mistake_in_from(mistakes, write, case, message):
    write("shared.yaml", "cases: [{name: tails, op: Neg, shapes: [[2]]}]")
    [found] = mistakes(f"cases: [{{{case}}}]")
    assert re.match(f"t.cases.yaml:{message}", found)


def test_a_broken_file_is_reported_once_to_each_file_that_takes_from_it(mistakes, write):
    write("shared.yaml", "cases: [")
    for _ in range(2):
        assert len(mistakes(TAKES + "  - {name: b, from: shared.yaml}")) == 1


def test_a_mistake_for_one_op_does_not_reach_its_sibling(load, mistakes, write):
    write("shared.yaml", "cases: [{name: a, shapes: [[2]], dtypes: [uint8]}]")
    assert len(mistakes(TAKES)) == 1
    assert len(load(TAKES.replace("Neg", "Abs"))) == 1


def test_the_limit_on_a_chain(load, mistakes, write):
    for number in range(1, 17):
        write(f"{number}.yaml", f"cases: [{{name: a, from: {number + 1}.yaml}}]")
    write("17.yaml", "cases: [{name: a, shapes: [[2]]}]")
    assert len(load(TAKES.replace("shared", "2"))) == 1
    [found] = mistakes(TAKES.replace("shared", "1"))
    assert re.match("16.yaml:1:25: .* limit of 16 files", found)


def test_the_limit_on_taken_values(mistakes, write, monkeypatch):
    monkeypatch.setattr("opconform.casefile.syntax.limits.EXPANDED_VALUES", 150)
    write("shared.yaml", f"inputs: [{{values: {[1] * 100}}}]\ncases: [{{name: a}}, {{name: b}}]")
    [found] = mistakes(TAKES + "  - {name: b, from: shared.yaml}")
    assert found.startswith("t.cases.yaml:4:21: `from` expands the file past the limit of 150")


def test_a_shared_file_is_parsed_once_until_it_changes(load, write):
    parse_shared_file.cache_clear()
    for size in (2, 2, 3):
        write("shared.yaml", f"cases: [{{name: a, shapes: [[{size}]]}}]")
        assert load(TAKES)[0].inputs[0].shape == (size,)
    assert parse_shared_file.cache_info().misses == 2


def test_the_digest_of_a_run_covers_every_file_of_a_chain(load, write):
    digests = set()
    for dtype, size in (("int8", 2), ("int16", 2), ("int16", 3), ("int8", 2)):
        write("shared.yaml", f"cases: [{{name: a, from: last.yaml, dtypes: [{dtype}]}}]")
        write("last.yaml", f"cases: [{{name: a, shapes: [[{size}]]}}]")
        digests.add(digest_of_cases(load(TAKES)))
    assert len(digests) == 3


def test_a_bundled_file_is_found_by_an_op_that_it_only_takes(write, tmp_path, monkeypatch):
    monkeypatch.setattr(bundled, "FOLDER", tmp_path)
    graph = "{nodes: [{op: Tanh, inputs: [x], outputs: [y]}]}"
    write(
        "f/shared/b.yaml", f"cases: [{{name: a, inputs: [{{name: x, values: 1}}], graph: {graph}}}]"
    )
    write("f/shared/a.yaml", "cases: [{name: a, from: b.yaml}]")
    path = write("f/graphs.cases.yaml", "cases: [{name: a, from: shared/a.yaml}]")
    assert (bundled.bundled_files(["Tanh"]), bundled.bundled_files(["Exp"])) == ([path], [])
    assert [x.id for x in bundled.load_bundled(path, ops={"Tanh"})] == ["bundled/f/graphs/a"]


def test_a_run_skips_the_shared_file_and_saves_a_reproducer_without_it(pytester, run_pytest):
    shared = pytester.makefile(".yaml", shared="op: Abs\ncases: [{name: a, shapes: [[9]]}]")
    pytester.makefile(".cases.yaml", t=TAKES)
    pytester.makepyfile(
        mine="""
        import opconform
        target = opconform.Target("mine")
        target.kernel("Neg")(lambda x: x + 0)
        """
    )
    target = "--opconform-target=mine.py:target"
    run = run_pytest(target, "--opconform-op=Neg,Abs", "--opconform-reproduce=saved")
    assert [(x["id"], x["status"]) for x in run.results] == [("t/a-9", "failed")]
    shared.unlink()
    [saved] = (pytester.path / "saved").rglob("*.cases.yaml")
    assert [sample.op.name for sample in load_samples(saved)] == ["Neg"]
