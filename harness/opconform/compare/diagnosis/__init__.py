"""Says what the wrong elements of a tensor have in common, when they do.

A wrong hint costs more time than none, so each pattern must be one that chance seldom makes.
"""

import numpy as np

from opconform.compare.diagnosis.places import locate
from opconform.compare.diagnosis.values import Values, explain, imprecision, overflow, rearrangement
from opconform.compare.elements import Measure
from opconform_reference.core.dtypes import Array
from opconform_reference.core.outputs import Expected

_GROSS = 8  # times as far off as any other element


def diagnose(actual: Array, expected: Expected, found: Measure) -> str | None:
    wrong = ~found.right
    values = Values(
        actual.astype(np.float64),
        expected.value.astype(np.float64),
        np.broadcast_to(found.limit, actual.shape),
        wrong,
        expected.dtype,
    )
    if moved := rearrangement(values):
        return moved
    zeros = wrong & (values.got == 0) & (expected.dtype.is_float)
    if place := locate(wrong, suspect=bool((zeros == wrong).all())):
        part = values.within(place.region)
        if not place.is_tail and (cause := explain(part) or overflow(part)):
            return f"only {place.name}, where {cause}"
        return f"only {place.name}{place.hint}"
    if cause := explain(values) or overflow(values):
        return cause
    # One mistake can spoil its neighbours a little, as a dropped term does a softmax's row.
    for name, worst in (("zeros", zeros), ("gross errors", _gross(values))):
        if place := locate(worst, suspect=worst is zeros):
            return f"the {name} are only in {place.name}{place.hint}"
    return imprecision(values)


def _gross(values: Values) -> Array:
    """Return the wrong elements above the widest gap in the sizes of the errors, if it is wide."""
    error = np.nan_to_num(np.abs(values.got - values.want), nan=np.inf, posinf=np.inf)
    sizes = np.sort(error[values.wrong])
    # Among the smallest errors, wide gaps come by chance.
    sizes = sizes[len(sizes) // 4 :]
    gaps = np.nan_to_num(sizes[1:] / sizes[:-1], nan=1.0)
    if not gaps.size or gaps.max() < _GROSS:
        return np.zeros_like(values.wrong)
    gross: Array = values.wrong & (error > sizes[gaps.argmax()])
    return gross
