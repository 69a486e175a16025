"""The worker process: what survives a kernel's crash, and what is left behind."""

import json
import os
import signal
import subprocess
import sys
import textwrap
import time
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from opconform.execute.in_process import InProcess
from opconform.execute.kernel_run import KernelCall
from opconform.execute.worker.isolated import Isolated
from opconform.target.loading import TargetSpec
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import DType

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the kernels use POSIX's libc")

HEAD = """
import ctypes, os, signal, subprocess, sys, time
import numpy as np
import opconform

libc = ctypes.PyDLL(None)  # its calls hold the interpreter's lock
target = opconform.Target("t")
"""


def relu(*sizes):
    return f"{{op: Relu, cases: [{{name: a, shapes: {[[size] for size in sizes]}}}]}}"


def kinds(results):
    return [result.kind or result.status for result in results]


@pytest.fixture
def isolated(tmp_path):
    """An executor for the target of a module with this text."""
    executors = []

    def isolated(text, **options):
        (tmp_path / "kernels.py").write_text(HEAD + textwrap.dedent(text))
        spec = TargetSpec("kernels.py:target", tmp_path)
        executors.append(Isolated(spec.load(), spec, **options))
        return executors[-1]

    yield isolated
    for executor in executors:
        executor.close()


@pytest.fixture
def run(load):
    return lambda executor, cases: [
        run_sample(MaterializedSample(x), executor) for x in load(cases)
    ]


@pytest.mark.parametrize("options", [[], ["-n", "2"]], ids=["alone", "xdist"])
def test_every_sample_is_reported_through_crashes_a_hang_and_an_exit(pytester, run_pytest, options):
    pytester.makeconftest(
        HEAD
        + textwrap.dedent("""
        @target.kernel("Relu")
        def relu(x):
            if x.size == 31:
                libc.sleep(1000)
            if x.size == 32:
                libc.exit(0)
            if x.size <= 30:
                os.abort() if x.size % 2 else ctypes.string_at(0)
            return np.maximum(x, 0)
        """)
    )
    pytester.makefile(".cases.yaml", relu(*range(1, 37)))
    limits = "--opconform-timeout=3", "--opconform-compile-time=0"
    run = run_pytest("--opconform-target=conftest.py:target", *limits, *options)
    found = {int(x["id"].rpartition("-")[2]): x.get("kind") or x["status"] for x in run.results}
    expected = ["crash"] * 30 + ["timeout", "crash"] + ["passed"] * 4
    assert found == dict(enumerate(expected, 1))
    assert run.ret == 1
    assert run.report["complete"]


@pytest.mark.parametrize("setting", ["", "os.environ['SIGN'] = '-1'"], ids=["as-it-was", "changed"])
def test_the_worker_has_the_environment_of_the_first_sample(pytester, run_pytest, setting):
    pytester.makepyfile(
        kernels=HEAD
        + "target.kernel('Neg')(lambda x: x * int(os.environ.get('SIGN', 1)))\n"
        + "print(os.getpid(), file=open('imports', 'a'))"
    )
    pytester.makeconftest(
        f"import os, pytest\n@pytest.fixture(autouse=True)\ndef sign(): {setting or 'pass'}"
    )
    pytester.makefile(".cases.yaml", t="{op: Neg, cases: [{name: a, shapes: [[3]]}]}")
    [result] = run_pytest("--opconform-target=kernels.py:target").results
    assert result["status"] == ("passed" if setting else "failed")
    assert len((pytester.path / "imports").read_text().split()) == 2


def test_a_crash_says_how_and_shows_the_last_output(isolated, run):
    executor = isolated("""
        @target.kernel("Relu")
        def relu(x):
            print("from Python")
            libc.printf(b"from C, size %d", x.size)
            if x.size == 0:
                ctypes.string_at(0)
            os.kill(os.getpid(), signal.SIGKILL) if x.size == 1 else libc.exit(3)
    """)
    segfault, killed, exited = run(executor, relu(0, 1, 2))
    assert kinds([segfault, killed, exited]) == ["crash"] * 3
    assert "SIGSEGV" in segfault.message
    assert "output: from Python\n  output: from C, size 0" in segfault.message
    assert "SIGKILL (perhaps for lack of memory)" in killed.message
    assert "size 0" not in killed.message
    assert "exited with status 3" in exited.message


def test_a_crash_is_no_refusal(isolated, run):
    executor = isolated('target.kernel("Softmax")(lambda x, axis: os.abort())')
    cases = "{op: Softmax, cases: [{name: a, shapes: [[2]], attrs: {axis: 5}, expect: error}]}"
    assert kinds(run(executor, cases)) == ["crash"]


def test_output_belongs_to_its_sample(isolated, run, capsys):
    executor = isolated("""
        print("loading")
        @target.kernel("Relu")
        def relu(x):
            libc.printf(b"size %d\\n", x.size)
            os.write(2, b"\\xff\\n")
            return np.maximum(x, 0)
    """)
    capsys.readouterr()
    for size in (1, 2):
        assert kinds(run(executor, relu(size))) == ["passed"]
        assert capsys.readouterr().out == f"size {size}\n\ufffd\n"


