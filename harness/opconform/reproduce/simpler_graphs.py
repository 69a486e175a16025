"""Graphs with fewer nodes or outputs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.model.program import Program, Step
from opconform.model.sample import Fill, Input
from opconform.trial.specimen import Specimen
from opconform_reference.core.dtypes import dtype_of


def smaller_graphs(specimen: Specimen) -> Iterator[Specimen]:
    sample = specimen.sample
    if not sample.graph or sample.op:  # a fused kernel's graph is its meaning
        return
    steps, outputs = sample.graph.steps, sample.graph.outputs
    values = sample.graph.right_tensors(specimen.materialized().named_inputs)
    # What `expect` says is of the graph's own outputs.
    if not sample.expect:
        for name in (name for step in steps for name in step.outputs if (name,) != outputs):
            yield _pruned(specimen, steps, (name,), values)
    for step in steps:
        rest = [each for each in steps if each is not step]
        if set(outputs).isdisjoint(step.outputs):
            if all(isinstance(values[name], np.ndarray) for name in step.outputs):
                yield _pruned(specimen, rest, outputs, values)
            if step.inputs and len(step.outputs) == 1:
                bypassed = [_rewired(each, step.outputs[0], step.inputs[0]) for each in rest]
                yield _pruned(specimen, bypassed, outputs, values)


def _rewired(step: Step, old: str, new: str | None) -> Step:
    return replace(step, inputs=tuple(new if name == old else name for name in step.inputs))


def _pruned(
    specimen: Specimen, steps: Sequence[Step], outputs: tuple[str, ...], values: dict[str, Any]
) -> Specimen:
    """Return the graph with only the nodes that the outputs need.

    What no node makes is an input.
    """
    needed: set[str | None] = set(outputs)
    kept: list[Step] = []
    for step in reversed(steps):
        if not needed.isdisjoint(step.outputs):
            kept.insert(0, step)
            needed.update(step.reads)
    made = {name for step in kept for name in step.outputs}
    specs = {spec.name: spec for spec, _ in specimen.given}
    inputs = [
        (specs.get(name) or Input((), dtype_of(x), Fill(), name=name), x)
        for name, x in values.items()
        if name in needed and name not in made
    ]
    program = Program(tuple(kept), outputs)
    dtype = inputs[0][0].dtype if inputs else specimen.sample.dtype
    return specimen.with_inputs(inputs).changed(graph=program, outputs=len(outputs), dtype=dtype)
