"""Hands arrays to the library that a target's kernels use, and takes them back."""

import contextlib
import functools
import importlib
import os
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from opconform.buffers.far import FAR
from opconform.buffers.guarded import Guarded, GuardedInput, GuardedOutput
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType


class CannotHold(Exception):
    """The library has no tensor of this dtype or layout."""


class Library:
    """NumPy, and what the others have in common. One serves one call of a kernel."""

    packs = False  # it has no arrays of the sub-byte types, and so gets their packed bytes

    def __init__(self, device: str | None) -> None:
        # Each buffer that went to a device, canaries and all, and how to read it from there.
        self._away: list[tuple[Guarded, Callable[[], Array]]] = []
        self._blocks: dict[int, Any] = {}  # the device's copy of each memory, which views may share

    def tensor(self, buffer: Guarded, device: str | None = None) -> Any:
        """Return the library's tensor for a buffer, on the target's device unless one is given."""
        return buffer.array

    def recording_gradients(self, is_wanted: bool) -> contextlib.AbstractContextManager[Any]:
        return contextlib.nullcontext()

    def attr(self, value: Any) -> Any:
        return value

    def synchronize(self) -> None:
        """Wait for all work on the device. Raises if that work has ruined it."""

    def bring_back(self) -> None:
        for buffer, read in self._away:
            buffer.memory[:] = read()


