"""`PythonCase`: a kernel, a reference and an example, as the target and sample of a case."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from opconform.checking.example import NOWHERE, Example, names_of_positional
from opconform.checking.modules import call_with_state, is_module, shared_state
from opconform.expected import numpy_function
from opconform.model.function_op import FunctionOp, derive_with
from opconform.model.sample import Case, Sample
from opconform.target.target import Target
from opconform.trial.materialized import MaterializedSample
from opconform.wording import unknown
from opconform_reference.core import dtypes
from opconform_reference.core.op import ANY_NUMBER, LATEST_OPSET, USERS
from opconform_reference.core.operand import Operand
from opconform_reference.core.tolerance import Tolerance

_OP = "the reference"  # no case file can spell this, so it is no registered op's name


class PythonCase:
    def __init__(
        self,
        kernel: Callable[..., Any],
        reference: Callable[..., Any],
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
    ) -> None:
        self.kernel, self.reference = kernel, reference
        names = names_of_positional(len(args), reference, kernel)
        self.example = Example(args, kwargs, names, shared_state(kernel, reference))
        self._is_torch = self.example.library == "torch" or not self.example.inputs
        operands = tuple(Operand(name=str(each.name)) for each in self.example.inputs)
        self._op = FunctionOp(
            _OP,
            1,
            USERS,
            self._on_tensors(reference),
            operands,
            {},
            dtypes.ALL,
            data=next((n for n, x in enumerate(self.example.inputs) if x.dtype.is_float), 0),
            max_outputs=ANY_NUMBER,
            derive=derive_with("torch") if self._is_torch else numpy_function.expected_outputs,
        )

    def target(self, scratch: Sequence[str | int], **precision: Any) -> Target:
        """Return a target whose one kernel is the function under test."""
        library, device = "torch" if self._is_torch else "numpy", self.example.device
        target = Target(name_of(self.kernel), arrays=library, device=device, **precision)
        free: list[str | int] = [key for key in scratch if key == "grad"]
        for key in scratch:
            free += self.positions_of(key, "scratch")
        target.kernel(_OP, layouts=True, scratch=free)(self._on_tensors(self.kernel))
        return target

    def positions_of(self, key: str | int, option: str) -> list[int]:
        """Return the inputs that an argument's name or position stands for."""
        names, tensors = self.example.names, [str(each.name) for each in self.example.inputs]
        if isinstance(key, int):
            if not 0 <= key < len(names):
                raise ValueError(f"{option}: the example has no argument at position {key}")
            key = names[key]
        found = [n for n, name in enumerate(tensors) if f"{name}[".startswith(f"{key}[")]
        if not found and key not in (*names, "grad"):
            raise ValueError(f"{option}: {unknown('argument', key, {*names, *tensors})}")
        return found

    def materialized(self, tolerance: Tolerance) -> MaterializedSample:
        """Return the example as a sample."""
        inputs = self.example.inputs
        sample = Sample(
            id="example",
            name="example",
            case=Case("check", NOWHERE, frozenset(), "quick", False, "", ()),
            seed="example",
            op=self._op,
            opset=LATEST_OPSET,
            dtype=inputs[self._op.data].dtype if inputs else dtypes.DType.FLOAT32,
            inputs=inputs,
            attrs={},
            written_attrs=frozenset(),
            outputs=1,
            expect=(),
            error=None,
            tolerance=tolerance,
            every_output=True,
        )
        materialized = MaterializedSample(sample)
        materialized.inputs = self.example.arrays
        return materialized

    def _on_tensors(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*tensors: Any) -> Any:
            return call_with_state(function, *self.example.with_tensors(tensors))

        return call


def name_of(function: Any) -> str:
    if is_module(function):
        return type(function).__name__
    owner = getattr(function, "__self__", None)  # as for an autograd function's `apply`
    name = getattr(getattr(function, "func", function), "__name__", type(function).__name__)
    return f"{owner.__name__}.{name}" if isinstance(owner, type) else name
