"""`Record`: the steps of a function so far, and what each block of memory holds after them.

A program's tensors never change, but PyTorch's are views of storages that operators write to. So
the record names the content of each storage, and a view or a write is a step of its own.
"""

import functools
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.multiprocessing.reductions import StorageWeakRef

from opconform.model.function_op import CannotJudge
from opconform.model.program import Program, Step
from opconform_reference.core import dtypes
from opconform_reference.core.op import Op
from opconform_torch.arithmetic import coarsest, is_quantized
from opconform_torch.operation import leaves, map_leaves
from opconform_torch.rules import Kind, kind_of
from opconform_torch.tracked import Tracked, empty_float64, is_float, wide

MOST_STEPS = 200_000


class Geometry(NamedTuple):
    """The arguments of `as_strided` that give a tensor from its storage."""

    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int

    @staticmethod
    def of(tensor: Tensor) -> "Geometry":
        return Geometry(tuple(tensor.shape), tensor.stride(), tensor.storage_offset())


class Name(str):
    """Stands for a tensor among the arguments of a step."""


@dataclass
class _Content:
    """What a storage holds: the result of a step, laid out in some way, or a flat tensor."""

    dtype: torch.dtype
    views: dict[tuple[torch.dtype, Geometry], Name] = field(default_factory=dict)
    flat: Name | None = None
    is_private: bool = False  # `flat` comes from a write, so the next write need not copy it


def kind_of_step(step: Step) -> Kind:
    kind: Kind = step.attrs["kind"]
    return kind


def replay_device(device: torch.device) -> torch.device:
    """Return the device itself if it has float64, as all but Apple's GPUs do."""
    return torch.device("cpu") if device.type == "mps" else device


