"""One application of an op to arrays, and the evaluation of its reference."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform_reference.core import dtypes
from opconform_reference.core.containers import Container, TensorSequence
from opconform_reference.core.context import Context, Precision, context
from opconform_reference.core.dtypes import Array, DType, dtype_of
from opconform_reference.core.flow import ExactFlow, Flow, Value
from opconform_reference.core.op import USERS, Attrs, Op
from opconform_reference.core.openness import Openness, as_openness
from opconform_reference.core.outputs import Bounded, Expected, Output, map_tensors
from opconform_reference.core.validity import require

FULL_PRECISION = Precision()


@dataclass(frozen=True)
class Call:
    """An op, with the input arrays and the attrs to apply it to."""

    op: Op
    inputs: tuple[Array | None, ...]  # in their own dtypes; None for a skipped one
    attrs: Attrs  # all of them, with defaults filled in and dtypes by name
    outputs: int = 1
    independent: bool = False  # as in `Context`

    @property
    def input_dtypes(self) -> tuple[DType | None, ...]:
        return tuple(None if each is None else dtype_of(each) for each in self.inputs)

    @property
    def dtype(self) -> DType:
        return data_dtype(self.op, self.input_dtypes, self.attrs)

    @property
    def ambiguity(self) -> str | None:
        """The reason why the specification may not allow this call, or None if it clearly does."""
        return self.op.ambiguity(self.inputs, self.attrs) if self.op.ambiguity else None

    def expected(self, precision: Precision = FULL_PRECISION) -> list[Output]:
        """Return the true outputs with their bounds. There may be more than were asked for."""
        if only_passes_on(self.op, self.inputs):
            values = [x if x is None else map_tensors(Expected.exactly, x) for x in self.inputs]
            return pass_on(self.op, values, self.attrs, ExactFlow())
        wide = [None if each is None else dtypes.widen(each) for each in self.inputs]
        return evaluate(
            self.op, wide, self.input_dtypes, self.attrs, self.outputs, precision, self.independent
        )

    def result(self) -> list[Any]:
        """Return the outputs that a perfect kernel would give."""
        perfect: list[Any] = map_tensors(Expected.rounded, self.expected()[: self.outputs])
        return perfect


def only_passes_on(op: Op, operands: Sequence[Any]) -> bool:
    """Return whether a call is one for `pass_on`, and not for `evaluate`."""
    return op.takes_flow or any(isinstance(each, Container) for each in operands)


def pass_on(op: Op, operands: Sequence[Value], attrs: Attrs, flow: Flow) -> list[Value]:
    """Run a reference that only routes its operands: through containers, or to subgraphs."""
    return flow.apply(op.function, *operands, **attrs, **({"flow": flow} if op.takes_flow else {}))


def data_dtype(op: Op, input_dtypes: Sequence[DType | None], attrs: Attrs | None = None) -> DType:
    """Return the dtype of the op's data operand, or the op's default if there is no such input."""
    if op.dtype_from and attrs is not None:
        return op.dtype_from(attrs)
    given = input_dtypes[op.data] if op.data < len(input_dtypes) else None
    return given or dtypes.usual(op.dtypes)


def with_scalars_rounded(op: Op, attrs: Attrs, dtype: DType) -> Attrs:
    """Return the attrs, with those that have the data's dtype rounded to it."""
    rounded = {
        name: _scalar_as(dtype, name, attrs[name])
        for name, attr in op.attrs.items()
        if attr.kind == "scalar" and attrs[name] is not None
    }
    return {**attrs, **rounded} if rounded else attrs


def _scalar_as(dtype: DType, name: str, value: float) -> float:
    if dtype.is_float:
        return float(dtypes.round_to(np.array(float(value)), dtype))
    # The loader checks this too, but can't know the dtypes inside a graph.
    low, high = dtype.limits
    require(
        low <= value <= high and value == int(value),
        f"`{name}` is {value}, which {dtype} cannot hold",
    )
    return value


def evaluate(
    op: Op,
    wide_inputs: Sequence[Array | None],
    input_dtypes: tuple[DType | None, ...],
    attrs: Attrs,
    outputs: int,
    precision: Precision,
    independent: bool = False,
) -> list[Output]:
    """Run a reference on inputs whose floats are float64, and return its expected outputs.

    Raises:
        InvalidInput: The op does not allow the inputs or the attrs.
    """
    ctx = context(data_dtype(op, input_dtypes, attrs), input_dtypes, op.since, outputs, precision)
    if independent:
        ctx = replace(ctx, independent=True)
    keywords = with_scalars_rounded(op, attrs, ctx.dtype)
    if op.domain == USERS:
        wide_inputs = [
            x if x is None or op.operand(n).is_only_read else x.copy()
            for n, x in enumerate(wide_inputs)
        ]
        keywords = keywords_for_user_code(op, keywords)
    if op.takes_context:
        keywords = {**keywords, "ctx": ctx}
    with np.errstate(all="ignore"):
        returned = op.function(*wide_inputs, **keywords)
        each_output = returned if isinstance(returned, tuple) else (returned,)
        return [_as_expected(output, ctx, op.domain == USERS) for output in each_output]


