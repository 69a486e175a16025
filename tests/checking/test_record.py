"""`opconform.record` saves real calls, and the saved file runs."""

import subprocess
import sys

import numpy as np
import pytest

import opconform
from opconform.casefile.loader import load_samples
from opconform.casefile.read.sample_builder import Settings
from opconform.execute.in_process import InProcess
from opconform.model.registry import default_registry
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample


@pytest.fixture
def path(tmp_path):
    return tmp_path / "calls.cases.yaml"


@pytest.fixture
def torch(own_ops):
    torch = pytest.importorskip("torch")

    @opconform.reference("Norm", arrays="torch")
    def norm(x, weight=None, eps=1e-6):
        return torch.rms_norm(x, x.shape[-1:], weight, eps)

    return torch


def saved(path):
    return list(map(MaterializedSample, load_samples(path, settings=Settings(default_registry()))))


def statuses(path, op, kernel, **options):
    target = opconform.Target("t", **options)
    target.kernel(op)(kernel)
    return [run_sample(each, InProcess(target)).status for each in saved(path)]


def test_the_first_call_of_each_shape_and_dtype_is_saved_before_it_runs(path):
    negate = opconform.record(lambda x: np.negative(x, out=x), path, op="Neg")
    calls = [(3, "f4", 1), (3, "f4", 2), (3, "f2", 3), (2000, "f4", 4)]
    for size, dtype, value in calls:
        assert negate(np.full(size, value, dtype))[0] == -value
    assert [each.inputs[0][0] for each in saved(path)] == [1, 3, 4]
    assert statuses(path, "Neg", np.negative) == ["passed"] * 3


def test_a_bug_that_only_real_data_shows(path):
    opconform.record(np.abs, path, op="Abs")(np.float32([1, -7e4]))
    assert statuses(path, "Abs", lambda x: np.abs(x).clip(0, 65504)) == ["failed"]


def test_bfloat16_gradients_and_a_positional_eps(torch, path):
    def kernel(x, weight, eps):
        return torch.rms_norm(x, x.shape[-1:], weight, eps)

    x = torch.randn(40, 64, dtype=torch.bfloat16, requires_grad=True)
    opconform.record(kernel, path, op="Norm")(x, torch.ones(64, dtype=x.dtype), 1e-5)
    [call] = saved(path)
    assert call.sample.attrs == {"eps": 1e-5}
    assert [each.grad for each in call.sample.inputs] == [True, False]
    assert (call.inputs[0].astype("f4") == x.detach().float().numpy()).all()
    assert statuses(path, "Norm", kernel, arrays="torch") == ["passed"]


def test_an_autograd_functions_arguments_get_the_references_names(torch, path):
    class Kernel(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, weight, eps):
            return x

    opconform.record(Kernel.apply, path, op="Norm")(torch.ones(3), None, 0.25)
    assert [each.sample.attrs for each in saved(path)] == [{"eps": 0.25}]


def test_a_call_under_no_grad_asks_for_no_gradient(torch, path):
    with torch.no_grad():
        opconform.record(lambda x: x, path, op="Norm")(torch.ones(3, requires_grad=True))
    assert not saved(path)[0].sample.inputs[0].grad


def test_a_number_that_changes_makes_no_new_case_but_a_flag_does(path):
    total = opconform.record(lambda x, axis, reverse: x, path, op="CumSum")
    for axis, reverse in [(0, False), (1, False), (1, True)]:
        total(np.ones((2, 2), "f4"), axis, reverse)
    assert [each.sample.attrs["axis"] for each in saved(path)] == [0, 1]


def test_other_processes_add_to_the_file_and_repeat_nothing(path):
    negate = opconform.record(np.negative, path, op="Neg")
    negate(np.ones(1, "f4"))
    path.write_text(path.read_text() + "# A note of the user's, with no newline.")
    code = (
        "import sys, numpy, opconform;"
        "negate = opconform.record(numpy.negative, sys.argv[1], op='Neg');"
        "[negate(numpy.ones(size, 'f4')) for size in range(1, 20)]"
    )
    others = [subprocess.Popen([sys.executable, "-c", code, path]) for _ in range(2)]
    assert [each.wait() for each in others] == [0, 0]
    negate(np.ones(2, "f4"))
    assert [each.inputs[0].size for each in saved(path)] == list(range(1, 20))


def test_a_foreign_file_is_left_alone(path):
    early = opconform.record(np.negative, path, op="Neg")
    path.write_text("cases: []\n")
    with pytest.raises(FileExistsError, match=r"not written by opconform\.record"):
        opconform.record(np.negative, path, op="Neg")
    with pytest.warns(UserWarning, match="not saved"):
        early(np.ones(3))
    assert path.read_text() == "cases: []\n"


def test_a_name_that_pytest_would_not_collect_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"\.cases\.yaml"):
        opconform.record(np.negative, tmp_path / "calls.yaml", op="Neg")


def test_a_call_that_cannot_be_saved_goes_ahead(path):
    with pytest.warns(UserWarning, match="can't hold the argument stream"):
        assert opconform.record(lambda x, stream: 7, path, op="Neg")(np.ones(3), object()) == 7
    assert not path.exists()


def test_tensors_without_values_stop_neither_the_program_nor_later_calls(torch, path):
    relu = opconform.record(lambda x: x.relu(), path, op="Relu")
    with pytest.warns(UserWarning, match="meta device"):
        assert relu(torch.ones(3, device="meta")).is_meta
    with pytest.warns(UserWarning, match="was not saved"):
        assert torch.vmap(relu)(torch.ones(2, 5)).shape == (2, 5)
    relu(torch.ones(3))
    assert [sample.sizes for sample in load_samples(path)] == [[3]]


def test_a_file_that_an_editor_on_windows_has_saved_is_added_to(path):
    opconform.record(np.exp, path, op="Exp")(np.ones(3))
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    exp = opconform.record(np.exp, path, op="Exp")
    exp(np.ones(3)), exp(np.ones(4))
    assert [sample.sizes for sample in load_samples(path)] == [[3], [4]]
