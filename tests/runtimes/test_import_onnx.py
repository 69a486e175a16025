from pathlib import Path

import numpy as np
import pytest

import opconform
from opconform.casefile.loader import load_samples
from opconform.cli import main
from opconform.execute.in_process import InProcess
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample

onnx = pytest.importorskip("onnx")
node = onnx.helper.make_node
X = np.random.default_rng(0).normal(0, 1, (4, 600)).astype(np.float32)


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, nodes, *data_sets, opset=18, constants=None):
    """Each data set is a pair of mappings from names to arrays: the inputs and the outputs."""
    helper, to_proto = onnx.helper, onnx.numpy_helper.from_array
    inputs, outputs = (
        [
            helper.make_tensor_value_info(key, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
            for key, x in side.items()
        ]
        for side in data_sets[0]
    )
    initializers = [to_proto(x, key) for key, x in (constants or {}).items()]
    graph = helper.make_graph(nodes, name, inputs, outputs, initializers)
    folder = Path("tests", name)
    for index, sides in enumerate(data_sets):
        (data := folder / f"test_data_set_{index}").mkdir(parents=True)
        for stem, side in zip(("input", "output"), sides, strict=True):
            for position, array in enumerate(side.values()):
                onnx.save_tensor(to_proto(array), data / f"{stem}_{position}.pb")
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)])
    onnx.save(model, folder / "model.onnx")


def imported(name):
    assert main(["import-onnx", "tests", "-o", "out"]) == 0
    return load_samples(Path("out", f"{name}.cases.yaml"))


def status(sample, **kernels):
    target = opconform.Target("mine")
    for op, kernel in kernels.items():
        target.kernel(op)(kernel)
    return run_sample(MaterializedSample(sample), InProcess(target)).status


def test_settings_become_attrs_and_each_data_set_a_case():
    sets = [
        ({"x": X, "axes": np.array([axis])}, {"y": X.sum(axis, np.float64).astype(np.float32)})
        for axis in (0, 1)
    ]
    save("sums", [node("ReduceSum", ["x", "axes"], ["y"], keepdims=0)], *sets)
    first, second = imported("sums")
    assert (first.name, first.op_name, first.opset) == ("sums-0", "ReduceSum", 18)
    assert (first.attrs["axes"], second.attrs["axes"], first.attrs["keepdims"]) == (
        (0,),
        (1,),
        False,
    )
    assert MaterializedSample(first).inputs[0].tobytes() == X.tobytes()
    assert main(["validate", "out"]) == 0


def test_values_that_are_off_raise_no_false_alarm_and_still_catch_bugs():
    true = np.exp(X.astype(np.float64))
    save("exp", [node("Exp", ["x"], ["y"])], ({"x": X}, {"y": np.float32(true * (1 + 2e-6))}))
    [sample] = imported("exp")
    # A right kernel that errs the other way.
    assert status(sample, Exp=lambda x: np.float32(true * (1 - 4e-7))) == "passed"
    assert status(sample, Exp=lambda x: np.float32(true * (1 + 2e-5))) == "failed"


def test_a_near_tie_may_round_either_way():
    x, scale = np.float32([0.25, 0.35, 7]), np.array(0.1, np.float32)
    data = {"x": x, "scale": scale}, {"y": np.uint8([2, 4, 70])}
    save("ties", [node("QuantizeLinear", ["x", "scale"], ["y"])], data)
    [sample] = imported("ties")
    assert status(sample, QuantizeLinear=lambda x, scale: np.uint8([2, 3, 70])) == "passed"
    assert status(sample, QuantizeLinear=lambda x, scale: np.uint8([2, 4, 72])) == "failed"


def test_a_graph_with_constants():
    x, w = np.float32([[1, -2]]), np.float32([[1, 0], [1, 1]])
    shape = onnx.numpy_helper.from_array(np.array([2]))
    nodes = [
        node("MatMul", ["x", "w"], ["p"]),
        node("Constant", [], ["shape"], value=shape),
        node("Reshape", ["p", "shape"], ["y"]),
    ]
    save("net", nodes, ({"x": x}, {"y": np.float32([-1, -2])}), constants={"w": w})
    [sample] = imported("net")
    assert [(each.name, each.constant) for each in sample.inputs] == [("x", False), ("w", True)]
    kernels = {"Reshape": lambda x, *, shape: x.reshape(shape)}
    assert status(sample, MatMul=lambda a, b: a @ b, **kernels) == "passed"
    assert status(sample, MatMul=lambda a, b: a @ b.T, **kernels) == "failed"


