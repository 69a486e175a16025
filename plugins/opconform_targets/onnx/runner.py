"""What the adapters of all ONNX runtimes have in common. It imports no runtime."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from opconform.model.program import Model
from opconform.target.runtime import Runtime
from opconform_reference.core.containers import unwrapped
from opconform_reference.core.op import ONNX, ONNX_ML, USERS, Op
from opconform_reference.core.outputs import map_tensors


class OnnxRunner(Runtime):
    """A runtime that reads ONNX models. A subclass adds `prepare_onnx`."""

    takes_any_value = True
    domains: tuple[str, ...] = (ONNX, ONNX_ML)  # those whose bundled ops it is asked to run

    @property
    def newest_opset(self) -> int | None:
        """The last opset that the runtime reads, if it is older than the suite."""
        return None

    def offers(self, op: Op) -> bool:
        return op.domain in (*self.domains, USERS) or op.name == "Reverse"

    def prepare(self, model: Model) -> Callable[[], Sequence[Any]]:
        from opconform_targets.onnx.model import feeds, to_onnx

        return self.prepare_onnx(
            to_onnx(model, self.newest_opset).SerializeToString(), feeds(model)
        )

    @abstractmethod
    def prepare_onnx(self, model: bytes, feeds: Mapping[str, Any]) -> Callable[[], Sequence[Any]]:
        """Return a function that runs a serialized model, as `prepare` does for a sample."""

    def export(self, model: Model, outputs: Sequence[Any]) -> dict[str, bytes]:
        """Return the files of a reproducer, given the right outputs."""
        from opconform_targets.onnx.export import onnx_files

        return onnx_files(model, outputs, self.newest_opset)


def fed(value: Any) -> Any:
    """Return a copy of an input as runtimes' Python APIs take it: an array, a list, or None."""
    copy = unwrapped(map_tensors(lambda x: np.array(x, order="C"), value))
    return list(copy) if isinstance(copy, list) else copy
