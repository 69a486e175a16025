"""What the adapters of all ONNX runtimes have in common. It imports no runtime."""

from collections.abc import Sequence
from typing import Any

from opconform.model.program import Model
from opconform.target.runtime import Runtime
from opconform_reference.core.op import ONNX, ONNX_ML, Op


class OnnxRunner(Runtime):
    """A runtime that reads ONNX models. A subclass adds `prepare`."""

    @property
    def newest_opset(self) -> int | None:
        """The last opset that the runtime reads, if it is older than the suite."""
        return None

    def offers(self, op: Op) -> bool:
        return op.domain in (ONNX, ONNX_ML) or op.name == "Reverse"

    def export(self, model: Model, outputs: Sequence[Any]) -> dict[str, bytes]:
        """Return the files of a reproducer, given the right outputs."""
        from opconform_targets.onnx.export import onnx_files

        return onnx_files(model, outputs, self.newest_opset)
