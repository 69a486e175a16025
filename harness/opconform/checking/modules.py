"""Calls a `torch.nn.Module` with given parameters and buffers, and leaves its own untouched."""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from opconform.model.function_op import CannotJudge
from opconform.wording import show

_COMPILED = "_orig_mod."  # what `torch.compile` puts before the names of a module's tensors


class _Member(NamedTuple):
    """A parameter or a buffer."""

    path: str  # in its own module
    names: list[str]  # several, if it is tied
    tensor: Any


def is_module(value: Any) -> bool:
    return "torch" in sys.modules and isinstance(value, sys.modules["torch"].nn.Module)


def shared_state(kernel: Any, reference: Any) -> dict[str, Any]:
    """Return the reference's parameters, and the buffers that the kernel has too, by name."""
    for role, module in (("kernel", kernel), ("reference", reference)):
        if is_module(module) and isinstance(module, _unswappable()):
            raise CannotJudge(
                f"the {role} is a {type(module).__name__}, which PyTorch can't call with other "
                "parameters. To test it with its own, wrap it: lambda *args: module(*args)"
            )
    if not (is_module(kernel) and is_module(reference)):
        return {}
    theirs = {name: each for each in _state_of(kernel) for name in each.names}
    everything = {name for each in _state_of(reference) for name in each.names}
    parameters, state = {id(each) for each in reference.parameters()}, {}
    for _, names, tensor in _state_of(reference):
        shared = [name for name in names if name in theirs]
        name = (shared or names)[0]
        if shared and theirs[name].tensor.shape == tensor.shape:
            if tied := set(shared) ^ {x for x in theirs[name].names if x in everything}:
                raise CannotJudge(
                    f"{name} and {min(tied)} are one tensor in only one of the two modules: "
                    "tie them in both, or in neither"
                )
            state[name] = tensor
        elif id(tensor) in parameters:
            listed = ", ".join(f"{key} {show(tuple(x.tensor.shape))}" for key, x in theirs.items())
            raise CannotJudge(
                f"the kernel has no parameter {name} of shape {show(tuple(tensor.shape))}, so it "
                f"can't be given the reference's. It has: {listed or 'none'}"
            )
    return state


def _unswappable() -> tuple[type, ...]:
    """Return the classes of module that `torch.func.functional_call` refuses."""
    torch = sys.modules["torch"]
    return torch.jit.ScriptModule, torch.nn.DataParallel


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
    for path, names, own in _state_of(function):
        shared = next((state[name] for name in names if name in state), None)
        given[path] = own.detach().clone() if shared is None else shared
    after = dict(given)
    returned = torch.func.functional_call(function, after, tuple(args), dict(kwargs))
    with torch.no_grad():
        for name, tensor in given.items():
            # A module may update a buffer by assigning a new tensor to it.
            if after[name] is not tensor and getattr(after[name], "shape", None) == tensor.shape:
                tensor.copy_(after[name])
    return returned


def _state_of(module: Any) -> list[_Member]:
    members: dict[int, _Member] = {}
    for listed in (module.named_parameters, module.named_buffers):
        for path, tensor in listed(remove_duplicate=False):
            member = members.setdefault(id(tensor), _Member(path, [], tensor))
            member.names.append(path.replace(_COMPILED, ""))
    return list(members.values())
