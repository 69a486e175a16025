"""Bugs in the slow path that elementwise kernels keep for subnormal numbers."""

from typing import Any

import numpy as np

from opconform.audit.fault import WrongKernel, fault, right_result
from opconform_reference.catalog import bundled_ops
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import DType, widen


def _ops_of(dtype: DType) -> list[str]:
    """Return the elementwise ops that take the dtype."""
    families = ("unary", "activation", "binary")
    ops = (op for op in bundled_ops() if op.family in families or op.name == "Cast")
    return sorted({op.name for op in ops if dtype in op.dtypes})


def _junk_for_subnormals(dtype: DType) -> WrongKernel:
    def kernel(call: Call) -> Any:
        y, *others = right_result(call)
        for x in call.inputs:
            if x is not None and x.dtype == dtype:
                y = np.where((x != 0) & (np.abs(x) < dtype.min_normal), 7, widen(y))
        return (y, *others)

    return kernel


_QUANTIZERS = ("QuantizeLinear", "DequantizeLinear", "DynamicQuantizeLinear")

for _dtype, _more in ((DType.FLOAT32, _QUANTIZERS), (DType.FLOAT64, ())):
    _declare = fault(f"returns 7 for a subnormal {_dtype}", *_ops_of(_dtype), *_more)
    _declare(_junk_for_subnormals(_dtype))
