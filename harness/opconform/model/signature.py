"""A whole model's signature, and the sample that it makes with the inputs that a user gives."""

import importlib
import math
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from opconform.model.program import Program
from opconform.model.sample import Case, Fill, Input, ModelFile, Sample
from opconform.wording import show, unknown
from opconform_reference.core.dtypes import DType, Shape
from opconform_reference.core.tolerance import AUTO

_BATCH, _SEQUENCE, _IMAGE_SIDE = 1, 16, 64  # for dynamic dimensions that nothing sets


class ModelError(Exception):
    """Says what is wrong with a model's file, or with the inputs for it."""


class DeclaredInput(NamedTuple):
    name: str
    dtype: DType
    dims: tuple[int | str, ...] | None  # a dynamic one has a name; None if the rank is unknown
    fill: Fill | None  # of valid values; None if only the user can tell which those are
    has_default: bool


class Signature(NamedTuple):
    file: ModelFile
    opset: int
    inputs: tuple[DeclaredInput, ...]

    def input(self, name: str) -> DeclaredInput:
        declared = {each.name: each for each in self.inputs}
        if name not in declared:
            fed = [each.name for each in self.inputs if not each.has_default]
            raise ModelError(f"{self.file.path.name} has an {unknown('input', name, fed)}")
        return declared[name]

    def sizes(self, shapes: Mapping[str, Shape], dims: Mapping[str, int]) -> dict[str, int]:
        """Return the size of each dynamic dimension, given some inputs' shapes and some sizes."""
        names = [dim for each in self.inputs for dim in each.dims or () if isinstance(dim, str)]
        for name in (name for name in dims if name not in names):
            raise ModelError(unknown("dimension", name, names) if names else "no size is dynamic")
        sizes = dict(dims)
        for name, shape in shapes.items():
            _bind(self.input(name), shape, sizes, dims)
        # The total length of a decoder's tokens comes last, since it depends on the others.
        places = [
            (_is_total(dim), -len(each.dims), axis, dim)
            for each in self.inputs
            if each.dims
            for axis, dim in enumerate(each.dims)
            if isinstance(dim, str)
        ]
        for _, minus_rank, axis, dim in sorted(places):
            sizes.setdefault(dim, _usual_size(dim, axis, -minus_rank, sizes))
        return sizes

    def shape_of(self, name: str, sizes: Mapping[str, int]) -> Shape:
        if (dims := self.input(name).dims) is None:
            raise ModelError(f"the model does not say what shape {name!r} has, so it must be given")
        return tuple(sizes[dim] if isinstance(dim, str) else dim for dim in dims)

    def fill_of(self, name: str) -> Fill:
        if (fill := self.input(name).fill) is None:
            unsure = [x for x in self.inputs if x.fill is None and not x.has_default]
            listed = ", ".join(f"{x.name} ({x.dtype} {show(x.dims or ())})" for x in unsure)
            raise ModelError(f"only you can tell which values are valid, so give these: {listed}")
        return fill

    def sample(
        self,
        sample_id: str,
        case: Case,
        seed: str,
        given: Mapping[str, Input],
        sizes: Mapping[str, int],
        max_bytes: int,
    ) -> Sample:
        """Return the model's sample. The inputs that are not given are generated."""
        inputs = tuple(
            given.get(x.name)
            or Input(self.shape_of(x.name, sizes), x.dtype, self.fill_of(x.name), name=x.name)
            for x in self.inputs
            if x.name in given or not x.has_default
        )
        for name, each in given.items():
            if each.dtype != (dtype := self.input(name).dtype):
                raise ModelError(f"the model takes {name!r} as {dtype}, not as {each.dtype}")
        if (size := sum(math.prod(x.shape) * x.dtype.itemsize for x in inputs)) > max_bytes:
            raise ModelError(f"inputs of {size:,} bytes are over the limit of {max_bytes:,}")
        return Sample(
            id=sample_id,
            name=sample_id.rpartition("/")[2],
            case=case,
            seed=seed,
            op=None,
            opset=self.opset,
            dtype=inputs[0].dtype if inputs else DType.FLOAT32,
            inputs=inputs,
            attrs={},
            written_attrs=frozenset(),
            outputs=0,
            expect=(),
            error=None,
            tolerance=AUTO,
            graph=Program((), ()),  # its steps are known only as it runs, since it computes shapes
            model=self.file,
        )


def model_support() -> ModuleType:
    """Return the package that reads and judges ONNX models."""
    try:
        return importlib.import_module("opconform_targets.onnx.models")
    except ModuleNotFoundError as error:
        raise ModelError(f"models need the {error.name} package: pip install onnx") from None


def signature_of(path: Path, max_bytes: int) -> Signature:
    signature: Signature = model_support().read_signature(path, max_bytes)
    return signature


def _bind(
    declared: DeclaredInput, shape: Shape, sizes: dict[str, int], chosen: Mapping[str, int]
) -> None:
    """Take the sizes of an input's dynamic dimensions from its shape."""
    if declared.dims is None:
        return
    wanted = [chosen.get(dim, dim) if isinstance(dim, str) else dim for dim in declared.dims]
    pairs = list(zip(wanted, shape, strict=False))
    if len(wanted) != len(shape) or any(isinstance(dim, int) and dim != n for dim, n in pairs):
        spelled = ", ".join(map(str, wanted))
        raise ModelError(f"the model takes {declared.name!r} as [{spelled}], not as {show(shape)}")
    sizes.update({dim: n for dim, n in pairs if isinstance(dim, str) and dim not in sizes})


def _is_total(dim: str) -> bool:
    return "total" in dim.lower() or ("past" in dim.lower() and "+" in dim)


def _usual_size(dim: str, axis: int, rank: int, sizes: Mapping[str, int]) -> int:
    if _is_total(dim):
        lengths = [n for name, n in sizes.items() if "seq" in name.lower() and not _is_total(name)]
        return sum(lengths) or _SEQUENCE
    if "past" in dim.lower():
        return 0
    if "batch" in dim.lower() or (axis == 0 and rank > 1):
        return _BATCH
    return _IMAGE_SIDE if rank > 3 and "seq" not in dim.lower() else _SEQUENCE
