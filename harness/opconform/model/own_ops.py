"""`reference`: declares an op of the user's own, as the same `Op` record that bundled ops have."""

import functools
import inspect
import math
import numbers
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeAlias

from opconform.model.function_op import FunctionOp, derive_with
from opconform.model.registry import binding_op, default_registry
from opconform.wording import unknown
from opconform_reference.core import dtypes
from opconform_reference.core.attr import Attr
from opconform_reference.core.dtypes import Shape
from opconform_reference.core.op import ANY_NUMBER, USERS, Function, Op, read_operands
from opconform_reference.core.operand import FillContext, Operand, ValueRange

Ends: TypeAlias = tuple[float, float]
Range: TypeAlias = Ends | Callable[[Mapping[str, Shape]], Ends]


def reference(
    name: str, *, arrays: str = "numpy", ranges: Mapping[str, Range] | None = None
) -> Callable[[Function], Function]:
    """Register a function as the reference of an op of your own.

    Its positional parameters are the op's operands, and its keyword-only parameters the attrs. It
    raises `InvalidInput` for input that the op does not allow.

    A NumPy function gets its floats widened to float64, and each output is an array or a `Bounded`.
    A PyTorch function or module gets tensors of the sample's dtypes, and may write to them. Any
    parameter of it is an attr if its default or its annotation is a number, a flag or text.

    Args:
        name: The op's name, as case files and `Target.kernel` spell it. For a runtime to run an
            op of another ONNX domain, start with that: `"com.microsoft.GatherBlockQuantized"`.
        arrays: The library that the function is written in: `"numpy"` or `"torch"`.
        ranges: For an operand's name, the least and the greatest valid value. Generated inputs
            stay inside it, unless a case writes a range of its own. For indices, give a function
            that takes the operands' shapes by name and returns the two ends.

    Examples:
        >>> import opconform
        >>> rows = lambda shapes: (0, shapes["table"][0] - 1)
        >>> @opconform.reference("Lookup", ranges={"ids": rows})
        ... def lookup(table, ids):
        ...     if ids.dtype.kind != "i":
        ...         raise opconform.InvalidInput("ids must be integers")
        ...     return table[ids]
        >>> @opconform.reference("ScaledSilu", arrays="torch")
        ... def scaled_silu(x, scale=2.0):
        ...     return x * x.sigmoid() * scale
    """
    if not isinstance(name, str):
        raise TypeError('reference takes the op\'s name: write @opconform.reference("MyOp")')
    if arrays not in ("numpy", "torch"):
        raise ValueError(f"arrays: {unknown('library', str(arrays), ['numpy', 'torch'])}")

    def register(function: Function) -> Function:
        registry = default_registry()
        if existing := binding_op(registry, name):
            if existing.domain != USERS:
                raise ValueError(f"{name} is a bundled op: give yours another name")
            # A module that is imported twice declares its ops twice.
            if _origin(existing.function) != _origin(function):
                raise ValueError(f"{name} already has a reference, in {_origin(existing.function)}")
        op = users_op(name, function, ranges or {}, arrays)
        for version in registry.versions(name):
            registry.deregister(name, version.since)
        registry.register(op)
        return function

    return register


def users_op(
    name: str,
    function: Callable[..., Any],
    ranges: Mapping[str, Range] | None = None,
    arrays: str = "numpy",
) -> Op:
    """Return the op that a user's function defines. It takes operands of any dtypes."""
    declared = getattr(function, "forward", function)  # a module's own signature says nothing
    attrs = {
        each.name: Attr(each.name, required=True)
        if each.default is each.empty
        else Attr(each.name, "flag" if isinstance(each.default, bool) else "any", _frozen(each))
        for each in inspect.signature(declared).parameters.values()
        if each.kind is each.KEYWORD_ONLY or (arrays == "torch" and _is_setting(each))
    }
    names = [each.name for each in read_operands(declared, {}) if each.name not in attrs]
    described = {}
    for key, ends in (ranges or {}).items():
        if key not in names:
            raise ValueError(f"ranges of {name}: {unknown('operand', key, names)}")
        described[key] = Operand(
            value_range=_range_for(f"the range of {key} in {name}", ends, names)
        )
    operands = tuple(x for x in read_operands(declared, described) if x.name not in attrs)
    if arrays == "numpy":
        return Op(name, 1, USERS, function, operands, attrs, dtypes.ALL, max_outputs=ANY_NUMBER)
    called, derive = _taking_attrs_by_name(function, attrs), derive_with(arrays)
    return FunctionOp(
        name, 1, USERS, called, operands, attrs, dtypes.ALL, max_outputs=ANY_NUMBER, derive=derive
    )


def _is_setting(parameter: inspect.Parameter) -> bool:
    """Return whether a positional parameter takes a number, a flag or text, and no tensor."""
    if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
        return False
    hint = parameter.annotation
    words = set(re.findall(r"\w+", hint if isinstance(hint, str) else repr(hint)))
    is_annotated = "Tensor" not in words and words & {"int", "float", "bool", "str"}
    return bool(is_annotated) or isinstance(parameter.default, int | float | str | tuple)


def _taking_attrs_by_name(
    function: Callable[..., Any], attrs: Collection[str]
) -> Callable[..., Any]:
    """Return a function of the operands by position and the attrs by name, in whatever order."""
    parameters = inspect.signature(getattr(function, "forward", function)).parameters.values()
    positional = [x for x in parameters if x.kind in (x.POSITIONAL_ONLY, x.POSITIONAL_OR_KEYWORD)]

    @functools.wraps(function, updated=())
    def called(*operands: Any, **settings: Any) -> Any:
        rest = list(operands)
        given = [
            settings.pop(x.name) if x.name in attrs else rest.pop(0) if rest else x.default
            for x in positional
        ]
        return function(*given, *rest, **settings)

    return called


def _range_for(label: str, ends: Range, names: list[str]) -> Callable[[FillContext], ValueRange]:
    if not callable(ends):
        _check_ends(label, ends)

    def value_range(fill_ctx: FillContext) -> ValueRange:
        shapes = {
            x: shape for x, shape in zip(names, fill_ctx.shapes, strict=False) if shape is not None
        }
        try:
            low, high = _check_ends(label, ends(shapes)) if callable(ends) else ends
        except Exception as error:
            # Errors of the bundled ops' ranges are passed over, as signs of invalid input.
            raise RuntimeError(f"{label} can't be worked out: {error!r}") from error
        if not (math.isfinite(low) and math.isfinite(high)):
            return ValueRange(low, high)
        return ValueRange(low, high, usual=(low, high if fill_ctx.dtype.is_float else high + 1))

    return value_range


def _check_ends(label: str, ends: Any) -> Ends:
    is_pair = isinstance(ends, tuple | list) and len(ends) == 2
    if not (is_pair and all(isinstance(x, numbers.Real) for x in ends) and ends[0] <= ends[1]):
        raise ValueError(f"{label} must be two numbers, the least and the greatest, not {ends!r}")
    return ends[0], ends[1]


def _frozen(parameter: inspect.Parameter) -> Any:
    return tuple(parameter.default) if isinstance(parameter.default, list) else parameter.default


def _origin(function: Callable[..., Any]) -> str:
    function = inspect.unwrap(function)
    code = getattr(getattr(function, "forward", function), "__code__", None)
    return f"{code.co_filename} ({code.co_qualname})" if code else repr(function)
