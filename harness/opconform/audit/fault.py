"""A fault is a deliberately wrong kernel. This is how a family of ops declares its own."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, widen

# Returns one output or a tuple of them, at any precision: the audit rounds each to its dtype.
# None means that the bug leaves this call alone.
WrongKernel = Callable[[Call], Any]


@dataclass(frozen=True)
class Fault:
    bug: str  # completes "a kernel that ...": "subtracts no maximum"
    kernel: WrongKernel
    ops: tuple[str, ...]


FAMILY_FAULTS: list[Fault] = []


def fault(bug: str, *ops: str) -> Callable[[WrongKernel], WrongKernel]:
    """Declare a bug that kernels of these ops really have. Some valid input must show it."""

    def declare(kernel: WrongKernel) -> WrongKernel:
        FAMILY_FAULTS.append(Fault(bug, kernel, ops))
        return kernel

    return declare


def right_result(call: Call, *inputs: Array | None, **attrs: Any) -> tuple[Any, ...]:
    """Return a perfect kernel's result for the call, with other inputs or attrs if given."""
    if not inputs and not attrs:
        return tuple(call.result())
    changed = replace(call, inputs=inputs or call.inputs, attrs={**call.attrs, **attrs})
    return tuple(changed.result())


def given(call: Call, index: int = 0) -> Any:
    """Return an input, or None if the call has none there."""
    return call.inputs[index] if index < len(call.inputs) else None


def data(call: Call) -> Array:
    """Return the first input, with floats as float64."""
    return widen(given(call))


def with_input(call: Call, index: int, change: Callable[[Array], Array], **attrs: Any) -> Any:
    """Return the result with one input changed, if the call has it."""
    if given(call, index) is None:
        return None
    inputs: list[Any] = list(call.inputs)
    inputs[index] = np.asarray(change(inputs[index])).astype(inputs[index].dtype)
    return right_result(call, *inputs, **attrs)
