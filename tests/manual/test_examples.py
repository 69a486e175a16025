"""Runs each of the examples, as its README says to."""

import shutil
import subprocess
from collections import Counter
from ctypes.util import find_library
from importlib.util import find_spec
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def example(pytester):
    return lambda name: shutil.copytree(EXAMPLES / name, pytester.path, dirs_exist_ok=True)


@pytest.fixture
def compiled(example):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    example("c")
    for name in ("kernels", "buggy"):
        [command] = [x for x in Path(f"{name}.c").read_text().splitlines() if x.startswith("// cc")]
        subprocess.run(command.split()[1:], check=True)


def passes(run):
    """How many samples of each op passed, in a run that must be green."""
    assert run.ret == 0
    return Counter(each["op"] for each in run.results if each["status"] == "passed")


def test_the_c_kernels_conform(compiled, run_pytest):
    passed = passes(run_pytest("--opconform-bundled", "--opconform-target=targets.py:kernels"))
    assert min(passed["Softmax"], passed["ReduceSum"]) >= 20


def test_their_twins_do_not(compiled, run_pytest):
    run = run_pytest("--opconform-bundled", "--opconform-target=targets.py:buggy")
    failures = {(each["op"], each["kind"]) for each in run.results if each["status"] == "failed"}
    assert failures == {("Softmax", "memory"), ("ReduceSum", "value")}
    assert "wrote 4 bytes past the end of output 0" in run.stdout.str()


@pytest.mark.parametrize(
    ("name", "library", "op"),
    [("openblas", "openblas", "Gemm"), ("sleef", "sleef", "Erf"), ("libm", "m", "Exp")],
)
def test_a_system_library_conforms(example, run_pytest, name, library, op):
    if not find_library(library):
        pytest.skip(f"needs lib{library}")
    example("libraries")
    run = run_pytest("--opconform-bundled", f"--opconform-target=targets.py:{name}")
    assert passes(run)[op] >= 20


def test_the_triton_kernels_conform(example, run_pytest):
    if not (find_spec("triton") and find_spec("torch")):
        pytest.skip("needs triton and torch")
    example("triton")
    run = run_pytest("--opconform-target=silu_mul.py:target")
    assert passes(run) == {"SiluMul": 14}
    run.assert_outcomes(passed=14 + 3)  # the tutorial's test has three dtypes


def test_the_recipes_for_language_models_conform(example, run_pytest, pytester):
    pytest.importorskip("torch")
    example("llm")
    pytester.makeconftest("from opconform.checking import trials\ntrials.DEFAULT_SAMPLES = 5")
    run = run_pytest("--opconform-target=paged_decode.py:target")
    assert passes(run) == {"PagedDecode": 8}
    run.assert_outcomes(passed=8 + 6 * 2)  # each recipe has two dtypes
