"""`record`: saves the calls that a real program makes to a function, as a case file."""

import contextlib
import functools
import hashlib
import inspect
import os
import re
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from opconform.buffers.libraries import to_numpy
from opconform.casefile.write import writer
from opconform.checking.example import has_readable_values, is_torch, wants_grad
from opconform.model.function_op import FunctionOp
from opconform.model.registry import binding_op, default_registry
from opconform.wording import describe_exception

_HEADER = "# Saved by opconform.record, which adds a case for each new shape or dtype.\n"
_SUFFIX = ".cases.yaml"


def record(
    function: Callable[..., Any], path: str | os.PathLike[str], *, op: str
) -> Callable[..., Any]:
    """Return a wrapper that saves a function's calls as cases, with their real values.

    It saves the first call for each combination of shapes, dtypes, flags and text, and then calls
    the function. Tensors become the case's inputs, and other arguments its attrs. Other processes
    and later runs add to the same file. A call that can't be saved gives a warning, and goes ahead.

    Args:
        function: The kernel, or its reference.
        path: The case file, whose name ends in `.cases.yaml`. Large tensors go beside it.
        op: The op of the cases: a bundled one, or one that `reference` declares.

    Raises:
        FileExistsError: The file exists, and `record` did not write it.

    Examples:
        >>> import pathlib, tempfile
        >>> import numpy as np
        >>> import opconform
        >>> path = pathlib.Path(tempfile.mkdtemp(), "calls.cases.yaml")
        >>> exp = opconform.record(np.exp, path, op="Exp")
        >>> results = [exp(np.zeros(size, np.float32)) for size in (3, 3, 5)]
        >>> path.read_text().count("op: Exp")
        2
    """
    path = Path(path).absolute()
    if not path.name.endswith(_SUFFIX):
        raise ValueError(f"pytest collects a case file only if its name ends in {_SUFFIX}")
    seen, lock = set(), threading.Lock()
    if path.exists():
        seen = _names_in(path, path.read_text("utf-8", "replace"))

    @functools.wraps(function, updated=())
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        try:
            inputs, attrs = _inputs_and_attrs(function, op, args, kwargs)
            with lock:
                if (name := _name_for(op, inputs, attrs)) not in seen:
                    seen.add(name)
                    _append(path, name, op, inputs, attrs)
        except Exception as error:  # whatever it is, the user's program must go on
            warnings.warn(
                f"a call to {op} was not saved: {describe_exception(error)}", stacklevel=2
            )
        return function(*args, **kwargs)

    return wrapper


def _names_in(path: Path, text: str) -> set[str]:
    if text and not text.removeprefix("\ufeff").startswith(_HEADER):
        raise FileExistsError(f"{path} was not written by opconform.record: choose another name")
    return set(re.findall(r"\bname: (call_\w+)", text))


def _inputs_and_attrs(
    function: Callable[..., Any], op: str, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> tuple[list[Any], dict[str, Any]]:
    """Split a call's arguments. The inputs are tensors, with None for a skipped one."""
    known = binding_op(default_registry(), op)
    candidates = (
        [function, inspect.unwrap(known.function)] if isinstance(known, FunctionOp) else [function]
    )
    signature = _signature(candidates)
    bound = signature.bind(*args, **kwargs)
    inputs: list[Any] = []
    attrs: dict[str, Any] = {}
    for name, each in signature.parameters.items():
        value, is_given = bound.arguments.get(name, each.default), name in bound.arguments
        if each.kind is each.VAR_KEYWORD:
            attrs.update(value if is_given else {})
        elif each.kind is each.VAR_POSITIONAL:
            inputs += value if is_given else ()
        elif is_torch(value) or isinstance(value, np.ndarray):
            inputs.append(value)
        elif value is None:
            is_attr = each.kind is each.KEYWORD_ONLY or (known and name in known.attrs)
            inputs += [] if is_attr else [None]
        elif is_given or (known and name in known.attrs):
            attrs[name] = value
    while inputs and inputs[-1] is None:
        inputs.pop()
    for x in inputs:
        if x is not None and not hasattr(x, "dtype"):
            raise TypeError(f"a case can't hold an input of {type(x)}")
        if x is not None and not has_readable_values(x):
            raise TypeError(
                f"a case can't hold this input of {x.dtype}: it takes dense tensors of real "
                "numbers, which are not on the meta device"
            )
    return inputs, {name: _plain(name, value) for name, value in attrs.items()}


def _signature(functions: Sequence[Callable[..., Any]]) -> inspect.Signature:
    """Return the first signature that names a parameter, which that of an `apply` does not."""
    for function in functions:
        with contextlib.suppress(ValueError):  # a built-in function that doesn't say
            found = inspect.signature(getattr(function, "forward", function))
            if any(
                x.kind not in (x.VAR_POSITIONAL, x.VAR_KEYWORD) for x in found.parameters.values()
            ):
                return found
    return inspect.signature(lambda *inputs, **attrs: None)


def _plain(name: str, value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(name, item) for item in value]
    if value is None or isinstance(value, bool | int | float | str | np.generic):
        return value.item() if isinstance(value, np.generic) else value
    raise TypeError(f"a case can't hold the argument {name}, which is a {type(value).__name__}")


def _name_for(op: str, inputs: Sequence[Any], attrs: Mapping[str, Any]) -> str:
    kinds = [x is not None and (tuple(x.shape), str(x.dtype), _has_grad(x, op)) for x in inputs]
    # A number, such as a learning rate or a position, may be another one in every call.
    modes = sorted((name, x) for name, x in attrs.items() if isinstance(x, bool | str))
    digest = hashlib.sha256(repr((op, kinds, modes)).encode()).hexdigest()[:8]
    shape = next((x.shape for x in inputs if x is not None), ())
    return f"call_{'x'.join(map(str, shape))}_{digest}"


def _has_grad(tensor: Any, op: str) -> bool:
    known = binding_op(default_registry(), op)
    can_have = known is None or isinstance(known, FunctionOp)
    return can_have and wants_grad(tensor)


def _append(
    path: Path, name: str, op: str, inputs: Sequence[Any], attrs: Mapping[str, Any]
) -> None:
    tensors = [
        None if x is None else writer.tensor(to_numpy(x), grad=_has_grad(x, op) or None)
        for x in inputs
    ]
    case = {"name": name, "op": op, "attrs": attrs or None, "inputs": tensors}
    stem = f"{path.name.removesuffix(_SUFFIX)}.{name}"
    files = writer.case_files(stem, [case])
    head, marker, text = files.pop(stem + _SUFFIX).decode().partition("cases:\n")
    path.parent.mkdir(parents=True, exist_ok=True)
    # Appending keeps what a user has edited, and what another process has added meanwhile.
    with _locked(path) as stream:
        before = stream.read()
        if name not in _names_in(path, before):
            for file, content in files.items():
                path.with_name(file).write_bytes(content)
            start = _HEADER + head + marker if not before else "\n" * (before[-1] != "\n")
            stream.write(start + text)


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[TextIO]:
    """Open a file to read and append. The ranks of one job make the same calls at the same time."""
    with path.open("a+", encoding="utf-8", errors="replace") as stream:
        if sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):  # some network file systems have no locks
                fcntl.flock(stream, fcntl.LOCK_EX)
        stream.seek(0)
        yield stream
