"""The pytest plugin, as a user runs it."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

ACCEPTANCE = Path(__file__).parents[1] / "acceptance"
MINE, BUGGY = "--opconform-target=kernels.py:target", "--opconform-target=kernels.py:buggy"
NEG = "op: Neg\nshapes: [[2]]\ncases: [{name: a, tags: [smoke]}, {name: b, tier: full}]"


@pytest.fixture
def acceptance(pytester):
    shutil.copytree(ACCEPTANCE, pytester.path, dirs_exist_ok=True)


def write(pytester, files):
    for name, text in files.items():
        (pytester.path / name).parent.mkdir(exist_ok=True, parents=True)
        (pytester.path / name).write_text(text)


def ids(run, status=None):
    return [each["id"] for each in run.results if status in (None, each["status"])]


def test_the_acceptance_cases_pass_on_right_kernels(acceptance, run_pytest):
    run = run_pytest(MINE)
    run.assert_outcomes(passed=79)
    run.stdout.fnmatch_lines(["mine: 79 passed*"])
    assert run.report["complete"]
    assert "softmax/tails-float16-n33" in ids(run)


def test_five_samples_fail_on_buggy_kernels_and_can_be_run_again(acceptance, run_pytest, pytester):
    run = run_pytest(BUGGY, "--junitxml=junit.xml", "--opconform-seed=3")
    tails = [f"softmax/tails-{dtype}-n{n}" for dtype in ("float16", "float32") for n in (17, 33)]
    assert sorted(ids(run, "failed")) == ["softmax/large-logits", *tails]
    assert len(ElementTree.parse(pytester.path / "junit.xml").findall(".//failure")) == 5
    [message] = [x["message"] for x in run.results if x["id"] == "softmax/tails-float32-n33"]
    pytest.LineMatcher(message.splitlines()).re_match_lines(
        [
            r"Softmax-13 float32 \[3, 33\] axis=-1 on buggy: \d+ of 99 elements are wrong",
            r"  worst at \[\d, 32\]: got 0.0, expected .* times the limit\)",
            r"  pattern: .*vector tail",
            r"  case:  softmax.cases.yaml:3",
        ]
    )
    again = run_pytest(*shlex.split(re.search("rerun: pytest (.*)", message)[1]))
    assert [each["message"] for each in again.results] == [message]
    assert sorted(ids(run_pytest(BUGGY, "--lf"))) == sorted(ids(run, "failed"))
    stopped = run_pytest(BUGGY, "-x")
    assert (len(ids(stopped, "failed")), stopped.report["complete"]) == (1, False)


def test_workers_give_the_same_results(acceptance, run_pytest):
    alone, spread = run_pytest(MINE, BUGGY), run_pytest(MINE, BUGGY, "-n2")
    assert len(alone.results) == 2 * 79
    assert spread.results == alone.results


def test_the_controller_sums_up_without_any_option(pytester):
    write(pytester, {"a.cases.yml": NEG.replace("tier: full", "tier: quick")})
    pytester.runpytest_subprocess("-n1").stdout.fnmatch_lines(["numpy: 2 passed*"])


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], ["neg/a-2", "sub/abs/a-2"]),
        (["--opconform-tier=full", "--opconform-op=Neg"], ["neg/a-2", "neg/b-2"]),
        (["--opconform-tier=full", "-k", "smoke and not sub/abs/a-2"], ["neg/a-2"]),
        (["neg.cases.yaml::b-2"], ["neg/b-2"]),
        (["-o", "opconform_op=Abs"], ["sub/abs/a-2"]),
    ],
)
def test_selection(pytester, run_pytest, arguments, expected):
    write(pytester, {"neg.cases.yaml": NEG, "sub/abs.cases.yaml": NEG.replace("Neg", "Abs")})
    assert ids(run_pytest(*arguments)) == expected


def test_a_named_bundled_file_may_be_for_an_op_that_the_target_lacks(run_pytest):
    files = [f"opconform_cases/{x}.cases.yaml" for x in ("product/attention", "unary/not")]
    run = run_pytest(*files, "--opconform-isolate=no")
    assert (run.ret, {x["op"] for x in run.results}) == (0, {"Not"})


def test_bundled_samples_keep_their_ids_wherever_they_are_installed(acceptance, run_pytest):
    run = run_pytest("--opconform-bundled", BUGGY)
    assert {each["op"] for each in run.results} == {"Softmax"}
    failed = ids(run, "failed")
    assert failed[0].startswith("bundled/normalization/softmax/")
    assert ids(run_pytest("--opconform-bundled", BUGGY, "--lf")) == failed
    node = re.search(r"FAILED (opconform_cases/\S+)", run.stdout.str())[1]
    assert len(ids(run_pytest(node, BUGGY), "failed")) == 1
    both = run_pytest("--opconform-bundled", "--opconform-op=MatMul", "matmul.cases.yaml")
    assert {name.split("/")[0] for name in ids(both)} == {"bundled", "matmul"}


def test_a_run_without_cases_is_left_alone(pytester):
    check = "import sys\ndef test(): assert not {'numpy', 'yaml', 'jsonschema'} & set(sys.modules)"
    write(pytester, {"config.yaml": "[", "cases.yaml": "[", "test_plain.py": check})
    pytester.runpytest_subprocess("-p", "no:hypothesispytest").assert_outcomes(passed=1)
    write(pytester, {"beside.cases.yaml": NEG})
    run = pytester.runpytest_subprocess("-p", "no:hypothesispytest", "test_plain.py")
    run.assert_outcomes(passed=1)
    run.stdout.no_fnmatch_line("=* opconform *=")


def test_float32_cases_do_not_import_ml_dtypes(pytester):
    check = "import sys\ndef test(): assert 'ml_dtypes' not in sys.modules"
    write(pytester, {"a.cases.yaml": NEG, "test_last.py": check})
    pytester.runpytest_subprocess("--opconform-isolate=no").assert_outcomes(passed=2)


def test_the_reference_of_an_unsupported_sample_is_not_evaluated(pytester):
    kernels = "import opconform\ntarget = opconform.Target('t')\n"
    kernels += "target.kernel('Neg', dtypes=['float32'])(lambda x: -x)"
    cases = "{op: Neg, cases: [{name: a, shapes: [[2]], dtypes: [float32, bfloat16]}]}"
    check = "import sys\ndef test(): assert 'ml_dtypes' not in sys.modules"
    write(pytester, {"kernels.py": kernels, "a.cases.yaml": cases, "test_last.py": check})
    run = pytester.runpytest_subprocess("--opconform-target=kernels.py:target")
    run.assert_outcomes(passed=2, skipped=1)


def test_autouse_fixtures_and_own_ops_come_from_a_conftest(pytester, run_pytest):
    conftest = """
