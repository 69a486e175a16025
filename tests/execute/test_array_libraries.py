"""Kernels that take another library's tensors. Tests that need a GPU skip without one."""

import numpy as np
import pytest

import opconform
from opconform.buffers.guarded import GuardedInput, GuardedOutput
from opconform.buffers.libraries import LIBRARIES, to_numpy
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import DType


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


@pytest.fixture
def jax():
    return pytest.importorskip("jax")


ON_A_GPU = [pytest.param(name, marks=pytest.mark.gpu) for name in ("torch:cuda", "cupy")]


@pytest.fixture(params=["torch", "torch:copied", *ON_A_GPU])
def writable(request, monkeypatch):
    """A target's options. `copied` takes a device's path, with the CPU for the device."""
    name, _, device = request.param.partition(":")
    module = pytest.importorskip(name)
    if device == "copied":
        monkeypatch.setattr(LIBRARIES[name], "tensor", LIBRARIES[name].copy_to_device)
    elif request.param != "torch" and not module.cuda.is_available():
        pytest.skip(f"{name} finds no GPU")
    return {"arrays": name, "device": "cuda" if device == "cuda" else None}


@pytest.fixture
def run(results):
    def run(options, op, kernel, case="shapes: [[3, 5]]"):
        target = opconform.Target("t", **options)
        target.kernel(op, layouts=True)(kernel)
        return results(f"{{op: {op}, cases: [{{name: a, {case}}}]}}", target)

    return run


def noise(name):
    bits = np.random.default_rng(0).integers(0, 2 ** min(DType(name).bits, 8), 4096, np.uint8)
    return bits.view(DType(name).numpy).reshape(4, -1)


def assert_crosses_intact(library, name, layout="contiguous"):
    values = noise(name)
    tensor = library.tensor(GuardedInput("input 0", values, layout))
    assert str(tensor.dtype).removeprefix("torch.") == name
    back = to_numpy(tensor)
    assert (back.dtype, back.shape, back.tobytes()) == (
        values.dtype,
        values.shape,
        values.tobytes(),
    )


def test_every_dtype_and_layout_crosses_intact(writable):
    library = LIBRARIES[writable["arrays"]](writable["device"])
    for name in dtypes.ALL - dtypes.SUB_BYTE if writable["arrays"] == "torch" else dtypes.CLASSIC:
        for layout in ("contiguous", "transposed", "strided", "unaligned"):
            assert_crosses_intact(library, name, layout)


def test_out_is_written_and_guarded(writable, run):
    def right(x, *, out):
        out[...] = -x

    def short(x, *, out):
        out[:2] = -x[:2]

    def in_place(x):
        x *= -1
        return x

    case = "shapes: [[3, 5], [], [0, 2]], layouts: [contiguous, transposed, strided, unaligned]"
    assert {each.status for each in run(writable, "Neg", right, case)} == {"passed"}
    assert "5 elements were never written" in run(writable, "Neg", short)[0].message
    assert "changed input 0" in run(writable, "Neg", in_place)[0].message


def test_canaries_go_to_a_device_and_come_back(torch):
    library, buffer = LIBRARIES["torch"]("cpu"), GuardedOutput(0, (5,), DType.FLOAT32)
    library.copy_to_device(buffer).as_strided((6,), (1,)).zero_()
    assert not buffer.faults()
    library.bring_back()
    assert buffer.faults() == ["wrote 4 bytes past the end of output 0"]


def test_torch_gets_strides_but_no_negative_ones(torch, run):
    seen = []
    case = "shapes: [[3, 5]], layouts: [transposed, reversed]"
    results = run({"arrays": "torch"}, "Neg", lambda x: seen.append(x.stride()) or -x, case)
    assert [each.status for each in results] == ["passed", "unsupported"]
    assert seen == [(1, 3)]
    assert "no negative strides" in results[1].message


def test_torch_gets_its_own_dtypes_as_attrs(torch, run):
    case = "shapes: [[9]], attrs: {to: bfloat16}"
    assert run({"arrays": "torch"}, "Cast", lambda x, to: x.to(to), case)[0].status == "passed"


def test_a_tensor_that_has_no_values_is_the_kernels_failure(torch, run):
    for kernel in (lambda x: x.to("meta"), lambda x: x.to_sparse()):
        assert run({"arrays": "torch"}, "Neg", kernel)[0].status == "failed"


def test_every_dtype_reaches_jax_intact(jax):
    with jax.enable_x64(True):
        for name in (each for each in dtypes.ALL if each.bits != 6):
            assert_crosses_intact(LIBRARIES["jax"]("cpu"), name)


def test_jax_kernels(jax, run):
    options = {"arrays": "jax", "device": "cpu:0"}
    case = "shapes: [[3, 50]], dtypes: [float32, bfloat16, float64]"
    results = run(options, "Neg", jax.jit(lambda x: -x, donate_argnums=0), case)
    assert [each.status for each in results] == ["passed", "passed", "unsupported"]
    assert "jax_enable_x64" in results[2].message
    assert run(options, "Abs", lambda x: -x)[0].kind == "value"
    assert run(options, "Neg", lambda x, out: None)[0].status == "unsupported"
    assert "no strides" in run(options, "Neg", abs, "shapes: [[3]], layouts: [strided]")[0].message


def test_any_result_with_dlpack_is_read(run):
    class Foreign:
        def __init__(self, array):
            self.array = array

        def __dlpack__(self, **options):
            return self.array.__dlpack__(**options)

    assert run({}, "Neg", lambda x: Foreign(-x))[0].status == "passed"


def test_guard_pages_need_the_hosts_memory():
    with pytest.raises(ValueError, match="guard_pages needs"):
        opconform.Target("t", arrays="torch", device="cuda", guard_pages=True)
