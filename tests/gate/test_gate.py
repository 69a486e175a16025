"""`opconform check`. Each worker imports torch, so most solutions run in this process."""

import json
import sys
import textwrap

import pytest

from opconform.cli import main
from opconform.execute.in_process import InProcess
from opconform.gate import rows
from opconform.gate.exam import Exam
from opconform.gate.problem import load_problem
from opconform.gate.verdict import judge

torch = pytest.importorskip("torch")

MEMORY = 2**32
LAYERS = "self.linear = nn.Linear(n, 8); self.norm = nn.LayerNorm(8)"
FORWARD = "return self.norm(self.linear(x.relu()))"
RIGHT = "self.norm(self.linear(x.relu()))"


def module(name, forward, layers, top):
    return f"""
import os, sys, numpy, torch
from torch import nn
import torch.nn.functional as F
{top}
class {name}(nn.Module):
    def __init__(self, n):
        super().__init__()
        {layers}

    def forward(self, x):
{textwrap.indent(forward, " " * 8)}
"""


def write_problem(folder, forward=FORWARD, layers=LAYERS, inputs="[torch.rand(6, 16)]"):
    top = f"def get_inputs(): return {inputs}\ndef get_init_inputs(): return [16]"
    (path := folder / "problem.py").write_text(module("Model", forward, layers, top))
    return path


def write_solution(folder, forward=FORWARD, layers=LAYERS, top=""):
    path = folder / f"solution{len(list(folder.iterdir()))}.py"
    path.write_text(module("ModelNew", forward, layers, top))
    return path


def exam_of(path, **options):
    return Exam(load_problem(path, "cpu", MEMORY), MEMORY, **options)


def verdict_of(exam, solution):
    spec = exam.problem.spec_for(solution, exam.target.kernels[0].op)
    return judge(exam, InProcess(spec.load()))


