"""Finds the tensor of a solution that stands for each parameter of the model."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor


class Parameter(NamedTuple):
    name: str
    shape: tuple[int, ...]
    digest: bytes  # of its initial values, whatever their shape

    @staticmethod
    def of(name: str, tensor: Tensor) -> "Parameter":
        values = tensor.detach().cpu().flatten().contiguous().view(torch.uint8)
        name = name.replace("_orig_mod.", "")  # which `torch.compile` puts in
        return Parameter(name, tuple(tensor.shape), hashlib.sha256(values.numpy()).digest())


def counterparts(wanted: Sequence[Parameter], solution: Any) -> list[str | None]:
    """Return the name of a parameter or a buffer of the solution for each, if it has one.

    KernelBench only seeds both constructors alike, so a solution may name its parameters freely.
    """
    trained = {name: Parameter.of(name, x) for name, x in solution.named_parameters()}
    free = trained | {name: Parameter.of(name, x) for name, x in solution.named_buffers()}
    found: list[str | None] = [None] * len(wanted)
    for rule in _RULES:
        for position, parameter in enumerate(wanted):
            fitting = (name for name, x in free.items() if rule(parameter, x, name in trained))
            if not found[position] and (name := next(fitting, None)):
                found[position] = name
                del free[name]
    return found


def _has_same_name(ours: Parameter, theirs: Parameter, is_parameter: bool) -> bool:
    return (ours.name, ours.digest) == (theirs.name, theirs.digest)


def _has_like_name(ours: Parameter, theirs: Parameter, is_parameter: bool) -> bool:
    """All zeros start alike, so `norm_bias` is taken for `norm.bias` before any other is."""
    first, second = (x.name.replace(".", "_") for x in (ours, theirs))
    return ours.digest == theirs.digest and (first.endswith(second) or second.endswith(first))


def _starts_alike(ours: Parameter, theirs: Parameter, is_parameter: bool) -> bool:
    return is_parameter and ours.digest == theirs.digest


def _starts_otherwise(ours: Parameter, theirs: Parameter, is_parameter: bool) -> bool:
    """The constructor may draw its random numbers in another order, or keep another dtype."""
    return (ours.name, ours.shape) == (theirs.name, theirs.shape)


_RULES: tuple[Callable[[Parameter, Parameter, bool], bool], ...] = (
    _has_same_name,
    _has_like_name,
    _starts_alike,
    _starts_otherwise,
)
