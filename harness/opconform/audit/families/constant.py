"""Bugs of Constant and ConstantOfShape."""

from typing import Any

import numpy as np

from opconform.audit.fault import data, fault, right_result
from opconform_reference.core.call import Call


@fault("gives a vector of one element for a scalar", "Constant", "ConstantOfShape")
def scalar_as_vector(call: Call) -> Any:
    return np.atleast_1d(right_result(call)[0])


@fault("gives a scalar for a list of one element", "Constant")
def vector_as_scalar(call: Call) -> Any:
    [y] = right_result(call)
    return y.reshape(()) if y.shape == (1,) else None


@fault("puts a sparse tensor's values first, without reading their indices", "Constant")
def sparse_values_packed(call: Call) -> Any:
    if not call.attrs["sparse_value"]:
        return None
    [y] = right_result(call)
    return y.ravel()[np.argsort(y.ravel() == 0, stable=True)].reshape(y.shape)


@fault("reads the shape backwards", "ConstantOfShape")
def shape_reversed(call: Call) -> Any:
    return right_result(call, data(call)[::-1])


@fault("takes a size of 0 for 1", "ConstantOfShape")
def no_empty_axis(call: Call) -> Any:
    return right_result(call, np.maximum(data(call), 1))


@fault("fills memory with the value's first byte", "ConstantOfShape")
def first_byte_only(call: Call) -> Any:
    [y] = right_result(call)
    return np.frombuffer(y.tobytes()[:1] * y.nbytes, y.dtype).reshape(y.shape)
