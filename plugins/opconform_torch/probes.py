"""Runs a PyTorch reference to learn which inputs it takes, and what it does with them."""

import contextlib
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode, _disable_current_modes
from torch.utils._pytree import tree_leaves, tree_map_only
from torch.utils.weak import WeakTensorKeyDictionary

from opconform.execute.backward import as_real
from opconform.model.program import Step
from opconform.trial.specimen import Specimen
from opconform.varying.probing import Outcome, Usage
from opconform_reference.core import dtypes
from opconform_reference.core.context import Precision
from opconform_torch.operation import leaves
from opconform_torch.recording.modes import recording, uncompiled
from opconform_torch.recording.record import Name, Record, kind_of_step
from opconform_torch.reference import arguments_for, attr_for_torch
from opconform_torch.replay import Replay, replaying
from opconform_torch.schemas import by_name, is_random
from opconform_torch.tracked import Tracked

_WORK_OF_A_STEP = 2**12  # what one operator costs to judge, in elements, however small it is
# For each comparison, the offsets from its number at which an integer is on the unusual side.
_COMPARISONS = {"eq": [0], "ne": [0], "lt": [-1], "ge": [-1], "le": [0], "gt": [0]}
_CLAMPS = ("clamp", "clamp_min", "clamp_max", "hardtanh", "threshold", "softplus")
_MOVES = {"view", "lay_out", "overwrite", "write", "clone", "_to_copy", "cat", "stack", "repeat"}
_MOVES |= {"index", "index_select", "gather", "embedding", "flip", "roll", "constant_pad_nd"}


def outcome(specimen: Specimen, most_work: int | None) -> Outcome:
    """Return the reference's own results, and the arguments that it wrote to."""
    with _on_the_cpu(specimen) as (function, tensors), torch.no_grad():
        versions = [None if x is None else x._version for x in tensors]
        with uncompiled(), _Watch(most_work) as watch:
            returned = function(*tensors)
    written = [
        x for x, old in zip(tensors, versions, strict=True) if x is not None and x._version != old
    ]
    results = [
        as_real(torch.as_tensor(x, device="cpu")).double().numpy(force=True)
        for x in tree_leaves([returned, written])
        if isinstance(x, Tensor | int | float)
    ]
    has_backward = any(spec.grad for spec, _ in specimen.given)
    return Outcome(results, watch.work * (3 if has_backward else 1), len(written))


@contextlib.contextmanager
def _on_the_cpu(specimen: Specimen) -> Iterator[tuple[Callable[..., Any], list[Any]]]:
    """On a GPU, an index out of range would ruin the process, where the CPU raises an error."""
    sample = specimen.sample
    assert sample.op
    has_integers = any(not spec.dtype.is_float for spec, _ in specimen.given)
    specs = [x and replace(x, device=None) if has_integers else x for x in sample.inputs]
    arrays = [None if x is None else dtypes.widen(x) for x in specimen.arrays]
    attrs, function = {k: attr_for_torch(x) for k, x in sample.attrs.items()}, sample.op.function
    has_moved = has_integers and any(x.device not in (None, "cpu") for x, _ in specimen.given)

    def call(*tensors: Any) -> Any:
        with _KeptOnTheCpu() if has_moved else contextlib.nullcontext():
            return function(*tensors, **attrs)

    yield call, arguments_for(specs, arrays)


