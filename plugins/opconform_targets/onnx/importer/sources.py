"""Finds ONNX tests: folders that hold a model with its data, and ONNX's own node tests."""

import importlib
import json
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import onnx
from onnx import numpy_helper

from opconform.wording import describe_exception
from opconform_reference.core import dtypes
from opconform_reference.core.containers import Option, TensorSequence
from opconform_reference.core.tolerance import Tolerance, written_tolerance
from opconform_targets.onnx.nodes import NotConvertible, array_of, value_type

DataSet = tuple[list[Any], list[Any]]  # inputs and outputs


class OnnxTest(Protocol):
    name: str
    tolerance: Tolerance  # the test's own
    is_onnx_own: bool

    def model(self) -> Any: ...

    def data_sets(self, model: Any) -> list[DataSet]: ...


def folder_tests(*roots: Path) -> Iterator[OnnxTest]:
    """Yield the tests at or under the folders, each with a name of its own."""
    names: set[str] = set()
    for path in dict.fromkeys(
        x.resolve() for root in roots for x in sorted(root.rglob("model.onnx"))
    ):
        name = path.parent.name
        while name.lower() in names:
            name += "_"
        names.add(name.lower())
        yield _Folder(name, path.parent, is_onnx_own=False)


def node_tests() -> Iterator[OnnxTest]:
    """Yield ONNX's node tests.

    Older releases of onnx ship them as files, and later ones generate them.
    """
    shipped = Path(onnx.__file__).parent / "backend/test/data/node"
    if shipped.is_dir():
        for path in sorted(shipped.glob("*/model.onnx")):
            yield _Folder(path.parent.name, path.parent, is_onnx_own=True)
        return
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        generated = importlib.import_module("onnx.backend.test.case.node").collect_testcases()
    yield from map(_Generated, generated)


class _Generated:
    is_onnx_own = True

    def __init__(self, test: Any) -> None:
        self._test, self.name = test, test.name
        self.tolerance = written_tolerance(test.atol, test.rtol)

    def model(self) -> Any:
        return self._test.model

    def data_sets(self, model: Any) -> list[DataSet]:
        return self._test.data_sets  # type: ignore[no-any-return]


class _Folder:
    def __init__(self, name: str, folder: Path, is_onnx_own: bool) -> None:
        self.name, self._folder, self.is_onnx_own = name, folder, is_onnx_own
        self.tolerance = written_tolerance(atol=1e-7, rtol=1e-3)  # as ONNX's loader has it

    def model(self) -> Any:
        try:
            if (settings := self._folder / "data.json").exists():
                own = json.loads(settings.read_bytes())
                atol, rtol = self.tolerance.atol, self.tolerance.rtol
                self.tolerance = written_tolerance(own.get("atol", atol), own.get("rtol", rtol))
            return onnx.load(self._folder / "model.onnx")
        except Exception as error:
            raise NotConvertible(f"it can't be read: {describe_exception(error)}") from None

    def data_sets(self, model: Any) -> list[DataSet]:
        folders = sorted(self._folder.glob("test_data_set_*"), key=lambda x: (len(x.name), x.name))
        if not folders:
            raise NotConvertible("it has no test_data_set_* folder")
        inputs, outputs = fed_inputs(model), model.graph.output
        try:
            return [(_read(x, "input", inputs), _read(x, "output", outputs)) for x in folders]
        except Exception as error:
            raise NotConvertible(f"its data can't be read: {describe_exception(error)}") from None


def fed_inputs(model: Any) -> list[Any]:
    """Return the inputs that must be fed. Old models list their initializers as inputs too."""
    initializers = {each.name for each in model.graph.initializer}
    return [each for each in model.graph.input if each.name not in initializers]


def as_declared(values: Sequence[Any], declared: Sequence[Any]) -> list[Any]:
    """Return a data set's inputs or outputs as our values, given their `ValueInfoProto`s."""
    if len(values) != len(declared):
        raise NotConvertible(f"a data set has {len(values)} values for {len(declared)} names")
    return [_as_value(value, each.type) for value, each in zip(values, declared, strict=True)]


def _as_value(value: Any, kind: Any) -> Any:
    if kind.HasField("optional_type"):
        inner = kind.optional_type.elem_type
        element, named = [] if value is None else [_as_value(value, inner)], value_type(inner)
        return Option(element, named.dtype, named.is_sequence)
    if kind.HasField("sequence_type") and kind.sequence_type.elem_type.HasField("tensor_type"):
        items = (_as_value(item, kind.sequence_type.elem_type) for item in value)
        return TensorSequence(items, value_type(kind).dtype)
    if isinstance(value, onnx.TensorProto):
        return array_of(value)
    if not isinstance(value, np.ndarray | np.generic | int | float | str):
        return value
    array = np.asarray(value)
    if array.dtype.kind in "OSU":
        texts = [x.decode() if isinstance(x, bytes) else str(x) for x in array.flat]
        return np.array(texts, object).reshape(array.shape)
    if dtypes.name_of(array.dtype) not in dtypes.ALL:
        raise NotConvertible(f"opconform has no dtype {array.dtype}")
    return array


def _read(folder: Path, stem: str, declared: Any) -> list[Any]:
    values: list[Any] = []
    for index, each in enumerate(declared):
        content = (folder / f"{stem}_{index}.pb").read_bytes()
        if each.type.HasField("sequence_type"):
            values.append(numpy_helper.to_list(onnx.SequenceProto.FromString(content)))
        elif each.type.HasField("optional_type"):
            values.append(numpy_helper.to_optional(onnx.OptionalProto.FromString(content)))
        else:
            values.append(numpy_helper.to_array(onnx.load_tensor_from_string(content)))
    return values
