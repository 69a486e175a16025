import os
from pathlib import Path

import numpy as np
import pytest
import yaml

import opconform
from opconform.casefile.loader import load_samples
from opconform.casefile.read.sample_builder import Settings
from opconform.casefile.write import writer
from opconform.execute.in_process import InProcess
from opconform.model.registry import default_registry
from opconform.reproduce import shrink
from opconform.reproduce.reproducer import make_reproducer, save_reproducer
from opconform.target.loading import TargetSpec
from opconform.trial.materialized import MaterializedSample
from opconform.trial.reference_check import check_reference
from opconform.trial.verdict import run_sample
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import DType
from small_project import command, run, write_project


def target_of(**kernels):
    target = opconform.Target("mine")
    for op, function in kernels.items():
        target.kernel(op)(function)
    return target


def attempt(sample, target, attempts):
    settings = Settings(default_registry())
    return make_reproducer(
        MaterializedSample(sample), InProcess(target), settings, lambda _, n: attempts.append(n)
    )


@pytest.fixture
def reproduce(load, tmp_path):
    """The saved case: valid, failing on the target in the same way, and passing on NumPy."""

    def reproduce(text, target):
        [sample] = load(text)
        first = run_sample(MaterializedSample(sample), InProcess(target), strict=True)
        path = save_reproducer(attempt(sample, target, []), tmp_path / "out")
        [saved] = load_samples(path)
        check_reference(MaterializedSample(saved))
        again = run_sample(MaterializedSample(saved), InProcess(target), strict=True)
        assert (again.status, again.kind) == (first.status, first.kind) == ("failed", first.kind)
        right = InProcess(TargetSpec("numpy", Path()).load())
        assert run_sample(MaterializedSample(saved), right, strict=True).status == "passed"
        return yaml.safe_load(path.read_bytes())["cases"][0]

    return reproduce


