"""A fault is a deliberately wrong kernel. This is how a family of ops declares its own."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from opconform_reference.call import Call
from opconform_reference.dtypes import Array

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
    """What a perfect kernel gives for the call, with other inputs or attrs if any are given."""
    if not inputs and not attrs:
        return tuple(call.result())
    changed = replace(call, inputs=inputs or call.inputs, attrs={**call.attrs, **attrs})
    return tuple(changed.result())