def test_endless_output_is_cut_and_does_not_put_off_the_timeout(isolated, run, capsys):
    executor = isolated(
        """
        @target.kernel("Relu")
        def relu(x):
            while True:
                print("x" * 1000)
        """,
        timeout=0.5,
        compile_time=0,
    )
    [result] = run(executor, relu(1))
    assert result.kind == "timeout"
    assert len(result.message) < 3000
    assert len(capsys.readouterr().out) <= 2**20


def test_only_a_kernels_first_call_has_time_to_compile(isolated, run):
    executor = isolated(
        """
        target.kernel("Relu")(lambda x: time.sleep(1 if x.size == 1 else 30) or np.maximum(x, 0))
        target.kernel("Abs")(lambda x: time.sleep(1) or abs(x))
        """,
        timeout=0.2,
        compile_time=60,
    )
    results = run(executor, relu(1)) + run(executor, relu(1).replace("Relu", "Abs"))
    results += run(executor, relu(2, 1))
    assert kinds(results) == ["passed", "passed", "timeout", "passed"]


def test_the_time_to_compile_is_finite(isolated, run):
    [result] = run(
        isolated('target.kernel("Relu")(lambda x: libc.sleep(99))', timeout=0.1), relu(1)
    )
    assert "within the timeout of 0.1 s, and 0.4 s more for a first call" in result.message


def test_one_worker_serves_every_sample_and_imports_no_pytest(isolated):
    executor = isolated('target.kernel("Relu")(lambda: (os.getpid(), "pytest" in sys.modules))')
    [(pid, has_pytest)] = {executor.run(KernelCall(0, (), (), {}, None)).outputs for _ in range(3)}
    assert pid != os.getpid()
    assert not has_pytest


def test_arrays_cross_intact(isolated):
    executor = isolated('target.kernel("Identity")(lambda x: x.T)')
    noise = np.random.default_rng(0).integers(0, 256, 8 << 20, np.uint8)
    arrays = [noise[:48].view(DType(name).numpy).reshape(2, -1) for name in dtypes.ALL]
    for array in [*arrays, np.array(1.5), np.zeros((0, 3)), noise.view("f4").reshape(1024, -1)]:
        [back] = executor.run(KernelCall(0, (array,), ("contiguous",), {}, None)).outputs
        assert (back.dtype, back.shape) == (array.dtype, array.T.shape)
        assert back.tobytes() == array.T.tobytes()


def test_odd_results_fail_alike_in_a_worker_and_in_process(isolated, run):
    executor = isolated("""
        @target.kernel("Relu")
        def relu(x):
            class Local(np.ndarray):
                pass
            loop = []
            loop.append(loop)
            return [
                lambda: (each for each in x),
                lambda: [lambda: 0],
                lambda: {Local: x},
                lambda: loop,
                lambda: np.array([lambda: 0] * 4),
                lambda: np.maximum(x, 0).view(Local),
                lambda: sys.exit(0),
            ][x.size]()
    """)
    expected = ["structure"] * 4 + ["dtype", "passed", "crash"]
    assert kinds(run(executor, relu(*range(7)))) == expected
    assert kinds(run(InProcess(executor.target), relu(*range(7)))) == expected


def test_a_model_crosses(run, tmp_path):
    if not (find_spec("onnx") and find_spec("onnxruntime")):
        pytest.skip("needs onnx and onnxruntime")
    spec = TargetSpec("onnxruntime", tmp_path)
    executor = Isolated(spec.load(), spec)
    cases = "{op: Softmax, cases: [{name: a, shapes: [[2, 3, 4]], axes: [1], opsets: [11, 13]}]}"
    try:
        assert kinds(run(executor, cases)) == ["passed"] * 2
    finally:
        executor.close()


IN_WORKER = '"pytest" not in sys.modules'


def test_kernels_are_matched_whatever_their_order(isolated, run):
    executor = isolated(f"""
        kernels = [("Relu", lambda x: np.maximum(x, 0)), ("Neg", lambda x: -x)]
        for op, kernel in kernels[:: -1 if {IN_WORKER} else 1]:
            target.kernel(op)(kernel)
    """)
    executor.target.kernel("Abs")(np.abs)
    assert kinds(run(executor, relu(9))) == ["passed"]
    [result] = run(executor, relu(9).replace("Relu", "Abs"))
    assert result.status == "error"
    assert "finds no such Abs kernel" in result.message


@pytest.mark.parametrize(
    ("failure", "words"), [("raise OSError('no licence')", "no licence"), ("os.abort()", "SIGABRT")]
)
def test_a_worker_that_cannot_load_is_an_error(isolated, run, failure, words):
    executor = isolated(f"""
        target.kernel("Relu")(lambda x: x)
        if {IN_WORKER}:
            {failure}
    """)
    results = run(executor, relu(1, 2))
    assert kinds(results) == ["error"] * 2
    assert words in results[1].message


