"""`FunctionOp`: an op whose reference may write to its arguments, and may have a backward pass."""

import functools
import importlib.metadata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.op import Op
from opconform_reference.core.outputs import Output

_ENTRY_POINTS = "opconform.references"


class CannotJudge(Exception):
    """Raised by `check` when it can tell neither that the kernel is right nor that it is wrong.

    The reference may have raised an exception or drawn random numbers, or its limits may be so wide
    that all zeros would pass. The message says which, and what to change.

    Examples:
        >>> import numpy as np
        >>> import opconform
        >>> try:
        ...     opconform.check(np.negative, lambda x: None, (np.ones(3),))
        ... except opconform.CannotJudge as error:
        ...     print(error)
        the reference returns nothing, and writes to none of its arguments
    """


class Derive(Protocol):
    def __call__(
        self,
        function: Callable[..., Any],
        specs: Sequence[Any],
        arrays: Sequence[Array | None],
        attrs: Mapping[str, Any],
        ctx: Context,
        is_varied: bool,
    ) -> list[Output]:
        """Return a function's results, then the arguments that it wrote to, then the gradients.

        `specs` has the `Input` of each array. The arrays' floats may be widened to float64. A
        sample that `is_varied` is one of many, so its limits are worth less time.
        """


@dataclass(frozen=True, eq=False, kw_only=True)
class FunctionOp(Op):
    """`function` is the user's own. Only `for_inputs` gives an op that can be evaluated."""

    arrays: str = "torch"  # the library that it is written in
    derive: Derive = field(repr=False)

    def for_inputs(self, specs: Sequence[Any], is_varied: bool = False) -> "FunctionOp":
        """Return the op for one sample, whose inputs say which gradients are wanted."""
        named = [
            spec and replace(spec, name=spec.name or self.operand_name(position))
            for position, spec in enumerate(specs)
        ]

        def evaluate(*arrays: Array | None, ctx: Context, **attrs: Any) -> tuple[Output, ...]:
            return tuple(self.derive(self.function, named, arrays, attrs, ctx, is_varied))

        # PyTorch's plugin makes tensors of its own from the arrays.
        operands = tuple(replace(x, is_only_read=self.arrays == "torch") for x in self.operands)
        return replace(self, function=evaluate, takes_context=True, operands=operands)

    def operand_name(self, position: int) -> str:
        operand, first = self.operand(position), len(self.operands) - 1
        return f"{operand.name}[{position - first}]" if operand.variadic else operand.name


def derive_with(library: str) -> Derive:
    """Return the `Derive` of a plugin, which is imported, with its library, at the first call."""

    def derive(*arguments: Any, **options: Any) -> list[Output]:
        return _plugin(library)(*arguments, **options)

    return derive


@functools.cache
def _plugin(library: str) -> Derive:
    loaded: Derive = importlib.metadata.entry_points(group=_ENTRY_POINTS)[library].load()
    return loaded
