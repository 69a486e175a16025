"""Times opconform beside what it replaces, and prints a Markdown table.

Usage: python benchmarks/speed.py [ROW...]. Run it on an idle machine; it needs Linux or macOS.
Rivals take turns, and each figure is the best of several runs.
"""

import contextlib
import functools
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import opconform
from opconform.casefile.loader import load_samples
from opconform.trial.materialized import MaterializedSample

Row = tuple[str, str, str, str]  # what, ours, beside it, ratio

KERNEL = """
import numpy as np

def softmax(x, *, axis):
    weights = np.exp(x - x.max(axis, keepdims=True))
    return weights / weights.sum(axis, keepdims=True)
"""
TARGET = """
import opconform
from kernel import softmax

target = opconform.Target("mine")
target.kernel("Softmax")(softmax)
"""
HAND_WRITTEN = """
import numpy as np, pytest
from kernel import softmax

@pytest.mark.parametrize("columns", range(1, 101))
@pytest.mark.parametrize("rows", range(1, 51))
def test_softmax(rows, columns):
    x = np.random.default_rng([rows, columns]).uniform(-1, 1, (rows, columns)).astype(np.float32)
    expected = softmax(x.astype(np.float64), axis=-1)
    np.testing.assert_allclose(softmax(x, axis=-1), expected, rtol=1e-5, atol=1e-7)
"""
ONNX_RUNNER = """
import onnx.backend.test, onnxruntime.backend

tests = onnx.backend.test.BackendTest(onnxruntime.backend, __name__)
globals().update(tests.include("test_softmax_example_cpu").test_cases)
"""
FUSED_KERNEL = """
import numpy as np, opconform

target = opconform.Target("mine")
target.kernel("SiluMul")(lambda a, b: a / (1 + np.exp(-a)) * b)
"""
FUSED_CASE = """
cases:
  - name: a
    op: SiluMul
    shapes: [[ROWS, 4096]]
    inputs: [{name: a}, {name: b}]
    graph:
      nodes:
        - {op: Sigmoid, inputs: [a], outputs: [s]}
        - {op: Mul, inputs: [a, s], outputs: [t]}
        - {op: Mul, inputs: [t, b], outputs: [y]}
"""
PROBLEM = """
import torch

class Model(torch.nn.Module):
    def __init__(self, n):
        super().__init__()
        self.linear, self.norm = torch.nn.Linear(n, n), torch.nn.LayerNorm(n)

    def forward(self, x):
        return self.norm(torch.nn.functional.gelu(self.linear(x)))

def get_inputs(): return [torch.rand(128, 1024)]
def get_init_inputs(): return [1024]
"""
EVALUATOR = """
import sys, numpy as np, onnx.reference

model = onnx.reference.ReferenceEvaluator(sys.argv[1])
model.run(None, dict.fromkeys(model.input_names, np.ones((1, int(sys.argv[2])), np.int64)))
"""


def best_times(*rivals: Callable[[], object], runs: int = 3) -> list[float]:
    times = [float("inf")] * len(rivals)
    for _ in range(runs):
        for index, rival in enumerate(rivals):
            start = time.perf_counter()
            rival()
            times[index] = min(times[index], time.perf_counter() - start)
    return times


def run_pytest(*arguments: str) -> int:
    """Returns the process's peak memory, in bytes. Other plugins would only add noise."""
    plugins = [] if "no:opconform" in arguments else ["-p", "opconform"]
    command = [sys.executable, "-m", "pytest", "-q", *plugins, *arguments]
    settings = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "ORT_DISABLE_TELEMETRY": "1"}
    environment = os.environ | settings | {"PYTHONDONTWRITEBYTECODE": ""}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def command(*arguments: str) -> Callable[[], int]:
    return functools.partial(run_pytest, *arguments)


def softmax_cases(rows: int, columns: int) -> list[str]:
    """Writes a sample for each shape up to this one, and returns pytest's arguments."""
    Path("kernel.py").write_text(KERNEL)
    Path("mine.py").write_text(TARGET)
    matrix = {"rows": list(range(1, rows + 1)), "columns": list(range(1, columns + 1))}
    case = f"{{name: a, op: Softmax, matrix: {matrix}, inputs: [{{shape: [$rows, $columns]}}]}}"
    Path("softmax.cases.yaml").write_text(f"cases: [{case}]")
    return ["softmax.cases.yaml", "--opconform-target=mine.py:target"]