def test_a_setting_that_the_graph_computes():
    nodes = [node("Cast", ["n"], ["s"], to=7), node("Reshape", ["x", "s"], ["y"])]
    x = np.float32([1, 2])
    save("computed", nodes, ({"x": x, "n": np.float32([2, 1])}, {"y": x[:, None]}))
    [sample] = imported("computed")
    cast = {"Cast": lambda x, *, to: x.astype(to)}
    assert status(sample, Reshape=lambda x, *, shape: x.reshape(shape), **cast) == "passed"
    assert status(sample, Reshape=lambda x, *, shape: x.reshape(shape[::-1]), **cast) == "failed"


def test_recorded_draws_do_not_bind():
    data = {"x": np.float32([0, 0])}, {"y": np.float32([0.25, 0.5])}
    save("draws", [node("RandomUniformLike", ["x"], ["y"])], data)
    [sample] = imported("draws")
    assert status(sample, RandomUniformLike=lambda x: x + 0.75) == "passed"
    assert status(sample, RandomUniformLike=lambda x: x + 1.25) == "failed"


def test_values_that_the_reference_disagrees_with_are_kept_and_reported(capsys):
    save("odd", [node("Neg", ["x"], ["y"])], ({"x": np.float32([1])}, {"y": np.float32([5])}))
    [sample] = imported("odd")
    assert "odd (got) disagrees with the reference" in capsys.readouterr().out
    assert status(sample, Neg=lambda x: -x) == "failed"


def test_it_says_what_it_could_not_convert(capsys):
    x, one = {"x": np.float32([1])}, {"y": np.float32([1])}
    save("unknown_op", [node("Blur", ["x"], ["y"])], (x, one))
    save("too_old", [node("Relu", ["x"], ["y"])], (x, one), opset=5)
    save("complex", [node("Identity", ["x"], ["y"])], ({"x": np.complex64([1])}, one))
    save("invalid", [node("Softmax", ["x"], ["y"], axis=3)], (x, one))
    for name, file in (("corrupt", "model.onnx"), ("cut", "test_data_set_0/output_0.pb")):
        save(name, [node("Abs", ["x"], ["y"])], (x, one))
        Path("tests", name, file).write_bytes(b"\xff\xff")
    assert main(["import-onnx", "tests"]) == 1
    out, progress = capsys.readouterr()
    assert "[1/6] complex" in progress
    for line in (
        "no op Blur: unknown_op",
        "no Relu-1: too_old",
        "no dtype complex64: complex",
        "axis 3 is out of range for rank 1: invalid",
        "as it can't be read",
        "as its data can't be read",
        "6 not converted",
    ):
        assert line in out
    assert not Path("imported").exists()


@pytest.mark.parametrize(
    ("malformed", "why"),
    [
        (node("Constant", [], ["y"], value=3), "value of a Constant is not a tensor"),
        (node("Constant", [], [], value_int=3), "a Constant has no output"),
        (node("Constant", [], ["y"], value=onnx.TensorProto(data_type=1, dims=[3])), "is damaged"),
        (node("If", ["x"], ["y"], then_branch=1, else_branch=2), "is not a graph"),
        (node("Cast", ["x"], ["y"], to=[1]), "is not a dtype"),
    ],
)
def test_a_malformed_node_is_explained(capsys, malformed, why):
    save("malformed", [malformed], ({"x": np.float32([1])}, {"y": np.float32([1])}))
    assert main(["import-onnx", "tests"]) == 1
    assert why in capsys.readouterr().out


def test_an_old_opset_is_raised_where_the_op_is_the_same():
    data = {"x": np.float32([-1])}, {"y": np.float32([0])}
    save("relu", [node("Relu", ["x"], ["y"])], data, opset=7)
    assert imported("relu")[0].opset == 11


def test_nothing_is_overwritten(capsys):
    save("abs", [node("Abs", ["x"], ["y"])], ({"x": X}, {"y": abs(X)}))
    Path("abs.cases.yaml").write_text("mine")
    assert main(["import-onnx", "tests/abs", "-o", "."]) == 2
    assert "exists already" in capsys.readouterr().err
    assert Path("abs.cases.yaml").read_text() == "mine"
    assert not list(Path().glob("*.npy"))


@pytest.mark.parametrize(
    ("arguments", "message"), [(["."], "no folder with a model.onnx"), (["--op=Rel"], "'Relu'")]
)
def test_bad_usage(capsys, arguments, message):
    assert main(["import-onnx", *arguments]) == 2
    assert message in capsys.readouterr().err
