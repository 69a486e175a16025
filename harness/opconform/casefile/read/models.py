"""Reads one sample of a case that names a whole `model`."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from opconform.casefile.read.inputs import Fields, read_input, tensor_fields
from opconform.casefile.read.sample_builder import SampleBuilder
from opconform.casefile.read.values import read_data, read_shape
from opconform.casefile.syntax.node import Node
from opconform.model.own_ops import users_op
from opconform.model.sample import Fill, Input, Sample
from opconform.model.signature import ModelError, Signature, signature_of
from opconform_reference.core.dtypes import Shape
from opconform_reference.core.op import Op

_NOT_FOR_A_MODEL = "op graph opset attrs axes outputs expect tolerance structure call vary"
_NOT_FOR_ITS_INPUTS = ("layout", "constant", "grad", "keep")


class ModelBuilder(SampleBuilder):
    @cached_property
    def op(self) -> Op:
        return users_op("", lambda *inputs: None)

    def is_readable(self) -> bool:
        return True

    def uses_default(self, variable: str) -> bool:
        return False

    def sample(self, prefix: str, name: str, seed: str) -> Sample | None:
        with self.start.source:
            for key in (key for key in _NOT_FOR_A_MODEL.split() if key in self.fields):
                raise self.fields[key].mistake(f"a case with a `model` has no `{key}`")
            return self._read(f"{prefix}/{name}", seed)
        return None

    def _read(self, sample_id: str, seed: str) -> Sample:
        at, max_bytes = self.get("model"), self.settings.max_bytes
        assert at
        with _located(at):
            path = at.source.path.parent / at.text("a file's name").replace("\\", "/")
            signature = signature_of(path, max_bytes)
        tensors = self._tensors_by_name(signature)
        node = self.given("dims")
        dims = {key.text(): size.integer(0) for key, size in node.entries()} if node else {}
        shapes = {name: x for name, each in tensors.items() if (x := _shape(each)) is not None}
        with _located(self.place("dims", "inputs", "model")):
            sizes = signature.sizes(shapes, dims)
        given = {name: _input(signature, name, each, sizes) for name, each in tensors.items()}
        with _located(self.place("inputs", "model")):
            return signature.sample(sample_id, self.case, seed, given, sizes, max_bytes)

    def _tensors_by_name(self, signature: Signature) -> dict[str, Fields]:
        tensors: dict[str, Fields] = {}
        for tensor in tensor_fields(node) if (node := self.given("inputs")) else ():
            if not tensor or "name" not in tensor:
                raise self.place("inputs").mistake("each input of a model needs its `name`")
            for key in (key for key in _NOT_FOR_ITS_INPUTS if key in tensor):
                raise tensor[key].mistake(f"an input of a model has no `{key}`")
            with _located(tensor["name"]):
                name = signature.input(tensor["name"].text()).name
            if tensors.setdefault(name, tensor) is not tensor:
                raise tensor["name"].mistake(f"the input {name!r} is given twice")
        return tensors


def _shape(tensor: Fields) -> Shape | None:
    shape = read_shape(tensor["shape"]) if "shape" in tensor else None
    data = read_data(tensor, shape, None)
    return data.shape if data else shape


def _input(signature: Signature, name: str, tensor: Fields, sizes: dict[str, int]) -> Input:
    """Read an input. What it leaves out is as the model declares it."""
    dtype = tensor["dtype"].dtype() if "dtype" in tensor else signature.input(name).dtype
    with _located(at := tensor["name"]):
        usual = signature.shape_of(name, sizes) if _shape(tensor) is None else None
        read = read_input(tensor, dtype, usual, {}, at)
        has_no_values = isinstance(read.content, Fill) and "fill" not in tensor
        return replace(read, content=signature.fill_of(name)) if has_no_values else read


@contextlib.contextmanager
def _located(at: Node) -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise at.mistake(str(error)) from None
