"""Each path that needs a GPU. `pytest -m gpu -rs` runs them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

import opconform
from opconform.cli import main

pytestmark = pytest.mark.gpu

DEVICE = "cuda"
PRODUCTS = """
dtypes: [float32, float16]
cases:
  - {name: product, op: MatMul, inputs: [{shape: [64, 1024]}, {shape: [1024, 64]}]}
  - {name: conv, op: Conv, inputs: [{shape: [2, 16, 9, 9]}, {shape: [16, 16, 3, 3]}]}
  - {name: softmax, op: Softmax, shapes: [[5, 1000]]}
"""
NEGATIONS = "cases: [{name: a, op: Neg, shapes: [[1000]]}]"


def statuses(results):
    return [each["status"] if isinstance(each, dict) else each.status for each in results]


@pytest.mark.usefixtures("torch")
def test_the_torch_target(pytester, run_pytest):
    pytester.makefile(".cases.yaml", PRODUCTS)
    assert (
        statuses(run_pytest(f"--opconform-target=torch,device={DEVICE}").results) == ["passed"] * 6
    )


@pytest.mark.parametrize("dtype", ["float32", "float16", "bfloat16"])
def test_check_with_variations_and_a_backward_pass(torch, dtype):
    def reference(x, w):
        wide = x.float()
        return (wide * torch.rsqrt(wide.square().mean(-1, keepdim=True) + 1e-6) * w).to(x.dtype)

    def kernel(x, w):
        return torch.nn.functional.rms_norm(x, x.shape[-1:], w, 1e-6)

    options = {"dtype": getattr(torch, dtype), "device": DEVICE, "requires_grad": True}
    example = torch.randn(8, 1000, **options), torch.randn(1000, **options)
    opconform.check(kernel, reference, example, samples=20)
    with pytest.raises(AssertionError, match="gradient of x"):
        opconform.check(lambda x, w: kernel(x.detach(), w) + 0 * x, reference, example)


def test_tf32_needs_its_declaration(torch, monkeypatch):
    if torch.cuda.get_device_capability() < (8, 0):
        pytest.skip("this GPU has no TF32")
    monkeypatch.setattr(torch.backends.cuda.matmul, "fp32_precision", "tf32")
    example = torch.randn(256, 64, device=DEVICE), torch.randn(64, 256, device=DEVICE)
    with pytest.raises(AssertionError, match="it would pass with compute='tf32'"):
        opconform.check(torch.mm, lambda a, b: a @ b, example, vary=False)
    opconform.check(torch.mm, lambda a, b: a @ b, example, vary=False, compute="tf32")


@pytest.mark.usefixtures("torch")
def test_a_device_side_assert_costs_one_sample(pytester, run_pytest):
    pytester.makepyfile(
        kernels=f"""
        import opconform
        target = opconform.Target("mine", arrays="torch", device="{DEVICE}")
        target.kernel("Gather")(lambda x, indices: x[indices])
        """
    )
    pytester.makefile(
        ".cases.yaml",
        """
        op: Gather
        cases:
          - {name: bad, inputs: [{shape: [4]}, {values: [1, 9]}], expect: error}
          - {name: good, inputs: [{shape: [4]}, {values: [1, 3]}]}
        """,
    )
    assert statuses(run_pytest("--opconform-target=kernels.py:target").results) == ["passed"] * 2


PROBLEM = """
import torch
class {name}(torch.nn.Module):
    def forward(self, x):
        {body}
