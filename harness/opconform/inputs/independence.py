"""Which inputs were drawn independently, element by element, so that long sums of them cancel."""

from opconform.model.sample import Fill, Input, Sample
from opconform_reference.core.operand import Operand

# Each draws all elements from one distribution, so every order of them is equally likely.
_RANDOM_FILLS = ("uniform", "normal", "exact", "odd", "sparse", "quantized")


def independent_inputs(sample: Sample) -> tuple[bool, ...]:
    """Return a flag for each input. One that is left out has nothing against it, and counts."""
    if sample.is_varied:
        return (False,) * len(sample.inputs)
    return tuple(
        spec is None or _is_independent(spec, operands_reading(sample, index))
        for index, spec in enumerate(sample.inputs)
    )


def operands_reading(sample: Sample, index: int) -> list[Operand]:
    """Return the operands that an input is given to: one of an op, or any number in a graph."""
    return [
        step.op.operand(place)
        for step in sample.program.steps
        for place, name in enumerate(step.inputs)
        if name == sample.input_names[index]
    ]


def _is_independent(spec: Input, operands: list[Operand]) -> bool:
    is_random = isinstance(spec.content, Fill) and spec.content.name in _RANDOM_FILLS
    return is_random and not any(operand.adjust for operand in operands)
