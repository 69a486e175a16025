"""A model with its data, laid out as ONNX's own tests are."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import helper, numpy_helper

from opconform.model.program import Model
from opconform_targets.onnx.model import feeds, to_onnx


def onnx_files(model: Model, outputs: Sequence[Any], newest_opset: int | None) -> dict[str, bytes]:
    """Return a model and its data as files.

    Outputs that are not tensors get no type and no file.
    """
    proto = to_onnx(model, newest_opset)
    data = {f"input_{index}": pair for index, pair in enumerate(feeds(model).items())}
    for index, (declared, value) in enumerate(zip(proto.graph.output, outputs, strict=False)):
        if isinstance(value, np.ndarray):
            # ONNX's checker wants a type and a rank; the sizes stay the runtime's to infer.
            element = helper.np_dtype_to_tensor_dtype(value.dtype)
            declared.type.CopyFrom(helper.make_tensor_type_proto(element, [None] * value.ndim))
            data[f"output_{index}"] = declared.name, value
    files = {
        f"test_data_set_0/{stem}.pb": numpy_helper.from_array(array, name).SerializeToString()
        for stem, (name, array) in data.items()
    }
    return {"model.onnx": proto.SerializeToString(), **files}
