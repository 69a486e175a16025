"""NumPy's factorizations."""

from typing import Any

import numpy as np

import opconform
from opconform_targets.numpy_target.widening import in_float32

target = opconform.Target("numpy")


@target.kernel("Det")
@in_float32
def det(x: Any) -> Any:
    return np.linalg.det(x)
