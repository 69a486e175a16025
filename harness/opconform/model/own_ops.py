"""`reference`: declares an op of the user's own, as the same `Op` record that bundled ops have."""

import inspect
import math
import numbers
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from opconform.model.registry import default_registry
from opconform.wording import unknown
from opconform_reference.core import dtypes
from opconform_reference.core.attr import Attr
from opconform_reference.core.dtypes import Shape
from opconform_reference.core.op import ANY_NUMBER, USERS, Function, Op, read_operands
from opconform_reference.core.operand import FillContext, Operand, ValueRange

Ends: TypeAlias = tuple[float, float]
Range: TypeAlias = Ends | Callable[[Mapping[str, Shape]], Ends]


def reference(
    name: str, *, ranges: Mapping[str, Range] | None = None
) -> Callable[[Function], Function]:
    """Register a function as the reference of an op of your own.

    The function is called like a kernel, with floats widened to float64. Its positional parameters
    are the op's operands, and its keyword-only parameters the attrs. Each output is an array or a
    `Bounded`. It raises `InvalidInput` for input that the op does not allow.

    Args:
        name: The op's name, as case files and `Target.kernel` spell it.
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
    """
    if not isinstance(name, str):
        raise TypeError('reference takes the op\'s name: write @opconform.reference("MyOp")')

    def register(function: Function) -> Function:
        registry = default_registry()
        if existing := registry.lookup(name):
            if existing.domain != USERS:
                raise ValueError(f"{name} is a bundled op: give yours another name")
            # A module that is imported twice declares its ops twice.
            if _origin(existing.function) != _origin(function):
                raise ValueError(f"{name} already has a reference, in {_origin(existing.function)}")
        op = users_op(name, function, ranges or {})
        if existing:
            registry.deregister(name, existing.since)
        registry.register(op)
        return function

    return register


def users_op(
    name: str, function: Callable[..., Any], ranges: Mapping[str, Range] | None = None
) -> Op:
    """Return the op that a user's function defines. It takes operands of any dtypes."""
    attrs = {
        each.name: Attr(each.name, required=True)
        if each.default is each.empty
        else Attr(each.name, "flag" if isinstance(each.default, bool) else "any", _frozen(each))
        for each in inspect.signature(function).parameters.values()
        if each.kind is each.KEYWORD_ONLY
    }
    names = [operand.name for operand in read_operands(function, {})]
    described = {}
    for key, ends in (ranges or {}).items():
        if key not in names:
            raise ValueError(f"ranges of {name}: {unknown('operand', key, names)}")
        described[key] = Operand(
            value_range=_range_for(f"the range of {key} in {name}", ends, names)
        )
    operands = read_operands(function, described)
    return Op(name, 1, USERS, function, operands, attrs, dtypes.ALL, max_outputs=ANY_NUMBER)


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
    code = getattr(inspect.unwrap(function), "__code__", None)
    return f"{code.co_filename} ({code.co_qualname})" if code else repr(function)
