"""What the adapters of all ONNX runtimes have in common. It imports no runtime."""

from collections.abc import Sequence
from typing import Any

from opconform.program import Model
from opconform_reference.op import ONNX, ONNX_ML, Op


class OnnxRunner:
    def offers(self, op: Op) -> bool:
        return op.domain in (ONNX, ONNX_ML) or op.name == "Reverse"

    def export(self, model: Model, outputs: Sequence[Any]) -> dict[str, bytes]:
        """The files of a reproducer, given the right outputs."""
        from opconform_targets.onnx_export import onnx_files

        return onnx_files(model, outputs, getattr(self, "_newest_opset", None))
