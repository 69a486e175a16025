"""Shows up a solution that works on a side stream, which a caller does not wait for.

PyTorch's notes on CUDA streams have a side stream wait for the current one before it reads a
tensor, and the current one wait for the side stream before the result is used.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_leaves

from opconform.execute.effects import WrongStructure

_CYCLES = 10**8  # about 50 ms, in which Python can queue all of a solution's work


def hold_back(tensors: Sequence[Tensor]) -> None:
    """Have the float inputs arrive late on the current stream, with zeros there until then."""
    late = [x for x in tensors if x.is_cuda and x.is_floating_point() and x.is_contiguous()]
    if not late:
        return
    values = [x.clone() for x in late]
    for tensor in late:
        tensor.zero_()
    torch.cuda.synchronize()
    torch.cuda._sleep(_CYCLES)
    for tensor, saved in zip(late, values, strict=True):
        tensor.copy_(saved)


def require_finished(outputs: Any, device: torch.device) -> None:
    """Raise unless the current stream sees the results that the whole device ends up with."""
    if device.type == "cpu":
        return
    tensors = [x for x in tree_leaves(outputs) if isinstance(x, Tensor)]
    seen = [x.clone() for x in tensors]
    torch.accelerator.synchronize(device)
    for early, final in zip(seen, tensors, strict=True):
        if not ((early == final) | (early.isnan() & final.isnan())).all():
            raise WrongStructure(
                "its result changed after it had returned: the current stream must wait for any "
                "work on another"
            )
