"""Reads an attr that is a tensor."""

import math

from opconform.casefile.read.fills import check_fill_shape, read_fill
from opconform.casefile.read.values import read_data, read_shape
from opconform.casefile.syntax import limits
from opconform.casefile.syntax.node import Node
from opconform.inputs.generate import array_for
from opconform.model.sample import Data, Fill, Input
from opconform_reference.core.attr import Tensor
from opconform_reference.core.dtypes import DType

_KEYS = ("shape", "dtype", "values", "file", "fill")


def read_tensor(node: Node) -> Tensor:
    """An attr is part of the op, so its generated values do not depend on the run's seed."""
    fields = node.fields(_KEYS, "a tensor, such as {values: [1, 2], dtype: int64}")
    dtype = fields["dtype"].dtype() if "dtype" in fields else DType.FLOAT32
    shape = read_shape(fields["shape"]) if "shape" in fields else None
    content: Data | Fill = Fill()
    if data := read_data(fields, shape, dtype):
        if "fill" in fields:
            raise fields["fill"].mistake("a tensor with `values` or a `file` has no `fill`")
        shape, content = data.shape, data
    elif shape is None:
        raise node.mistake("the tensor has no shape: give it `shape` or `values`")
    elif "fill" in fields:
        content = read_fill(fields["fill"], dtype)
        check_fill_shape(fields["fill"], content, shape)
    if math.prod(shape) > limits.ATTR_ELEMENTS:
        raise node.mistake(f"the attr is over the limit of {limits.ATTR_ELEMENTS:,} elements")
    return Tensor(array_for(Input(shape, dtype, content), f"attr/{shape}"))
