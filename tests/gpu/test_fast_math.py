"""The bounds of `fast_math=True`, on the instructions that they describe."""

import pytest

import opconform

pytestmark = pytest.mark.gpu

PREAMBLE = """
__device__ float approximate_tanh(float x) {
    float y;
    asm("tanh.approx.f32 %0, %1;" : "=f"(y) : "f"(x));
    return y;
}
__device__ float gate(float x) { return 0.5f + 0.5f * approximate_tanh(0.5f * x); }
"""
# For each op: its CUDA expression, PyTorch's function, and whether it needs the declaration.
KERNELS = {
    "Tanh": ("approximate_tanh(x)", lambda x: x.tanh(), True),
    "Sigmoid": ("gate(x)", lambda x: x.sigmoid(), True),
    "Swish": ("x * gate(x)", lambda x: x * x.sigmoid(), True),
    "Sin": ("__sinf(x)", lambda x: x.sin(), True),
    "Cos": ("__cosf(x)", lambda x: x.cos(), True),
    "Tan": ("__tanf(x)", lambda x: x.tan(), True),
    "Exp": ("__expf(x)", lambda x: x.exp(), False),
    "Log": ("__logf(x)", lambda x: x.log(), False),
    "Reciprocal": ("__fdividef(1.0f, x)", lambda x: 1 / x, False),
}


def kernel_for(cupy, op, factor=1):
    code = f"y = {KERNELS[op][0]} * {factor:f}f"
    kernel = cupy.ElementwiseKernel("float32 x", "float32 y", code, preamble=PREAMBLE)
    return lambda x: kernel(x)


def target_for(cupy, op, factor=1, **declared):
    target = opconform.Target("fast", arrays="cupy", **declared)
    target.kernel(op, dtypes=["float32"])(kernel_for(cupy, op, factor))
    return target


@pytest.mark.parametrize("op", KERNELS)
def test_the_bundled_cases(cupy, bundled_failures, op):
    assert bundled_failures(target_for(cupy, op, fast_math=True)) == []
    assert bundled_failures(target_for(cupy, op, 1.002, fast_math=True))
    if KERNELS[op][2]:
        assert bundled_failures(target_for(cupy, op))


@pytest.mark.parametrize("op", KERNELS)
def test_a_pytorch_reference(cupy, torch, op):
    fast = kernel_for(cupy, op)

    def kernel(x):
        return torch.from_dlpack(fast(cupy.from_dlpack(x.contiguous())))

    x = torch.randn(1000, 1000, device="cuda") * 4
    print(opconform.check(kernel, KERNELS[op][1], (x,), fast_math=True))
