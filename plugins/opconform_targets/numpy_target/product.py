"""NumPy's matrix products."""

from typing import Any

import numpy as np

import opconform
from opconform_targets.numpy_target.widening import in_float32

target = opconform.Target("numpy")


@target.kernel("MatMul")
@in_float32
def matmul(a: Any, b: Any) -> Any:
    return np.matmul(a, b)


@target.kernel("Gemm", dtypes=["float16", "bfloat16", "float32", "float64"])
@target.kernel("Gemm", dtypes=["float16", "bfloat16", "float32", "float64"], since=29)
@in_float32
def gemm(
    a: Any, b: Any, c: Any = None, *, alpha: float, beta: float, transA: bool, transB: bool
) -> Any:
    product = alpha * np.matmul(a.mT if transA and a.ndim > 1 else a, b.T if transB else b)
    return product if c is None or not beta else product + beta * c


@target.kernel("Einsum")
@in_float32
def einsum(*inputs: Any, equation: str) -> Any:
    return np.einsum(equation, *inputs)
