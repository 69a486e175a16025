"""A reference as a list of steps: one for a plain op, or one for each node of a graph."""

import functools
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np

from opconform_reference.core.attr import as_setting
from opconform_reference.core.call import Call
from opconform_reference.core.containers import Option, TensorSequence, form_of, unwrapped
from opconform_reference.core.dtypes import Array, DType, dtype_of
from opconform_reference.core.op import Attrs, Op
from opconform_reference.core.operand_types import check_form
from opconform_reference.core.validity import InvalidInput

Tensor = TypeVar("Tensor")


@dataclass(frozen=True)
class FromTensor:
    """The value of an attr that an earlier step computes, such as a Reshape's shape."""

    name: str


@dataclass(frozen=True, eq=False)
class Subgraph:
    """The value of an attr that is a graph, such as a Loop's body. A kernel may call it."""

    inputs: tuple[str, ...]
    program: "Program"
    # The tensors of enclosing graphs that it reads, once they are known.
    outer: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @property
    def outputs(self) -> tuple[str, ...]:
        return self.program.outputs

    @functools.cached_property
    def captured(self) -> tuple[str, ...]:
        """The names of the tensors that it still needs from enclosing graphs."""
        has = {*self.inputs, *self.program.results, *self.outer}
        reads = (*(name for step in self.program.steps for name in step.reads), *self.outputs)
        return tuple(dict.fromkeys(name for name in reads if name not in has))

    def run(self, values: Sequence[Any], apply: Callable[..., Sequence[Any]]) -> list[Any]:
        """Return the outputs, as `Program.run` makes them."""
        made = self.program.run(
            {**self.outer, **dict(zip(self.inputs, values, strict=True))}, apply
        )
        return [made[name] for name in self.outputs]

    def results(self, values: Sequence[Any]) -> list[Any]:
        return self.run(values, lambda step, operands: step.call(operands).result())

    def __call__(self, *values: Any) -> list[Any]:
        """Return what perfect kernels make of arrays, lists of arrays, or None."""

        def apply(step: Step, operands: list[Any]) -> list[Any]:
            # A kernel gives an optional as its element.
            if operands and step.op.operand(0).forms_at(step.op.since) == ["optional"]:
                [x] = operands
                operands = [x if isinstance(x, Option) else Option.of(x, dtype_of(x))]
            return step.call(operands).result()

        return list(map(unwrapped, self.run(list(map(_as_value, values)), apply)))

    def __str__(self) -> str:
        return "+".join(step.op.name for step in self.program.steps) or "no nodes"


def _as_value(given: Any) -> Any:
    if isinstance(given, list):
        arrays = list(map(np.asarray, given))
        dtype = dtype_of(arrays[0]) if arrays else getattr(given, "dtype", DType.FLOAT32)
        return TensorSequence(arrays, dtype)
    if isinstance(given, str):
        return np.array(given, object)
    return Option([], DType.FLOAT32) if given is None else np.asarray(given)


@dataclass(frozen=True)
class Step:
    name: str
    op: Op
    inputs: tuple[str | None, ...]  # None skips an optional one
    outputs: tuple[str, ...]
    attrs: Attrs  # all of the op's, with defaults filled in
    written: frozenset[str] = frozenset()  # those that the case spelled out
    # The tensors that are `captured`. `Program.run` fills them in, as it does the operands.
    outer: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)

    @functools.cached_property
    def captured(self) -> tuple[str, ...]:
        """The names of the tensors that its attrs read: as settings, or inside subgraphs."""
        names = [x.name for x in self.attrs.values() if isinstance(x, FromTensor)]
        return tuple(dict.fromkeys([*names, *(n for x in self.subgraphs for n in x.captured)]))

    @property
    def subgraphs(self) -> list[Subgraph]:
        return [value for value in self.attrs.values() if isinstance(value, Subgraph)]

    @property
    def reads(self) -> tuple[str, ...]:
        """The names of all the tensors that it depends on."""
        return (*filter(None, self.inputs), *self.captured)

    def with_outer(self, convert: Callable[[Any], Any]) -> "Step":
        """Return the step with each captured tensor converted."""
        if not self.outer:
            return self
        return replace(self, outer={name: convert(x) for name, x in self.outer.items()})

    def bound_attrs(self, array_of: Callable[[Any], Array] = lambda tensor: tensor) -> Attrs:
        """Return the attrs with the captured tensors in them. `array_of` reads a setting's."""

        def bound(name: str, value: Any) -> Any:
            if isinstance(value, Subgraph):
                return replace(
                    value, outer={**value.outer, **{x: self.outer[x] for x in value.captured}}
                )
            if not isinstance(value, FromTensor):
                return value
            tensor = self.outer[value.name]
            array = array_of(tensor) if form_of(tensor) == "tensor" else None
            if not isinstance(array, np.ndarray):
                raise InvalidInput(f"`{name}` is {value.name!r}, which is not a tensor")
            return as_setting(array, self.op.attrs[name])

        return {x: bound(x, y) for x, y in self.attrs.items()} if self.captured else self.attrs

    def wrong_form(self, operands: Sequence[Any]) -> tuple[str | None, str] | None:
        """Return the name of an operand whose form the op does not take, and what it is not."""
        for position, (name, operand) in enumerate(zip(self.inputs, operands, strict=True)):
            if isinstance(operand, list | dict) or (self.op.takes_flow and operand is not None):
                if problem := check_form(self.op, position, form_of(operand)):
                    return name, problem
        return None

    def call(self, operands: Sequence[Array | None]) -> Call:
        if wrong := self.wrong_form(operands):
            raise InvalidInput(f"node {self.name!r} reads {wrong[0]!r}, which is {wrong[1]}")
        return Call(self.op, tuple(operands), self.bound_attrs(), len(self.outputs))

    def lazy_results(self, operands: Sequence[Callable[[], Any] | None]) -> list[Callable[[], Any]]:
        """Return a function for each result of a perfect kernel, given one for each operand."""

        @functools.cache
        def result(index: int) -> Any:
            step = self.with_outer(lambda tensor: tensor())
            return step.call([each and each() for each in operands]).result()[index]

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

    @property
    def all_steps(self) -> list[Step]:
        """The steps, each followed by those of its subgraphs."""
        return [
            each
            for step in self.steps
            for each in (step, *(x for body in step.subgraphs for x in body.program.all_steps))
        ]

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
        last_reader = {name: step for step in self.steps for name in step.reads}
        tensors = dict(inputs)
        for step in self.steps:
            outer = {name: tensors[name] for name in step.captured}
            bound = replace(step, outer=outer) if outer else step
            results = apply(bound, [tensors[name] if name else None for name in step.inputs])
            tensors.update(zip(step.outputs, results, strict=False))
            del results, outer, bound
            for name in filter(None, {*step.reads, *step.outputs}):
                if name not in keep and last_reader.get(name, step) is step:
                    tensors.pop(name, None)
        return {name: tensors[name] for name in keep}

    def right_tensors(self, inputs: Mapping[str, Array]) -> dict[str, Any]:
        """Return every tensor, as perfect kernels make it, or raise `InvalidInput`."""
        return self.run(inputs, lambda step, x: step.call(x).result(), [*inputs, *self.results])

    def ambiguity(self, inputs: Mapping[str, Array]) -> str | None:
        """Return why the specification may not allow some step's input, or None."""
        ambiguities = []

        def apply(step: Step, operands: list[Array | None]) -> list[Any]:
            call = step.call(operands)
            ambiguities.append(call.ambiguity)
            return [] if step.outputs == self.steps[-1].outputs else call.result()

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