def samples() -> Iterator[Row]:
    ours = softmax_cases(50, 100)
    Path("test_by_hand.py").write_text(HAND_WRITTEN)
    by_hand, *times = best_times(
        command("test_by_hand.py", "-p", "no:opconform"),
        command(*ours, "--opconform-isolate=no"),
        command(*ours),
        runs=5,
    )
    for where, taken in zip(("in process", "isolated"), times, strict=True):
        what = f"5,000 small Softmax samples, {where}"
        yield what, f"{taken:.2f} s", f"by hand: {by_hand:.2f} s", f"{taken / by_hand:.2f}x"


def comparator() -> Iterator[Row]:
    expected, noise = np.random.default_rng(0).standard_normal((2, 2**24), np.float32)
    yield from comparisons("relative", expected * (1 + 2e-7 * noise), expected)
    yield from comparisons("absolute", expected + 1e-7 * noise, expected)


def comparisons(errors: str, actual: np.ndarray, expected: np.ndarray) -> Iterator[Row]:
    import torch

    tolerance = {"atol": 1e-6, "rtol": 1e-5}
    tensors = torch.from_numpy(actual), torch.from_numpy(expected)
    ours = functools.partial(opconform.assert_close, actual, expected, **tolerance)
    taken, *others = best_times(
        ours,
        lambda: np.testing.assert_allclose(actual, expected, **tolerance),
        lambda: torch.testing.assert_close(*tensors, **tolerance),
        runs=9,
    )
    tracemalloc.start()
    ours()
    extra = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    for name, other in zip(("NumPy", "torch"), others, strict=True):
        mine = f"{taken * 1e3:.0f} ms, {extra / 2**20:.1f} MiB"
        beside = f"{name}: {other * 1e3:.0f} ms"
        what = f"`assert_close` on 2^24 float32, with {errors} errors"
        yield what, mine, beside, f"{other / taken:.1f}x faster"


def first_verdict() -> Iterator[Row]:
    Path("test_onnx.py").write_text(ONNX_RUNNER)
    ours = ["--opconform-bundled", "--opconform-op=Softmax", "-k", "softmax/worked"]
    targets = ("numpy", "onnxruntime", "torch")
    opinfo = [sys.executable, "-c", "import torch.testing._internal.common_methods_invocations"]
    onnx_time, opinfo_time, *times = best_times(
        command("test_onnx.py", "-k", "test_softmax_example_cpu", "-p", "no:opconform"),
        lambda: subprocess.run(opinfo, check=True),  # it needs the package expecttest
        *(command(*ours, f"--opconform-target={target}") for target in targets),
        runs=2,
    )
    beside = f"ONNX's runner: {onnx_time:.1f} s; importing OpInfo: {opinfo_time:.1f} s"
    for target, taken in zip(targets, times, strict=True):
        what = f"First verdict for one bundled op, on `{target}`"
        yield what, f"{taken:.2f} s", beside, f"{taken / onnx_time:.2f}x ONNX's"


def no_cases() -> Iterator[Row]:
    Path("test_plain.py").write_text("def test(): pass")
    on, off = best_times(
        command("test_plain.py"), command("test_plain.py", "-p", "no:opconform"), runs=30
    )
    beside = f"plugin off: {off * 1e3:.0f} ms"
    yield "A run that has no cases", f"{on * 1e3:.0f} ms", beside, f"{(on - off) * 1e3:+.0f} ms"


def scaling() -> Iterator[Row]:
    measured = []
    for rows in (100, 1000):
        matrix = {"n": list(range(1, 101)), "mean": list(range(rows))}
        tensor = "{shape: [3, $n], fill: {normal: [$mean, 1]}}"
        arguments = softmax_cases(1, 1)
        case = f"{{name: a, op: Softmax, matrix: {matrix}, inputs: [{tensor}]}}"
        Path(arguments[0]).write_text(f"cases: [{case}]")
        start = time.perf_counter()
        memory = run_pytest(*arguments, "--opconform-report=report.json")
        measured.append((time.perf_counter() - start, memory))
    (few_time, few_memory), (many_time, many_memory) = measured
    yield (
        "100,000 samples, with a report",
        f"{many_time:.0f} s, {many_memory / 2**20:.0f} MiB",
        f"10,000: {few_time:.1f} s, {few_memory / 2**20:.0f} MiB",
        f"{many_time / few_time:.1f}x; {(many_memory - few_memory) / 90e6:.1f} KB a sample",
    )


