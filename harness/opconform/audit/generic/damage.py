"""Makes wrong kernels out of right ones, by damaging what they read or what they return."""

from collections.abc import Callable
from typing import Any

from opconform.audit.fault import WrongKernel, right_result
from opconform_reference.core import dtypes
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, dtype_of
from opconform_reference.core.outputs import map_tensors

# Is given a copy of a tensor, which it may change. None leaves the tensor as it was.
Damage = Callable[[Array], Array | None]
Bugs = dict[str, WrongKernel]


def writing(damage: Damage) -> WrongKernel:
    def damaged(right: Array) -> Array:
        wrong = damage(right) if right.size else None
        return right if wrong is None else wrong

    return lambda call: tuple(map_tensors(damaged, call.result()))


def reading(damage: Damage, only: int | None = None) -> WrongKernel:
    """Return a kernel that damages every input, or `only` the one at that position."""

    def damaged(right: Array) -> Array:
        wrong = damage(right.copy()) if right.size else None
        return right if wrong is None else dtypes.cast(wrong, dtype_of(right))

    def kernel(call: Call) -> Any:
        inputs, changed = list(call.inputs), False
        for index, right in enumerate(call.inputs):
            if right is not None and only in (None, index):
                inputs[index] = wrong = map_tensors(damaged, right)
                changed = changed or (wrong is not right and wrong.tobytes() != right.tobytes())
        return right_result(call, *inputs) if changed else None

    return kernel