class Record:
    def __init__(self) -> None:
        self.inputs: dict[str, Tracked] = {}
        self._steps: list[Step] = []
        self._contents: dict[StorageWeakRef, _Content] = {}
        self._written: set[StorageWeakRef] = set()
        self._names = (Name(f"t{number}") for number in itertools.count())

    def name_of(self, tensor: Tensor) -> Name:
        """Return the name of what a tensor holds now."""
        content, key = self._content_of(tensor), (tensor.dtype, Geometry.of(tensor))
        if key not in content.views:
            whole = self._flat(content, tensor)
            given = {"self": whole, "geometry": key[1], "copy": content.is_private}
            [content.views[key]] = self.add("view", given, [tensor])
        name = content.views[key]
        for is_set, operator in ((tensor.is_conj(), "conj_physical"), (tensor.is_neg(), "neg")):
            if is_set:
                [name] = self.add(
                    getattr(torch.ops.aten, operator).default, {"self": name}, [tensor]
                )
        return name

    def named(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Return an operator's arguments, with a name in place of each tensor."""
        return {key: map_leaves(self.name_of, Tensor, value) for key, value in arguments.items()}

    def bind(self, tensor: Tensor, name: Name) -> None:
        """Note that a new tensor holds a step's result."""
        views = {(tensor.dtype, Geometry.of(tensor)): name}
        self._contents[storage_of(tensor)] = _Content(tensor.dtype, views)

    def write(self, tensor: Tensor, name: Name) -> None:
        """Note that a step's result is about to be copied into a tensor."""
        storage = storage_of(tensor)
        self._written.add(storage)
        if tensor.numel() == _length(tensor) and 0 not in tensor.stride():
            [whole] = self.add("overwrite", {"self": name, "shape": tuple(tensor.shape)}, [tensor])
            self.bind(tensor, whole)
            return
        content = self._content_of(tensor)
        given = {
            "self": self._flat(content, tensor),
            "source": name,
            "geometry": Geometry.of(tensor),
            "copy": not content.is_private,
        }
        [flat] = self.add("write", given, [tensor])
        self._contents[storage] = _Content(tensor.dtype, {}, flat, is_private=True)

    def is_written(self, tensor: Tensor) -> bool:
        return storage_of(tensor) in self._written

    def add(
        self,
        operator: Any,
        arguments: Mapping[str, Any],
        results: Sequence[Tensor],
        decisions: Mapping[int, Tensor] | None = None,
    ) -> list[Name]:
        """Add a step, and return the names of its results.

        `operator` is an overload, or the name of one of our own steps. `decisions` are the integer
        results that the reference itself got, by their positions.
        """
        if len(self._steps) == MOST_STEPS:
            raise CannotJudge(f"the reference runs more than the limit of {MOST_STEPS:,} steps")
        op, outputs = _op_for(operator), [next(self._names) for _ in results]
        attrs = {
            "kind": kind_of(op.domain, op.name, arguments, Name),
            "arguments": arguments,
            "dtypes": [each.dtype for each in results],
            "shapes": [tuple(each.shape) for each in results],
            "device": replay_device(results[0].device) if results else torch.device("cpu"),
            "decisions": decisions or {},
        }
        inputs = tuple(leaves(Name, list(arguments.values())))
        self._steps.append(Step(op.name, op, inputs, tuple(outputs), attrs))
        return outputs

    def program(self, outputs: Sequence[str]) -> Program:
        """Return the steps that these outputs need, and those that hand values to Python."""
        needed: set[str | None] = set(outputs)
        kept = []
        for step in reversed(self._steps):
            if not step.outputs or needed.intersection(step.outputs):
                needed.update(step.inputs)
                kept.append(step)
        return Program(tuple(reversed(kept)), tuple(outputs))

    def _content_of(self, tensor: Tensor) -> _Content:
        """A storage that no step has made is an input: an argument, or a tensor in a closure."""
        if (storage := storage_of(tensor)) not in self._contents:
            dtype, name = tensor.dtype, next(self._names)
            flat = tensor.new_empty(0).set_(tensor.untyped_storage(), 0, (_length(tensor),))
            if tensor.device.type == "cpu" and wide(dtype) == torch.float64 and flat.numel():
                value = empty_float64(flat.shape, flat.device).copy_(flat)
            else:
                value = flat.to(replay_device(tensor.device), copy=True).to(wide(dtype))
            # A kernel may widen 8-bit floats to bfloat16, and compute from there.
            held = torch.bfloat16 if is_float(dtype) and is_quantized(dtype) else coarsest(dtype)
            self.inputs[name] = Tracked(
                value, dtype=dtype, held=held, is_constant=not is_float(dtype)
            )
            self._contents[storage] = _Content(dtype, flat=name)
        return self._contents[storage]

    def _flat(self, content: _Content, tensor: Tensor) -> Name:
        """Return the name of the whole storage, as a flat tensor of this tensor's dtype."""
        if content.flat is None:
            (_, geometry), name = next(iter(content.views.items()))
            length = tensor.untyped_storage().nbytes() // content.dtype.itemsize
            given = {"self": name, "geometry": geometry, "length": length}
            [content.flat] = self.add("lay_out", given, [tensor.new_empty(0, dtype=content.dtype)])
        if tensor.dtype == content.dtype:
            return content.flat
        return self.add("reinterpret", {"self": content.flat}, [tensor])[0]


def storage_of(tensor: Tensor) -> StorageWeakRef:
    if tensor.layout != torch.strided or tensor.is_nested or tensor.is_quantized:
        raise CannotJudge("the reference uses a sparse, nested or quantized tensor")
    return StorageWeakRef(tensor.untyped_storage())


def _length(tensor: Tensor) -> int:
    return int(tensor.untyped_storage().nbytes() // tensor.element_size())


@functools.cache
def _op_for(operator: Any) -> Op:
    if isinstance(operator, str):
        return Op(operator, 1, "record", _no_function, (), {}, dtypes.ALL)
    return Op(operator.overloadpacket.__name__, 1, operator.namespace, operator, (), {}, dtypes.ALL)


def _no_function() -> None:
    """Stands in for the operator of a step that only tracks memory."""
