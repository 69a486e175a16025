"""`fast_math=True` covers the errors that NVIDIA documents for its approximate instructions."""

import numpy as np
import pytest

import opconform


def kernels(share):
    """Return kernels in float64 whose instructions err by this share of their documented errors."""

    def tanh(x):
        return np.tanh(x) * (1 + share * 2**-11)

    def sigmoid(x):
        return (1 + tanh(x / 2)) / 2

    def periodic(function, error):
        # The argument is reduced by a product with 1 / (2 pi), in float32.
        return lambda x: function(turns(x) * 2 * np.pi) + share * error

    def turns(x):
        return (x.astype(np.float32) * np.float32(0.5 / np.pi)).astype(np.float64)

    def ulps(y, number):
        return share * number * np.spacing(np.abs(y).astype(np.float32))

    def attention(q, k, v):
        weights = np.exp(8 * tanh(q @ k.swapaxes(-1, -2) / 2 / 8))
        return weights / weights.sum(-1, keepdims=True) @ v

    sin, cos = periodic(np.sin, 2**-21.41), periodic(np.cos, 2**-21.19)
    return {
        "Tanh": tanh,
        "Sigmoid": sigmoid,
        "Gelu": lambda x: x * sigmoid(np.sqrt(8 / np.pi) * (x + 0.044715 * x**3)),
        "Swish": lambda x: x * sigmoid(x),
        "Mish": lambda x: x * tanh(np.logaddexp(x, 0)),
        "Sin": sin,
        "Cos": cos,
        "Tan": lambda x: sin(x) / cos(x),
        "Exp": lambda x: np.exp(x) + ulps(np.exp(x), 2 + np.floor(1.173 * np.abs(x))),
        "Log": lambda x: (
            np.log(x) + np.where(abs(x - 1.25) <= 0.75, share * 2**-21.41, ulps(np.log(x), 3))
        ),
        "Attention": attention,
    }


USUAL = "shapes: [[2000]], fills: [{uniform: [-80, 80]}]"
CASES = {
    "Gelu": USUAL + ", attrs: {approximate: tanh}",
    "Log": "shapes: [[2000]], fills: [{uniform: [0.1, 4]}]",
    "Attention": "shapes: [[1, 1, 8, 4]], fills: [{normal: [0, 2]}], attrs: {softcap: 8}",
}


@pytest.fixture
def status(results):
    def status(op, share, dtype="float32", **declaration):
        target, kernel = opconform.Target("t", **declaration), kernels(share)[op]
        target.kernel(op)(
            lambda *given, **attrs: kernel(*(x.astype(float) for x in given)).astype(dtype)
        )
        case = f"{{name: a, dtypes: [{dtype}], {CASES.get(op, USUAL)}}}"
        return results(f"{{op: {op}, cases: [{case}]}}", target)[0].status

    return status


@pytest.mark.parametrize("op", kernels(0))
def test_the_documented_errors_pass_only_if_they_are_declared(status, op):
    assert status(op, 1, fast_math=True) == status(op, -1, fast_math=True) == "passed"
    assert status(op, 1) == ("passed" if op == "Log" else "failed")
    assert status(op, 30 if op == "Attention" else 3, fast_math=True) == "failed"


def test_float64_has_no_approximate_instructions(status):
    assert status("Tanh", 1, "float64", fast_math=True) == "failed"
