"""Raises a gradient's smallest limits, since gradients cancel differently in each algorithm.

A recurrence's first gate multiplies a state of zeros, so its gradient is zero with no error. A
chunked kernel gets that gradient as a difference of two sums, which cancel only to their roundings.
"""

from collections.abc import Mapping, Sequence

import torch

from opconform.model.program import Program
from opconform_torch.arithmetic import underflow_of
from opconform_torch.replay import has_many_sums
from opconform_torch.tracked import Tracked

# A fused loss stores its gradient in the forward pass, where float16 may hold it as a subnormal
# number. The backward pass scales that rounding by the upstream gradient, which is below 2.
_SUBNORMAL_STEP = 2 * underflow_of(torch.float16)


def with_floors(
    program: Program, outputs: Mapping[str, Tracked], gradients: Sequence[str]
) -> dict[str, Tracked]:
    """Raise limits to the median of their tensor's, or of another gradient's if it has none."""
    errors = {name: x for name in gradients if (x := outputs[name].error) is not None}
    medians = {name: float(x[x > 0].median()) for name, x in errors.items() if (x > 0).any()}
    medians = {name: median for name, median in medians.items() if median < torch.inf}
    found = dict(outputs)
    if medians and has_many_sums(program):
        for name, error in errors.items():
            floor = medians.get(name, max(medians.values()))
            found[name] = found[name].widened((floor - error).clamp(min=0))
    for name in (name for name in errors if found[name].dtype == torch.float16):
        found[name] = found[name].widened((errors[name] > 0).double() * _SUBNORMAL_STEP)
    return found
