"""Saves a failure of `check` as a case file."""

import hashlib
import inspect
from pathlib import Path
from typing import Any

from opconform.casefile.expand.naming import safe
from opconform.casefile.write import writer
from opconform.checking.python_case import name_of
from opconform.checking.trials import Failed
from opconform.model.own_ops import users_op
from opconform.model.registry import default_registry
from opconform.model.sample import Sample
from opconform.reproduce.reproducer import save_files
from opconform.reproduce.standalone import STEM, case_of


def save_failure(failure: Failed, kernel: Any, reference: Any, message: str, under: Path) -> Path:
    """Return the case file, in a folder of its own. No file is ever replaced."""
    op = _op_name(reference)
    description = (
        f"{name_of(kernel)} fails on this input. To run it, declare the reference with "
        f"opconform.reference({op!r}), and give a target the kernel."
    )
    case = case_of(failure.specimen, description)
    case |= {"name": "failure", "op": op, "opset": None}
    case["inputs"] = _in_order(case["inputs"], failure.specimen.sample, reference)
    files = writer.case_files(STEM, [case])
    digest = hashlib.sha256(b"".join(files.values())).hexdigest()[:8]
    files["failure.txt"] = f"{message}\n".encode(errors="backslashreplace")
    return save_files(files, under / f"{safe(name_of(kernel))[:60].strip('._')}-{digest}")


def _in_order(tensors: list[Any], sample: Sample, reference: Any) -> list[Any]:
    """Return the inputs in the order of the reference's parameters, with None for a skipped one."""
    by_name = {x.name: tensor for x, tensor in zip(sample.inputs, tensors, strict=True) if x}
    try:
        names = [each.name for each in users_op("", reference, arrays="torch").operands]
    except (TypeError, ValueError):  # a built-in function has no signature
        return tensors
    if not by_name.keys() <= {*names}:  # some are in containers, or are a module's own
        return tensors
    ordered = [by_name.get(name) for name in names if sample.attrs.get(name) is None]
    while ordered and ordered[-1] is None:
        ordered.pop()
    return ordered


def _op_name(reference: Any) -> str:
    """Return the name under which the reference is declared, or else one made from its own."""
    for op in default_registry():
        if inspect.unwrap(op.function) is inspect.unwrap(reference):
            return op.name
    words = safe(name_of(reference)).split("_")
    name = "".join(word[:1].upper() + word[1:] for word in words)
    return f"My{name}" if default_registry().lookup(name) else name
