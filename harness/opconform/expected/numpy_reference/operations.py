"""NumPy's ufuncs and functions, as steps of the bundled ops whose error bounds they share."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from opconform.expected.numpy_reference.recorder import Escape, Recorder
from opconform.expected.rules import KINDS
from opconform_reference.core.bounds import relative
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.outputs import Bounded

# Returns the name in the record of an argument, which may be a plain array or a number.
NameOf = Callable[..., str]

_SAME_NAME = "Add Ceil Cos Cosh Equal Erf Exp Floor Greater Less Log Sign Sin Sinh Sqrt Tan Tanh"
_UFUNCS = {
    **{name.lower(): name for name in _SAME_NAME.split()},
    **{f"arc{name}": f"A{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **dict.fromkeys(("absolute", "fabs"), "Abs"),
    **dict.fromkeys(("power", "float_power"), "Pow"),
    "subtract": "Sub",
    "multiply": "Mul",
    "negative": "Neg",
    "positive": "Identity",
    "maximum": "Max",
    "minimum": "Min",
    "rint": "Round",
    "expit": "Sigmoid",
    "matmul": "MatMul",
    "isnan": "IsNaN",
    "isinf": "IsInf",
    "greater_equal": "GreaterOrEqual",
    "less_equal": "LessOrEqual",
}
_OF_BOOLEANS = {
    **{f"{kind}_{x.lower()}": x for kind in ("logical", "bitwise") for x in ("And", "Or", "Xor")},
    **dict.fromkeys(("logical_not", "invert"), "Not"),
}
_ROUNDINGS_OF_A_LIBRARY_CALL = 16


def ufunc(recorder: Recorder, label: str, names: Sequence[str], dtype: np.dtype[Any]) -> str:
    """Record a ufunc whose operands have this dtype, and return the name of its result."""
    step, constant, x = recorder.step, recorder.constant, names[0]
    if op := (_OF_BOOLEANS if dtype.kind == "b" else _UFUNCS).get(label):
        return step(op, names)
    if label == "not_equal":
        return step("Not", [step("Equal", names)])
    if label == "square":
        return step("Mul", [x, x])
    if label == "divide":
        return _quotient(recorder, *names)
    if label == "reciprocal" and dtype.kind == "f":
        return _quotient(recorder, constant(1.0), x)
    if label == "exp2":
        return step("Exp", [step("Mul", [x, constant(math.log(2))])])
    if label in ("log2", "log10"):
        return step("Div", [step("Log", names), constant(math.log(int(label[3:])))])
    if label in ("log1p", "expm1", "cbrt"):
        function = functools.partial(_library_call, getattr(np, label))
        return recorder.call(label, function, KINDS["Exp"], names)
    raise Escape(f"it calls {label}")


def _library_call(function: Callable[[Array], Array], x: Array, *, ctx: Context) -> Bounded:
    return relative(function(x), _ROUNDINGS_OF_A_LIBRARY_CALL, ctx)


def _quotient(recorder: Recorder, a: str, b: str) -> str:
    """a / (1 + exp(t)) is how NumPy spells a * sigmoid(-t), which kernels compute in other ways."""
    total = recorder.makers.get(b)
    terms = total.inputs if total and total.op.name == "Add" else ()
    for one, power in zip(terms, reversed(terms), strict=True):
        given, maker = recorder.inputs.get(one or ""), recorder.makers.get(power or "")
        if (
            given
            and given.value.shape == ()
            and given.value == 1
            and maker
            and maker.op.name == "Exp"
        ):
            negated = recorder.step("Neg", [maker.inputs[0] or ""])
            # The factor of 1 keeps the third rounding that the quotient has as it is written.
            gate = recorder.step("Mul", [recorder.step("Sigmoid", [negated]), one or ""])
            return recorder.step("Mul", [a, gate])
    return recorder.step("Div", [a, b])


def _reduced(op: str, recorder: Recorder, name: str, x: Any, axis: Any, keepdims: bool) -> str:
    axes = np.lib.array_utils.normalize_axis_tuple(range(x.ndim) if axis is None else axis, x.ndim)
    return recorder.step(op, [name], axes=axes, keepdims=keepdims, noop_with_empty_axes=True)


def _reduce(
    op: str,
    recorder: Recorder,
    name_of: NameOf,
    x: Any,
    axis: Any = None,
    *,
    keepdims: bool = False,
    dtype: Any = None,
) -> str:
    return _reduced(op, recorder, name_of(x), x, axis, keepdims)


def _var(
    recorder: Recorder,
    name_of: NameOf,
    x: Any,
    axis: Any = None,
    *,
    keepdims: bool = False,
    ddof: int = 0,
) -> str:
    name = name_of(x)
    centred = recorder.step("Sub", [name, _reduced("ReduceMean", recorder, name, x, axis, True)])
    squares = _reduced("ReduceSumSquare", recorder, centred, x, axis, keepdims)
    count = x.size if axis is None else np.prod(np.take(x.shape, axis))
    return recorder.step("Div", [squares, recorder.constant(float(count - ddof))])


def _std(recorder: Recorder, *args: Any, **options: Any) -> str:
    return recorder.step("Sqrt", [_var(recorder, *args, **options)])


def _norm(
    recorder: Recorder,
    name_of: NameOf,
    x: Any,
    ord: Any = None,
    axis: Any = None,
    keepdims: bool = False,
) -> str:
    if ord is not None and (ord not in (1, 2) or not isinstance(axis, int)):
        raise Escape(f"it takes a norm of order {ord}")
    return _reduced("ReduceL1" if ord == 1 else "ReduceL2", recorder, name_of(x), x, axis, keepdims)


def _along(
    op: str, recorder: Recorder, name_of: NameOf, x: Any, axis: int | None = None, **attrs: Any
) -> str:
    name = name_of(x.ravel() if axis is None else x)
    return recorder.step(op, [name], axis=axis or 0, keepdims=attrs.get("keepdims", False))


def _where(recorder: Recorder, name_of: NameOf, condition: Any, x: Any, y: Any) -> str:
    mask = name_of(condition, dtype=np.dtype(bool), converts=True)
    return recorder.step("Where", [mask, name_of(x), name_of(y)])


def _clip(recorder: Recorder, name_of: NameOf, x: Any, min: Any = None, max: Any = None) -> str:
    name = name_of(x)
    for op, limit in (("Max", min), ("Min", max)):
        if limit is not None:
            name = recorder.step(op, [name, name_of(limit)])
    return name


def _dot(recorder: Recorder, name_of: NameOf, a: Any, b: Any) -> str:
    if not (np.ndim(a) and 1 <= np.ndim(b) <= 2):
        raise Escape("it calls numpy.dot in a way that is no matrix product")
    return recorder.step("MatMul", [name_of(a), name_of(b)])


def _einsum(
    recorder: Recorder, name_of: NameOf, equation: str, *operands: Any, optimize: Any = False
) -> str:
    return recorder.step("Einsum", list(map(name_of, operands)), equation=equation)


def _round(recorder: Recorder, name_of: NameOf, x: Any) -> str:
    return recorder.step("Round", [name_of(x)])


_REDUCTIONS = {"sum": "Sum", "mean": "Mean", "prod": "Prod", "max": "Max", "min": "Min"}
_ALONG = {"cumsum": "CumSum", "argmax": "ArgMax", "argmin": "ArgMin"}

# Each takes the recorder, a `NameOf` and NumPy's own arguments, and returns its result's name.
FUNCTIONS: dict[str, Callable[..., str]] = {
    **{label: functools.partial(_reduce, f"Reduce{op}") for label, op in _REDUCTIONS.items()},
    **{label: functools.partial(_along, op) for label, op in _ALONG.items()},
    "amax": functools.partial(_reduce, "ReduceMax"),
    "amin": functools.partial(_reduce, "ReduceMin"),
    "var": _var,
    "std": _std,
    "norm": _norm,
    "where": _where,
    "clip": _clip,
    "dot": _dot,
    "einsum": _einsum,
    "round": _round,
    "around": _round,
}
