"""Writes case files from arrays, so that they read back bit for bit (but for a NaN's payload).

A case is a mapping with a case file's keys. `tensor`, `output`, `graph` and `tolerance` make its
parts, and `case_files` turns cases into the contents of files.
"""

import io
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import yaml

from opconform.model.program import FromTensor, Program, Step, Subgraph
from opconform.model.sample import Calling
from opconform_reference.core import dtypes
from opconform_reference.core.attr import Tensor
from opconform_reference.core.containers import Option, TensorSequence, ValueType
from opconform_reference.core.dtypes import Array, dtype_of
from opconform_reference.core.op import Attrs
from opconform_reference.core.tolerance import Tolerance

LARGEST_WRITTEN = 1024  # elements; a larger tensor goes in a .npy file


def tensor(array: Any, **keys: Any) -> dict[str, Any]:
    """Return an input or an expected tensor. `keys` are its other keys; None leaves one out."""
    given = {key: value for key, value in keys.items() if value is not None}
    given["dtype"] = dtype_of(array)
    if isinstance(array, Option):
        empty: dict[str, Any] = {"optional": "empty", "sequence": [] if array.of_sequence else None}
        return {**given, **(tensor(array[0], optional="present") if array else empty)}
    if isinstance(array, TensorSequence):
        return {**given, "sequence": [{**tensor(item), "dtype": None} for item in array]}
    return {**given, "shape": array.shape, "values": array}


def output(value: Any, **keys: Any) -> dict[str, Any]:
    """Return an expected output as a case file spells it, from an array, a list or a mapping."""
    if isinstance(value, Option):
        return output(value[0], **keys) if value else {"optional": "empty"}
    if isinstance(value, list):
        return {**keys, "sequence": [output(item) for item in value]}
    if isinstance(value, Mapping):
        return {**keys, "map": {key: _numbers(np.asarray(x)) for key, x in value.items()}}
    return tensor(np.asarray(value), **keys)


def attrs(values: Attrs, names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in names and value is not None}


def attrs_of(step: Step) -> dict[str, Any] | None:
    """Return the attrs that a step spells out, with floats in float32's digits."""

    def spelled(name: str, value: Any) -> Any:
        if step.op.attrs[name].kind not in ("float", "floats") or isinstance(value, FromTensor):
            return value
        return np.array(value, np.float32)

    return {x: spelled(x, value) for x, value in attrs(step.attrs, step.written).items()} or None


def graph(program: Program) -> dict[str, Any]:
    nodes = [
        {
            "name": step.name,
            "op": step.op.name,
            "inputs": step.inputs,
            "outputs": step.outputs,
            "attrs": attrs_of(step),
        }
        for step in program.steps
    ]
    return {"nodes": nodes, "outputs": program.outputs}


def calling(given: Calling) -> dict[str, Any] | None:
    usual = Calling()._asdict()
    return {key: value for key, value in given._asdict().items() if value != usual[key]} or None


def tolerance(limit: Tolerance) -> Any:
    """Return the tolerance for one dtype, as a case file spells it."""
    forms: dict[str, dict[str, float]] = {
        "close": {"atol": limit.atol, "rtol": limit.rtol},
        "ulp": {"ulp": limit.ulp},
    }
    if limit.kind in forms:
        return {**forms[limit.kind], "mismatch": limit.mismatch or None}
    return {"default": limit.kind, "mismatch": limit.mismatch} if limit.mismatch else limit.kind


def case_files(stem: str, cases: Sequence[Mapping[str, Any]]) -> dict[str, bytes]:
    """Return the contents of STEM.cases.yaml and of the .npy files beside it.

    Null keys are left out.
    """
    files: dict[str, bytes] = {}

    def plain(value: Any) -> Any:
        value = _spelled(value)
        if isinstance(value, list | tuple):
            return [plain(item) for item in value]
        if isinstance(value, np.ndarray):
            return _numbers(value)
        if not isinstance(value, Mapping):
            return value
        fields = {key: item for key, item in value.items() if item is not None}
        array = fields.get("values")
        if isinstance(array, np.ndarray) and array.size > LARGEST_WRITTEN and array.dtype != object:
            fields["file"] = f"{stem}.{len(files)}.npy"
            files[fields["file"]] = _npy(fields.pop("values"))
        return {key: plain(item) for key, item in fields.items()}

    text = dump_yaml({"format": 1, "cases": plain(cases)})
    return {f"{stem}.cases.yaml": text.encode(), **files}


def _spelled(value: Any) -> Any:
    """Return the mapping that stands for an attr's value, if one does."""
    if isinstance(value, Tensor):
        return tensor(value.array)
    if isinstance(value, Subgraph):
        return {"inputs": value.inputs or None, **graph(value.program)}
    if isinstance(value, ValueType):
        return {"sequence": value.dtype} if value.is_sequence else value.dtype
    return {"tensor": value.name} if isinstance(value, FromTensor) else value


def dump_yaml(document: Any, *, lists_in_line: bool = True) -> str:
    """Return plain values as YAML that our reader takes back unchanged."""
    flow = None if lists_in_line else False
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, default_flow_style=flow, width=100)


def _numbers(array: Array) -> Any:
    """Return an array as nested lists, with the fewest digits that give the same values."""
    dtype = dtype_of(array)
    if not array.size:
        return []
    if not dtype.is_float:
        return dtypes.widen(array).tolist()
    exact = dtypes.widen(array).ravel()
    short = exact
    for digits in range(9, 0, -1):
        rounded = np.array([float(f"{number:.{digits}g}") for number in exact])
        # 65500 is float16's 65504, but would mislead.
        same = (dtypes.round_to(rounded, dtype) == exact) & np.isfinite(rounded)
        whole = (exact == np.rint(exact)) & (np.abs(exact) < 1e9)
        short = np.where(same & ~whole, rounded, short)
    return short.reshape(array.shape).tolist()


def _npy(array: Array) -> bytes:
    # A .npy header can't name the types of ml_dtypes; float32 holds all their values.
    narrow = dtype_of(array) in dtypes.NARROW
    buffer = io.BytesIO()
    np.save(buffer, array.astype(np.float32) if narrow else array, allow_pickle=False)
    return buffer.getvalue()


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_str(self, data: str) -> yaml.ScalarNode:
        # PyYAML quotes what YAML 1.1 would misread, which `1e5` and `nan` are not.
        is_plain = re.match(r"(?!(nan|inf|infinity)$)[a-z]", data, re.IGNORECASE)
        text = "$" + data if data.startswith("$") else data
        return self.represent_scalar("tag:yaml.org,2002:str", text, None if is_plain else '"')


_Dumper.add_multi_representer(str, lambda dumper, text: dumper.represent_str(str(text)))
_Dumper.add_representer(str, _Dumper.represent_str)
