import json
import shutil
from pathlib import Path

import jsonschema
import numpy as np
import pytest

from opconform.results.report import SCHEMA
from small_project import (
    KERNELS,
    RELU,
    command,
    result,
    run,
    run_shards,
    write_project,
    write_report,
)


@pytest.fixture
def project(pytester):
    write_project(pytester.path)
    return pytester


@pytest.fixture
def merge(capsys):
    def merge(*numbers):
        return command(capsys, "merge", *(f"{each}.json" for each in numbers), "-o", "all.json")

    return merge


@pytest.fixture
def refusal(merge):
    def refusal(*numbers):
        status, text = merge(*numbers)
        assert status == 1 and not Path("all.json").exists()
        return text

    return refusal


def test_merged_shards_are_the_unsharded_run(project, merge):
    run_shards(project, 4)
    status, text = merge(3, 1, 4, 2)
    whole = run(project)
    assert status == whole.ret == 1 and "mine: 10 passed, 2 failed, 8 unsupported" in text
    assert Path("all.json").read_bytes() == whole.path.read_bytes()
    jsonschema.validate(whole.report, json.loads(SCHEMA.read_bytes()))
    assert whole.report["run"]["targets"][0]["version"] == "1.2"
    assert whole.report["platforms"][0]["numpy"] == np.__version__


def test_so_are_those_of_bundled_ops(pytester, merge):
    options = "--opconform-bundled", "--opconform-op=Hardmax,GatherND", "--opconform-isolate=no"
    # Here, as pytester would unload it after a run, and it can't be loaded twice.
    import ml_dtypes  # noqa: F401

    run_shards(pytester, 4, *options)
    whole = run(pytester, *options)
    assert merge(1, 2, 3, 4)[0] == whole.ret == 0 and len(whole.results) > 50
    assert Path("all.json").read_bytes() == whole.path.read_bytes()


def test_shards_may_run_in_other_folders_with_other_line_endings(project, merge, monkeypatch):
    for index, ending in ((1, b"\n"), (2, b"\r\n")):
        folder = write_project(project.path / f"machine{index}", neg__cases__yaml=None)
        for path in folder.iterdir():
            path.write_bytes(path.read_bytes().replace(b"\n", ending))
        with monkeypatch.context() as patch:
            patch.chdir(folder)
            run(project, f"--opconform-shard={index}/2", report=f"{index}.json")
    assert merge(1, 2)[0] == 0


def test_missing_repeated_truncated_and_altered_shards_are_named(project, refusal):
    run_shards(project, 3)
    assert "shard 2 of 3 is missing" in refusal(1, 3)
    assert "shard 2 of 3 is missing" in refusal(1, "lost", 3)
    shutil.copy("1.json", "again.json")
    assert "shard 1 of 3 is repeated: 1.json and again.json" in refusal(1, "again", 2, 3)
    lines = Path("3.json").read_text().splitlines(keepends=True)
    Path("3.json").write_text("".join(lines[:-2]))
    assert "shard 3 of 3: 3.json is truncated" in refusal(1, 2, 3)
    Path("3.json").write_text("".join(lines[:1] + lines[2:]))
    assert "shard 3 of 3 (3.json) is incomplete or altered" in refusal(1, 2, 3)
    Path("3.json").write_text("")
    assert "shard 3 of 3 is missing" in refusal(1, 2, 3)


@pytest.mark.parametrize(
    ("option", "files", "named"),
    [
        ("--opconform-seed=1", {}, "its seed is 1, not 0"),
        ("--opconform-target=reference", {}, "its target is reference"),
        ("-q", {"kernels__py": KERNELS.replace("1.2", "1.3")}, "is mine 1.3, not mine 1.2"),
        ("-q", {"kernels__py": KERNELS.replace("> 16", "> 160")}, "target's code"),
        ("-q", {"relu__cases__yaml": RELU + "    tolerance: exact\n"}, "digest of the cases"),
        ("-kfloat32", {}, "its selection is 8 samples"),
        ("-q", {"test_more__py": "def test_more(): pass"}, "20 samples and 1 test"),
        ("--opconform-strict", {}, "strict"),
        ("--opconform-known=k.yaml", {"k__yaml": "known: []"}, "known failures"),
        ("--opconform-shard=1/4", {}, "the others are of 3 shards"),
    ],
)
def test_a_shard_of_another_run_is_named(project, refusal, option, files, named):
    for index in (2, 3):
        run(project, f"--opconform-shard={index}/3", report=f"{index}.json")
    write_project(project.path, **files)
    run(project, "--opconform-shard=1/3", option, report="1.json")
    assert "(1.json) is of another run" in (text := refusal(1, 2, 3)) and named in text


def test_other_data_in_a_npy_file_is_another_run(project, refusal):
    project.makefile(".cases.yaml", data="cases: [{name: a, op: Neg, inputs: [{file: x.npy}]}]")
    for index in (1, 2):
        np.save("x.npy", np.full(3, index, np.float32))
        run(project, f"--opconform-shard={index}/2", report=f"{index}.json")
    assert "digest of the cases" in refusal(1, 2)