def attention(q: np.ndarray, k: np.ndarray, v: np.ndarray) -> np.ndarray:
    scores = q @ k.swapaxes(-1, -2) / q.shape[-1] ** 0.5
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True) @ v)


def large_references() -> Iterator[Row]:
    for what, op, shape, plain in [
        ("2048^3 MatMul", "MatMul", [2048, 2048], np.matmul),
        ("4096-token Attention (2 heads of 64)", "Attention", [1, 2, 4096, 64], attention),
    ]:
        path = Path("large.cases.yaml")
        path.write_text(f"cases: [{{name: a, op: {op}, shapes: [{shape}]}}]")
        materialized = MaterializedSample(load_samples(path)[0])
        wide = [each.astype(np.float64) for each in materialized.inputs if each is not None]
        ours, once = best_times(materialized.reference_outputs, functools.partial(plain, *wide))
        beside = f"plain float64: {once:.2f} s"
        yield f"Reference and bound of a {what}", f"{ours:.2f} s", beside, f"{ours / once:.1f}x"


def checks() -> Iterator[Row]:
    from check_cost import rivals

    for what, ours, by_hand in rivals():
        taken, other = best_times(ours, by_hand, runs=5)
        beside = f"by hand: {other * 1e3:.0f} ms"
        yield f"`check` of {what}", f"{taken * 1e3:.0f} ms", beside, f"{taken / other:.1f}x"


def fused_memory() -> Iterator[Row]:
    Path("fused.py").write_text(FUSED_KERNEL)
    for rows in (1024, 10240):
        Path("fused.cases.yaml").write_text(FUSED_CASE.replace("ROWS", str(rows)))
        peak = run_pytest("fused.cases.yaml", "--opconform-target=fused.py:target")
        size = 2 * rows * 4096 * 4
        what = f"Peak memory for a fused sample of {size >> 20} MiB"
        yield what, f"{peak >> 20} MiB", "its inputs", f"{peak / size:.1f}x"


def solutions() -> Iterator[Row]:
    """Each verdict is printed as it comes, so the gaps between lines are the solutions' times."""
    Path("problem.py").write_text(PROBLEM)
    Path("solution.py").write_text(PROBLEM.replace("class Model", "class ModelNew"))
    words = [sys.executable, "-m", "opconform", "check", "problem.py", *["solution.py"] * 5]
    times = [time.perf_counter()]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        times += [time.perf_counter() for line in process.stdout or () if ": right: " in line]
    first, second, *later = np.diff(times)
    for what, taken in (("The second solution", second), ("Each later one", np.mean(later))):
        yield what, f"{taken:.1f} s", f"the first: {first:.1f} s", f"{taken / first:.2f}x"


def whole_model() -> Iterator[Row]:
    from huggingface_hub import hf_hub_download

    path = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    for tokens in (16, 128):
        ours = ["-m", "opconform", "model", path, "--target=onnxruntime"]
        commands = [*ours, f"--dim=sequence_length={tokens}"], ["-c", EVALUATOR, path, str(tokens)]
        run = functools.partial(subprocess.run, check=True, capture_output=True)
        taken, other = best_times(*(functools.partial(run, [sys.executable, *x]) for x in commands))
        what, beside = (
            f"`opconform model` on MiniLM, {tokens} tokens",
            f"onnx.reference: {other:.1f} s",
        )
        yield what, f"{taken:.1f} s", beside, f"{taken / other:.1f}x"


# A child starts with its parent's peak memory, so that is measured before any large array is made.
ROWS = [scaling, fused_memory, samples, solutions, whole_model, first_verdict, no_cases]
ROWS += [checks, comparator, large_references]


def main(names: list[str]) -> None:
    by_name = {row.__name__: row for row in ROWS}
    if unknown := set(names) - by_name.keys():
        sys.exit(f"unknown rows {sorted(unknown)}: choose from {', '.join(by_name)}")
    print("| what | opconform | beside | ratio |\n|---|---|---|---|")
    for name in (name for name in by_name if name in names or not names):
        # A folder each: pytest's cache of a large run would slow every later one down.
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for row in by_name[name]():
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
