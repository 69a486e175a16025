"""Runs a backward pass through `torch.autograd`, for a kernel or for a reference.

Its callers hold torch tensors, so torch has been imported by then.
"""

import sys
from collections.abc import Sequence
from typing import Any


def tracked_by_autograd(tensor: Any) -> tuple[Any, Any]:
    """Return a tensor in the same memory that requires grad, and the leaf that gets its gradient.

    It is no leaf itself, so that a function may write to it, as it may to an activation.
    """
    torch, tensor = sys.modules["torch"], tensor.detach()
    steps = sorted(
        (step, size) for step, size in zip(tensor.stride(), tensor.shape, strict=True) if size > 1
    )
    reach = 1
    for step, size in steps:
        if step < reach:  # its elements may overlap, so nothing can write to it
            return (tensor.requires_grad_(),) * 2
        reach += step * (size - 1)
    leaf = tensor.clone().requires_grad_()
    with torch.enable_grad():
        return tensor.copy_(leaf), leaf


def as_real(tensor: Any) -> Any:
    """Return a complex tensor as pairs of floats, and any other as it is."""
    is_complex = tensor.is_complex()
    return sys.modules["torch"].view_as_real(tensor.resolve_conj()) if is_complex else tensor


def gradients(outputs: Sequence[Any], upstream: Sequence[Any], leaves: Sequence[Any]) -> list[Any]:
    """Return each leaf's gradient, or None for one that no output depends on."""
    torch = sys.modules["torch"]
    with torch.enable_grad():
        found = torch.autograd.grad(
            list(map(as_real, outputs)), leaves, upstream, allow_unused=True
        )
    return [each.to_dense() if each is not None and each.is_sparse else each for each in found]
