"""What ONNX's definitions do to an activation's constants."""

import numpy as np

from opconform_reference.bounds import finite
from opconform_reference.context import Context
from opconform_reference.dtypes import round_to


def cast_error(constant: float, ctx: Context) -> float:
    """The relative error of a constant that is stored as float32, then cast to the data's dtype."""
    cast = round_to(round_to(np.array(constant), "float32"), ctx.dtype)
    return float(finite(np.abs(cast / constant - 1)))
