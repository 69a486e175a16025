"""`Example`: the arguments of one call, split into a sample's tensors and everything else."""

import copy
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np

from opconform.buffers.libraries import to_numpy
from opconform.buffers.memory import ALIGNMENT
from opconform.checking.signatures import is_setting
from opconform.model.function_op import CannotJudge
from opconform.model.mistakes import Location
from opconform.model.sample import Data, Input, View
from opconform_reference.core.dtypes import SUB_BYTE, Array, DType, parse_dtype

NOWHERE = Location(Path(), "<check>", 0, 0)


@dataclass(frozen=True)
class _Slot:
    """Stands among the arguments for an input, by its position, or for an attr, by its name."""

    key: int | str


class Example:
    """Torch tensors, or else NumPy arrays, become inputs, also inside containers and dataclasses.

    `state` has a module's parameters and buffers, which become the last inputs.
    """

    def __init__(
        self,
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        names: Sequence[str],
        state: Mapping[str, Any],
    ) -> None:
        self.names = [*names, *kwargs]  # of the arguments
        if twice := {*names} & {*kwargs}:
            raise TypeError(f"the argument {min(twice)} is given by position and by name")
        found: list[tuple[str, Any]] = []
        _map_tensors(lambda name, x: found.append((name, x)), "", [args, kwargs, state])
        self.library = "numpy" if found and not any(is_torch(x) for _, x in found) else "torch"
        given: list[tuple[str, Any]] = []

        def slot(name: str, x: Any) -> Any:
            if is_torch(x) != (self.library == "torch") or not _dtype_of(x):
                if wants_grad(x):
                    why = "since it is not a dense tensor of real numbers"
                    warnings.warn(f"the gradient of {name} is not judged, {why}", stacklevel=1)
                return x
            if getattr(x, "is_meta", False):
                raise ValueError(f"{name} is on the meta device, so it has no values to test with")
            given.append((name, x))
            return _Slot(len(given) - 1)

        named = dict(zip(self.names, [*args, *kwargs.values()], strict=True))
        self.settings = {name: x for name, x in named.items() if is_setting(name, x)}
        slots = [
            _Slot(name) if name in self.settings else _map_tensors(slot, name, x)
            for name, x in named.items()
        ]
        self._args, self._kwargs = (
            slots[: len(args)],
            dict(zip(kwargs, slots[len(args) :], strict=True)),
        )
        own = len(given)
        self._state = {name: _map_tensors(slot, name, x) for name, x in state.items()}
        if self.library == "numpy" and not given:
            raise CannotJudge(
                "no argument is an array of real numbers in this machine's byte order: "
                f"the first has the dtype {found[0][1].dtype}"
            )
        self.state_positions = range(own, len(given))
        self.arrays: tuple[Array, ...] = tuple(np.array(to_numpy(x), order="C") for _, x in given)
        views = _views([x for _, x in given])
        self.inputs = tuple(_input(*each, view) for each, view in zip(given, views, strict=True))

    @property
    def device(self) -> str | None:
        """The accelerator that the tensors are on, if any are."""
        devices = {each.device for each in self.inputs} - {None, "cpu"}
        if len(devices) > 1:
            raise ValueError(f"the arguments are on several devices: {sorted(map(str, devices))}")
        return devices.pop() if devices else None

    def filled(self, tensors: Sequence[Any], attrs: Mapping[str, Any]) -> tuple[Any, Any, Any]:
        """Return the positional arguments, the keyword arguments and the state, for one call."""

        def fill(_: str, x: Any) -> Any:
            if isinstance(x, _Slot):
                return attrs[x.key] if isinstance(x.key, str) else tensors[x.key]
            # A tensor that is no input, such as a complex one, is still not the callee's to change.
            return x.detach().clone() if is_torch(x) else x.copy()

        args, kwargs, state = _map_tensors(fill, "", [self._args, self._kwargs, self._state])
        return args, kwargs, state


def is_torch(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ()))


def wants_grad(value: Any) -> bool:
    """Return whether autograd is tracking it now."""
    return bool(is_torch(value) and value.requires_grad and sys.modules["torch"].is_grad_enabled())


