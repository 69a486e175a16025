"""What we do for GPUs and for Windows, as far as a machine without either can tell.

The messages are the libraries' own. Where a device is needed, a stand-in records what it is asked.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import opconform
from opconform.buffers.libraries import LIBRARIES, Library
from opconform.execute.guard_pages import GuardPages
from opconform.execute.in_process import InProcess
from opconform.execute.worker.isolated import Isolated
from opconform.execute.worker.process import _interpreter
from opconform.results.shell import quote
from opconform.target.loading import TargetError, TargetSpec
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample

VALID = "cases: [{name: a, op: Softmax, shapes: [[2]]}]"
INVALID = "cases: [{name: a, op: Softmax, shapes: [[2]], attrs: {axis: 5}, expect: error}]"
ADVICE = "\nCompile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.\n"
ASSERT = "CUDA error: device-side assert triggered" + ADVICE


def raising(error, **options):
    def kernel(x, axis):
        raise error

    target = opconform.Target("t", **options)
    target.kernel("Softmax")(kernel)
    return target


def verdicts(found):
    return [result.kind or result.status for result in found]


def windows_error(code):
    error = OSError(f"Windows Error {code & 0xFFFFFFFF:#x}")
    error.winerror = code
    return error


@pytest.mark.parametrize(
    "message",
    [
        "CUDA error: an illegal memory access was encountered" + ADVICE,
        "CUDA error: the launch timed out and was terminated",
        "CUDA error: invalid program counter",
        "CUDA error: hardware stack error",
        "CUDA error: operation not supported on global/shared address space",
        "Triton Error [CUDA]: unspecified launch failure",
        "cudaErrorLaunchTimeout",
        "cudaErrorInvalidPc",
        "CUDA_ERROR_HARDWARE_STACK_ERROR",
        "CUDA_ERROR_TENSOR_MEMORY_LEAK",
        "CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling `cublasSgemm(handle)`",
        "cuDNN error: CUDNN_STATUS_EXECUTION_FAILED",
    ],
)
def test_a_ruined_context_is_a_crash_and_no_refusal(results, message):
    assert verdicts(results(INVALID, raising(RuntimeError(message)))) == ["crash"]
    for wrapper in (ValueError("the kernel failed"), opconform.Unsupported("it did not run")):
        wrapper.__cause__ = RuntimeError(message)
        assert verdicts(results(VALID, raising(wrapper))) == ["crash"]


@pytest.mark.parametrize(
    "error",
    [
        RuntimeError("CUDA error: invalid configuration argument" + ADVICE),
        RuntimeError("cuDNN error: CUDNN_STATUS_BAD_PARAM"),
        ValueError("misaligned address"),
        OSError("no such axis"),
        windows_error(87),
    ],
    ids=str,
)
def test_an_error_that_leaves_the_process_sound_is_a_refusal(results, error):
    assert verdicts(results(INVALID, raising(error))) == ["passed"]


def test_a_device_side_assert_is_a_refusal_and_gets_a_new_worker(load, tmp_path):
    (tmp_path / "asserting.py").write_text(f"""
import opconform
target, asserted = opconform.Target("t"), []

@target.kernel("Softmax")
def softmax(x, axis):
    if axis == 5 or x.size == 3 or asserted:
        asserted.append(True)
        raise RuntimeError({ASSERT!r})
    return x / x
