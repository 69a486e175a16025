"""Bugs in a path that only some sizes, dtypes or pairs of features take."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.fault import fault, given, right_result
from opconform.audit.generic.damage import reading, writing
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, DType, cast, widen

UNARY = ("Exp", "Erf", "Gelu", "Softplus", "Sigmoid", "Tanh", "Relu")
ELEMENTWISE = (*UNARY, "Add", "Mul", "Cast", "QuantizeLinear")
NORMALIZING = ("Softmax", "LogSoftmax", "LayerNormalization", "RMSNormalization")
REDUCING = ("ReduceSum", "ReduceMean", "ReduceMax", "ArgMax")
ROWWISE = (*NORMALIZING, *REDUCING, "CumSum")
PRODUCTS = ("MatMul", "Gemm", "Conv")
_THREADED = 2**16  # elements, past which kernels share the work out


def path(bug: str, ops: tuple[str, ...], taken: Callable[[Call], Any], keeps: int = 0) -> None:
    """Declare a kernel that writes only so many elements on the calls that take some path."""

    def cut_short(y: Array) -> Array:
        return np.where(np.arange(y.size).reshape(y.shape) < keeps, y, np.zeros_like(y))

    fault(bug, *ops)(lambda call: writing(cut_short)(call) if taken(call) else None)


def loses_leftovers(*ops: str) -> None:
    @fault("loses what is left over when threads share a large output", *ops)
    def kernel(call: Call) -> Any:
        y = right_result(call)[0]
        y.flat[y.size // 4 * 4 :] = 0
        return y if y.size > _THREADED else None


def _width(call: Call) -> int:
    return math.prod(given(call, 0).shape[-1:])


def _has_past(call: Call, least: int) -> bool:
    return given(call, 4) is not None and given(call, 4).shape[2] >= least


def _are_equal_batches(call: Call) -> bool:
    a, b = (given(call, index).shape[:-2] for index in (0, 1))
    return a != b and math.prod(a) == math.prod(b) > 1


path(
    "goes wrong when its blocks of 1024 leave no tail",
    (*ELEMENTWISE, *ROWWISE, "MatMul", "Gemm"),
    lambda call: _width(call) % 1024 == 0,
)
path("has no kernel for rows of 513 to 1023", ROWWISE, lambda call: 512 < _width(call) < 1024)
path(
    "goes wrong when three warps share a row",
    (*ROWWISE, "MatMul", "Gemm", "Attention"),
    lambda call: _width(call) == 96,
)
path(
    "launches at most 65535 blocks along its first axis",
    (*ROWWISE, *PRODUCTS),
    lambda call: given(call, 0).ndim > 1 and len(given(call, 0)) > 65535,
    keeps=65535,
)
path(
    "launches at most 2^20 threads, each for one element",
    ELEMENTWISE,
    lambda call: given(call, 0).size > 2**20,
    keeps=2**20,
)
path(
    "packs only the first 128 rows of A when the sums take several blocks",
    ("MatMul", "Gemm"),
    lambda call: given(call, 0).ndim == 2 and len(given(call, 0)) > 128 and _width(call) > 256,
    keeps=128,
)
path(
    "goes wrong in its depthwise kernel for 5 x 5 windows with strides",
    ("Conv",),
    lambda call: given(call, 1).shape[1:] == (1, 5, 5) and 2 in (call.attrs["strides"] or ()),
)
path(
    "skips causal blocks without regard to a long cache",
    ("Attention",),
    lambda call: call.attrs["is_causal"] and _has_past(call, 64),
)
path("does not broadcast batches that are equal in number", ("MatMul",), _are_equal_batches)


@fault("drops every dimension of 1, not only the reduced ones", *REDUCING)
def squeezes_all(call: Call) -> Any:
    return None if call.attrs["keepdims"] else np.squeeze(right_result(call)[0])


@fault("uses the stride of the height for the depth too", "Conv")
def depth_stride_of_height(call: Call) -> Any:
    strides: tuple[int, ...] = call.attrs["strides"] or ()
    return right_result(call, strides=(strides[1], *strides[1:])) if len(strides) == 3 else None


@fault("reads bfloat16 by way of float16", "Add", "Mul", *PRODUCTS, "Attention", *ROWWISE)
def bfloat16_through_float16(call: Call) -> Any:
    def narrowed(x: Array) -> Array | None:
        return cast(widen(x), "float16") if x.dtype == given(call, 0).dtype else None

    return reading(narrowed)(call) if call.dtype == "bfloat16" else None


@fault("reads float16 subnormals as zero", "Add", "Mul", *PRODUCTS, *REDUCING, "CumSum")
def subnormals_are_zero(call: Call) -> Any:
    flushing = reading(lambda x: np.where(np.abs(x) < DType.FLOAT16.min_normal, 0, x))
    return flushing(call) if call.dtype == "float16" else None


@fault("keeps indices in lanes as narrow as its bytes", "ArgMax")
def indices_in_bytes(call: Call) -> Any:
    return right_result(call)[0] % 256 if call.dtype in ("int8", "uint8") else None


@fault("starts from -127 for int8", "ReduceMax")
def starts_above_the_least(call: Call) -> Any:
    least = DType.INT8.limits[0]
    return np.maximum(right_result(call)[0], least + 1) if call.dtype == "int8" else None