import pytest, opconform
target = opconform.Target("mine")
target.kernel("Twice")(lambda x: x + x)
target.kernel("Sofmax")(lambda x: x)
opconform.reference("Twice")(lambda x: 2 * x)

@pytest.fixture(autouse=True)
def announce(request):
    print("around", request.node.name)
"""
    write(pytester, {"conftest.py": conftest, "a.cases.yaml": NEG.replace("Neg", "Twice")})
    run = run_pytest("--opconform-target=conftest.py:target", "-s", "--opconform-tier=full")
    run.assert_outcomes(passed=2)
    run.stdout.fnmatch_lines(["*around a-2", "*around b-2", "*'Sofmax': did you mean 'Softmax'?"])


def test_mistakes_are_shown_without_a_traceback(pytester, run_pytest):
    write(pytester, {"a.cases.yaml": NEG + "\ntolerence: exact"})
    run = run_pytest()
    assert run.ret == pytest.ExitCode.INTERRUPTED
    run.stdout.fnmatch_lines(["a.cases.yaml:4:1: unknown key 'tolerence': did you mean*"])
    assert ".py" not in run.stdout.str()
    assert not run.report["complete"]


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("target=onnxrutime", "did you mean 'onnxruntime'"),
        ("target=gone.py:target", "there is no file"),
        ("target=k.py", "as in k.py:target"),
        ("target=k.py:traget", "did you mean 'target'"),
        ("target=k:number", "it is a int, not an opconform.Target"),
        ("target=broken.py:target", "ModuleNotFoundError: No module named 'cuda'.*broken.py:1"),
        ("target=numpy,torch", "repeat --opconform-target"),
        ("tier=ful", "takes quick|full"),
        ("seed=x", "takes N"),
        ("timeout=nan", "takes SECONDS"),
        ("op=Neg,Sofmax", "did you mean 'Softmax'"),
    ],
)
def test_usage_errors_say_why(pytester, option, message):
    kernels = "import opconform\ntarget = opconform.Target('k')\nnumber = 1"
    write(pytester, {"a.cases.yaml": NEG, "k.py": kernels, "broken.py": "import cuda"})
    run = pytester.runpytest_subprocess(f"--opconform-{option}")
    assert run.ret == pytest.ExitCode.USAGE_ERROR
    assert re.search(message, run.stderr.str() + run.stdout.str())
    assert "Traceback" not in run.stderr.str()


def test_an_op_of_a_file_with_mistakes_is_not_called_unknown(pytester):
    kernels = "import opconform\ntarget = opconform.Target('t')\n"
    kernels += "target.kernel('Fused')(lambda x: x)"
    write(pytester, {"kernels.py": kernels, "a.cases.yaml": "{op: Fused, cases: [}"})
    run = pytester.runpytest_subprocess("--opconform-target=kernels.py:target")
    run.assert_outcomes(errors=1)
    run.stdout.no_fnmatch_line("*unknown op*")


def test_a_run_that_judges_nothing_does_not_pass(pytester, run_pytest):
    write(pytester, {"a.cases.yaml": NEG})
    run = run_pytest("--opconform-target=reference")
    run.assert_outcomes(skipped=1)
    assert run.ret == pytest.ExitCode.TESTS_FAILED


def test_ini_paths_are_relative_to_the_ini_file(acceptance, pytester):
    pytester.makeini("[pytest]\nopconform_target = kernels.py:target\nopconform_max_bytes = 1M")
    command = [sys.executable, "-m", "pytest", "../zipmap.cases.yaml"]
    run = subprocess.run(command, cwd=pytester.mkdir("below"), capture_output=True, text=True)
    assert "mine: 2 passed" in run.stdout


def test_an_inconclusive_sample_is_a_skip_and_no_pass(pytester, run_pytest):
    write(pytester, {"a.cases.yaml": NEG + "\ntolerance: {atol: 5}"})
    run = run_pytest("-rs")
    assert {result["status"] for result in run.results} == {"inconclusive"}
    assert run.ret == 1 and set(run.parseoutcomes()) == {"skipped"}
    run.stdout.fnmatch_lines(["No sample passed*", "SKIPPED*inconclusive:*case's `tolerance`*"])


def test_the_fixture_gives_the_samples_of_a_kernel_so_declared(acceptance, pytester, run_pytest):
    pytester.makepyfile(
        test_fixture="""
        import numpy as np, pytest

        @pytest.mark.opconform(op="Softmax", dtypes=["float32"], cases="softmax.cases.yaml")
        def test_own(opconform_sample):
            [x], axis = opconform_sample.inputs, opconform_sample.attrs["axis"]
            opconform_sample.check(np.exp(x) / np.exp(x).sum(axis, keepdims=True))

        @pytest.mark.opconform(op="Neg", dtypes=["int32"])
        def test_bundled(opconform_sample):
            assert opconform_sample.inputs[0].dtype == np.int32
            opconform_sample.check(np.negative(*opconform_sample.inputs))
        """
    )
    own = run_pytest("test_fixture.py::test_own")
    own.assert_outcomes(passed=6, failed=1)
    own.stdout.fnmatch_lines(["FAILED test_fixture.py::test_own[[]large-logits[]]*"])
    bundled = run_pytest("test_fixture.py::test_bundled")
    assert bundled.ret == 0
    assert bundled.parseoutcomes()["passed"] >= 2


def test_ids_from_a_wider_run_can_be_pasted_back(pytester, run_pytest):
    test = """