def get_inputs(): return [torch.rand(2048, 2048)]
def get_init_inputs(): return []
"""


@pytest.mark.usefixtures("torch", "pytester")
@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("return (x * 2).relu()", 0),
        ("with torch.cuda.stream(torch.cuda.Stream()): return (x * 2).relu()", 1),
    ],
)
def test_the_gate_fails_work_on_a_side_stream(body, status):
    Path("problem.py").write_text(PROBLEM.format(name="Model", body="return x.relu() * 2"))
    Path("solution.py").write_text(PROBLEM.format(name="ModelNew", body=body))
    assert main(["check", "problem.py", "solution.py", "--device", DEVICE]) == status


@pytest.mark.usefixtures("torch")
def test_the_triton_examples(pytester, run_pytest):
    pytest.importorskip("triton")
    shutil.copytree(Path(__file__).parents[2] / "examples/triton", ".", dirs_exist_ok=True)
    run_pytest("--opconform-target=silu_mul.py:target").assert_outcomes(passed=17)


NEGATE = """
extern "C" __global__ void negate(const float* x, float* y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = -x[i];
}
"""


@pytest.mark.parametrize(("extra", "kind"), [(0, None), (1, "memory"), (-1, "memory")])
def test_a_cupy_kernel(cupy, results, extra, kind):
    negate, target = cupy.RawKernel(NEGATE, "negate"), opconform.Target("mine", arrays="cupy")
    target.kernel("Neg")(lambda x, out: negate((4,), (256,), (x, out, cupy.int32(x.size + extra))))
    [result] = results(NEGATIONS, target)
    assert (result.status, result.kind) == ("failed" if kind else "passed", kind), result.message


LAUNCHER = """
extern "C" void launch(const float* x, float* y, int n) {
    negate<<<4, 256>>>(x, n == 999 ? nullptr : y, n + (n == 998));
}
"""


@pytest.mark.usefixtures("torch")
def test_a_cuda_function_that_ruins_the_context_costs_one_sample(pytester, run_pytest):
    if not shutil.which("nvcc"):
        pytest.skip("needs nvcc")
    pytester.makefile(".cu", negate=NEGATE + LAUNCHER)
    subprocess.run(["nvcc", "-shared", "-Xcompiler=-fPIC", "negate.cu", "-o", "a.so"], check=True)
    pytester.makepyfile(
        kernels=f"""
        import pathlib, opconform
        target = opconform.Target("mine", arrays="torch", device="{DEVICE}")
        target.c_kernel(
            "Neg",
            pathlib.Path("a.so").resolve(),
            "void launch(const float* x, float* y, int n)",
            lambda x, *, out: (x, out, x.size),
        )
        """
    )
    pytester.makefile(".cases.yaml", NEGATIONS.replace("[1000]", "[998], [999], [1000]"))
    found = run_pytest("--opconform-target=kernels.py:target").results
    assert sorted(x.get("kind") or x["status"] for x in found) == ["crash", "memory", "passed"]


@pytest.mark.parametrize("style", ["closure", "named device", "default device"])
def test_indices_are_varied_although_the_reference_is_tied_to_the_gpu(torch, style):
    table = torch.randn(50, 16, device=DEVICE)

    def reference(x, ids):
        if style == "closure":
            return x + table[ids]
        options = {"device": DEVICE} if style == "named device" else {}
        return x + torch.arange(800.0, **options).view(50, 16)[ids]

    example = torch.randn(8, 16, device=DEVICE), torch.randint(1, 50, (8,), device=DEVICE)
    with torch.device(DEVICE if style == "default device" else "cpu"):
        assert opconform.check(lambda x, ids: reference(x, ids), reference, example).passed > 50
        with pytest.raises(AssertionError, match="elements are wrong"):
            opconform.check(lambda x, ids: reference(x, ids.clamp(min=1)), reference, example)


def test_a_jax_kernel(results):
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    jax = pytest.importorskip("jax")
    if jax.default_backend() != "gpu":
        pytest.skip("JAX finds no GPU")
    for kernel, status in [(lambda x: -x, "passed"), (abs, "failed")]:
        target = opconform.Target("mine", arrays="jax", device="gpu:0")
        target.kernel("Neg")(jax.jit(kernel))
        assert statuses(results(NEGATIONS, target)) == [status]


def test_onnx_runtimes_cuda_provider(pytester, run_pytest):
    onnx, onnxruntime = map(pytest.importorskip, ["onnx", "onnxruntime"])
    if "CUDAExecutionProvider" not in onnxruntime.get_available_providers():
        pytest.skip("this build of ONNX Runtime has no CUDA provider")
    if not shutil.which("nvidia-smi"):
        pytest.skip("there is no NVIDIA driver")
    from small_models import convolutions

    onnx.save(convolutions(), "m.onnx")
    pytester.makefile(".cases.yaml", PRODUCTS + "  - {name: model, model: m.onnx}")
    run = run_pytest(f"--opconform-target=onnxruntime,provider={DEVICE}")
    assert statuses(run.results) == ["passed"] * 7
