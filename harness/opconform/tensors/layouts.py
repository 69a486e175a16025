"""Where each layout puts an array's elements in memory."""

import numpy as np

from opconform_reference.dtypes import Array


def bytes_of(array: Array) -> Array:
    """Its elements' bytes in row-major order; a view, if they lie so."""
    return array.ravel().view(np.uint8)