class _KeptOnTheCpu(TorchFunctionMode):  # type: ignore[misc]
    """Brings over what a function has on a GPU, such as a table in its closure, or makes there."""

    def __init__(self) -> None:
        super().__init__()
        self._copies = WeakTensorKeyDictionary()

    def __torch_function__(
        self, function: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        args, kwargs = self._on_the_cpu((args, kwargs or {}))
        return self._on_the_cpu(function(*args, **kwargs))

    def _on_the_cpu(self, value: Any) -> Any:
        away = [x for x in tree_leaves(value) if isinstance(x, Tensor) and not x.is_cpu]
        self._copies.update((x, x.cpu()) for x in away if x not in self._copies)
        return tree_map_only(Tensor, lambda x: self._copies.get(x, x), value) if away else value


class _Watch(TorchDispatchMode):  # type: ignore[misc]
    """Counts the work, and stops a function that takes too much or that is random."""

    def __init__(self, most_work: int | None) -> None:
        super().__init__()
        self.work, self._most = 0, most_work

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if is_random(op, by_name(op, args, kwargs or {})):
            raise ValueError("the function is random")
        if "scaled_dot_product" in op.name():  # its scores are judged, though it never stores them
            self._add(4 * args[0][..., 0].numel() * args[1].shape[-2])
        returned = op(*args, **(kwargs or {}))
        if not op.is_view:
            self._add(
                _WORK_OF_A_STEP + sum(x.numel() for x in leaves(Tensor, [returned, *args])) // 2
            )
        return returned

    def _add(self, work: int) -> None:
        self.work += work
        if self._most and self.work > self._most:
            raise ValueError("the function takes too much work")


def usage(specimen: Specimen) -> Usage:
    """Follow each input's elements through the steps that only move them."""
    record, seen = Record(), _SeenByPython()
    with _on_the_cpu(specimen) as (function, tensors), torch.no_grad():
        given = {n: x for n, x in enumerate(tensors) if x is not None}
        names = {n: record.name_of(x) for n, x in given.items()}
        seen.record = record
        with recording(record), seen:
            returned = function(*tensors)
        finals = [x for x in tree_leaves([returned, tensors]) if isinstance(x, Tensor)]
        kept = [x for x in finals if record.is_written(x) or not any(x is y for y in tensors)]
        outputs = list(map(record.name_of, kept))
    program = record.program([*outputs, *names.values()])
    origins: dict[str | None, int] = {name: position for position, name in names.items()}
    # Any other view of an input's storage is that input too.
    origins |= {s.inputs[0]: origins[s.outputs[0]] for s in program.steps if _made(s, origins)}
    compared: dict[int, dict[float, None]] = {position: {} for position in given}
    for step in program.steps:
        if step.inputs and (position := origins.get(step.inputs[0])) is not None:
            if step.op.name in _MOVES:
                origins.update(dict.fromkeys(step.outputs, position))
            is_float = given[position].is_floating_point()
            compared[position].update(dict.fromkeys(_constants(step, is_float)))
    for name, number in seen.comparisons:
        if name in origins:
            compared[origins[name]][number] = None
    floats = {n: names[n] for n, x in given.items() if x.is_floating_point()}
    unread = _unread(record, program, floats, outputs)
    return Usage({n: list(numbers) for n, numbers in compared.items()}, unread)


def _made(step: Step, origins: Mapping[str | None, int]) -> bool:
    return bool(step.outputs) and step.outputs[0] in origins


def _constants(step: Step, is_float: bool) -> list[float]:
    arguments = step.attrs["arguments"]
    if step.op.name in _COMPARISONS and isinstance(other := arguments["other"], int | float):
        return [other] if is_float else [other + d for d in _COMPARISONS[step.op.name]]
    if step.op.name in _CLAMPS and is_float:
        return [x for x in arguments.values() if isinstance(x, int | float)]
    return []


class _SeenByPython(TorchFunctionMode):  # type: ignore[misc]
    """Notes the numbers that Python code compares a tensor's integers with, after `tolist`."""

    record: Record

    def __init__(self) -> None:
        super().__init__()
        self.comparisons: list[tuple[Name, int]] = []

    def __torch_function__(
        self, function: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        returned = function(*args, **(kwargs or {}))
        if function not in (Tensor.tolist, Tensor.item):
            return returned
        with _disable_current_modes():
            name = self.record.name_of(args[0])

        def comparing(how: str) -> Callable[[int, Any], Any]:
            def compare(value: int, other: Any) -> Any:
                if type(other) is int and other <= 0:
                    self.comparisons.append((name, other + _COMPARISONS[how][0]))
                return getattr(operator, how)(int(value), other)

            return compare

        methods = {f"__{how}__": comparing(how) for how in _COMPARISONS}
        watched = type("Watched", (int,), {**methods, "__hash__": int.__hash__})

        def wrap(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(wrap, value))
            return watched(value) if type(value) is int else value

        return wrap(returned)


def _unread(
    record: Record, program: Any, floats: Mapping[int, Name], outputs: Sequence[Name]
) -> dict[int, Any]:
    """Return masks of the elements that reach no arithmetic, no comparison and no output.

    Each input element gets a serial number in place of its error, since moves carry errors along.
    """
    inputs, count = dict(record.inputs), 1
    for name, x in inputs.items():
        if x.value.is_floating_point():
            serials = torch.arange(count, count + len(x.value), device="cpu").to(x.value)
            inputs[name], count = replace(x, error=serials), count + len(serials)
    is_read, replay = np.zeros(count, bool), Replay(program, record.inputs, Precision())

    def numbers(x: Tracked) -> Any:
        return x.errors().nan_to_num(0, 0).long().numpy(force=True)

    def apply(step: Step, operands: list[Any]) -> list[Tracked]:
        sizes = [x.dtype.itemsize for x in operands if x.is_float]
        is_widened = all(
            dtype.is_floating_point and dtype.itemsize >= max(sizes, default=0)
            for dtype in step.attrs["dtypes"]
        )
        if step.op.name in _MOVES and is_widened and not kind_of_step(step).computes:
            return replay.apply(step, operands)
        for x in operands if kind_of_step(step).reads_values else ():
            is_read[numbers(x)] = True
        results = replay.apply(step, [x.as_certain(x.value) for x in operands])
        return [replace(x.as_certain(x.value), is_unrounded=False) for x in results]

    with replaying():
        tensors = program.run(inputs, apply)
    for name in outputs:
        is_read[numbers(tensors[name])] = True
    return {position: ~is_read[numbers(tensors[name])] for position, name in floats.items()}