class Torch(Library):
    packs = True

    def __init__(self, device: str | None) -> None:
        super().__init__(device)
        self._torch = importlib.import_module("torch")
        self._device = self._torch.device(device or "cpu")
        self._callers_device: int | None = None
        if self._is_accelerator() and self._device.index is not None:
            self._callers_device = self._torch.accelerator.current_device_index()
            # Triton and C functions launch on the current device, wherever their tensors are.
            self._torch.accelerator.set_device_index(self._device.index)

    def tensor(self, buffer: Guarded, device: str | None = None) -> Any:
        if buffer.layout == "reversed":
            raise CannotHold("torch has no negative strides, so no reversed layout")
        place = self._torch.device(device or self._device)
        if place.type != "cpu":
            return self.copy_to_device(buffer, place)
        if buffer.layout == "unaligned":  # as a slice is, it starts inside its storage
            return self._view_of(self._torch.from_numpy(buffer.memory), buffer)
        if buffer.dtype not in dtypes.NARROW:
            return self._torch.from_numpy(buffer.array)
        bits = self._torch.from_numpy(buffer.bits().view(f"i{buffer.itemsize}"))
        return bits.view(getattr(self._torch, buffer.dtype))

    def recording_gradients(self, is_wanted: bool) -> contextlib.AbstractContextManager[Any]:
        return self._torch.enable_grad() if is_wanted else contextlib.nullcontext()

    def copy_to_device(self, buffer: Guarded, device: Any = None) -> Any:
        if buffer.layout == "far":  # only its elements are worth copying
            values, size = self.tensor(buffer, "cpu"), buffer.memory.size // buffer.itemsize
            whole = values.new_empty(size, device=device or self._device)
            return whole.as_strided(values.shape, values.stride(), FAR).copy_(values)
        if (block := self._blocks.get(id(buffer.memory))) is None:
            block = self._torch.from_numpy(buffer.memory).to(device or self._device, copy=True)
            self._blocks[id(buffer.memory)] = block
            self._away.append((buffer, functools.partial(block.numpy, force=True)))
        return self._view_of(block, buffer)

    def _view_of(self, block: Any, buffer: Guarded) -> Any:
        try:
            elements = block.view(getattr(self._torch, buffer.dtype))
        except TypeError as error:
            raise CannotHold(str(error)) from None
        strides = [stride // buffer.itemsize for stride in buffer.strides]
        return elements.as_strided(buffer.shape, strides, buffer.offset // buffer.itemsize)

    def attr(self, value: Any) -> Any:
        if isinstance(value, np.dtype):
            if value.name.startswith("float6_"):
                raise CannotHold(f"torch has no dtype for {value.name}")
            return getattr(self._torch, value.name + "_x2" * (value.name in dtypes.FP4))
        if isinstance(value, np.ndarray):
            if dtypes.dtype_of(value) in dtypes.SUB_BYTE | dtypes.STRING:
                raise CannotHold(f"torch has no tensor of {dtypes.dtype_of(value)}")
            return self.tensor(GuardedInput("an attr", value, "contiguous"))
        return value.item() if isinstance(value, np.generic) else value

    def synchronize(self) -> None:
        if self._is_accelerator():
            self._torch.accelerator.synchronize(self._device)

    def bring_back(self) -> None:
        super().bring_back()
        if self._callers_device is not None:
            self._torch.accelerator.set_device_index(self._callers_device)

    def _is_accelerator(self) -> bool:
        if self._device.type == "cpu":
            return False
        accelerator = self._torch.accelerator.current_accelerator()
        return bool(accelerator and accelerator.type == self._device.type)


def keep_jax_from_reserving_the_gpu() -> None:
    """Stop JAX from taking 75% of a GPU's memory at once, which leaves none for a worker."""
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")


class Jax(Library):
    """Its arrays can't be written to, so they get no canaries. Reading one waits for it."""

    def __init__(self, device: str | None) -> None:
        super().__init__(device)
        self._jax = importlib.import_module("jax")
        platform, _, index = (device or "").partition(":")
        self._device = self._jax.devices(platform or None)[int(index or 0)]

    def tensor(self, buffer: Guarded, device: str | None = None) -> Any:
        if isinstance(buffer, GuardedOutput):
            raise CannotHold("JAX's arrays can't be written to: return the result, without `out`")
        if buffer.layout != "contiguous":
            raise CannotHold(f"JAX has no strides, so no {buffer.layout} layout")
        if buffer.dtype.bits == 6:
            raise CannotHold(f"JAX has no arrays of {buffer.dtype}")
        values = buffer.array
        if self._jax.dtypes.canonicalize_dtype(values.dtype) != values.dtype:
            raise CannotHold(f"JAX would narrow {buffer.dtype}: set jax_enable_x64")
        # JAX may share the memory that it is given, and a kernel may donate it.
        return self._jax.device_put(values.copy(), self._device)


class Cupy(Library):
    packs = True

    def __init__(self, device: str | None) -> None:
        super().__init__(device)
        self._cupy = importlib.import_module("cupy")
        self._device = self._cupy.cuda.Device(int((device or "").partition(":")[2] or 0))
        self._device.use()

    def tensor(self, buffer: Guarded, device: str | None = None) -> Any:
        if buffer.layout == "far":
            raise CannotHold("the far layout is only for NumPy's and torch's arrays")
        if (block := self._blocks.get(id(buffer.memory))) is None:
            block = self._blocks[id(buffer.memory)] = self._cupy.asarray(buffer.memory)
            self._away.append((buffer, block.get))
        dtype, first = buffer.dtype.numpy, block.data + buffer.offset
        try:
            return self._cupy.ndarray(buffer.shape, dtype, first, buffer.strides)
        except (TypeError, ValueError) as error:
            raise CannotHold(f"CuPy has no such {buffer.dtype} array: {error}") from None

    def synchronize(self) -> None:
        self._device.synchronize()


LIBRARIES: Mapping[str, type[Library]] = {
    "numpy": Library,
    "torch": Torch,
    "jax": Jax,
    "cupy": Cupy,
}


def to_numpy(value: Any) -> Any:
    """Return a tensor, sequence or map with NumPy arrays in place of another library's."""
    if isinstance(value, np.ndarray | np.generic | int | float):
        return value
    if isinstance(value, list | tuple):
        items = [to_numpy(item) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, Mapping):
        return {key: to_numpy(item) for key, item in value.items()}
    # NumPy's DLPack takes neither a device's memory nor the narrow floats.
    if _is(value, "torch", "Tensor"):
        return _from_torch(value, sys.modules["torch"])
    if _is(value, "jax", "Array"):
        return np.asarray(value)
    if _is(value, "cupy", "ndarray"):
        return value.get()
    return np.from_dlpack(value) if hasattr(type(value), "__dlpack__") else value


def _is(value: Any, library: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(library), name, ()))


def _from_torch(tensor: Any, torch: Any) -> Array:
    name = str(tensor.dtype).removeprefix("torch.")
    if name == "complex32":  # NumPy has no such type
        return _from_torch(torch.view_as_real(tensor.resolve_conj()), torch)
    if name == "float4_e2m1fn_x2":  # it is packed, and the comparison unpacks it
        return _from_torch(tensor.view(torch.uint8), torch)
    if name not in dtypes.NARROW:
        return np.asarray(tensor.numpy(force=True))
    integers = torch.int16 if name == "bfloat16" else torch.int8
    bits = tensor.detach().resolve_neg().view(integers)
    return np.asarray(bits.numpy(force=True)).view(DType(name).numpy)