def keywords_for_user_code(op: Op, attrs: Attrs) -> dict[str, Any]:
    """Return the attrs, with an `np.dtype` for each dtype and an array for each tensor."""

    def converted(kind: str, value: Any) -> Any:
        if kind == "tensor" and value:
            return value.array.copy()
        return value.numpy if kind == "dtype" and value else value

    return {name: converted(op.attrs[name].kind, value) for name, value in attrs.items()}


def _as_expected(output: Any, ctx: Context, is_users: bool) -> Output:
    """Convert what a reference returned for one output to `Expected`s with known dtypes."""
    if isinstance(output, dict):
        return {key: _as_expected(item, ctx, is_users) for key, item in output.items()}
    if is_sequence(output):
        items = [_as_expected(item, ctx, is_users) for item in output]
        types = [item.dtype for item in items if isinstance(item, Expected)]
        return TensorSequence(items, [*types, ctx.dtype][0]) if len(types) == len(items) else items
    if isinstance(output, Bounded):
        return _bounded_as_expected(output, ctx)
    # A bundled op that names no dtype only moves small integers, which it holds as bytes.
    implied = ctx.dtype if ctx.dtype in dtypes.SMALL_INTEGERS and not is_users else None
    if isinstance(output, Expected):
        value, dtype = _typed(output.value, output.dtype or implied, ctx)
        return replace(output, value=value, dtype=dtype, advisory=_openness(output.advisory, value))
    value, dtype = _typed(output, implied, ctx)
    return Expected(value, dtype, needs_limit=is_users)


def is_sequence(output: Any, *stand_ins: type) -> bool:
    """Return whether it is a list of outputs, and not the numbers of one tensor.

    Instances of `stand_ins` count as arrays.
    """
    containers = (np.ndarray, dict, Bounded, Expected, *stand_ins)
    return isinstance(output, list) and all(
        isinstance(item, containers) or is_sequence(item, *stand_ins) for item in output
    )


def _bounded_as_expected(output: Bounded, ctx: Context) -> Expected:
    """Convert a `Bounded`. Floats gain the allowance for underflow, and integers get a range."""
    value, dtype = _typed(output.value, output.dtype, ctx)
    advisory = _openness(output.advisory, value)
    if dtype.is_float:
        error = np.asarray(np.add(output.error, ctx.floor))
        if error.shape != value.shape or not np.isfinite(value).all():
            error = np.where(np.isfinite(value), error, 0.0)
        if error.shape != value.shape or (error.size and not error.min() >= 0):
            raise ValueError("an error bound must broadcast to its value, and be 0 or more")
        return Expected(value, dtype, error, advisory=advisory)
    if not np.any(output.error):
        return Expected(value, dtype, advisory=advisory)
    low, high = (
        _nearest_integers(np.add(output.value, np.multiply(sign, output.error)), dtype)
        for sign in (-1.0, 1.0)
    )
    between = np.minimum(low, value), np.maximum(high, value)
    return Expected(value, dtype, between=between, advisory=advisory)


def _typed(raw: Any, dtype: Any, ctx: Context) -> tuple[Array, DType]:
    """Return a reference's value as `Expected` holds it, and the dtype that a kernel must give."""
    value = np.asarray(raw)
    own = dtypes.parse_dtype(dtypes.name_of(value.dtype))
    if own is None or (own == "string" and not dtypes.holds_text(value)):
        raise TypeError(
            f"a reference must return numbers, not {type(raw).__name__} of {value.dtype}"
        )
    if dtype is not None:
        name = dtypes.parse_dtype(dtype if isinstance(dtype, str) else np.dtype(dtype).name)
        if name is None:
            raise TypeError(f"the reference names an unknown output dtype, {dtype!r}")
    elif own.is_float:
        name = ctx.dtype if ctx.dtype.is_float else DType.FLOAT32
    else:
        name = own
    if name.is_float:
        return value.astype(np.float64, copy=False), name
    if own.is_float:
        return _nearest_integers(value, name), name
    return value.astype(name.holder.numpy, copy=False), name


def _nearest_integers(values: Array, dtype: DType) -> Array:
    low, high = dtype.limits
    inside = np.clip(np.rint(values), low, np.nextafter(float(high + 1), 0))
    return np.asarray(np.trunc(inside)).astype(dtype.holder)


def _openness(advisory: Any, value: Array) -> Openness | None:
    """Return None if nothing is open, and else alternatives that have the output's shape."""
    openness = as_openness(advisory).moved(value.shape, np.asarray)
    in_use = tuple(each for each in openness.alternatives if each.where.any())
    return replace(openness, alternatives=in_use) or None
