"""Tells whether anything but PyTorch's own operators had a part in a result."""

import zlib
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.multiprocessing.reductions import StorageWeakRef
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

_PYTORCHS = ("aten", "prim", "prims", "mkldnn", "mkl", "profiler")


def runs_own_code(function: Callable[[], Any]) -> bool:
    """Call the function, and return whether it ran any code but PyTorch's own operators.

    The signs are a custom operator, values that are read into Python, and a tensor that changes
    between two operators.
    """
    with _Exits() as exits, _Operators() as operators:
        returned = function()
    operators.read(returned)
    return bool(exits.is_used or operators.has_seen_other_code)


class _Exits(TorchFunctionMode):  # type: ignore[misc]
    is_used = False

    def __torch_function__(
        self, function: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        exits = (Tensor.numpy, Tensor.__array__, Tensor.__dlpack__, Tensor.tolist)
        self.is_used |= function in exits
        return function(*args, **(kwargs or {}))


class _Operators(TorchDispatchMode):  # type: ignore[misc]
    """Keeps a checksum of each operator's result, and sees if it still holds at the next use."""

    def __init__(self) -> None:
        super().__init__()
        self.has_seen_other_code = False
        self._checksums: dict[StorageWeakRef, int] = {}

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # skipping it imports it, which takes seconds

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        self.has_seen_other_code |= op.namespace not in _PYTORCHS
        if op.is_view or self.has_seen_other_code:
            return op(*args, **(kwargs or {}))
        with torch._C.DisableTorchFunction():
            self.read([args, kwargs])
            returned = op(*args, **(kwargs or {}))
            for storage in _storages(returned):
                if "empty" in op.name():  # it may still hold the result of an earlier call
                    storage.fill_(0x55)
                self._checksums[StorageWeakRef(storage)] = _checksum(storage)
        return returned

    def read(self, tensors: Any) -> None:
        for storage in _storages(tensors):
            if (known := self._checksums.get(StorageWeakRef(storage))) is not None:
                self.has_seen_other_code |= known != _checksum(storage)


def _storages(tensors: Any) -> list[Any]:
    dense = (x for x in tree_leaves(tensors) if isinstance(x, Tensor) and x.layout == torch.strided)
    return [x.untyped_storage() for x in dense]


def _checksum(storage: Any) -> int:
    content = torch.empty(0, dtype=torch.uint8, device=storage.device).set_(storage)
    # Unlike `numpy()`, this leaves the storage free to be resized.
    return zlib.crc32(content.to("cpu", copy=True).numpy())
