"""A graph whose ops and attrs are resolved, ready to run."""

from collections.abc import Mapping
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Program:
    steps: tuple[Step, ...]  # each after those that it reads from
    outputs: tuple[str, ...]


@dataclass(frozen=True)
class Model:
    """What a runtime is asked to run: a program, perhaps of one step, and its inputs."""

    program: Program
    opset: int
    inputs: Mapping[str, Array]
    constants: frozenset[str]  # the inputs that are known when the model is built
