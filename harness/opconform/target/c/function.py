"""A C function as a kernel."""

import ctypes
import inspect
import operator
import os
from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter
from typing import Any

import numpy as np

from opconform.target.c.prototype import CType, read_prototype
from opconform.target.c.tensor import CTensor, address_of
from opconform.target.kernel import NotTheKernelsFault, Unsupported
from opconform.target.parameters import POSITIONAL
from opconform.wording import count, describe_exception, unknown
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import DType

_MEANINGS = ("ok", "refused", "unsupported")
# C has no such types, so it passes their bits.
_AS_BITS = {"uint16": {"float16", "bfloat16"}, "uint8": {"bool", *dtypes.NARROW - dtypes.BF16}}
_STAND_IN_BYTES = 1 << 26  # untouched, they cost nothing


class Refused(Exception):
    """The C function returned a status that means invalid input."""


class CFunction:
    """Called like a kernel that names `out`, which is None for invalid input.

    One that leaves all its outputs in its arguments gets no `out` for valid input.
    """

    def __init__(
        self,
        library: str | os.PathLike[str],
        prototype: str,
        arguments: Callable[..., Sequence[Any]] | None,
        status: Mapping[int, str] | None,
        in_place: bool = False,
    ) -> None:
        self._prototype, self._arguments = read_prototype(prototype), arguments
        self._symbol, result = self._prototype.symbol, self._prototype.result
        self.__signature__, self._writes_out = self._read_signature()
        self._place_of_out = _place_of_out(arguments) if arguments else None
        is_status = result.dtype in dtypes.INTEGERS | dtypes.BOOL
        self._in_place = in_place and not self._writes_out and (is_status or not result.dtype)
        if self._in_place:
            if not arguments:
                raise ValueError(f"mutates: {self._symbol} takes no pointer to write through")
            rest = [x for x in self.__signature__.parameters.values() if x.name != "out"]
            self.__signature__ = inspect.Signature(rest)
        writes = self._writes_out or self._in_place
        self._has_status = writes and is_status
        if result.pointer or not (writes or result.dtype):
            advice = (
                "its arguments must name `out`, or it must declare `mutates`, "
                "and it must return void or a status"
            )
            raise ValueError(f"{self._symbol} returns no number, so {advice}")
        self._status = self._read_status(status)
        self.can_refuse = "refused" in self._status.values()
        self.on_host = not writes  # Python reads or writes the elements itself
        self._function = self._find(library)

    def element_types(self) -> set[str]:
        """Return the element types that the prototype names."""
        parameters = self._prototype.parameters
        return {x.dtype for x in parameters if x.dtype and (x.pointer or not self._arguments)}

    def __call__(self, /, *inputs: Any, out: Any = (), **attrs: Any) -> Any:
        if out is None:
            return self._offer_invalid(inputs, attrs)
        if self._in_place:
            return self._check_status(self._call(inputs, attrs, None))
        if not self._writes_out and any(isinstance(x, CTensor) for x in (*inputs, out)):
            if not self._arguments or isinstance(out, CTensor):
                raise Unsupported(f"{self._symbol} takes no pointer for a packed tensor")
        if not self._arguments:
            for value, ctype in zip((*inputs, out), self._all_types(), strict=True):
                _check_dtype(CTensor(value), ctype)
            out[...] = np.frompyfunc(self._function, len(inputs), 1)(*inputs)
        elif self._writes_out:
            self._check_status(self._call(inputs, attrs, out))
        elif isinstance(out, tuple) or out.size != 1:
            raise Unsupported(f"{self._symbol} returns one number")
        else:
            _check_dtype(CTensor(out), self._prototype.result)
            out[...] = self._call(inputs, attrs, None)
        return None

    def _offer_invalid(self, inputs: Sequence[Any], attrs: Mapping[str, Any]) -> None:
        """Call the function on invalid input.

        No shape is right for `out`, so it gets that of the first input, with much room behind it.
        """
        first = inputs[0] if inputs else None
        if not isinstance(first, np.ndarray):
            raise Unsupported("invalid input has no output shape to give the C function")
        room = np.zeros(max(_STAND_IN_BYTES, first.nbytes), np.uint8)
        try:
            status = self._call(inputs, attrs, np.ndarray(first.shape, first.dtype, room.data))
        except NotTheKernelsFault as error:
            raise Unsupported(f"the invalid input does not reach C: {error}") from None
        if status in self._status:  # or it failed for a reason of its own, which is no refusal
            self._check_status(status)

    def _call(self, inputs: Sequence[Any], attrs: Mapping[str, Any], out: Any) -> Any:
        assert self._arguments
        parameters = self._prototype.parameters
        positional, keywords = list(map(_as_tensors, inputs)), dict(attrs)
        if self._place_of_out is not None:
            positional.insert(self._place_of_out, _as_tensors(out))
        elif self._writes_out:
            keywords["out"] = _as_tensors(out)
        try:
            values = tuple(self._arguments(*positional, **keywords))
            if len(values) != len(parameters):
                raise TypeError(
                    f"{count(len(values), 'value')} for its {len(parameters)} parameters"
                )
            converted = list(map(_convert, values, parameters))
        except Unsupported:
            raise
        except Exception as error:
            problem = f"the arguments of {self._symbol} can't be made: {describe_exception(error)}"
            raise NotTheKernelsFault(problem) from error
        return self._function(*converted)

    def _check_status(self, status: Any) -> None:
        meaning = self._status.get(status) if self._has_status else "ok"
        if meaning != "ok":
            kinds = {"refused": Refused, "unsupported": Unsupported, None: RuntimeError}
            raise kinds[meaning](f"{self._symbol} returned status {status:d}")

    def _all_types(self) -> tuple[CType, ...]:
        return *self._prototype.parameters, self._prototype.result

    def _read_signature(self) -> tuple[inspect.Signature, bool]:
        """Return the function's signature as a kernel, and whether it writes to `out` itself."""
        parameters = self._prototype.parameters
        if self._arguments:
            named = dict(inspect.signature(self._arguments).parameters)
        elif not parameters or any(each.pointer for each in parameters):
            example = "lambda x, *, out: (x, out, x.size)"
            raise TypeError(f"{self._symbol} needs a function that gives its arguments: {example}")
        else:
            names = [f"x{index}" for index in range(len(parameters))]
            named = {name: Parameter(name, Parameter.POSITIONAL_ONLY) for name in names}
        writes_out = named.pop("out", None) is not None
        every = [*named.values(), Parameter("out", Parameter.KEYWORD_ONLY)]
        return inspect.Signature(sorted(every, key=lambda each: each.kind)), writes_out

    def _read_status(self, status: Mapping[int, str] | None) -> dict[int, str]:
        if status is None:
            return {int(self._prototype.result.dtype == "bool"): "ok"}
        if not self._has_status:
            raise ValueError(f"status: {self._symbol} must return an integer, and write to `out`")
        for code, meaning in status.items():
            if not isinstance(code, int):
                raise TypeError(f'status maps codes to meanings, as {{1: "refused"}}, not {code!r}')
            if meaning not in _MEANINGS:
                raise ValueError(f"status: {unknown('meaning', str(meaning), _MEANINGS)}")
        return dict(status) if "ok" in status.values() else {**self._read_status(None), **status}

    def _find(self, library: str | os.PathLike[str]) -> Any:
        # The system looks for a bare name among its own libraries, and not in this folder.
        name = library if isinstance(library, str) else os.path.abspath(library)
        try:
            function = ctypes.CDLL(name)[self._symbol]
        except AttributeError:
            advice = 'is it static, or C++ without extern "C"?'
            raise ValueError(f"{name} exports no {self._symbol}: {advice}") from None
        *function.argtypes, function.restype = map(_ctype, self._all_types())
        return function


