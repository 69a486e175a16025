"""`PythonCase`: a kernel, a reference and an example, as the target and sample of a case."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from opconform.checking.example import NOWHERE, Example
from opconform.checking.modules import call_with_state, is_module, shared_state
from opconform.checking.signatures import names_of_positional, takes, unstated_settings
from opconform.expected import numpy_function
from opconform.model.function_op import FunctionOp, derive_with
from opconform.model.sample import Case, Sample
from opconform.target.target import Target
from opconform.trial.specimen import Specimen
from opconform.wording import unknown
from opconform_reference.core import dtypes
from opconform_reference.core.attr import Attr
from opconform_reference.core.op import ANY_NUMBER, DEFAULT_OPSET, USERS
from opconform_reference.core.operand import Operand
from opconform_reference.core.tolerance import AUTO, Tolerance

_OP = "the reference"  # no case file can spell this, so it is no registered op's name


class PythonCase:
    """The example's tensors are the sample's inputs, and its numbers and flags are its attrs."""

    def __init__(
        self,
        kernel: Callable[..., Any],
        reference: Callable[..., Any],
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        more_settings: Collection[str] = (),
    ) -> None:
        self.kernel, self.reference = kernel, reference
        names = names_of_positional(len(args), reference, kernel)
        self.example = example = Example(args, kwargs, names, shared_state(kernel, reference))
        # These are passed only when a variation changes them, and only to a function that takes
        # them, since a block size means nothing to the reference.
        self._unstated = unstated_settings(kernel, reference, example.names, more_settings)
        self._attrs = {**self._unstated, **example.settings}
        for name in more_settings:
            if name not in example.settings and not (name in self._attrs and takes(kernel, name)):
                raise ValueError(f"settings: the kernel has no number, flag or text named {name!r}")
        is_torch = example.library == "torch"
        self._op = FunctionOp(
            _OP,
            1,
            USERS,
            self._on_tensors(reference),
            tuple(Operand(name=str(each.name)) for each in example.inputs),
            {name: Attr(name, default=value) for name, value in self._attrs.items()},
            dtypes.ALL,
            data=next((n for n, x in enumerate(example.inputs) if x.dtype.is_float), 0),
            max_outputs=ANY_NUMBER,
            arrays=example.library,
            derive=derive_with("torch") if is_torch else numpy_function.expected_outputs,
        )

    def target(self, scratch: Sequence[str | int], **precision: Any) -> Target:
        """Return a target whose one kernel is the function under test."""
        name, device = name_of(self.kernel), self.example.device
        target = Target(name, arrays=self.example.library, device=device, **precision)
        free: list[str | int] = [key for key in scratch if key == "grad"]
        free += self.positions_of([key for key in scratch if key != "grad"], "scratch")
        target.kernel(_OP, layouts=True, scratch=free)(self._on_tensors(self.kernel))
        return target

    def positions_of(self, keys: Sequence[str | int], option: str) -> list[int]:
        """Return the inputs that some arguments' names or positions stand for."""
        names, tensors = self.example.names, [str(each.name) for each in self.example.inputs]
        positions = []
        for key in keys:
            if isinstance(key, int) and key >= len(names):
                raise ValueError(f"{option}: the example has no argument at position {key}")
            name = names[key] if isinstance(key, int) else key
            found = [
                n
                for n, each in enumerate(tensors)
                if f"{each}[".startswith((f"{name}[", f"{name}."))
            ]
            if not found and name not in names:
                raise ValueError(f"{option}: {unknown('argument', name, {*names, *tensors})}")
            positions += found
        return positions

    def specimen(self, tolerance: Tolerance = AUTO, keep: Sequence[str | int] = ()) -> Specimen:
        """Return the example as a sample."""
        kept = self.positions_of(keep, "keep")
        inputs = tuple(replace(x, keep=n in kept) for n, x in enumerate(self.example.inputs))
        sample = Sample(
            id="example",
            name="example",
            case=Case("check", NOWHERE, frozenset(), "quick", False, "", ()),
            seed="example",
            op=self._op,
            opset=DEFAULT_OPSET,
            dtype=inputs[self._op.data].dtype if inputs else dtypes.DType.FLOAT32,
            inputs=inputs,
            attrs=self._attrs,
            written_attrs=frozenset(self.example.settings),
            outputs=1,
            expect=(),
            error=None,
            tolerance=tolerance,
            every_output=True,
        )
        return Specimen(sample, self.example.arrays)

    def _on_tensors(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*tensors: Any, **attrs: Any) -> Any:
            args, kwargs, state = self.example.filled(tensors, attrs)
            changed = {name: attrs[name] for name, x in self._unstated.items() if attrs[name] != x}
            kwargs |= {name: x for name, x in changed.items() if takes(function, name)}
            return call_with_state(function, args, kwargs, state)

        return call


def name_of(function: Any) -> str:
    if is_module(function):
        return type(function).__name__
    owner = getattr(function, "__self__", None)  # as for an autograd function's `apply`
    name = getattr(getattr(function, "func", function), "__name__", type(function).__name__)
    return f"{owner.__name__}.{name}" if isinstance(owner, type) else name
