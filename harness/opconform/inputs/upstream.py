"""The gradient that the backward passes of the kernel and of the reference both start from."""

import numpy as np

from opconform.inputs.seeds import generator
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType, Shape


def upstream_gradient(number: int, shape: Shape, dtype: DType) -> Array:
    """Return normal values for one of a function's differentiable outputs.

    They depend on nothing else, so a reproducer gets the same ones. A loss gets a value that is
    neither 1, which hides a kernel that ignores it, nor close to 0.
    """
    rng = generator(f"upstream/{number}")
    values = rng.standard_normal(shape) if np.prod(shape) > 1 else rng.uniform(1.25, 1.75, shape)
    return dtypes.cast(np.asarray(values), dtype)
