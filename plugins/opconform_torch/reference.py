"""Calls a PyTorch function on a sample, and returns what is expected of a kernel in its place."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from opconform.execute.backward import as_real, gradients, tracked_by_autograd
from opconform.inputs.upstream import upstream_gradient
from opconform.model.function_op import CannotJudge
from opconform.model.sample import Input
from opconform.wording import describe_exception
from opconform_reference.core import dtypes
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.outputs import Expected, Output, Role, map_tensors
from opconform_reference.core.packing import pack
from opconform_reference.core.validity import InvalidInput
from opconform_torch.expectation import dtype_for, expected_of
from opconform_torch.gradient_floor import with_floors
from opconform_torch.noise import narrowed_by_noise
from opconform_torch.recording.modes import recording
from opconform_torch.recording.record import Record
from opconform_torch.replay import Replay, replaying
from opconform_torch.tracked import Tracked


@dataclass(frozen=True)
class _Result:
    """One tensor or number that the function gave."""

    eager: Any
    name: str | None  # in the record, if it is a tensor
    role: Role


def expected_outputs(
    function: Callable[..., Any],
    specs: Sequence[Input | None],
    arrays: Sequence[Array | None],
    attrs: Mapping[str, Any],
    ctx: Context,
    is_varied: bool,
) -> list[Output]:
    """Return the function's results, then the arguments that it wrote to, then the gradients."""
    record = Record()
    arguments = arguments_for(specs, arrays)
    try:
        results = _run(record, function, specs, arguments, attrs)
    except (NotImplementedError, InvalidInput):
        raise
    except (RuntimeError, ValueError, IndexError, AssertionError) as error:
        # This is how PyTorch, and code that is written for it, refuses input.
        raise InvalidInput(f"the reference raised {describe_exception(error)}") from error
    listed: list[_Result] = []
    map_tensors(listed.append, results)
    if not listed:
        raise CannotJudge("the reference returns nothing, and writes to none of its arguments")
    program = record.program([each.name for each in listed if each.name])
    replay = Replay(program, record.inputs, ctx.precision)
    with replaying():
        tensors = replay.run()
        if not is_varied or _says_little(tensors.values()):
            tensors = narrowed_by_noise(program, record.inputs, ctx.precision, tensors)
        of_gradients = [x.name for x in listed if x.name and x.role.gradient_of is not None]
        tensors = with_floors(program, tensors, of_gradients)

    def expected(result: _Result) -> Expected:
        if result.name:
            found = expected_of(tensors[result.name], result.eager, ctx.precision)
        else:
            found = replay.expected_number(result.eager)
        estimate, doubt = found.estimate or replay.estimate, found.doubt or replay.doubt
        return replace(found, role=result.role, estimate=estimate, doubt=doubt)

    outputs: list[Output] = map_tensors(expected, results)
    return outputs


def _says_little(tensors: Iterable[Tracked]) -> bool:
    """Return whether even a gross error could pass in every tensor."""
    floats = (x for x in tensors if x.is_float and x.value.numel())
    return all(x.errors().median() > x.size.mean() / 4 for x in floats)


