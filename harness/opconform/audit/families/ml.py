"""Bugs of ZipMap."""

from typing import Any

import numpy as np

from opconform.audit.fault import fault, right_result
from opconform_reference.core.call import Call

LABELS = ("classlabels_int64s", "classlabels_strings")


@fault("sorts the labels, but not their columns", "ZipMap")
def labels_sorted(call: Call) -> Any:
    return right_result(call, **{name: tuple(sorted(call.attrs[name] or ())) for name in LABELS})


@fault("reads the scores column by column", "ZipMap")
def column_major(call: Call) -> Any:
    x = np.asarray(call.inputs[0])
    return right_result(call, x.ravel().reshape(x.shape, order="F"))


@fault("returns only the first row", "ZipMap")
def first_row(call: Call) -> Any:
    return right_result(call)[0][:1]


@fault("keeps integer labels in 32 bits", "ZipMap")
def narrow_labels(call: Call) -> Any:
    if not call.attrs["classlabels_int64s"]:
        return None
    return [
        {(label + 2**31) % 2**32 - 2**31: score for label, score in row.items()}
        for row in right_result(call)[0]
    ]
