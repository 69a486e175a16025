"""What a case file expands into. Nothing here is generated yet."""

import contextlib
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from opconform.model.function_op import FunctionOp
from opconform.model.mistakes import Location
from opconform.model.program import Program, Step
from opconform_reference.core.dtypes import DType, Shape
from opconform_reference.core.op import HOOK_ERRORS, Attrs, Op
from opconform_reference.core.tolerance import Tolerance


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    location: Location
    files: frozenset[Path]  # its own, and those that it and earlier cases were taken from
    tier: str
    advisory: bool
    description: str
    tags: tuple[str, ...]
    vary: tuple[str, ...] = ()  # the kinds of variation that each sample gets


@dataclass(frozen=True, slots=True)
class Fill:
    """How an input's values are generated, such as `Fill("uniform", (0, 1))`."""

    name: str = "uniform"
    arguments: tuple[Any, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Data:
    """Values that the case's author supplied: `numbers` in row-major order, or a .npy `file`."""

    location: Location
    shape: Shape
    numbers: tuple[Any, ...] = ()  # or texts, for the dtype string
    file: Path | None = None
    # The line and column of each number, if its dtype is known only once the reference has run.
    places: tuple[tuple[int, int], ...] = ()


class View(NamedTuple):
    """An input's place in a block of memory, which other inputs may share. All are in bytes."""

    block: int
    offset: int
    strides: tuple[int, ...]

    def end(self, shape: Shape, itemsize: int) -> int:
        """Return the offset just past the highest element."""
        steps = (max(stride, 0) * (n - 1) for stride, n in zip(self.strides, shape, strict=True))
        return self.offset + sum(steps) + itemsize


@dataclass(frozen=True, slots=True)
class Input:
    shape: Shape
    dtype: DType
    content: Data | Fill
    layout: str = "contiguous"
    name: str | None = None
    constant: bool = False
    grad: bool = False  # its gradient is judged too
    keep: bool = False  # variations leave its values alone
    view: View | None = None  # in place of a `layout`, for an example's own strides
    device: str | None = None  # for an example's own tensors
    # The tensors of a sequence. Its `shape` is then that of all their elements in one row.
    items: "tuple[Input, ...] | None" = None
    optional: str | None = None  # `present` or `empty`, if an optional holds the rest

    @property
    def form(self) -> str:
        return "optional" if self.optional else "tensor" if self.items is None else "sequence"

    @property
    def is_numeric_tensor(self) -> bool:
        return self.form == "tensor" and self.dtype != "string"


def shapes_of(inputs: Iterable[Input | None]) -> list[Shape | None]:
    return [each.shape if each else None for each in inputs]


def dtypes_of(inputs: Iterable[Input | None]) -> tuple[DType | None, ...]:
    return tuple(each.dtype if each else None for each in inputs)


def max_output_size(op: Op | None, inputs: Iterable[Input | None], attrs: Attrs) -> int:
    """Return how many elements an op makes, if that can be far more than it is given; else 0."""
    if op and op.max_output_size:
        with contextlib.suppress(*HOOK_ERRORS):
            return max(int(op.max_output_size(shapes_of(inputs), attrs)), 0)
    return 0


def layouts_of(inputs: Iterable[Input | None]) -> list[str]:
    return [each.layout if each else "contiguous" for each in inputs]


@dataclass(frozen=True, slots=True)
class WrittenTensor:
    """What `expect` says of one tensor. The reference supplies the rest."""

    shape: Shape | None
    dtype: DType | None
    data: Data | None
    tolerance: Tolerance | None


WrittenOutput: TypeAlias = WrittenTensor | list["WrittenOutput"] | dict[int | str, "WrittenOutput"]


class Calling(NamedTuple):
    """How a kernel is called, beyond its inputs."""

    upstream_layout: str = "contiguous"
    repeat: bool = False  # it is first called with other values at the same addresses
    out_is_input: int | None = None  # the input that it also gets as its `out`


DEFAULT_KINDS = ("values", "special", "sizes", "layouts", "settings", "repeats")
KINDS = (*DEFAULT_KINDS, "aliasing", "far")


class PendingVariation(NamedTuple):
    """Stands for one variation of an example. Which it is, only the reference can tell."""

    example: "Sample"
    number: int
    kinds: tuple[str, ...]
    max_bytes: int  # of its inputs


class ModelFile(NamedTuple):
    path: Path
    size: int  # in bytes, with its external data
    ops: frozenset[str]


@dataclass(frozen=True, slots=True)
class Sample:
    id: str
    name: str  # the end of the id: unique in the file
    case: Case
    seed: str  # all that its generated values depend on
    op: Op | None  # None for a graph that is not the reference of a fused kernel
    opset: int
    dtype: DType
    inputs: tuple[Input | None, ...]
    attrs: Attrs  # with defaults filled in
    written_attrs: frozenset[str]
    outputs: int
    expect: tuple[WrittenOutput, ...]  # empty if the reference decides
    error: re.Pattern[str] | None  # set if the input is invalid
    tolerance: Tolerance
    graph: Program | None = None  # as the case wrote it
    broken_structure: tuple[str, ...] = ()  # the claims of `structure` that don't hold
    every_output: bool = False  # a user's op requires as many outputs as its reference returns
    calling: Calling = Calling()  # noqa: RUF009
    variation: PendingVariation | None = None  # then the other fields are still the example's
    is_varied: bool = False  # its arrays come from a variation, and not from its inputs' fills
    model: ModelFile | None = None  # a whole model, which is judged node by node

    def varied(self, number: int, kinds: tuple[str, ...], max_bytes: int) -> "Sample":
        """Return the sample that stands for one of this one's variations."""
        pending, end = PendingVariation(self, number, kinds, max_bytes), f"+v{number}"
        return replace(self, id=self.id + end, name=self.name + end, variation=pending)

    @property
    def input_names(self) -> tuple[str | None, ...]:
        """What `program` calls each input, or None for one that is left out."""
        return tuple(
            (spec.name if self.graph else f"input{index}") if spec else None
            for index, spec in enumerate(self.inputs)
        )

    @property
    def reference_op(self) -> Op:
        """The sample's op, ready to be evaluated on its inputs."""
        assert self.op
        if isinstance(self.op, FunctionOp):
            return self.op.for_inputs(self.inputs, self.is_varied)
        return self.op

    @property
    def program(self) -> Program:
        """The sample's reference: its graph, or else its op as a program of one step."""
        if self.graph:
            return self.graph
        op = self.reference_op
        outputs = tuple(f"output{index}" for index in range(self.outputs))
        step = Step(op.name, op, self.input_names, outputs, self.attrs, self.written_attrs)
        return Program((step,), outputs, is_plain_op=True)

    @property
    def sizes(self) -> list[int]:
        """The number of elements of each input that is given."""
        return [math.prod(each.shape) for each in self.inputs if each]

    @property
    def max_output_size(self) -> int:
        return max_output_size(self.op, self.inputs, self.attrs)

    @property
    def op_name(self) -> str:
        """The op's name as the report gives it. For a graph, its ops are joined by `+`."""
        return self.model.path.name if self.model else "+".join(self.needs)

    @property
    def needs(self) -> tuple[str, ...]:
        """The ops that a target must offer to run it."""
        return (self.op.name,) if self.op else self._graph_ops

    @property
    def holds(self) -> frozenset[str]:
        """The ops that select it."""
        inner = (step.op.name for step in self.graph.all_steps) if self.graph else ()
        return self.model.ops if self.model else frozenset((*self.needs, *inner))

    @property
    def _graph_ops(self) -> tuple[str, ...]:
        return tuple(step.op.name for step in self.graph.steps) if self.graph else ()
