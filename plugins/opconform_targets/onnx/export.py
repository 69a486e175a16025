"""A model with its data, laid out as ONNX's own tests are."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.model.program import Model
from opconform_reference.core.containers import Container
from opconform_targets.onnx.model import feeds, to_onnx
from opconform_targets.onnx.values import declare_outputs, proto_of


def onnx_files(model: Model, outputs: Sequence[Any], newest_opset: int | None) -> dict[str, bytes]:
    """Return a model and its data as files.

    Outputs that hold maps get no type and no file.
    """
    proto = to_onnx(model, newest_opset)
    data: dict[str, tuple[str, Any]] = {
        f"input_{index}": pair for index, pair in enumerate(feeds(model).items())
    }
    kept = [x if isinstance(x, np.ndarray | Container) else None for x in outputs]
    declare_outputs(proto, kept)  # for ONNX's checker
    for index, (declared, value) in enumerate(zip(proto.graph.output, kept, strict=False)):
        if value is not None:
            data[f"output_{index}"] = declared.name, value
    files = {
        f"test_data_set_0/{stem}.pb": proto_of(array, name).SerializeToString()
        for stem, (name, array) in data.items()
    }
    return {"model.onnx": proto.SerializeToString(), **files}
