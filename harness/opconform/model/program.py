"""A reference as a list of steps: one for a plain op, or one for each node of a graph."""

import functools
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array
from opconform_reference.core.op import Attrs, Op
from opconform_reference.core.validity import InvalidInput

Tensor = TypeVar("Tensor")


@dataclass(frozen=True)
class Step:
    name: str
    op: Op
    inputs: tuple[str | None, ...]  # None skips an optional one
    outputs: tuple[str, ...]
    attrs: Attrs  # all of the op's, with defaults filled in
    written: frozenset[str] = frozenset()  # those that the case spelled out

    def call(self, operands: Sequence[Array | None]) -> Call:
        for name, operand in zip(self.inputs, operands, strict=True):
            if isinstance(operand, list | dict):
                raise InvalidInput(f"node {self.name!r} reads {name!r}, which is not a tensor")
        return Call(self.op, tuple(operands), self.attrs, len(self.outputs))

    def lazy_results(self, operands: Sequence[Callable[[], Any] | None]) -> list[Callable[[], Any]]:
        """Return a function for each result of a perfect kernel, given one for each operand."""

        @functools.cache
        def result(index: int) -> Any:
            return self.call([each and each() for each in operands]).result()[index]

        return [functools.partial(result, index) for index in range(len(self.outputs))]


@dataclass(frozen=True)
class Program:
    steps: tuple[Step, ...]  # each after those that it reads from
    outputs: tuple[str, ...]
    # It stands for a plain op, whose kernel may return optional outputs beyond `outputs`.
    is_plain_op: bool = False

    @property
    def results(self) -> tuple[str, ...]:
        """The names of all the tensors that the steps make."""
        return tuple(name for step in self.steps for name in step.outputs)

    def run(
        self,
        inputs: Mapping[str, Tensor],
        apply: Callable[[Step, list[Tensor | None]], Sequence[Tensor]],
        keep: Collection[str] | None = None,
    ) -> dict[str, Tensor]:
        """Call `apply(step, operands)` for each step in order, and return the tensors in `keep`.

        A tensor is whatever `apply` takes and returns: an array, an array with its error, or a
        function that makes one. `keep` defaults to the program's outputs. Any other tensor is
        freed after the last step that reads it.
        """
        keep = self.outputs if keep is None else keep
        last_reader = {name: step for step in self.steps for name in step.inputs}
        tensors = dict(inputs)
        for step in self.steps:
            results = apply(step, [tensors[name] if name else None for name in step.inputs])
            tensors.update(zip(step.outputs, results, strict=False))
            del results
            for name in filter(None, {*step.inputs, *step.outputs}):
                if name not in keep and last_reader.get(name, step) is step:
                    tensors.pop(name, None)
        return {name: tensors[name] for name in keep}

    def right_tensors(self, inputs: Mapping[str, Array]) -> dict[str, Any]:
        """Return every tensor, as perfect kernels make it, or raise `InvalidInput`."""
        return self.run(inputs, lambda step, x: step.call(x).result(), [*inputs, *self.results])

    def lazy_tensors(self, inputs: Mapping[str, Array]) -> dict[str, Callable[[], Any]]:
        """Return a function for each step's result, which runs only the steps that it needs."""
        given = {name: functools.partial(inputs.get, name) for name in inputs}
        return self.run(given, Step.lazy_results, self.results)

    def ambiguity(self, inputs: Mapping[str, Array]) -> str | None:
        """Return why the specification may not allow some step's input, or None."""
        ambiguities = []

        def apply(step: Step, operands: list[Array | None]) -> list[Any]:
            call = step.call(operands)
            ambiguities.append(call.ambiguity)
            return [] if step is self.steps[-1] else call.result()

        self.run(inputs, apply, keep=())
        return next(filter(None, ambiguities), None)


@dataclass(frozen=True)
class Model:
    """One sample, as `Runtime.prepare` gets it: the ops to run, and their input arrays.

    A sample of a single op is a model of one step. Each step has a `name`, an `op`, `attrs`, and
    the names of its `inputs` and `outputs`. "Adding a runtime" in the manual describes them.

    Attributes:
        program: Its `steps` are in an order in which they can run, and its `outputs` name the
            tensors to return.
        opset: The version of ONNX's default domain that the case asks for.
        inputs: The NumPy arrays by name, including the constant ones. Copy them for a runtime that
            may write to them.
        constants: The names of the inputs that are known when the model is built, such as weights.

    Examples:
        >>> import opconform
        >>> class OnlyNeg(opconform.Runtime):
        ...     def offers(self, op):
        ...         return op.name == "Neg"
        ...     def prepare(self, model: opconform.Model):
        ...         if len(model.program.steps) > 1:
        ...             raise opconform.Unsupported("it runs one op at a time")
        ...         [step] = model.program.steps
        ...         return lambda: [-model.inputs[step.inputs[0]]]
        >>> target = opconform.Target("mine", runtime=OnlyNeg())
    """

    program: Program
    opset: int
    inputs: Mapping[str, Array]
    constants: frozenset[str]  # the inputs that are known when the model is built


@dataclass(frozen=True)
class OnnxBytes:
    """A serialized ONNX model with its inputs, for a runtime that reads ONNX."""

    model: bytes
    feeds: Mapping[str, Any]
