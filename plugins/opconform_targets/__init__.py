"""The built-in targets: one adapter per runtime, with its known failures.

Importing this package imports neither onnx nor any runtime.
"""

from typing import TYPE_CHECKING

from opconform import Model
from opconform_targets.onnx.backend import from_onnx_backend
from opconform_targets.onnx.function import from_onnx_runner

if TYPE_CHECKING:
    from onnx import ModelProto

__all__ = ["from_onnx_backend", "from_onnx_runner", "to_onnx"]


def to_onnx(model: Model, newest_opset: int | None = None) -> "ModelProto":
    """Return a model as an ONNX `ModelProto`. This needs the onnx package.

    The inputs in `model.constants` become initializers, and the others become the graph's inputs,
    under the same names. The outputs have no declared types, so that the runtime's own inference
    is tested, and so that an invalid model can be written too. ONNX's checker refuses such outputs:
    for a runtime that runs it, use `from_onnx_backend`.

    Args:
        model: A model as `Runtime.prepare` gets it. Its ops must be ONNX's, or `Reverse`.
        newest_opset: The last opset that the runtime reads. A newer model is lowered to it.

    Raises:
        opconform.Unsupported: The model can't be written in an opset that is old enough.

    Examples:
        >>> import opconform
        >>> import opconform_targets
        >>> from onnx.reference import ReferenceEvaluator
        >>> class Evaluator(opconform.Runtime):
        ...     def offers(self, op):
        ...         return op.name == "Neg"
        ...     def prepare(self, model):
        ...         proto = opconform_targets.to_onnx(model)
        ...         feeds = {x.name: model.inputs[x.name].copy() for x in proto.graph.input}
        ...         return lambda: ReferenceEvaluator(proto).run(None, feeds)
        >>> target = opconform.Target("evaluator", runtime=Evaluator())
    """
    from opconform_targets.onnx import model as builder

    return builder.to_onnx(model, newest_opset)
