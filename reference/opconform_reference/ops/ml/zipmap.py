"""ZipMap: each row of scores becomes a map from label to score."""

import numpy as np

from opconform_reference.core.attr import Ints, Texts
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import ONNX_ML
from opconform_reference.core.validity import require
from opconform_reference.ops.ml import op


@op("ZipMap", {1: frozenset({DType.FLOAT32})}, domain=ONNX_ML)
def zipmap(
    x: Array, *, classlabels_int64s: Ints | None = None, classlabels_strings: Texts | None = None
) -> list[dict[int | str, float]]:
    require(
        bool(classlabels_int64s) != bool(classlabels_strings),
        "give exactly one of `classlabels_int64s` and `classlabels_strings`",
    )
    labels = classlabels_int64s or classlabels_strings or ()
    require(x.ndim in (1, 2), "the input must be one row of scores or a matrix of them")
    require(x.shape[-1] == len(labels), f"there are {len(labels)} labels for {x.shape[-1]} columns")
    require(len(set(labels)) == len(labels), "a label is repeated")
    return [dict(zip(labels, row, strict=True)) for row in np.atleast_2d(x)]