import pytest

@pytest.mark.opconform(op="Neg", cases="a.cases.yaml")
def test_neg(opconform_sample):
    opconform_sample.check(-opconform_sample.inputs[0])
"""
    write(pytester, {"a.cases.yaml": NEG, "test_a.py": test})
    run_pytest("a.cases.yaml::b-2[numpy]", "test_a.py::test_neg[b-2]").assert_outcomes(passed=2)


def test_files_outside_the_rootdir_are_told_apart(pytester, run_pytest):
    write(pytester, {"root/x": "", "a.cases.yaml": NEG, "b.cases.yaml": NEG, "c/a.cases.yaml": NEG})
    run = run_pytest("--rootdir=root", "-rp", "a.cases.yaml", "b.cases.yaml")
    run.stdout.fnmatch_lines(["PASSED *a.cases.yaml::a-2", "PASSED *b.cases.yaml::a-2"])
    clash = run_pytest("--rootdir=root", "a.cases.yaml", "c/a.cases.yaml")
    assert clash.ret != 0
    clash.stdout.fnmatch_lines(["c/a.cases.yaml:3: the id 'a/a-2' is also that of*a.cases.yaml*"])


def test_a_tilde_in_a_path_is_the_home_folder(pytester, monkeypatch):
    kernels = "import opconform\ntarget = opconform.Target('t')\ntarget.kernel('Neg')(lambda x: x)"
    write(pytester, {"a.cases.yaml": NEG, "home/k.py": kernels, "home/k.yaml": "known: []"})
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(pytester.path / "home"))
    options = ["target=~/k.py:target", "known=~/k.yaml", "report=~/r.json", "reproduce=~/small"]
    run = pytester.runpytest_inprocess(*(f"--opconform-{each}" for each in options))
    run.assert_outcomes(failed=1)
    assert {"r.json", "small"} <= {each.name for each in (pytester.path / "home").iterdir()}