def test_a_death_between_samples_is_recorded_and_blamed_on_neither(isolated, run):
    executor = isolated("""
        target.kernel("Relu")(lambda x: np.maximum(x, 0))
        target.kernel("Abs")(lambda: os.getpid())
    """)
    [pid] = executor.run(KernelCall(1, (), (), {}, None)).outputs
    os.kill(pid, signal.SIGKILL)
    wait_until(lambda: not is_running(pid))
    time.sleep(0.2)  # its other threads may hold the socket a moment longer
    results = run(executor, relu(1, 2))
    assert kinds(results) == ["passed", "passed"]
    [death] = executor.deaths
    assert "SIGKILL" in death and "between samples" in death


def test_a_crash_is_seen_though_a_child_lives_on_and_takes_it_along(isolated, run):
    executor = isolated("""
        @target.kernel("Relu")
        def relu(x):
            if not (child := os.fork()):
                time.sleep(1000)
            print(child)
            os.abort()
    """)
    [result] = run(executor, relu(1))
    assert result.kind == "crash"
    child = int(result.message.partition("output: ")[2].split()[0])
    wait_until(lambda: not is_running(child))


def test_a_lost_device_and_a_long_overrun_each_get_a_new_worker(isolated, run):
    executor = isolated("""
        spoiled = []
        @target.kernel("Relu")
        def relu(x, *, out):
            assert not spoiled
            out[...] = np.maximum(x, 0)
            spoiled.extend([1] * (x.size % 2))
            if x.size == 1:
                raise RuntimeError("CUDA error: an illegal memory access was encountered")
            if x.size == 3:
                ctypes.memset(out.ctypes.data, 0, out.nbytes + 4096)
    """)
    assert kinds(run(executor, relu(1, 2, 3, 4))) == ["crash", "passed", "memory", "passed"]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("number", "options"),
    [
        ("SIGINT", []),
        ("SIGTERM", []),
        ("SIGKILL", []),
        ("SIGINT", ["-n", "2"]),
        ("SIGTERM", ["-n", "2"]),
    ],
)
def test_a_signal_leaves_no_process_and_an_incomplete_report(pytester, number, options):
    pytester.makepyfile(
        kernels=HEAD
        + textwrap.dedent("""
        @target.kernel("Relu")
        def relu(x):
            if x.size == 3:
                child = subprocess.Popen(["sleep", "1000"])
                with open("pids", "w") as file:
                    print(os.getpid(), child.pid, file=file)
                libc.sleep(1000)
            return np.maximum(x, 0)
        """)
    )
    pytester.makefile(".cases.yaml", relu(1, 2, 3))
    arguments = ["--opconform-target=kernels.py:target", "--opconform-report=r.json", *options]
    process = subprocess.Popen(
        [sys.executable, "-m", "pytest", *arguments],
        start_new_session=True,
        # A shell's background jobs ignore Ctrl-C, and so would their children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        pids = Path("pids")
        wait_until(lambda: pids.exists() and pids.read_text().endswith("\n"))
        # Ctrl-C goes to the whole group, and `kill` to one process.
        (os.killpg if number == "SIGINT" else os.kill)(process.pid, getattr(signal, number))
        status = process.wait(120)
    finally:
        process.kill()
    wait_until(lambda: not any(map(is_running, pids.read_text().split())))
    if number != "SIGKILL":
        report = json.loads(Path("r.json").read_bytes())
        assert status == pytest.ExitCode.INTERRUPTED
        assert report["complete"] is False
        if not options:
            assert Counter(each["status"] for each in report["results"]) == {"passed": 2}


def test_runs_without_opconform_keep_their_sigterm(pytester):
    pytester.makepyfile(
        "from signal import *\ndef test(): assert getsignal(SIGTERM) is SIG_DFL",
    )
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


DEBUGGED = HEAD + textwrap.dedent("""
    @target.kernel("Relu")
    def relu(x):
        secret = 1234 * x.size
        breakpoint() if x.size == 2 else 1 / 0
        return np.maximum(x, 0)
""")


@pytest.mark.parametrize(
    ("option", "size", "typed", "status"),
    [
        ("--pdb", 1, "c", 1),
        ("--opconform-isolate=no", 2, "c", 0),
        ("--opconform-isolate=no", 2, "q", 2),
    ],
)
def test_the_debugger_lands_in_the_kernel(pytester, option, size, typed, status):
    pytester.makepyfile(kernels=DEBUGGED)
    pytester.makefile(".cases.yaml", relu(size))
    command = sys.executable, "-m", "pytest", "--opconform-target=kernels.py:target", option
    run = pytester.run(*command, stdin=f"p secret + 1\n{typed}\n".encode())
    assert str(1234 * size + 1) in run.stdout.str()
    assert run.ret == status


def test_a_breakpoint_in_a_worker_says_what_to_do(isolated, run):
    [result] = run(isolated('target.kernel("Relu")(lambda x: breakpoint())'), relu(1))
    assert result.status == "error"
    assert "--opconform-isolate=no" in result.message