def test_a_killed_shard_is_named_even_where_an_earlier_report_lay(project, refusal, monkeypatch):
    shards = run_shards(project, 3)
    [index] = [n for n, x in enumerate(shards, 1) if "relu/sizes-13-float32" in x.path.read_text()]
    monkeypatch.setenv("DIE_AT", "13")
    killed = run(project, f"--opconform-shard={index}/3", report=f"{index}.json", subprocess=True)
    assert killed.ret == -9
    assert f"shard {index} of 3 ({index}.json) is incomplete: it was killed" in refusal(1, 2, 3)


def test_a_crashed_worker_leaves_the_report_incomplete(project, monkeypatch):
    monkeypatch.setenv("DIE_AT", "13")
    report = run(project, "-n", "1", subprocess=True).report
    assert not report["complete"] and "19 of its 20 samples ran" in report["gaps"]


@pytest.mark.parametrize(
    ("options", "files", "gap"),
    [
        (["-x"], {}, "3 of its 20 samples ran"),
        ([], {"bad__cases__yaml": "cases: 1"}, "bad.cases.yaml could not be collected"),
        (["--continue-on-collection-errors"], {"test_a__py": "("}, "test_a.py could not be"),
        ([], {"test_a__py": "import pytest\ndef test_a(): pytest.exit('', 0)"}, "0 of its 1 test"),
    ],
)
def test_a_run_that_leaves_something_out_is_incomplete(project, refusal, options, files, gap):
    write_project(project.path, **files)
    assert run(project, *options).report["complete"] is False
    assert gap in refusal("report")


def test_a_sample_that_a_fixture_skips_or_breaks_still_has_a_result(project):
    project.makeconftest("""
        import pytest
        @pytest.fixture(autouse=True)
        def device(request):
            if request.node.name == "sizes-3":
                pytest.skip("no device")
            if request.node.name == "sizes-16":
                raise OSError("the device is on fire")
            if request.node.name == "sizes-2x17":
                request.applymarker(pytest.mark.xfail(reason="we know"))
    """)
    outcome = run(project, "neg.cases.yaml")
    assert outcome.report["complete"]
    assert [(x["status"], x["message"].splitlines()[0][:31]) for x in outcome.results] == [
        ("error", "OSError: the device is on fire"),
        ("known", "we know"),
        ("failed", "Neg-13 float32 [2, 20] on mine:"),
        ("unsupported", "Skipped: no device"),
    ]


def test_an_error_that_is_marked_xfail_fails_neither_the_run_nor_the_merge(pytester, merge):
    conftest = """
        import pytest
        def pytest_itemcollected(item):
            if item.name == "invalid-2":
                item.add_marker(pytest.mark.xfail(reason="we know"))
    """
    cases = "{op: Softmax, cases: [{name: invalid, shapes: [[2]], attrs: {axis: 3}}]}"
    write_project(pytester.path, conftest__py=conftest, a__cases__yaml=cases, pytest__ini=None)
    assert run(pytester, "--opconform-isolate=no", report="1.json").ret == 0
    status, text = merge(1)
    assert status == 0 and "1 known" in text


def test_a_failed_ordinary_test_fails_the_merge(pytester, merge):
    write_project(pytester.path, neg__cases__yaml=None, test_a__py="def test_a(): assert False")
    run_shards(pytester, 2)
    status, text = merge(1, 2)
    assert status == 1 and "also failed: test_a.py::test_a" in text


def test_merge_decides_what_no_shard_can(pytester, merge):
    stale = "known: [{match: 'relu/*', kind: value, reason: Long ago.}]"
    write_project(pytester.path, neg__cases__yaml=None, k__yaml=stale)
    for options, status, said in [
        (["-kfloat16"], 1, "No sample passed"),
        (["--opconform-known=k.yaml"], 0, "stale known failure: k.yaml:1"),
        (["--opconform-known=k.yaml", "--opconform-strict"], 1, "stale known failure: k.yaml:1"),
    ]:
        shards = run_shards(pytester, 2, *options)
        assert all(each.ret == 0 and said not in each.stdout.str() for each in shards)
        assert (outcome := merge(1, 2))[0] == status and said in outcome[1]


def test_reports_with_the_required_keys_alone(pytester, merge, refusal):
    write_report(Path("1.json"), [result("t/a")], shard=[1, 2])
    write_report(Path("2.json"), [result("t/a")], shard=[2, 2])
    assert "t/a is repeated" in refusal(1, 2)
    write_report(Path("2.json"), [result("t/b")], shard=[2, 10**15])
    assert "and more are missing" in refusal(2)
    write_report(Path("2.json"), [result("t/b")], shard=[2, 2])
    assert merge(1, 2)[0] == 0


@pytest.mark.parametrize("path", [".", "kernels.py/report.json"])
def test_a_bad_report_path_is_found_before_the_run(project, path):
    outcome = project.runpytest_inprocess(f"--opconform-report={path}")
    assert outcome.ret == 4 and "can't write the report" in outcome.stderr.str()


@pytest.mark.parametrize("option", ["--collect-only", "--setup-plan", "--fixtures"])
def test_listing_leaves_a_report_alone(project, option):
    before = run(project).report
    assert run(project, option).report == before
