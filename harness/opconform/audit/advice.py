"""Spells a sample as a case to add, and reads that back to see what it really tests."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from opconform.audit.accompanied import AccompaniedProbe
from opconform.audit.probe import Probe
from opconform.casefile.read.sample_builder import Settings
from opconform.casefile.write import writer
from opconform.casefile.write.round_trip import as_loaded
from opconform.model.mistakes import FileError
from opconform.model.sample import Fill, Input
from opconform.varying.redrawn import size_of
from opconform_reference.core.containers import unwrapped
from opconform_reference.core.dtypes import Array
from opconform_reference.core.op import DEFAULT_OPSET

_LARGEST_WRITTEN = 256  # elements

Case = dict[str, Any]


def spellings(probe: Probe, name: str, settings: Settings) -> Iterator[tuple[Case, Probe]]:
    """Yield valid cases like the sample, first with its fills.

    A fill draws other values once the case has another name.
    """
    for written in (False, True) if size_of(probe.sample) <= _LARGEST_WRITTEN else (False,):
        case = {"name": name, **_case(probe, written)}
        with contextlib.suppress(FileError), as_loaded(case, settings) as sample:
            yield case, AccompaniedProbe(sample)


def as_yaml(case: Case) -> str:
    """Return a case as YAML, indented as an item of a file's `cases`."""
    [text] = writer.case_files("advice", [case]).values()
    return text.decode().partition("cases:\n")[2]


def _case(probe: Probe, written: bool) -> Case:
    sample = probe.sample
    assert sample.op
    pairs = zip(sample.inputs, probe.call.inputs, strict=True)
    attrs = writer.attrs(sample.attrs, sample.written_attrs)
    for name, value in attrs.items():
        if sample.op.attrs[name].kind in ("float", "floats"):
            attrs[name] = np.array(value, np.float32)  # so that it gets float32's digits
    return {
        "op": sample.op.name,
        "opset": None if sample.opset == DEFAULT_OPSET else sample.opset,
        "inputs": [None if x is None else spec and _tensor(spec, x, written) for spec, x in pairs],
        "attrs": attrs or None,
        "graph": sample.graph and writer.graph(sample.graph),
        "outputs": None if sample.graph or sample.outputs == 1 else sample.outputs,
    }


def _tensor(spec: Input, array: Array, written: bool) -> dict[str, Any]:
    tensor = writer.tensor(array, name=spec.name, grad=spec.grad or None)
    if (array := unwrapped(array)) is None:
        return tensor
    if spec.items is not None:
        items = (_tensor(*pair, written) for pair in zip(spec.items, array, strict=True))
        return {**tensor, "sequence": [{**item, "dtype": None} for item in items]}
    # Advice is one text: it can't bring a file of values along.
    is_short = array.size <= writer.LARGEST_WRITTEN
    if array.size and is_short and (written or not isinstance(spec.content, Fill)):
        return tensor
    fill = spec.content if isinstance(spec.content, Fill) else Fill()
    arguments = fill.arguments[0] if len(fill.arguments) == 1 else fill.arguments
    return {
        **tensor,
        "values": None,
        "fill": {fill.name: arguments} if fill.arguments else fill.name,
    }
