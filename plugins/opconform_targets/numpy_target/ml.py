"""The ai.onnx.ml ops, in plain Python over NumPy's rows."""

from typing import Any

import numpy as np
import numpy.typing as npt

import opconform

target = opconform.Target("numpy")


@target.kernel("ZipMap", layouts=True)
def zipmap(
    x: npt.NDArray[Any],
    *,
    classlabels_int64s: tuple[int, ...] | None,
    classlabels_strings: tuple[str, ...] | None,
) -> list[dict[Any, float]]:
    (labels,) = filter(None, (classlabels_int64s, classlabels_strings))
    return [dict(zip(labels, row, strict=True)) for row in np.atleast_2d(x).tolist()]