def _run(
    record: Record,
    function: Callable[..., Any],
    specs: Sequence[Input | None],
    tensors: list[Tensor | None],
    attrs: Mapping[str, Any],
) -> list[Any]:
    """Record the forward and the backward pass. Return outputs with a `_Result` for each tensor."""
    given = {n: spec for n, spec in enumerate(specs) if spec}
    roots = {}
    for position in (n for n, spec in given.items() if spec.grad):
        tensors[position], roots[position] = tracked_by_autograd(tensors[position])
    # The function may reshape an argument in place, but its caller's view of the memory counts.
    views = {position: tensors[position].detach() for position in given}  # type: ignore[union-attr]
    histories = {position: tensors[position].grad_fn for position in given}  # type: ignore[union-attr]
    differentiable: list[Tensor] = []

    def result(tensor: Tensor, role: Role) -> _Result:
        with recording(record):
            tensor = as_real(tensor.detach())
        return _Result(tensor.clone(), record.name_of(tensor), role)

    def output(value: Any) -> Any:
        if value is None or isinstance(value, list | tuple):
            return [output(item) for item in value or ()]
        if isinstance(value, Mapping):
            return {key: output(item) for key, item in value.items()}
        if isinstance(value, bool | int | float):
            return _Result(value, None, Role())
        if not isinstance(value, Tensor):
            raise CannotJudge(f"the reference returns a {type(value).__name__}, which is no tensor")
        has_upstream = bool(roots and value.requires_grad)
        differentiable.extend([value] * has_upstream)
        # A kernel that works in place need not hand its argument back.
        is_argument = record.is_written(value) and any(value is each for each in tensors)
        return result(value, Role(has_upstream=has_upstream, may_be_none=is_argument))

    keywords = {name: attr_for_torch(value) for name, value in attrs.items()}
    with torch.set_grad_enabled(bool(roots) or torch.is_grad_enabled()):
        with recording(record):
            returned = function(*tensors, **keywords)
        is_several = returned is None or isinstance(returned, list | tuple)
        results: list[Any] = output(returned if is_several else [returned])
        returns_none = not differentiable
        for position, view in views.items():
            if record.is_written(view):
                # If it returns nothing to differentiate, the pass starts from what it wrote.
                tensor: Any = tensors[position]
                has_upstream = (
                    bool(roots) and returns_none and tensor.grad_fn is not histories[position]
                )
                differentiable.extend([tensor] * has_upstream)
                name = f"argument {given[position].name}"
                results.append(result(view, Role(name, position, has_upstream=has_upstream)))
        if not differentiable:
            return results
        upstream = [_upstream(number, as_real(x)) for number, x in enumerate(differentiable)]
        with recording(record):
            found = gradients(differentiable, upstream, list(roots.values()))
    for (position, root), gradient in zip(roots.items(), found, strict=True):
        name = f"gradient of {given[position].name}"
        role = Role(name, gradient_of=position, may_be_none=gradient is None)
        results.append(result(torch.zeros_like(root) if gradient is None else gradient, role))
    return results


def attr_for_torch(value: Any) -> Any:
    return getattr(torch, value.name) if isinstance(value, np.dtype) else value


def _upstream(number: int, output: Tensor) -> Tensor:
    dtype = dtype_for(output.dtype)
    values = upstream_gradient(number, tuple(output.shape), dtype)
    return _tensor(dtypes.widen(values), dtype).to(output.device)


def _tensor(wide: Array, dtype: DType) -> Tensor:
    # A new tensor has PyTorch's usual strides, which an empty array of NumPy's lacks.
    source = torch.from_numpy(np.require(wide, requirements=["C", "W"]))
    return source.new_empty(wide.shape, dtype=getattr(torch, dtype)).copy_(source)


def arguments_for(
    specs: Sequence[Input | None], arrays: Sequence[Array | None]
) -> list[Tensor | None]:
    """Make the arguments. Those that share memory in the sample share a storage."""
    sizes: dict[int, int] = {}
    for spec in specs:
        if spec and spec.view:
            end = spec.view.end(spec.shape, spec.dtype.itemsize)
            sizes[spec.view.block] = max(sizes.get(spec.view.block, 0), end + -end % 8)
    blocks: dict[int, Tensor] = {}
    tensors: list[Tensor | None] = []
    for spec, array in zip(specs, arrays, strict=True):
        tensor = None
        if spec and array is not None and spec.dtype in dtypes.SUB_BYTE:  # as a kernel gets it
            tensor = torch.from_numpy(pack(dtypes.cast(array, spec.dtype))).to(spec.device)
        elif spec and array is not None:
            tensor = _tensor(array, spec.dtype).to(spec.device)
            if view := spec.view:
                if view.block not in blocks:
                    blocks[view.block] = tensor.new_zeros(sizes[view.block], dtype=torch.uint8)
                size, whole = spec.dtype.itemsize, blocks[view.block].view(tensor.dtype)
                geometry = spec.shape, [step // size for step in view.strides], view.offset // size
                places = torch.arange(len(whole), device=whole.device).as_strided(*geometry)
                whole[places] = tensor
                tensor = whole.as_strided(*geometry).detach()
        tensors.append(tensor)
    return tensors
