"""The PyTorch modes that see what a function does, and add it to a `Record`."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode, _disable_current_modes

from opconform.model.function_op import CannotJudge
from opconform_torch.operation import leaves
from opconform_torch.recording.decompositions import decomposition_of
from opconform_torch.recording.record import Record, storage_of
from opconform_torch.rules import has_rule
from opconform_torch.schemas import by_name, functional_form, is_random, written_by
from opconform_torch.tracked import is_float

aten = torch.ops.aten


@contextlib.contextmanager
def recording(record: Record) -> Iterator[None]:
    # Fused attention has no float64 form on a GPU, and its plain form has a rule for each step.
    with sdpa_kernel(SDPBackend.MATH), uncompiled(), _Calls(record), _Operators(record):
        yield


def uncompiled() -> contextlib.AbstractContextManager[Any]:
    """Run a compiled function as it was written. There is none unless Dynamo is imported."""
    if "torch._dynamo" not in sys.modules or torch.compiler.is_compiling():
        return contextlib.nullcontext()
    stance: contextlib.AbstractContextManager[Any] = torch.compiler.set_stance("force_eager")
    return stance


class _Calls(TorchFunctionMode):  # type: ignore[misc]
    """Sees the calls that take values out of PyTorch without running an operator."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record

    def __torch_function__(
        self, function: Any, types: Any, args: Sequence[Any] = (), kwargs: Any = None
    ) -> Any:
        if function in (Tensor.tolist, Tensor.numpy, Tensor.__array__, Tensor.__dlpack__):
            with _disable_current_modes():
                _escape(self._record, args[0], to_arrays=function is not Tensor.tolist)
        if function in (torch.lstm, torch.gru, torch.rnn_tanh, torch.rnn_relu):
            # A library would run the whole layer as one operator, which has no rule.
            backends = torch.backends
            with backends.mkldnn.flags(False, None, None, None), backends.cudnn.flags(False):
                return function(*args, **(kwargs or {}))
        return function(*args, **(kwargs or {}))


def _escape(record: Record, tensor: Tensor, to_arrays: bool = False) -> None:
    given = {"self": record.name_of(tensor), "seen": tensor.detach().clone(), "arrays": to_arrays}
    record.add("escape", given, [])


class _Operators(TorchDispatchMode):  # type: ignore[misc]
    """Runs each operator as it is, so the function gets its usual results, and records it."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record
        self._decomposing: list[Any] = []

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # skipping it imports it, which takes seconds

    def __torch_dispatch__(
        self, operator: Any, types: Any, args: Sequence[Any] = (), kwargs: Any = None
    ) -> Any:
        with torch._C.DisableTorchFunction():
            return self._run(operator, args, kwargs or {})

    def _run(self, operator: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        record, arguments = self._record, by_name(operator, args, kwargs)
        if is_random(operator, arguments):
            raise CannotJudge(
                f"the reference calls the random operator {operator}, so it has no one right "
                "result. Put a module in eval mode, or pass the random values as an argument"
            )
        if torch.Tag.inplace_view in operator.tags:
            return operator(*args, **kwargs)
        if written := written_by(operator, arguments):
            return self._run_writing(operator, args, kwargs, written)
        returned = operator(*args, **kwargs)
        results, operands = list(leaves(Tensor, returned)), leaves(Tensor, [*arguments.values()])
        if torch.Tag.data_dependent_output in operator.tags and not results:
            for tensor in operands:
                _escape(record, tensor)
        elif operator is aten.lift_fresh.default:
            record.bind(returned, *record.add("from_python", record.named(arguments), results))
        elif not {*map(storage_of, results)} <= {*map(storage_of, operands)}:
            if not self._decompose(operator, args, kwargs, returned):
                self._add(operator, arguments, results)
        return returned

    def _add(self, operator: Any, arguments: Mapping[str, Any], results: list[Tensor]) -> None:
        decisions = {}
        if any(is_float(x.dtype) for x in leaves(Tensor, [*arguments.values()])):
            decisions = {n: x.clone() for n, x in enumerate(results) if not is_float(x.dtype)}
        names = self._record.add(operator, self._record.named(arguments), results, decisions)
        for tensor, name in zip(results, names, strict=True):
            self._record.bind(tensor, name)

    def _run_writing(
        self, operator: Any, args: Sequence[Any], kwargs: Mapping[str, Any], written: list[Tensor]
    ) -> Any:
        record = self._record
        if operator is aten.copy_.default:
            record.write(args[0], record.name_of(args[1]))
            return operator(*args, **kwargs)
        functional = functional_form(operator)
        if functional and functional is not operator:
            outs = {each.name for each in operator._schema.arguments if each.is_out}
            with self:
                made = functional(*args, **{k: v for k, v in kwargs.items() if k not in outs})
            names = list(map(record.name_of, leaves(Tensor, made)))
            for tensor in written:
                record.name_of(tensor)  # so that an input is noted before it changes
            returned = operator(*args, **kwargs)  # which may resize them
            for tensor, name in zip(written, names, strict=True):
                record.write(tensor, name)
            return returned
        # Run it for its results, and then its decomposition from the same start for the record.
        before = [each.clone() for each in written]
        returned = operator(*args, **kwargs)
        after = [each.clone() for each in written]
        _restore(written, before)
        if not self._decompose(operator, args, kwargs, returned):
            self._add_writing(operator, by_name(operator, args, kwargs), returned, written)
        _restore(written, after)
        return returned

    def _add_writing(
        self, operator: Any, arguments: Mapping[str, Any], returned: Any, written: list[Tensor]
    ) -> None:
        """Add a step whose results are its new tensors, and then those that it wrote to."""
        record, old = self._record, {*map(storage_of, written)}
        new = [each for each in leaves(Tensor, returned) if storage_of(each) not in old]
        names = record.add(operator, record.named(arguments), [*new, *written])
        for position, (tensor, name) in enumerate(zip([*new, *written], names, strict=True)):
            (record.bind if position < len(new) else record.write)(tensor, name)

    def _decompose(
        self, operator: Any, args: Sequence[Any], kwargs: Mapping[str, Any], returned: Any
    ) -> bool:
        """Record the operator's decomposition, if it needs and has one that fits its results."""
        if has_rule(operator, by_name(operator, args, kwargs)) or operator in self._decomposing:
            return False
        if not (decomposition := decomposition_of(operator)):
            return False
        old = {*map(storage_of, leaves(Tensor, [*args, *kwargs.values()]))}
        self._decomposing.append(operator)
        try:
            with self:
                pairs = list(_paired(returned, decomposition(*args, **kwargs), old.__contains__))
        except CannotJudge:
            raise
        except Exception:
            # PyTorch's decompositions don't take every argument that their operators do.
            return False
        finally:
            self._decomposing.pop()
        for real, spelled in pairs:
            self._record.bind(real, self._record.name_of(spelled))
        return True


def _paired(
    real: Any, spelled: Any, is_old: Callable[[Any], bool]
) -> Iterator[tuple[Tensor, Tensor]]:
    """Pair an operator's new tensors with its decomposition's. Raises if they don't fit."""
    if isinstance(real, list | tuple):
        for pair in zip(real, spelled, strict=True):
            yield from _paired(*pair, is_old)
    elif isinstance(real, Tensor) and not is_old(storage_of(real)):
        yield real, spelled.reshape(real.shape).to(real.dtype)


def _restore(tensors: Sequence[Tensor], values: Sequence[Tensor]) -> None:
    for tensor, value in zip(tensors, values, strict=True):
        tensor.copy_(value)
