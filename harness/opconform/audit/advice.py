"""Spells a sample as a case to add, and reads that back to see what it really tests."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from opconform.audit.probe import Probe
from opconform.audit.variations import size_of
from opconform.casefile.draft import Settings
from opconform.casefile.loader import load_samples
from opconform.casefile.mistakes import FileError
from opconform.casefile.sample import Data, Input
from opconform.program import Step
from opconform.tensors.fills import Fill
from opconform_reference import dtypes
from opconform_reference.dtypes import Array
from opconform_reference.op import LATEST_OPSET, Attrs

_LARGEST_WRITTEN = 256  # elements


def spellings(
    probe: Probe, name: str, settings: Settings
) -> Iterator[tuple[dict[str, Any], Probe]]:
    """Valid cases like the sample: first with its fills, which draw anew under another name."""
    for written in (False, True) if size_of(probe.sample) <= _LARGEST_WRITTEN else (False,):
        case = {"name": name, **_case(probe, written)}
        with tempfile.TemporaryDirectory() as folder, contextlib.suppress(FileError):
            path = Path(folder, "advice.cases.yaml")
            path.write_text(f"cases:\n{as_yaml(case)}", "utf-8")
            yield case, Probe(load_samples(path, settings=settings)[0])


def as_yaml(case: dict[str, Any]) -> str:
    """An item of a file's `cases`, with one line for each key, input and node."""

    def flow(value: Any) -> str:
        return yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=2**30)[1:-2]

    lines = []
    for key, value in case.items():
        if key == "graph":
            lines += ["graph:", "  nodes:", *(f"    - {flow(x)}" for x in value["nodes"])]
            lines.append(f"  outputs: {flow(value['outputs'])}")
        elif key == "inputs" and len(value) > 1:
            lines += ["inputs:", *(f"  - {flow(x)}" for x in value)]
        else:
            lines.append(f"{key}: {flow(value)}")
    return "  - " + "\n    ".join(lines) + "\n"


def _case(probe: Probe, written: bool) -> dict[str, Any]:
    sample = probe.sample
    assert sample.op
    pairs = zip(sample.inputs, probe.call.inputs, strict=True)
    case: dict[str, Any] = {"op": sample.op.name}
    if sample.opset != LATEST_OPSET:
        case["opset"] = sample.opset
    case["inputs"] = [
        None if x is None else spec and _tensor(spec, x, written) for spec, x in pairs
    ]
    if sample.written_attrs:
        case["attrs"] = _attrs(sample.attrs, sample.written_attrs)
    if sample.program:
        nodes = [_node(step) for step in sample.program.steps]
        case["graph"] = {"nodes": nodes, "outputs": _plain(sample.program.outputs)}
    elif sample.outputs > 1:
        case["outputs"] = sample.outputs
    return case


def _tensor(spec: Input, array: Array, written: bool) -> dict[str, Any]:
    tensor: dict[str, Any] = {"name": _plain(spec.name)} if spec.name else {}
    tensor |= {"shape": list(spec.shape), "dtype": spec.dtype}
    if array.size and (written or isinstance(spec.content, Data)):
        tensor["values"] = _plain(dtypes.widen(array).ravel().tolist(), spec.dtype)
    elif isinstance(spec.content, Fill):
        name, arguments = spec.content.name, _plain(spec.content.arguments, "float64")
        one_or_more = arguments[0] if len(arguments) == 1 else arguments
        tensor["fill"] = {name: one_or_more} if arguments else name
    return tensor


def _node(step: Step) -> dict[str, Any]:
    node = {"op": step.op.name, "inputs": _plain(step.inputs), "outputs": _plain(step.outputs)}
    return {**node, "attrs": _attrs(step.attrs, step.written)} if step.written else node


def _attrs(attrs: Attrs, written: frozenset[str]) -> dict[str, Any]:
    return {name: _plain(attrs[name]) for name in sorted(written)}


def _plain(value: Any, dtype: str = "float32") -> Any:
    if isinstance(value, tuple | list):
        return [_plain(item, dtype) for item in value]
    if isinstance(value, str) and value.startswith("$"):
        return f"${value}"
    if isinstance(value, float) and dtype != "float64" and dtypes.limits("float32")[1] > abs(value):
        # The shortest digits that give the same float32.
        return float(str(np.float32(value))) if float(np.float32(value)) == value else value
    return value