def _place_of_out(arguments: Callable[..., Any]) -> int | None:
    """Return the position of `out`, if the argument function takes it by position."""
    parameters = inspect.signature(arguments).parameters.values()
    names = [each.name for each in parameters if each.kind in POSITIONAL]
    return names.index("out") if "out" in names else None


def _ctype(ctype: CType) -> Any:
    if ctype.pointer:
        return ctypes.c_void_p
    return ctype.dtype and np.ctypeslib.as_ctypes_type(np.dtype(ctype.dtype))


def _as_tensors(value: Any) -> Any:
    """Wrap arrays as `CTensor`s.

    Attrs, which a kernel may take by position too, stay as they are.
    """
    if isinstance(value, tuple):
        return tuple(map(_as_tensors, value))
    is_tensor = hasattr(value, "__dlpack__")
    return CTensor(value) if is_tensor else value


def _convert(value: Any, ctype: CType) -> Any:
    if not ctype.pointer:
        return _number(value, ctype)
    if isinstance(value, CTensor):
        _check_dtype(value, ctype)
        return address_of(value)
    if isinstance(value, str):
        return value.encode()
    if isinstance(value, tuple | list) and ctype.dtype:
        value = np.array([_number(each, ctype) for each in value], DType(ctype.dtype).numpy)
    if isinstance(value, np.ndarray):
        _check_dtype(CTensor(value), ctype)
        return value.ctypes.data_as(ctypes.c_void_p)  # which keeps the array alive
    if value is not None:
        raise TypeError(f"`{ctype.text}` takes a tensor, a tuple, text or None, not {value!r}")
    return None


def _number(value: Any, ctype: CType) -> int | float:
    assert ctype.dtype
    try:
        if DType(ctype.dtype).is_float:
            return float(value)
        number = operator.index(value)
    except (TypeError, ValueError):
        raise TypeError(f"`{ctype.text}` can't take {value!r}") from None
    low, high = DType(ctype.dtype).limits
    if not low <= number <= high:  # ctypes would wrap it round
        raise Unsupported(f"`{ctype.text}` can't hold {number}")
    return number


def _check_dtype(tensor: CTensor, ctype: CType) -> None:
    as_bits = _AS_BITS.get(ctype.dtype or "", ()) if ctype.pointer else ()
    if ctype.dtype not in (None, tensor.dtype) and tensor.dtype not in as_bits:
        raise Unsupported(f"the C function has `{ctype.text}` where this has {tensor.dtype}")
