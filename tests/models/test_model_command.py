"""`opconform model`, and a model's case under pytest, as a user runs them."""

import json
from pathlib import Path

import numpy as np
import onnx
import pytest

from opconform.bundled import bundled_files, load_bundled
from opconform.cli import main
from opconform.execute.in_process import InProcess
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample
from opconform_targets import from_onnx_runner
from small_models import encoder, run

FAULTY = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[1])!r})
import small_models

target = small_models.with_fault("Softmax")
"""


@pytest.fixture(autouse=True)
def project(pytester):
    onnx.save(encoder(), "m.onnx")
    np.save("ids.npy", np.int32([[1, 2, 3]]))
    np.save("floats.npy", np.float32([[0.5]]))
    Path("faulty.py").write_text(FAULTY)


def test_a_right_runtime_exits_0_and_the_report_has_each_node(capsys):
    words = "model m.onnx --target onnxruntime --input ids=ids.npy --report r.json"
    assert main(words.split()) == 0
    assert (
        "passed: m.onnx ids [1, 3] attention_mask [1, 3] on onnxruntime" in capsys.readouterr().out
    )
    [result] = json.loads(Path("r.json").read_text())["results"]
    assert result["nodes"][0] == ["embedded", "Gather", "passed", 0.0, ""]
    assert main(["report", "r.json", "-o", "r.html"]) == 0


@pytest.mark.parametrize("wrong", ["Softmax", "weights"], ids=["by op", "by name"])
def test_the_reproducer_is_the_wrong_node_alone(capsys, run_pytest, wrong):
    Path("faulty.py").write_text(FAULTY.replace("Softmax", wrong))
    assert main(["model", "m.onnx", "--target", "faulty.py:target", "--reproduce", "saved"]) == 1
    assert "node 'weights' is wrong" in capsys.readouterr().out
    [saved] = Path("saved").glob("*/model.onnx")
    assert [node.op_type for node in onnx.load(saved).graph.node] == ["Softmax"]
    [result] = run_pytest("saved", "--opconform-target=faulty.py:target").results
    assert (result["op"], result["status"]) == ("Softmax", "failed")


def test_a_declared_precision_widens_the_bounds():
    assert main(["model", "m.onnx", "--target", "faulty.py:target", "--compute", "bfloat16"]) == 0


def test_a_case_runs_under_pytest_and_can_be_a_known_failure(run_pytest):
    Path("m.cases.yaml").write_text("cases: [{name: m, model: m.onnx, dims: {batch: 2}}]")
    targets = "--opconform-target=onnxruntime", "--opconform-target=faulty.py:target"
    statuses = {x["target"]: x["status"] for x in run_pytest(*targets).results}
    assert statuses == {"onnxruntime": "passed", "faulty": "failed"}
    Path("known.yaml").write_text("known: [{match: m/m, kind: value, reason: It is planted.}]")
    assert run_pytest(targets[1], "--opconform-known=known.yaml").results[0]["status"] == "known"
    assert main(["validate", "m.cases.yaml"]) == main(["list", "m.cases.yaml"]) == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("ids.npy", "ids.npy is damaged, or is no ONNX model"),
        ("m.onnx --input ids", "write --input NAME=FILE.npy"),
        ("m.onnx --input ids=none.npy", "none.npy is not a .npy file"),
        ("m.onnx --input ids=floats.npy", "0.5 in floats.npy does not fit int64"),
        ("m.onnx --dim batch=two", "must be a whole number"),
        ("m.onnx --max-bytes 1K", "over the limit of 1,024"),
        ("m.onnx --report ids.npy", "must end in .html or .json"),
        ("m.onnx --compute float7", "float7"),
    ],
)
def test_bad_arguments_exit_2(capsys, words, message):
    assert main(["model", "--target", "onnxruntime", *words.split()]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("wrap", [list, lambda x: x[0], lambda x: {"output0": x[0]}])
def test_a_runner_may_return_a_list_an_array_or_a_dict(results, wrap):
    target = from_onnx_runner(lambda model, feeds: wrap(run(model, feeds)), newest_opset=21)
    [result] = results("cases: [{name: a, op: Softmax, shapes: [[3, 5]]}]", target)
    assert result.status == "passed", result.message


def test_a_runner_gets_an_optional_as_its_element():
    path = bundled_files(["OptionalGetElement"], graphs=False)[0]
    sample = next(x for x in load_bundled(path) if x.inputs[0].optional and not x.inputs[0].items)
    executor = InProcess(from_onnx_runner(run, newest_opset=21))
    result = run_sample(MaterializedSample(sample), executor)
    assert result.status == "passed", result.message
