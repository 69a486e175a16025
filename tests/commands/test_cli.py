import importlib.util
import json
import re
import shlex
import shutil
import subprocess

import pytest

from opconform.cli import main


@pytest.fixture
def command(pytester, capsys):
    def command(*arguments):
        status = main(arguments)
        captured = capsys.readouterr()
        return status, captured.out + captured.err

    return command


def test_init_writes_a_project_that_passes_and_overwrites_nothing(command, pytester):
    assert command("init")[0] == 0
    assert command("validate", ".") == (0, "1 file: 14 samples, no mistakes\n")
    pytester.runpytest_subprocess().stdout.fnmatch_lines(["mine: 14 passed*"])
    (pytester.path / "kernels.py").write_text("mine")
    status, output = command("init")
    assert (status, (pytester.path / "kernels.py").read_text()) == (2, "mine")
    assert "exists already" in output


@pytest.mark.parametrize(
    ("kind", "package", "passes"),
    [("triton", "triton", 2), ("c", "ctypes", 9), ("model", "onnxruntime", 1)],
)
def test_init_has_a_start_for_each_kind_of_user(command, pytester, kind, package, passes):
    if not importlib.util.find_spec(package) or (kind == "c" and not shutil.which("cc")):
        pytest.skip(f"{package} or a C compiler is missing")
    _, output = command("init", "start", "--for", kind)
    for build in re.findall("build it: (.*)", output):
        subprocess.run(shlex.split(build), check=True)
    pytester.makeconftest("from opconform.checking import trials\ntrials.DEFAULT_SAMPLES = 5")
    pytester.runpytest_subprocess("start").assert_outcomes(passed=passes)


def test_init_leaves_a_projects_settings_in_force(command, pytester):
    pytester.makepyprojecttoml("")
    _, output = command("init", "tests")
    assert not list(pytester.path.rglob("pytest.ini"))
    assert "--opconform-target=tests/kernels.py:target" in output


def test_validate_holds_written_values_and_inputs_against_the_reference(command, pytester):
    (pytester.path / "a.cases.yaml").write_text(
        """op: Neg
inputs: [{values: [1], dtype: int8}]
cases:
  - {name: wrong, expect: [{values: [1]}]}
  - {name: unfit, expect: [{values: [300]}]}
  - {name: valid, expect: error}
  - {name: typo, teir: full}
  - {name: invalid, op: Add, inputs: [{shape: [2]}, {shape: [3]}]}
"""
    )
    status, output = command("validate", "a.cases.yaml")
    assert status == 1
    pytest.LineMatcher(output.splitlines()).fnmatch_lines(
        [
            "a.cases.yaml:4:5: wrong: the reference (got) disagrees*got -1, expected 1",
            "a.cases.yaml:5:38: 300 does not fit int8*",
            "a.cases.yaml:6:5: valid: *takes the input for valid",
            "a.cases.yaml:7:18: unknown key 'teir'*",
            "a.cases.yaml:8:5: invalid: *do not broadcast*",
            "1 file: 5 mistakes",
        ]
    )


@pytest.mark.usefixtures("own_ops")
def test_validate_tries_a_large_cases_smallest_sample_and_counts_the_rest(command, pytester):
    case = "cases: [{name: a, op: Add, matrix: {n: [600, 700]}, inputs: [{shape: [$n, 600]}, %s]}]"
    (path := pytester.path / "a.cases.yaml").write_text(case % "{shape: [599]}")
    status, output = command("validate", "a.cases.yaml")
    assert (status, "a-n600: the case is invalid" in output) == (1, True)
    path.write_text(case % "{shape: [600]}")
    note = "the reference was not run on 1 large sample"
    assert command("validate", "a.cases.yaml") == (0, f"1 file: 2 samples, no mistakes\n{note}\n")


def test_validate_knows_the_ops_of_a_conftest(command, pytester):
    pytester.makeconftest("import opconform\nopconform.reference('Twice')(lambda x: 2 * x)")
    (pytester.path / "a.cases.yaml").write_text("cases: [{name: a, op: Twice, shapes: [[1]]}]")
    assert command("validate", "a.cases.yaml")[0] == 0


@pytest.mark.parametrize("path", ["missing.cases.yaml", "."])
def test_validating_nothing_is_bad_usage(command, path):
    assert command("validate", path)[0] == 2


def test_list_and_schema(command):
    _, listed = command("list")
    assert "Softmax(x, *, axis=-1)  versions 1, 11, 13" in listed
    assert "onnxruntime" in listed
    assert "Softmax" in json.loads(command("schema")[1])["definitions"]["op"]["examples"]