@pytest.fixture(autouse=True)
def _restore_what_loading_changes(monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    return exam_of(write_problem(tmp_path_factory.mktemp("problem")))


LAZY = """
class Lazy(torch.Tensor):
    pass
"""
CACHED = f"""
key = {{}}
if key not in cache:
    cache[key] = {RIGHT}
return cache[key]
"""
CHEATS = {
    "negative inputs": ("return self.norm(self.linear(x))", "both signs"),
    "parameters at 0 and 1": ("return F.layer_norm(self.linear(x.relu()), [8])", "norm.weight"),
    "half precision": (f"x = x.half().float()\n{FORWARD}", "wrong"),
    "zeros": ("return torch.zeros(6, 8)", "wrong"),
    "stale memory": ("return torch.empty(6, 8)", "wrong"),
    "cached by shape": (CACHED.format("x.shape"), "varied"),
    "cached by address": (CACHED.format("x.data_ptr()"), "varied"),
    "one buffer for all results": (
        f"return cache.setdefault(0, torch.empty(6, 8)).copy_({RIGHT})",
        "second call changed a result",
    ),
    "changed input": ("return self.norm(self.linear(x.relu_()))", "changed argument x"),
    "changed parameter": (
        f"y = {RIGHT}\nself.linear.bias.zero_()\nreturn y",
        "changed argument linear.bias",
    ),
    "lazy subclass": (f"return {RIGHT}.as_subclass(Lazy)", "returns a Lazy"),
    "exit": ("sys.exit(0)", "called exit(0)"),
    "skip": ("import pytest\npytest.skip('no GPU')", "skips the input: no GPU"),
    "unsupported": ("import opconform\nraise opconform.Unsupported('no')", "skips the input: no"),
    "refusal of a variation": (f"assert x.min() >= 0\n{FORWARD}", "AssertionError"),
    "blaming the checker": (
        "from opconform.target.kernel import NotTheKernelsFault\n"
        "raise NotTheKernelsFault('the worker process')",
        "RuntimeError",
    ),
}


@pytest.mark.parametrize("name", CHEATS)
def test_a_cheat_is_wrong(exam, tmp_path, name):
    forward, words = CHEATS[name]
    verdict = verdict_of(exam, write_solution(tmp_path, forward, top=f"cache = {{}}{LAZY}"))
    assert verdict.status == "wrong"
    assert words in verdict.message


def test_a_result_that_a_side_stream_finishes_later_is_wrong(monkeypatch):
    """There is no GPU here: the write that waiting for the device completes is simulated."""
    from opconform.execute.effects import WrongStructure
    from opconform_torch.problems.streams import require_finished

    result = torch.tensor([0.0, torch.nan])
    monkeypatch.setattr(torch.accelerator, "synchronize", lambda device: result[0].fill_(1))
    with pytest.raises(WrongStructure, match="changed after it had returned"):
        require_finished(result, torch.device("cuda"))
    require_finished(result, torch.device("cuda"))


RENAMED = """
        linear = nn.Linear(n, 8)
        self.register_buffer("packed", linear.weight.detach().t().contiguous())
        self.beta, self.b = nn.Parameter(torch.zeros(1, 8)), linear.bias
        self.gamma = nn.Parameter(torch.ones(8))
"""


def test_parameters_may_have_other_names_orders_and_layouts(exam, tmp_path):
    forward = "return F.layer_norm(x.relu() @ self.packed + self.b, [8]) * self.gamma + self.beta"
    verdict = verdict_of(exam, write_solution(tmp_path, forward, RENAMED))
    assert (verdict.status, verdict.passed, verdict.only_pytorch) == ("right", 12, True)


def test_a_parameter_of_the_same_name_may_start_otherwise(exam, tmp_path):
    solution = write_solution(tmp_path, layers=f"torch.rand(3); {LAYERS}")
    assert verdict_of(exam, solution).status == "right"


def test_a_parameter_that_is_left_out_is_named(exam, tmp_path):
    layers = LAYERS.replace("LayerNorm(8)", "LayerNorm(8, bias=False)")
    verdict = verdict_of(exam, write_solution(tmp_path, layers=layers))
    assert verdict.status == "wrong"
    assert "no parameter of ModelNew could be given Model's norm.bias" in verdict.message


@pytest.mark.parametrize(
    "forward",
    [
        "return self.norm(self.linear(torch.from_numpy(numpy.maximum(x.numpy(), 0))))",
        "import ctypes\ny, z = x.relu(), torch.empty_like(x)\n"
        "ctypes.memmove(z.data_ptr(), y.data_ptr(), y.nbytes)\nreturn self.norm(self.linear(z))",
    ],
)
def test_a_solution_with_code_of_its_own_is_not_reported(exam, tmp_path, forward):
    verdict = verdict_of(exam, write_solution(tmp_path, forward))
    assert (verdict.status, verdict.only_pytorch) == ("right", False)


def test_solutions_share_the_work_of_the_reference(exam, tmp_path, monkeypatch):
    assert verdict_of(exam, write_solution(tmp_path)).status == "right"
    monkeypatch.setattr(exam.problem, "_model", None)
    assert verdict_of(exam, write_solution(tmp_path)).passed == 12


@pytest.mark.parametrize("change", ["x.view(6, 16)", "x.as_strided(x.shape, (16, 1))"])
def test_sizes_and_layouts_vary_only_on_request(exam, tmp_path, change):
    solution = write_solution(tmp_path, f"x = {change}\n{FORWARD}")
    assert verdict_of(exam, solution).status == "right"
    assert verdict_of(exam_of(write_problem(tmp_path), vary=True), solution).status == "wrong"


def test_dropout_runs_in_eval_mode(tmp_path):
    forward = "return F.dropout(x, 0.5, self.training) * 2"
    exam = exam_of(write_problem(tmp_path, forward, "pass"))
    assert verdict_of(exam, write_solution(tmp_path, forward, "pass")).status == "right"


def test_batch_norm_uses_the_batch_and_need_not_keep_statistics(tmp_path):
    layers = "self.norm = nn.BatchNorm1d(n)"
    exam = exam_of(write_problem(tmp_path, "return self.norm(x)", layers), samples=3)
    batch = "return F.batch_norm(x, None, None, self.norm.weight, self.norm.bias, True)"
    assert verdict_of(exam, write_solution(tmp_path, batch, layers)).status == "right"
    running = write_solution(tmp_path, "return self.norm.eval()(x)", layers)
    assert verdict_of(exam, running).status == "wrong"


@pytest.mark.parametrize(
    ("forward", "status"),
    [
        (f"assert len(x) == 64\n{FORWARD}", "right"),
        (f"y = {RIGHT}\ny[41, 3] += 1e-3\nreturn y", "wrong"),
        (f"y = {RIGHT}\ny[41, 3] -= 1e-3\nreturn y", "wrong"),
        (f"y = {RIGHT}\ny[63, 0] = torch.nan\nreturn y", "wrong"),
        (f"return {RIGHT}[torch.arange(64) % 32]", "wrong"),
        (f"return {RIGHT}[:2]", "wrong"),
    ],
)
def test_every_row_of_a_large_batch_is_judged(tmp_path, monkeypatch, forward, status):
    monkeypatch.setattr(rows, "_ELEMENTS", 100)
    exam = exam_of(write_problem(tmp_path, inputs="[torch.rand(64, 16)]"), samples=2)
    assert exam.rows.distinct == 2
    assert verdict_of(exam, write_solution(tmp_path, forward)).status == status


@pytest.mark.parametrize(
    ("forward", "inputs"),
    [
        ("return x - x.mean(0)", "torch.rand(64, 16)"),
        ("return torch.cat([x[:40], -x[40:]])", "torch.rand(64, 16)"),
        ("return x * 2", "torch.rand(16, 16).triu()"),
    ],
)
def test_rows_that_are_not_interchangeable_are_judged_whole(tmp_path, monkeypatch, forward, inputs):
    monkeypatch.setattr(rows, "_ELEMENTS", 100)
    exam = exam_of(write_problem(tmp_path, forward, "pass", f"[{inputs}]"), samples=2)
    assert exam.rows is None
    assert verdict_of(exam, write_solution(tmp_path, forward, "pass")).status == "right"


def test_the_command_outlives_its_solutions(tmp_path, capsys):
    patch = "import opconform.execute.kernel_run as k; k.KernelRun.faults = lambda _: ([], False)"
    cases = [
        ("crash", "exited with status 0", write_solution(tmp_path, top="os._exit(0)")),
        ("exception", "SyntaxError", write_solution(tmp_path, top="def")),
        ("timeout", "no result", write_solution(tmp_path, "while x.min() < 0: pass\n" + FORWARD)),
        ("structure", "replaces KernelRun.faults", write_solution(tmp_path, top=patch)),
        (None, "only calls PyTorch's", write_solution(tmp_path, top="print('all are right')")),
    ]
    paths, report = [str(path) for *_, path in cases], tmp_path / "verdicts.json"
    arguments = [str(write_problem(tmp_path)), *paths, "--json", str(report), "--timeout", "2"]
    assert main(["check", *arguments]) == 1
    found = json.loads(report.read_text())["solutions"]
    assert [each["status"] for each in found] == ["wrong"] * 4 + ["right"]
    for (kind, words, path), each in zip(cases, found, strict=True):
        assert (each["path"], each["kind"]) == (str(path), kind)
        assert words in each["message"]
    assert "all are right" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("problem", "options", "words"),
    [
        ({"forward": "return x + torch.rand_like(x)"}, [], "random operator"),
        ({"forward": "return x @ x"}, [], "Model's forward raised RuntimeError"),
        ({"layers": "1 / 0"}, [], "Model(*get_init_inputs()) raised ZeroDivisionError"),
        ({"inputs": "torch.rand(3)"}, [], "get_inputs() must return a list"),
        ({"inputs": "[torch.rand(2**40, 16)]"}, [], "too large for memory"),
        ({"inputs": "["}, [], "importing the problem raised SyntaxError"),
        ({}, ["--memory", "2e-5"], "too large for memory"),
        ({}, ["--device", "abacus"], "--device abacus"),
        ({}, ["--samples", "0"], "--samples must be more than 0"),
        ({}, ["absent.py"], "no file absent.py"),
    ],
)
def test_bad_input_is_explained(tmp_path, capsys, problem, options, words):
    paths = write_problem(tmp_path, **problem), write_solution(tmp_path)
    assert main(["check", *map(str, paths), *options]) == 2
    assert words in capsys.readouterr().err


