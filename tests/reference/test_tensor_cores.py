"""Models of tensor cores pass under the right declaration, and bugs still fail under it.

Only a few samples run here. `tox -e tensor-cores` runs the bundled cases.
"""

import numpy as np
import pytest

import opconform

pytest.importorskip("mmasim")
import tensor_cores
from honest.product import matmul_by

PRODUCTS = """
op: MatMul
dtypes: [DTYPE]
cases:
  - {name: random, inputs: [{shape: [5, 300]}, {shape: [300, 7]}]}
  - {name: short, inputs: [{shape: [40, 2]}, {shape: [2, 40]}]}
  - {name: low-bits, inputs: [{shape: [9, 16], fill: odd}, {shape: [16, 9], fill: sparse}]}
  - {name: conv, op: Conv, inputs: [{shape: [1, 5, 6, 6]}, {shape: [4, 5, 3, 3]}, {shape: [4]}]}
  - {name: attention, op: Attention, inputs: [&q {shape: [1, 2, 19, 16]}, *q, *q]}
"""
SCALED = """
op: BlockScaledMatMul
attrs: {block_size: 32}
cases:
  - name: a
    inputs:
      - {shape: [9, 64], dtype: DTYPE, fill: {quantized: 32}}
      - {dtype: float8_e8m0fnu}
      - {shape: [11, 64], dtype: DTYPE, fill: {quantized: 32}}
      - {}
"""


def cases_for(target):
    [dtype] = target.kernels[0].dtypes
    return (PRODUCTS if target.offers("MatMul") else SCALED).replace("DTYPE", dtype)


@pytest.mark.parametrize("name", tensor_cores.TARGETS)
def test_a_unit_passes_under_its_declaration(results, name):
    target = tensor_cores.TARGETS[name]
    assert {each.status for each in results(cases_for(target), target)} == {"passed"}


@pytest.mark.parametrize("name", tensor_cores.TARGETS)
def test_a_lost_term_fails_under_that_declaration(results, name):
    right = tensor_cores.TARGETS[name]
    kernel = right.kernels[0]

    def without_last_term(a, *others, **attrs):
        a = a.copy()
        a[..., -1] = 0
        return kernel.function(a, *others, **attrs)

    def scaled(a, a_scale, b, b_scale, *, block_size, output_dtype):
        rows = {} if name.endswith("float4") else {"a_block_rows": 1, "b_block_rows": 1}
        attrs = {"block_size": block_size, "output_dtype": output_dtype, **rows}
        return without_last_term(a, a_scale, b, b_scale, **attrs)

    target = opconform.Target("wrong", **right.precision._asdict())
    function = without_last_term if kernel.op == "MatMul" else scaled
    target.kernel(kernel.op, dtypes=kernel.dtypes)(function)
    assert results(cases_for(right), target)[0].status == "failed"


@pytest.mark.parametrize(
    ("name", "compute"), [("tf32", None), ("tf32", "tf32x3"), ("tf32x3", None)]
)
def test_tf32_fails_under_a_milder_declaration(results, name, compute):
    right = tensor_cores.TARGETS[f"ampere-{name}"]
    target = opconform.Target("mine", compute=compute)
    target.kernel("MatMul")(right.kernels[0].function)
    assert "failed" in {each.status for each in results(cases_for(right), target)}


def test_float8_accumulation_fails_without_its_declaration(results):
    target = tensor_cores.float8_target("mine", tensor_cores.HOPPER_FLOAT8)
    assert results(cases_for(target), target)[0].status == "failed"


@pytest.mark.parametrize(
    ("name", "dtype", "excuse"),
    [
        ("ampere-tf32", "float32", "compute='tf32'"),
        ("ampere-tf32x3", "float32", "compute='tf32x3'"),
        ("hopper-float8", "float8_e4m3fn", "accumulate='fp22'"),
    ],
)
def test_a_failure_names_the_declaration_that_would_excuse_it(name, dtype, excuse):
    import torch

    def product(a, b):
        if name == "hopper-float8":
            return tensor_cores.dot_products(tensor_cores.HOPPER_FLOAT8, dtype, a, b)
        return tensor_cores.TARGETS[name].kernels[0].function(a, b)

    def kernel(a, b):
        return torch.tensor(matmul_by(product)(a.float().numpy(), b.float().numpy()))

    rng, length = np.random.default_rng(0), 2 if dtype == "float32" else 32
    a, b = (rng.standard_normal(shape) for shape in ((200, length), (length, 200)))
    arguments = [torch.tensor(x).to(getattr(torch, dtype)) for x in (a, b)]
    with pytest.raises(AssertionError, match=f"it would pass with {excuse}"):
        opconform.check(kernel, lambda a, b: a.float() @ b.float(), arguments, vary=False)