""")
    spec = TargetSpec("asserting.py:target", tmp_path)
    sizes = [VALID.replace("[2]", size) for size in ("[1]", "[3]")]
    samples = [sample for text in (INVALID, INVALID, *sizes) for sample in load(text)]
    executor = Isolated(spec.load(), spec)
    found = [run_sample(MaterializedSample(sample), executor) for sample in samples]
    executor.close()
    assert verdicts(found) == ["passed", "passed", "passed", "exception"]
    assert not executor.deaths
    # Without a new process, the assert only echoes.
    executor = InProcess(executor.target)
    assert verdicts(run_sample(MaterializedSample(x), executor) for x in samples[:2]) == [
        "passed",
        "error",
    ]


@pytest.mark.parametrize(
    ("raised", "at_synchronizing", "verdict"),
    [
        (None, ASSERT, "passed"),
        ("CUDA error: CUBLAS_STATUS_EXECUTION_FAILED", ASSERT, "passed"),
        ("the axis is out of range", "CUDA error: misaligned address", "crash"),
    ],
)
def test_the_device_has_the_last_word(results, monkeypatch, raised, at_synchronizing, verdict):
    launched = []

    def synchronize(self):
        if launched:
            raise RuntimeError(at_synchronizing)

    def kernel(x, axis):
        launched.append(True)
        if raised:
            raise RuntimeError(raised)
        return x

    monkeypatch.setattr(Library, "synchronize", synchronize)
    target = opconform.Target("t")
    target.kernel("Softmax")(kernel)
    assert verdicts(results(INVALID, target)) == [verdict]


def test_cupys_uploads_are_complete_before_the_kernel_runs(results, monkeypatch):
    uploads = []

    class Block:
        """Its copy from the host happens only at the next synchronization."""

        def __init__(self, host):
            self.memory, self.data = np.zeros_like(host), self
            uploads.append(lambda: np.copyto(self.memory, host))

        def __add__(self, offset):
            return self.memory[offset:]

        def get(self):
            return self.memory

    def synchronize():
        while uploads:
            uploads.pop()()

    cupy = SimpleNamespace(
        cuda=SimpleNamespace(Device=lambda _: SimpleNamespace(use=int, synchronize=synchronize)),
        asarray=Block,
        ndarray=type("ndarray", (), {"__new__": lambda _, *x: np.ndarray(*x[:3], 0, x[3])}),
    )
    monkeypatch.setitem(sys.modules, "cupy", cupy)
    target = opconform.Target("t", arrays="cupy")
    target.kernel("Neg")(lambda x: -x)
    assert verdicts(results("cases: [{name: a, op: Neg, shapes: [[9]]}]", target)) == ["passed"]


def test_torchs_device_is_the_current_one_during_a_call(monkeypatch):
    torch, chosen = pytest.importorskip("torch"), []
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda: torch.device("cuda"))
    monkeypatch.setattr(torch.accelerator, "set_device_index", chosen.append)
    monkeypatch.setattr(torch.accelerator, "current_device_index", lambda: 3)
    libraries = [LIBRARIES["torch"](device) for device in ("cuda:1", "cuda", "cpu:0", None)]
    assert chosen == [1]
    for library in libraries:
        library.bring_back()
    assert chosen == [1, 3]


def test_the_torch_target_asks_for_full_precision_and_excuses_only_the_cpu(monkeypatch):
    torch = pytest.importorskip("torch")
    flags = [(torch.backends.cudnn, "allow_tf32")] + [
        (torch.backends.cuda.matmul, f"allow_{name}_reduced_precision_reduction")
        for name in ("fp16", "bf16")
    ]
    for flag in flags:
        setattr(*flag, True)
    assert TargetSpec("torch,device=meta", Path.cwd()).load().known_failures is None
    assert [getattr(*flag) for flag in flags] == [False] * 3
    assert TargetSpec("torch,device=cpu:0", Path.cwd()).load().known_failures.is_dir()
    monkeypatch.setattr(torch, "__version__", "2.7.1+cu126")
    with pytest.raises(TargetError, match=r"needs torch 2\.8 or later"):
        TargetSpec("torch", Path.cwd()).load()


@pytest.mark.parametrize(
    ("message", "verdict"),
    [
        ("self.size(0) needs to be greater than 16, but got 2", "unsupported"),
        ("mat2.size(1) needs to be greater than 0 and a multiple of 8, but got 3", "unsupported"),
        ("self.size(1) needs to match mat2.size(0) but got 8 and 3", "exception"),
    ],
)
def test_the_sizes_that_cudas_int_mm_lacks_are_unsupported(results, monkeypatch, message, verdict):
    def refuse(a, b):
        raise RuntimeError(message)

    monkeypatch.setattr(pytest.importorskip("torch"), "_int_mm", refuse)
    tensor = "{shape: [2, 2], dtype: int8}"
    cases = f"cases: [{{name: a, op: MatMulInteger, inputs: [{tensor}, {tensor}]}}]"
    assert verdicts(results(cases, TargetSpec("torch", Path.cwd()).load())) == [verdict]


def test_onnx_runtimes_cuda_provider_is_told_not_to_use_tf32(results, monkeypatch):
    ort, asked = pytest.importorskip("onnxruntime"), []
    real = ort.InferenceSession

    def on_the_cpu(model, options, providers, **rest):
        asked.append(providers)
        return real(model, providers=["CPUExecutionProvider"])

    monkeypatch.setattr(ort, "get_available_providers", lambda: ["CUDAExecutionProvider"])
    monkeypatch.setattr(ort, "InferenceSession", on_the_cpu)
    target = TargetSpec("onnxruntime,provider=cuda", Path.cwd()).load()
    assert verdicts(results(VALID, target)) == ["passed"]
    assert asked == [[("CUDAExecutionProvider", {"use_tf32": "0"})]]


@pytest.mark.parametrize(("given", "seen"), [(None, "false"), ("true", "true")])
def test_jax_reserves_no_memory_unless_the_user_says_so(pytester, monkeypatch, given, seen):
    name = "XLA_PYTHON_CLIENT_PREALLOCATE"
    monkeypatch.setenv(name, given) if given else monkeypatch.delenv(name, raising=False)
    # Both processes import this module, which is where JAX would start.
    pytester.makepyfile(
        kernels=f"""
        import os, opconform
        assert os.environ["{name}"] == "{seen}"
        target = opconform.Target("t")
        target.kernel("Neg")(lambda x: -x)
        """
    )
    pytester.makefile(".cases.yaml", "cases: [{name: a, op: Neg, shapes: [[2]]}]")
    pytester.runpytest_subprocess("--opconform-target=kernels.py:target").assert_outcomes(passed=1)


def test_a_kernel_that_truncates_to_tf32_passes_if_it_says_so(results):
    def with_operands_of(bits, **declared):
        def cut(x):
            return (x.view(np.int32) >> (23 - bits) << (23 - bits)).view(np.float32).astype(float)

        target = opconform.Target("t", **declared)
        target.kernel("MatMul")(lambda a, b: (cut(a) @ cut(b)).astype(np.float32))
        cases = """
            op: MatMul
            cases:
              - name: a
                matrix: {k: [1, 64, 1024], f: [uniform, {constant: 1.0009}, {uniform: [1, 1.1]}]}
                inputs: [{shape: [16, $k], fill: $f}, {shape: [$k, 16], fill: $f}]
        """
        return set(verdicts(results(cases, target)))

    assert with_operands_of(10, compute="tf32") == {"passed"}
    assert "value" in with_operands_of(10)
    assert "value" in with_operands_of(7, compute="tf32")


@pytest.mark.parametrize(
    "error",
    [OSError("exception: access violation reading 0x0000000000000010"), windows_error(-1073741795)],
    ids=["access-violation", "illegal-instruction"],
)
def test_a_fault_that_ctypes_catches_on_windows_is_a_crash(results, error):
    assert verdicts(results(INVALID, raising(error))) == ["crash"]


def test_an_over_read_that_ctypes_catches_on_windows_fails(load):
    class AsOnWindows(InProcess):
        def run(self, request):
            self.faults = any(edge.faults for edge in (request.edges or {}).values())
            return super().run(request)

    def over_reading(x):
        if executor.faults:
            raise OSError("exception: access violation reading 0x000001F0A0001000")
        return -x

    target = opconform.Target("t", guard_pages=True)
    target.kernel("Neg")(over_reading)
    executor = AsOnWindows(target)
    [sample] = load("cases: [{name: a, op: Neg, shapes: [[3]]}]")
    assert (
        "read past the end of input 0"
        in run_sample(MaterializedSample(sample), GuardPages(executor)).message
    )


def test_the_worker_on_windows_is_the_real_python_in_our_virtual_environment():
    if sys.prefix == sys.base_prefix:
        pytest.skip("needs a virtual environment")
    executable, environment = _interpreter("win32")
    assert not Path(executable).is_relative_to(sys.prefix)
    # Python reads the launcher's variable on every platform.
    command = [executable, "-c", "import sys; print(sys.prefix)"]
    found = subprocess.run(command, env=environment, capture_output=True, text=True).stdout
    assert os.path.samefile(found.strip(), sys.prefix)


def test_a_command_for_windows_has_double_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert quote("a.cases.yaml::b-2", always=True) == '"a.cases.yaml::b-2"'
    assert quote(r"C:\my kernels\k.py:target") == r'"C:\my kernels\k.py:target"'
    assert quote(r"src\k.py:target") == r"src\k.py:target"
    assert quote("torch,device=cuda") == '"torch,device=cuda"'  # PowerShell splits at a comma


def test_numpys_private_table_of_cpu_features_agrees_with_linux():
    from opconform.results.conditions import _cpu_features

    if not Path("/proc/cpuinfo").exists():
        pytest.skip("needs Linux")
    flags = set(re.findall(r"\w+", Path("/proc/cpuinfo").read_text()))
    named = ["avx2", "avx512bw", "avx512_vnni", "avx512_fp16", "asimd", "asimdhp", "sve"]
    present = [name for name in named if name in flags]
    assert [name for name in named if name.replace("_", "") in _cpu_features()] == present


def test_the_samples_of_a_file_share_pytests_private_record_of_fixtures(pytester):
    """Without it they would still run, but collecting them would be slow."""
    pytester.makefile(".cases.yaml", "cases: [{name: a, op: Neg, shapes: [[2], [3]]}]")
    (first, second), _ = pytester.inline_genitems()
    assert first._fixtureinfo is second._fixtureinfo


def test_onnx_runtimes_private_schemas_give_the_newest_opset_that_it_loads():
    ort, helper = pytest.importorskip("onnxruntime"), pytest.importorskip("onnx.helper")
    newest = TargetSpec("onnxruntime", Path.cwd()).load().runtime.newest_opset
    x, y = (helper.make_tensor_value_info(name, 1, [1]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Identity", ["x"], ["y"])], "g", [x], [y])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", newest)], ir_version=10)
    assert newest >= 21
    assert ort.InferenceSession(model.SerializeToString()).run(None, {"x": np.float32([2])}) == [2]


@pytest.mark.parametrize(
    "op", ["PRelu", "MatMulInteger", "DequantizeLinear", "QLinearMatMul", "QLinearConv"]
)
def test_the_kernels_that_call_private_functions_of_torch_pass_samples(op):
    from opconform import bundled
    from opconform.casefile.read.sample_builder import Settings
    from opconform.model.registry import default_registry

    pytest.importorskip("torch")
    executor = InProcess(TargetSpec("torch", Path.cwd()).load())
    [path] = bundled.bundled_files([op], graphs=False)
    samples = bundled.load_bundled(path, Settings(default_registry()), "quick")
    found = [run_sample(MaterializedSample(x), executor) for x in samples if not x.error]
    assert "passed" in verdicts(found)
    assert [x.message for x in found if x.kind == "exception"] == []
