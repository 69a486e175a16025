"""`Op`, one version of an operator, and the `op` decorator that declares the bundled ones."""

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from opconform_reference.core.attr import Attr, read_attr
from opconform_reference.core.dtypes import Array, DType, Shape
from opconform_reference.core.operand import FillContext, Operand, ValueRange

DEFAULT_OPSET, LATEST_OPSET = 24, 29
ONNX, ONNX_ML, MICROSOFT, OURS, USERS = "", "ai.onnx.ml", "com.microsoft", "opconform", "user"

# An op's rules for shapes and ranges may raise these on invalid input. Callers pass over them,
# since the reference then raises `InvalidInput` with a better message.
HOOK_ERRORS = (ValueError, LookupError, TypeError, ArithmeticError)

Attrs = Mapping[str, Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# This takes the attrs, and the number of outputs that the case asks for, or None. It returns the
# attrs, with any that follow from that number filled in, and the number of outputs they require.
Arity = Callable[[Attrs, int | None], tuple[Attrs, int]]

# This is for ops with several right results. It takes a kernel's outputs, already of the right
# dtypes and shapes, then the inputs and the attrs. It returns the same outputs in the form that the
# reference chose, and must leave a wrong result wrong.
Canonical = Callable[[Sequence[Array], Sequence[Array | None], Attrs], Sequence[Array]]

# This takes the inputs and the attrs. If ONNX neither clearly allows nor forbids them, it returns
# the reason. A kernel may then refuse them, but a result that it does return must be right.
Ambiguity = Callable[[Sequence[Any], Attrs], str | None]

# This takes the operands' shapes and the attrs. It returns the axes that `axes: all` and `axes:
# {random: N}` choose from, for ops where those are not simply the first operand's.
LegalAxes = Callable[[Sequence[Shape | None], Attrs], Sequence[int]]

# This takes the operands' shapes and the attrs. It returns the most elements that the op can make,
# for ops whose output can be far larger than their inputs.
MaxOutputSize = Callable[[Sequence[Shape | None], Attrs], int]

# This takes the attrs. It returns the sample's dtype, for ops that make their data from nothing.
DTypeFrom = Callable[[Attrs], DType]


@dataclass(frozen=True, eq=False)
class Op:
    """One version of an operator. Versions that share a `function` compute the same thing."""

    name: str
    since: int
    domain: str
    function: Callable[..., Any] = field(repr=False)
    operands: tuple[Operand, ...] = field(repr=False)
    attrs: Mapping[str, Attr] = field(repr=False)
    dtypes: frozenset[DType] = field(repr=False)  # of the data operand
    data: int = field(default=0, repr=False)  # which operand that is
    outputs: int = field(default=1, repr=False)  # required
    max_outputs: int = field(default=1, repr=False)
    arity: Arity | None = field(default=None, repr=False)
    canonical: Canonical | None = field(default=None, repr=False)
    ambiguity: Ambiguity | None = field(default=None, repr=False)
    legal_axes: LegalAxes | None = field(default=None, repr=False)
    max_output_size: MaxOutputSize | None = field(default=None, repr=False)
    takes_context: bool = field(default=False, repr=False)
    family: str = field(default="", repr=False)  # of a bundled op
    dtype_from: DTypeFrom | None = field(default=None, repr=False)
    takes_flow: bool = field(default=False, repr=False)

    @property
    def has_subgraphs(self) -> bool:
        return self.takes_flow and any(attr.kind == "graph" for attr in self.attrs.values())

    @property
    def axes_attr(self) -> str | None:
        """The name of the attr that a case's `axes` key sets, if the op has one."""
        return next((name for name in ("axes", "axis") if name in self.attrs), None)

    @property
    def op_type(self) -> str:
        """The name without the domain that it may start with, as in com.microsoft.Gelu."""
        return self.name.rpartition(".")[2]

    @property
    def label(self) -> str:
        return f"{self.name}-{self.since}" if self.domain == ONNX else self.name

    def operand(self, index: int) -> Operand:
        """Return the operand at a position. A variadic operand covers all later positions."""
        return self.operands[min(index, len(self.operands) - 1)]


DECLARED: list[Op] = []
ANY_NUMBER = sys.maxsize


@dataclass(frozen=True)
class Family:
    """A group of bundled ops, whose cases and known failures are kept under its name."""

    name: str

    def op(
        self,
        name: str,
        versions: Mapping[int, frozenset[DType]],
        *,
        domain: str = ONNX,
        operands: Mapping[str, Operand] | None = None,
        value_range: ValueRange | Callable[[FillContext], ValueRange] | None = None,
        data: int = 0,
        added: Mapping[str, int] | None = None,
        removed: Mapping[str, int] | None = None,
        outputs: int = 1,
        max_outputs: int | None = None,
        arity: Arity | None = None,
        canonical: Canonical | None = None,
        ambiguity: Ambiguity | None = None,
        legal_axes: LegalAxes | None = None,
        max_output_size: MaxOutputSize | None = None,
        dtype_from: DTypeFrom | None = None,
    ) -> Callable[[Function], Function]:
        """Declare the versions of an op that one reference serves.

        The function's positional parameters are the operands, which `operands` describes further.
        Its keyword-only parameters are the attrs, apart from `ctx`, the `Context`, and `flow`.
        One that takes a `Flow` gets its operands as that describes them, and no `ctx`.

        Args:
            name: The op's name, as case files spell it. If ONNX's default domain has an op of the
                same name, it starts with its domain: `com.microsoft.RotaryEmbedding`.
            versions: For each opset that changed the op, the dtypes of the data operand.
            domain: The op's ONNX domain.
            operands: By parameter name, the operands that differ from a plain `Operand()`.
            value_range: The valid values of the operands that share the data's type and have no
                range of their own.
            data: The position of the data operand, whose dtype is the sample's.
            added: The opset that added an attr, or one of its choices (`"mode=wrap"`).
            removed: The opset that removed an attr, or one of its choices.
            outputs: The number of outputs that a kernel must return.
            max_outputs: The number of outputs, including the optional ones.
            arity: See `Arity`.
            canonical: See `Canonical`.
            ambiguity: See `Ambiguity`.
            legal_axes: See `LegalAxes`.
            max_output_size: See `MaxOutputSize`.
            dtype_from: See `DTypeFrom`. The `versions` then give the dtypes that it may return.
        """

        def declare(function: Function) -> Function:
            parameters = inspect.signature(function).parameters
            inputs = read_operands(function, operands or {})
            inputs = tuple(
                replace(each, value_range=value_range)
                if each.shares_data_type and not each.value_range
                else each
                for each in inputs
            )
            attrs = [
                read_attr(parameter)
                for parameter in parameters.values()
                if parameter.kind is parameter.KEYWORD_ONLY
                and parameter.name not in ("ctx", "flow")
            ]
            DECLARED.extend(
                Op(
                    name,
                    since,
                    domain,
                    function,
                    tuple(each for each in inputs if each.since <= since),
                    {
                        each.name: _attr_at(each, since, added or {}, removed or {})
                        for each in attrs
                    },
                    dtypes,
                    data,
                    outputs,
                    max_outputs or outputs,
                    arity,
                    canonical,
                    ambiguity,
                    legal_axes,
                    max_output_size,
                    takes_context="ctx" in parameters,
                    family=self.name,
                    dtype_from=dtype_from,
                    takes_flow="flow" in parameters,
                )
                for since, dtypes in versions.items()
            )
            return function

        return declare


def read_operands(
    function: Callable[..., Any], described: Mapping[str, Operand]
) -> tuple[Operand, ...]:
    """Return the operands that a reference's positional parameters declare."""
    return tuple(
        replace(
            described.get(parameter.name, Operand()),
            name=parameter.name,
            optional=parameter.default is not parameter.empty
            or described.get(parameter.name, Operand()).optional,
            variadic=parameter.kind is parameter.VAR_POSITIONAL,
        )
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind not in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
    )


def _attr_at(attr: Attr, opset: int, added: Mapping[str, int], removed: Mapping[str, int]) -> Attr:
    """Return the attr as it is at an opset, which may lack it or some of its choices."""

    def exists(key: str) -> bool:
        return added.get(key, 0) <= opset < removed.get(key, ANY_NUMBER)

    choices = tuple(choice for choice in attr.choices if exists(f"{attr.name}={choice}"))
    if exists(attr.name) and choices == attr.choices:
        return attr
    return replace(attr, choices=choices, settable=exists(attr.name))
