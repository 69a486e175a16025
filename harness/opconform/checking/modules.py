"""Calls a `torch.nn.Module` with given parameters and buffers, and leaves its own untouched."""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from opconform.model.function_op import CannotJudge
from opconform.wording import show

_COMPILED = "_orig_mod."  # what `torch.compile` puts before the names of a module's tensors


def is_module(value: Any) -> bool:
    return "torch" in sys.modules and isinstance(value, sys.modules["torch"].nn.Module)


def shared_state(kernel: Any, reference: Any) -> dict[str, Any]:
    """Return the reference's parameters, and the buffers that the kernel has too, by name."""
    if not (is_module(kernel) and is_module(reference)):
        return {}
    theirs = {name.replace(_COMPILED, ""): x for name, x in _state_of(kernel).items()}
    parameters, state = dict(reference.named_parameters()), {}
    for own_name, tensor in _state_of(reference).items():
        name = own_name.replace(_COMPILED, "")
        if name in theirs and theirs[name].shape == tensor.shape:
            state[name] = tensor
        elif own_name in parameters:
            listed = ", ".join(f"{key} {show(tuple(x.shape))}" for key, x in theirs.items())
            raise CannotJudge(
                f"the kernel has no parameter {name} of shape {show(tuple(tensor.shape))}, so it "
                f"can't be given the reference's. It has: {listed or 'none'}"
            )
    return state


def call_with_state(
    function: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
    state: Mapping[str, Any],
) -> Any:
    """Call a function, or a module with the tensors of `state` in place of its own."""
    if not is_module(function):
        return function(*args, **kwargs)
    torch, given = sys.modules["torch"], {}
    for name, own in _state_of(function).items():
        shared = state.get(name.replace(_COMPILED, ""))
        given[name] = own.detach().clone() if shared is None else shared
    after = dict(given)
    returned = torch.func.functional_call(function, after, tuple(args), dict(kwargs))
    with torch.no_grad():
        for name, tensor in given.items():
            # A module may update a buffer by assigning a new tensor to it.
            if after[name] is not tensor and getattr(after[name], "shape", None) == tensor.shape:
                tensor.copy_(after[name])
    return returned


def _state_of(module: Any) -> dict[str, Any]:
    return {**dict(module.named_parameters()), **dict(module.named_buffers())}