def has_readable_values(tensor: Any) -> bool:
    """Return whether a sample can hold the tensor, and it has values to put there."""
    return bool(_dtype_of(tensor)) and not getattr(tensor, "is_meta", False)


def _map_tensors(function: Callable[[str, Any], Any], name: str, value: Any) -> Any:
    """Return a copy of nested containers, with `function(name, tensor)` for each tensor."""
    if is_torch(value) or isinstance(value, np.ndarray | _Slot):
        return function(name, value)
    if isinstance(value, dict):
        changed = copy.copy(value)
        for key, item in value.items():
            changed[key] = _map_tensors(function, f"{name}[{key!r}]", item)
        return changed
    if is_dataclass(value) and not isinstance(value, type):
        record = copy.copy(value)
        for each in fields(value):
            item = _map_tensors(function, f"{name}.{each.name}", getattr(value, each.name))
            object.__setattr__(record, each.name, item)  # it may be frozen
        return record
    if not isinstance(value, list | tuple):
        return value
    items = [_map_tensors(function, f"{name}[{index}]", item) for index, item in enumerate(value)]
    return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)


def _dtype_of(tensor: Any) -> DType | None:
    """Return a tensor's dtype, or None if a sample can't hold the tensor."""
    if is_torch(tensor) and (str(tensor.layout) != "torch.strided" or tensor.is_nested):
        return None
    dtype = parse_dtype(str(tensor.dtype).removeprefix("torch."))
    # torch's own int4 is only a label, on which no operator computes.
    return None if is_torch(tensor) and dtype in SUB_BYTE else dtype


def _input(name: str, tensor: Any, view: View | None) -> Input:
    shape, dtype = tuple(tensor.shape), _dtype_of(tensor)
    assert dtype
    grad, device = wants_grad(tensor), str(tensor.device) if is_torch(tensor) else None
    return Input(shape, dtype, Data(NOWHERE, shape), name=name, grad=grad, view=view, device=device)


def _views(tensors: Sequence[Any]) -> list[View | None]:
    """Return a view for each tensor that has strides of its own, or that overlaps another."""
    places = [_place(each) for each in tensors]
    views: list[View | None] = [None] * len(tensors)
    groups: list[list[int]] = []
    device, end = "", 0
    for position in sorted(
        (n for n, x in enumerate(places) if x.size), key=lambda n: places[n].key
    ):
        place = places[position]
        if (place.device, place.start) >= (device, end):
            groups.append([])
            device, end = place.key
        groups[-1].append(position)
        end = max(end, place.start + place.size)
    for block, group in enumerate(groups):
        origin = places[group[0]].start // ALIGNMENT * ALIGNMENT
        if len(group) > 1 or not places[group[0]].is_plain:
            for position in group:
                place = places[position]
                views[position] = View(block, place.address - origin, place.strides)
    return views


@dataclass(frozen=True)
class _Place:
    """Where a tensor lies. Addresses, sizes and strides are in bytes."""

    device: str
    address: int  # of the first element
    strides: tuple[int, ...]
    start: int  # of the lowest element
    size: int  # from there to the end of the highest
    is_plain: bool

    @property
    def key(self) -> tuple[str, int]:
        return self.device, self.start


def _place(tensor: Any) -> _Place:
    if is_torch(tensor):
        address, is_contiguous = tensor.data_ptr(), tensor.is_contiguous()
        strides = tuple(step * tensor.itemsize for step in tensor.stride())
    else:
        address, is_contiguous = tensor.ctypes.data, tensor.flags.c_contiguous
        strides = tensor.strides
    reaches = [step * (size - 1) for step, size in zip(strides, tensor.shape, strict=True)]
    size = sum(map(abs, reaches)) + tensor.itemsize if all(tensor.shape) else 0
    start = address + sum(min(reach, 0) for reach in reaches)
    # Allocators align to 16 bytes at least, so a tensor that is not so is a slice.
    is_plain = is_contiguous and address % 16 == 0
    return _Place(str(getattr(tensor, "device", "cpu")), address, strides, start, size, is_plain)
