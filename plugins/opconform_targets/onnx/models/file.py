"""Reads a model's file. Weights in external files stay on disk until they are needed."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import onnx
from onnx.external_data_helper import ExternalDataInfo, uses_external_data

from opconform.model.signature import ModelError
from opconform.wording import describe_exception


class OnnxFile:
    """Raises `ModelError` if the file is corrupt, too large, or lacks its external data."""

    def __init__(self, path: Path, max_bytes: int) -> None:
        self.path = path
        if not path.is_file():
            raise ModelError(f"there is no file {path}")
        self.size = path.stat().st_size
        self._require_size(max_bytes)
        try:
            self.proto = onnx.load_model_from_string(path.read_bytes())
        except Exception as error:
            problem = describe_exception(error)
            raise ModelError(f"{path.name} is damaged, or is no ONNX model ({problem})") from None
        if not (self.proto.graph.output and self.proto.opset_import):
            raise ModelError(f"{path.name} is damaged, or is no ONNX model: it has no graph to run")
        if self.proto.graph.sparse_initializer:
            raise ModelError(f"{path.name} has sparse initializers, which opconform can't read")
        self.size += sum(self._place_of(each)[2] for each in _external_tensors(self.proto))
        self._require_size(max_bytes)

    def serialized(self) -> bytes:
        """Return the whole model as one message, with its external data inside."""
        content = self.path.read_bytes()
        if not any(True for _ in _external_tensors(self.proto)):
            return content
        self.load_into(model := onnx.load_model_from_string(content))
        return bytes(model.SerializeToString())

    def load_into(self, model: Any) -> None:
        """Read the data of each tensor of a model that refers to one of this model's files."""
        for tensor in _external_tensors(model):
            self.load(tensor)

    def load(self, tensor: Any) -> None:
        file, offset, length = self._place_of(tensor)
        with file.open("rb") as data:
            data.seek(offset)
            tensor.raw_data = data.read(length)
        tensor.ClearField("external_data")
        tensor.ClearField("data_location")

    def _require_size(self, max_bytes: int) -> None:
        if self.size > max_bytes:
            raise ModelError(
                f"{self.path.name} has {self.size:,} bytes, which is over the limit of "
                f"{max_bytes:,}: raise it with --max-bytes, or pytest's --opconform-max-bytes"
            )

    def _place_of(self, tensor: Any) -> tuple[Path, int, int]:
        """Return the file, the offset and the length of a tensor's external data."""
        about = f"the tensor {tensor.name!r} of {self.path.name}"
        try:
            info = ExternalDataInfo(tensor)
            file = (self.path.parent / info.location).resolve()
        except ValueError as error:
            raise ModelError(f"{about} has invalid external data: {error}") from None
        # In a model hub's cache, the model and its data are both links into one other folder.
        folders = self.path.parent.resolve(), self.path.resolve().parent
        if not any(map(file.is_relative_to, folders)):
            raise ModelError(f"{about} points outside the model's folder, to {info.location!r}")
        if not file.is_file():
            raise ModelError(f"{about} is in the file {info.location!r}, which is missing")
        offset, size = info.offset or 0, file.stat().st_size
        length = size - offset if info.length is None else info.length
        if not 0 <= offset <= offset + length <= size:
            raise ModelError(f"{about} lies past the end of {info.location!r}: is it cut short?")
        return file, offset, length


def serialized_from_text(text: str) -> bytes:
    return bytes(onnx.parser.parse_model(text).SerializeToString())


def subgraphs(node: Any) -> Iterator[Any]:
    for attribute in node.attribute:
        yield from [attribute.g] if attribute.HasField("g") else attribute.graphs


def _external_tensors(model: Any) -> Iterator[Any]:
    nodes = [*model.graph.node, *(node for each in model.functions for node in each.node)]
    return filter(uses_external_data, [*model.graph.initializer, *_tensors_in(nodes)])


def _tensors_in(nodes: Iterable[Any]) -> Iterator[Any]:
    for node in nodes:
        yield from (attribute.t for attribute in node.attribute if attribute.HasField("t"))
        for graph in subgraphs(node):
            yield from [*graph.initializer, *_tensors_in(graph.node)]