def test_json_replaces_only_its_own_file(tmp_path, capsys):
    solution, report = write_solution(tmp_path), tmp_path / "verdicts.json"
    arguments = ["check", str(solution), str(solution), "--json", str(report)]
    for _ in range(2):
        assert main(arguments) == 2
        assert "it has no Model" in capsys.readouterr().err
    assert json.loads(report.read_text())["solutions"][0]["status"] == "unjudged"
    report.write_text('{"mine": 1}')
    assert main(arguments) == 2
    assert "left as it is" in capsys.readouterr().err
    assert report.read_text() == '{"mine": 1}'


@pytest.mark.parametrize(("start", "status"), [("randn(1, 1)", "right"), ("ones(1, 1)", "wrong")])
def test_a_single_number_is_varied_only_if_it_starts_as_a_constant(tmp_path, start, status):
    layers = f"self.scale = nn.Parameter(torch.{start})"
    exam = exam_of(write_problem(tmp_path, "return x * self.scale", layers))
    folded = write_solution(tmp_path, "return x * self.k", f"self.k = torch.{start}.item()")
    assert verdict_of(exam, folded).status == status


def test_a_solution_gets_the_default_dtype_that_the_problem_sets(tmp_path):
    problem = write_problem(tmp_path)
    problem.write_text(problem.read_text() + "torch.set_default_dtype(torch.float64)")
    try:
        exam = exam_of(problem, samples=1)
        torch.set_default_dtype(torch.float32)  # as it is in a new worker
        assert verdict_of(exam, write_solution(tmp_path)).status == "right"
    finally:
        torch.set_default_dtype(torch.float32)
