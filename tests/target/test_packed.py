"""C functions and torch kernels get the types of under 8 bits as packed bytes."""

import numpy as np
import pytest

import opconform

SOURCE = """
#include <stddef.h>
#include <stdint.h>
void widen(const uint8_t *x, float *y, size_t n, int swap) {
  for (size_t i = 0; i < n; i++) y[i] = (int8_t)(x[i / 2] << ((i & 1) ^ swap ? 0 : 4)) >> 4;
}
void narrow(const int8_t *x, uint8_t *y, size_t n, size_t bytes) {
  for (size_t i = 0; i < bytes; i++)
    y[i] = (2 * i < n ? x[2 * i] & 15 : 0) | (2 * i + 1 < n ? x[2 * i + 1] << 4 : 0xF0);
}
"""
WIDEN = "{name: a, op: Cast, dtypes: [int4], shapes: [[3, 7], [2, 8]], attrs: {to: float32}}"
NARROW = "{name: a, op: Cast, dtypes: [int8], shapes: [[3, 7]], attrs: {to: int4}}"


@pytest.fixture(scope="module")
def library(compile_c):
    return compile_c(SOURCE)


@pytest.mark.parametrize(("swap", "status"), [(0, "passed"), (1, "failed")])
def test_a_c_function_reads_packed_codes(library, results, swap, status):
    target = opconform.Target("c")
    prototype = "void widen(const uint8_t *x, float *y, size_t n, int swap)"
    target.c_kernel(
        "Cast", library, prototype, lambda x, *, to, out: (x, out, x.size, swap), dtypes=["int4"]
    )
    assert [each.status for each in results(f"cases: [{WIDEN}]", target)] == [status] * 2


@pytest.mark.parametrize(
    ("size", "dtypes", "status", "words"),
    [
        (11, ["int8", "int4"], "passed", ""),
        (10, ["int8", "int4"], "failed", "never written"),
        (12, ["int8", "int4"], "failed", "wrote 1 byte past the end"),
        (11, ["int8"], "unsupported", "do not name int4"),
    ],
)
def test_a_c_function_writes_packed_codes(library, results, size, dtypes, status, words):
    target = opconform.Target("c")
    prototype = "void narrow(const int8_t *x, uint8_t *y, size_t n, size_t bytes)"
    target.c_kernel(
        "Cast", library, prototype, lambda x, *, to, out: (x, out, out.size, size), dtypes=dtypes
    )
    [result] = results(f"cases: [{NARROW}]", target)
    assert result.status == status and words in (result.message or "")


def test_a_packed_result_of_the_wrong_size_is_named(results):
    target = opconform.Target("mine")
    target.kernel("Cast")(lambda x, *, to: np.zeros((3, 4), np.uint8))
    [result] = results(f"cases: [{NARROW}]", target)
    assert "got uint8 [3, 4], but int4 [3, 7] packs into [11]" in result.message


def test_a_torch_kernel_may_return_its_own_packed_float4(results):
    torch = pytest.importorskip("torch")
    target = opconform.Target("mine", arrays="torch")

    @target.kernel("Identity", dtypes=["float4_e2m1fn"])
    def identity(x):
        assert (x.dtype, x.shape) == (torch.uint8, (3, 4))
        return x.clone().view(torch.float4_e2m1fn_x2)

    case = "{name: a, op: Identity, dtypes: [float4_e2m1fn], shapes: [[3, 8]]}"
    assert results(f"cases: [{case}]", target)[0].status == "passed"


@pytest.mark.parametrize("arrays", ["numpy", "torch"])
@pytest.mark.parametrize(("order", "status"), [(1, "passed"), (-1, "failed")])
def test_an_op_of_your_own_takes_codes(results, own_ops, arrays, order, status):
    torch = pytest.importorskip("torch")

    def unpacked(w, order=1):
        return torch.stack([w & 15, w >> 4][::order], -1).flatten(-2).float() - 8

    if arrays == "torch":
        opconform.reference("Linear4", arrays="torch")(lambda x, w: x @ unpacked(w).T)
    else:
        opconform.reference("Linear4")(lambda x, w: x @ (w.astype(np.float32) - 8).T)
    target = opconform.Target("mine", arrays="torch")
    target.kernel("Linear4")(lambda x, w: (x[:, None] * unpacked(w, order)).sum(-1))
    inputs = "{shape: [3, 64]}, {shape: [5, 64], dtype: uint4, fill: {quantized: 32}}"
    [result] = results(f"cases: [{{name: a, op: Linear4, inputs: [{inputs}]}}]", target)
    assert result.status == status, result.message
