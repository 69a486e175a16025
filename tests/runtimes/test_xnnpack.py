"""The `xnnpack` target, on the real library."""

import ctypes.util
import importlib.metadata
import json

import pytest

from opconform.target.loading import TargetError
from opconform_targets.xnnpack_target import make_target


@pytest.fixture
def run_on_xnnpack(pytester):
    try:
        make_target()
    except TargetError as error:
        pytest.skip(str(error))

    def run(*arguments, target="xnnpack"):
        options = f"--opconform-target={target}", "--opconform-report=report.json"
        pytester.runpytest_subprocess(*options, *arguments)
        return json.loads((pytester.path / "report.json").read_text("utf-8"))["results"]

    return run


def test_the_bundled_cases_pass(run_on_xnnpack):
    results = run_on_xnnpack("--opconform-bundled", "--opconform-op=NormalizeReduction,Softmax")
    reductions = [each for each in results if each["op"] == "NormalizeReduction"]
    assert {each["status"] for each in reductions} == {"passed"}
    assert sum(each["case"] == "rank-6" for each in reductions) == 2**6 - 1
    softmax = {(each["opset"], each["status"]) for each in results if each["op"] == "Softmax"}
    assert {(11, "passed"), (13, "passed")} <= softmax
    assert not [each for each in results if each["status"] in ("failed", "error")]


def test_a_named_library_is_judged_on_what_it_can_do(run_on_xnnpack, pytester):
    cases = """
        op: NormalizeReduction
        cases:
          - name: right
            attrs: {shape: [2, 3, 5], axes: [2, 1]}
            expect: [{values: [2, 15]}, {values: [1]}]
          - name: wrong
            attrs: {shape: [2, 3, 5], axes: [2, 1]}
            expect: [{values: [6, 5]}, {values: [1]}]
          - name: rank-7
            attrs: {shape: [2, 2, 2, 2, 2, 2, 2], axes: [0]}
    """
    pytester.makefile(".cases.yaml", mine=cases)
    wheel = importlib.metadata.distribution("executorch")
    library = wheel.locate_file("executorch/lib/libexecutorch_backend_xnnpack.so")
    results = run_on_xnnpack(target=f"xnnpack,library={library}")
    statuses = {each["case"]: each["status"] for each in results}
    assert statuses == {"right": "passed", "wrong": "failed", "rank-7": "unsupported"}


def test_a_missing_library_says_how_to_get_one(tmp_path):
    with pytest.raises(TargetError, match=r"nowhere\.so.*pip install --no-deps executorch"):
        make_target(str(tmp_path / "nowhere.so"))


def test_another_library_is_refused():
    library = ctypes.util.find_library("m") or pytest.skip("no C maths library was found")
    with pytest.raises(TargetError, match="exports none of XNNPACK's functions"):
        make_target(library)
