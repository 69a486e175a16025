"""Makes a sample's input arrays."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

from opconform.inputs.fills import draw
from opconform.inputs.seeds import generator
from opconform.inputs.written import array_of
from opconform.model.program import Program, Step
from opconform.model.sample import Data, Fill, Input, Sample, dtypes_of, shapes_of
from opconform_reference.core import dtypes
from opconform_reference.core.containers import Container, Option, TensorSequence
from opconform_reference.core.dtypes import Array, dtype_of
from opconform_reference.core.op import HOOK_ERRORS, USERS, Attrs, Op
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import map_tensors

# Gives a tensor's values, or None for an input that is not drawn yet.
Lazy = Callable[[], Array | None]


def make_inputs(sample: Sample) -> tuple[Array | None, ...]:
    # A tensor that is broadcast along its first axis holds its first row throughout.
    return tuple(
        x[:1].repeat(len(x), 0)
        if spec and spec.layout == "broadcast" and x is not None and x.ndim
        else x
        for spec, x in zip(sample.inputs, _drawn(sample), strict=True)
    )


def array_for(spec: Input, seed: str) -> Array:
    """Return the values of a tensor that is no op's operand."""
    written = _written(spec)
    return _generate(None, {}, [spec], [None], 0, seed) if written is None else written


def _drawn(sample: Sample) -> tuple[Array | None, ...]:
    if sample.graph:
        return _graph_inputs(sample, sample.graph)
    assert sample.op
    arrays = [_written(spec) for spec in sample.inputs]
    for index, spec in enumerate(sample.inputs):
        if spec and arrays[index] is None:
            seed = f"{sample.seed}/{index}"
            arrays[index] = _generate(sample.op, sample.attrs, sample.inputs, arrays, index, seed)
    return tuple(arrays)


def _written(spec: Input | None) -> Array | None:
    if spec and spec.form == "tensor" and isinstance(spec.content, Data):
        return array_of(spec.content, spec.dtype).copy()
    return None


def _container(spec: Input, seed: str) -> Container:
    if spec.optional:
        element = [array_for(replace(spec, optional=None), seed)] * (spec.optional == "present")
        return Option(element, spec.dtype, of_sequence=spec.items is not None)
    items = (replace(item, dtype=spec.dtype) for item in spec.items or ())
    return TensorSequence((array_for(x, f"{seed}/{n}") for n, x in enumerate(items)), spec.dtype)


def _generate(
    op: Op | None,
    attrs: Attrs,
    specs: Sequence[Input | None],
    arrays: Sequence[Array | None],
    index: int,
    seed: str,
) -> Array:
    spec = specs[index]
    if spec and spec.form != "tensor":
        return _container(spec, seed)  # type: ignore[return-value]
    assert spec and isinstance(spec.content, Fill)
    fill_ctx = FillContext(
        index,
        spec.content.name,
        shapes_of(specs),
        dtypes_of(specs),
        [None if each is None else map_tensors(dtypes.widen, each) for each in arrays],
        attrs,
        generator(seed),
        bool(spec.content.arguments) and spec.content.name != "spike",
    )
    operand = op.operand(index) if op else Operand()
    if op and op.domain == USERS and spec.dtype == "uint8" and not operand.value_range:
        operand = replace(operand, value_range=ValueRange(usual=(0, 256)))  # it may be packed
    try:
        return draw(spec.content, operand, fill_ctx)
    except HOOK_ERRORS:
        # An invalid call has no value range. The reference will say what is wrong with it.
        return draw(spec.content, Operand(), replace(fill_ctx, rng=generator(seed)))


def _graph_inputs(sample: Sample, program: Program) -> tuple[Array | None, ...]:
    """Make a graph's inputs. Each is drawn for the first node that reads it."""
    specs = {spec.name: spec for spec in sample.inputs if spec}
    arrays = {name: _written(spec) for name, spec in specs.items()}

    def spec_of(name: str | None, array: Array | None) -> Input | None:
        if name in specs or array is None:
            return specs.get(name)
        return Input(array.shape, dtype_of(array), Fill())

    def draw_operands(step: Step, operands: list[Lazy | None]) -> list[Lazy]:
        for index, name in enumerate(step.inputs):
            if name in specs and arrays[name] is None:
                operand = step.op.operand(index)
                others = list(map(arrays.get, step.inputs))
                if callable(operand.value_range) or operand.adjust:
                    others = list(map(_value_of, operands))
                described = list(map(spec_of, step.inputs, others))
                seed = f"{sample.seed}/{name}"
                arrays[name] = _generate(step.op, step.attrs, described, others, index, seed)
        return step.lazy_results(operands)

    given: dict[str, Lazy] = {x: functools.partial(arrays.get, x) for x in specs if x}
    program.run(given, draw_operands, keep=())
    for name, spec in specs.items():
        if arrays[name] is None:
            arrays[name] = array_for(spec, f"{sample.seed}/{name}")
    return tuple(arrays.values())


def _value_of(tensor: Lazy | None) -> Array | None:
    try:
        return tensor() if tensor else None
    except (*HOOK_ERRORS, AttributeError):
        return None  # the reference will say what is wrong with the step that makes it