def test_a_tail_bug_shrinks_to_its_shortest_row(reproduce):
    def neg(x):
        y = -x
        y[..., x.shape[-1] // 16 * 16 or x.shape[-1] :] = 0
        return y

    case = reproduce("cases: [{name: a, op: Neg, shapes: [[4, 9, 131]]}]", target_of(Neg=neg))
    [x], [y] = case["inputs"], case["expect"]
    assert x["shape"] == [17] and set(x["values"]) <= {0, 1}
    assert y["values"] == [-value for value in x["values"]]


def test_sizes_that_must_agree_shrink_together(reproduce):
    target = target_of(MatMul=lambda a, b: a[:, :5] @ b[:5])
    text = "cases: [{name: a, op: MatMul, inputs: [{shape: [12, 12]}, {shape: [12, 12]}]}]"
    assert [x["shape"] for x in reproduce(text, target)["inputs"]] == [[1, 6], [6, 1]]


def test_the_one_value_that_matters_is_kept(reproduce):
    target = target_of(Abs=lambda x: np.where(x == 1234, x - 1, np.abs(x)))
    text = "cases: [{name: a, op: Abs, shapes: [[3000]], dtypes: [int32], fills: [arange]}]"
    case = reproduce(text, target)
    assert case["inputs"][0]["values"] == [1234] and case["expect"][0]["tolerance"] == "exact"


def test_it_does_not_slip_into_another_failure(reproduce):
    def relu(x):
        raise ValueError("too long" if x.size > 20 else "too short")

    case = reproduce("cases: [{name: a, op: Relu, shapes: [[100]]}]", target_of(Relu=relu))
    assert case["inputs"][0]["shape"] == [21]


def test_it_stays_valid(reproduce):
    text = """
    cases:
      - {name: a, op: Gather, inputs: [{shape: [9]}, {values: [7, 5], dtype: int64}]}
    """
    target = target_of(Gather=lambda x, i: x[i] + np.float32(i.max() > 1))
    x, indices = reproduce(text, target)["inputs"]
    assert x["shape"] == [indices["values"][0] + 1]


def test_an_error_of_one_ulp_still_fails(reproduce):
    off = target_of(Add=lambda a, b: np.nextafter(a + b, np.float16(9)))
    reproduce("cases: [{name: a, op: Add, shapes: [[50]], dtypes: [float16]}]", off)
    off = target_of(Neg=lambda x: np.nextafter(-x, np.float32(9)))
    assert "values" in reproduce("cases: [{name: a, op: Neg, shapes: [[50]]}]", off)["expect"][0]


def test_a_graph_loses_the_nodes_that_are_right(reproduce):
    text = """
    cases:
      - name: chain
        inputs: [{name: x, shape: [4, 6]}, {name: $$w, shape: [4, 6]}]
        graph:
          nodes:
            - {op: Add, inputs: [x, $$w], outputs: [a]}
            - {op: Neg, inputs: [a], outputs: ["1e5"]}
            - {op: Abs, inputs: ["1e5"], outputs: [c]}
            - {op: Add, inputs: [c, a], outputs: [y]}
    """
    target = target_of(Add=lambda a, b: a + b, Neg=lambda x: -x, Abs=lambda x: x)
    case = reproduce(text, target)
    assert [node["op"] for node in case["graph"]["nodes"]] == ["Abs"]
    assert [(x["name"], x["shape"]) for x in case["inputs"]] == [("1e5", [1])]


@pytest.mark.parametrize(
    ("keys", "kept"),
    [
        ("shapes: [[40]], tolerance: {atol: 0.1}", "atol: 0.1"),
        ("shapes: [[40]], tolerance: {ulp: 3, mismatch: 0.1}", "mismatch: 0.1"),
        ("shapes: [[40]], advisory: true", "advisory: true"),
        (
            "inputs: [{values: [1, 2]}], expect: [{values: [-1, -2], tolerance: {rtol: 0.5}}]",
            "rtol",
        ),
    ],
)
def test_what_the_case_says_of_its_verdict_is_kept(reproduce, keys, kept):
    case = reproduce(f"cases: [{{name: a, op: Neg, {keys}}}]", target_of(Neg=lambda x: x))
    assert kept in yaml.dump(case)


def test_invalid_input_is_saved_as_it_is(reproduce):
    text = "cases: [{name: a, op: Add, inputs: [{shape: [2]}, {shape: [3]}], expect: error}]"
    assert reproduce(text, target_of(Add=lambda a, b: a))["expect"] == "error"


def test_shrinking_is_bounded_and_a_large_tensor_goes_in_a_file(load, monkeypatch):
    monkeypatch.setattr(shrink, "MOST_ATTEMPTS", 7)
    [sample] = load("cases: [{name: a, op: Neg, shapes: [[5000]]}]")
    attempts = []
    made = attempt(sample, target_of(Neg=lambda x: x if x.size == 5000 else -x), attempts)
    assert attempts == list(range(1, 8)) and "reproducer.0.npy" in made["files"]


def test_a_failure_that_does_not_repeat_gets_none(load):
    [sample] = load("cases: [{name: a, op: Neg, shapes: [[5]]}]")
    made = attempt(sample, target_of(Neg=lambda x: -x), [])
    assert made == {"summary": "none, as the sample did not fail a second time"}


@pytest.mark.parametrize("dtype", sorted(dtypes.ALL))
@pytest.mark.parametrize("shape", [(), (0, 3), (16, 16), (2000,)])
def test_written_tensors_read_back_unchanged(tmp_path, dtype, shape):
    size = int(np.prod(shape)) * DType(dtype).itemsize
    noise = np.random.default_rng(0).integers(0, 2 ** min(dtype.bits, 8), size, np.uint8)
    array = noise.view(DType(dtype).numpy).reshape(shape)
    case = {"name": "$1e5", "op": "Reverse", "inputs": [writer.tensor(array)]}
    with np.errstate(invalid="ignore"):  # signalling NaNs
        for name, content in writer.case_files("t", [case]).items():
            (tmp_path / name).write_bytes(content)
        [sample] = load_samples(tmp_path / "t.cases.yaml")
        [read] = MaterializedSample(sample).inputs
        numbers = ~np.isnan(dtypes.widen(array))
        assert np.array_equal(numbers, ~np.isnan(dtypes.widen(read)))
    assert read.dtype == array.dtype and read[numbers].tobytes() == array[numbers].tobytes()
    assert sample.case.name == "$1e5"


def test_a_run_says_how_to_get_one_and_saves_one_for_each_cause(pytester, capsys):
    write_project(pytester.path)
    assert "add --opconform-reproduce=DIR" in run(pytester).stdout.str()
    outcome = run(pytester, "--opconform-reproduce=out")
    outcome.stdout.fnmatch_lines(
        ["shrinking neg/sizes-2x17: *", "reproducer: out/*.cases.yaml: 17 input elements (of 34)"]
    )
    [saved] = [x["reproducer"] for x in outcome.results if "reproducer" in x]
    assert saved["case"] == Path("out", saved["folder"], "reproducer.cases.yaml").read_text()
    assert command(capsys, "validate", "out")[0] == 0
    assert run(pytester, "--opconform-reproduce=out").results == outcome.results


@pytest.mark.skipif(os.name != "posix", reason="the kernel signals itself")
def test_a_crash_shrinks(pytester):
    kernels = """
    import os, opconform
    target = opconform.Target("mine")
    target.kernel("Neg")(lambda x: os.kill(os.getpid(), 9) if x.size > 1 else -x)
    """
    cases = "cases: [{name: a, op: Neg, shapes: [[64]], fills: [{constant: 1}]}]"
    write_project(pytester.path, kernels__py=kernels, neg__cases__yaml=cases)
    options = "--opconform-isolate=yes", "--opconform-reproduce=out"
    [crash] = run(pytester, "neg.cases.yaml", *options, subprocess=True).results
    assert (crash["kind"], crash["reproducer"]["summary"]) == ("crash", "2 input elements (of 64)")


def test_an_onnx_target_also_gets_the_model_and_its_data(load, tmp_path):
    onnx = pytest.importorskip("onnx")
    try:
        right = TargetSpec("onnxruntime", Path()).load()
    except Exception as error:
        pytest.skip(str(error))

    class Spoiled(type(right.runtime)):
        def prepare(self, model):
            return lambda: [each + 1 for each in right.runtime.prepare(model)()]

    wrong = opconform.Target("spoiled")
    wrong.runtime = Spoiled.__new__(Spoiled)
    vars(wrong.runtime).update(vars(right.runtime))
    [sample] = load("cases: [{name: a, op: ReduceSum, shapes: [[5, 7]], axes: [[1]]}]")
    folder = save_reproducer(attempt(sample, wrong, []), tmp_path).parent
    model = onnx.load(folder / "model.onnx")
    onnx.checker.check_model(model, full_check=True)
    x, y = (
        onnx.numpy_helper.to_array(onnx.load_tensor(folder / "test_data_set_0" / name))
        for name in ("input_0.pb", "output_0.pb")
    )
    import onnxruntime

    session = onnxruntime.InferenceSession(model.SerializeToString())
    assert x.size == 1 and np.array_equal(session.run(None, {"input0": x})[0], y)
