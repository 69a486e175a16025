"""Finds the chains of large steps that can be replayed one block of rows at a time."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from opconform.model.program import Program, Step
from opconform_reference.core.dtypes import Shape
from opconform_torch.recording.record import kind_of_step

# The elements in a block. On the CPU it fits the cache, and on a GPU it only saves memory.
BLOCK, BLOCK_ON_A_GPU = 2**18, 2**24


class Split(NamedTuple):
    """How a step is cut into blocks."""

    axis: int  # of its operands, once they are broadcast to `rank` axes
    rank: int
    length: int  # of that axis
    rows: int  # in one block


@dataclass(frozen=True)
class Chain:
    """Its program's outputs are the tensors that are needed whole. No other ever exists whole."""

    program: Program
    split: Split

    @property
    def inputs(self) -> tuple[str, ...]:
        made = self.program.results
        reads = (name for step in self.program.steps for name in step.reads)
        return tuple(dict.fromkeys(name for name in reads if name not in made))


def split_of(step: Step, shapes: Sequence[Shape]) -> Split | None:
    """Return how to cut a step whose operands have these shapes, or None if it stays whole."""
    kind, arguments = kind_of_step(step), step.attrs["arguments"]
    block = BLOCK if step.attrs["device"].type == "cpu" else BLOCK_ON_A_GPU
    largest = max(map(math.prod, shapes), default=0)
    if not kind.splits or largest < block // 8:
        return None
    if kind.splits == "batch":
        shape = (*shapes[0][:-1], *shapes[1][-1:])
        axes = [0] if len(shapes[0]) == 3 else []
    else:
        shape = np.broadcast_shapes(*shapes)
        axes = list(range(len(shape)))
    if kind.splits == "rows":
        dim = arguments.get("dim")
        dims = [n % len(shape) for n in ([dim] if isinstance(dim, int) else dim or axes)]
        axes = [n for n in axes if n not in dims]
    blocks = max(math.prod(shape), largest) // block
    if blocks < 2 or not axes:
        return None
    axis = next((n for n in axes if shape[n] >= min(blocks, 8)), max(axes, key=shape.__getitem__))
    return Split(axis, len(shape), shape[axis], max(shape[axis] // blocks, 1))


def axis_in_result(step: Step, split: Split) -> int:
    """A sum may drop some of the axes before the one that is cut."""
    if len(step.attrs["shapes"][0]) == split.rank:
        return split.axis
    dim = step.attrs["arguments"]["dim"]
    return split.axis - sum(n % split.rank < split.axis for n in dim)


def with_chains(program: Program, shapes: Mapping[str, Shape]) -> Program:
    """Return the program with one step for each chain, whose attrs hold it as `chain`.

    `shapes` are those of the inputs.
    """
    shapes = dict(shapes)
    for step in program.steps:
        shapes.update(zip(step.outputs, step.attrs["shapes"], strict=True))
    groups = list(_groups(program, shapes))
    needed, steps = set(program.outputs), []
    for members, split in reversed(groups):
        step = members[0]
        if split and len(members) > 1:
            outputs = tuple(name for each in members for name in each.outputs if name in needed)
            if any(kind_of_step(each).splits == "batch" for each in members):
                # Larger blocks let the smaller sides of a product use several threads too.
                split = split._replace(rows=min(2 * split.rows, -(-split.length // 2)))
            chain = Chain(Program(tuple(members), outputs), split)
            attrs = {"chain": chain, "input_shapes": [shapes[name] for name in chain.inputs]}
            step = Step("chain", step.op, chain.inputs, outputs, attrs)
        needed.update(step.reads)
        steps.append(step)
    return Program(tuple(reversed(steps)), program.outputs)


def _groups(
    program: Program, shapes: Mapping[str, Shape]
) -> Iterator[tuple[list[Step], Split | None]]:
    """Yield each chain's steps, and each other step alone, in an order in which they can run."""
    members: list[Step] = []
    shared: Split | None = None
    for step in program.steps:
        split = split_of(step, [shapes[name] for name in step.reads])
        made = {name for each in members for name in each.outputs}
        in_blocks = [shapes[name] for name in step.reads if name in made]
        if step.op.name == "view" and not in_blocks:  # it can come before the chain
            yield [step], None
        elif (
            split
            and shared
            and split[:3] == shared[:3]
            and all(len(x) == split.rank for x in in_blocks)
        ):
            members.append(step)
            shared = min(shared, split)
        else:
            if members:
                yield members, shared
            members, shared = [step], split
            if not split:
                yield members, None
                members = []
    if members:
        yield members, shared
