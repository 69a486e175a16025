"""Says what the wrong elements of a tensor have in common, when they do."""

import numpy as np

from opconform.compare.elements import Measure
from opconform_reference.dtypes import Array
from opconform_reference.outputs import Expected


def diagnose(actual: Array, expected: Expected, found: Measure) -> str | None:
    length = actual.shape[-1]
    columns = np.flatnonzero((~found.right).reshape(-1, length).any(0))
    for width in (64, 32, 16, 8, 4):
        whole, rest = divmod(length, width)
        if whole and rest and np.array_equal(columns, np.arange(length - rest, length)):
            return (
                f"only the last {rest} of axis {actual.ndim - 1} "
                f"({length} = {whole} x {width} + {rest}): an unhandled vector tail?"
            )
    return None
