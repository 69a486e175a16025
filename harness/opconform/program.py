"""A graph whose ops and attrs are resolved, ready to run."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from opconform_reference.call import Call
from opconform_reference.dtypes import Array
from opconform_reference.op import Attrs, Op


@dataclass(frozen=True)
class Step:
    name: str
    op: Op
    inputs: tuple[str | None, ...]  # None skips an optional one
    outputs: tuple[str, ...]
    attrs: Attrs  # all of the op's, with defaults filled in
    written: frozenset[str] = frozenset()  # those that the case spelled out

    def call(self, tensors: Mapping[str, Any]) -> Call:
        operands = tuple(tensors[name] if name else None for name in self.inputs)
        return Call(self.op, operands, self.attrs, len(self.outputs))


@dataclass(frozen=True)
class Program:
    steps: tuple[Step, ...]  # each after those that it reads from
    outputs: tuple[str, ...]

    def right_tensors(self, inputs: Mapping[str, Array]) -> dict[str, Any]:
        """Every tensor, as perfect kernels would make it. Raises `Invalid` if a node's input is."""
        tensors: dict[str, Any] = dict(inputs)
        for step in self.steps:
            tensors.update(zip(step.outputs, step.call(tensors).result(), strict=True))
        return tensors

    def doubt(self, inputs: Mapping[str, Array]) -> str | None:
        """Why the specification may not allow some node's input."""
        tensors = self.right_tensors(inputs)
        return next(filter(None, (step.call(tensors).doubt for step in self.steps)), None)


@dataclass(frozen=True)
class Model:
    """What a runtime is asked to run: a program, perhaps of one step, and its inputs."""

    program: Program
    opset: int
    inputs: Mapping[str, Array]
    constants: frozenset[str]  # the inputs that are known when the model is built
