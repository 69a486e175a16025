"""Relu and its relatives."""

import numpy as np

from opconform_reference.bounds import selected
from opconform_reference.dtypes import BF16, FLOATS, SIGNED, Array
from opconform_reference.op import op
from opconform_reference.outputs import Expected


@op("Relu", {6: FLOATS, 13: FLOATS | BF16, 14: FLOATS | BF16 | SIGNED})
def relu(x: Array) -> Expected:
    return selected(np.maximum(x, 0))
