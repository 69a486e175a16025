"""The changes in how a kernel is called: layouts, settings, dtypes, repeats and aliasing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from opconform.model.function_op import FunctionOp
from opconform.model.sample import View
from opconform.trial.specimen import Specimen
from opconform.varying.change import Apply, Change, listed, name_of, with_values
from opconform.varying.subject import Subject
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import DType
from opconform_reference.core.operand_types import check_dtypes

_LAYOUTS = {
    "strided": "strided, with gaps between its elements",
    "transposed": "transposed in memory",
    "channels_last": "in channels-last order",
    "sliced": "a slice of a wider tensor",
    "broadcast": "broadcast along its first axis",
    "unaligned": "unaligned",
    "far": "strided so widely that its offsets pass 2^31",
}
_LEAST_RANK = {"strided": 1, "unaligned": 0, "far": 1, "channels_last": 3}  # and 2 for the others
_MOST_ALONE = 4
# The choices of PyTorch's own `reduction` and `approximate`.
_WORDS = (("mean", "sum", "none", "batchmean"), ("none", "tanh"))


def layouts(subject: Subject, base: Specimen) -> Iterator[Change]:
    """An input with strides of its own in the example keeps them, since a kernel may need those."""
    positions = _ordinary(subject, base)
    rank = max(map(len, base.shapes), default=0)
    for layout in (each for each in _LAYOUTS if each != "far"):
        suits_upstream = layout != "broadcast" and rank >= _LEAST_RANK.get(layout, 0)
        if suits_upstream and any(spec.grad for spec, _ in base.given):
            description = f"the upstream gradient is {_LAYOUTS[layout]}"
            yield Change("layouts", description, _calling(upstream_layout=layout))
        fitting = [n for n in positions if len(base.shapes[n]) >= _LEAST_RANK.get(layout, 2)]
        if layout == "broadcast":  # it repeats values, which integers may not
            fitting = [n for n in fitting if n in subject.domains and n not in subject.kept]
        yield from (_in_layout(base, n, layout, "layouts") for n in fitting[:_MOST_ALONE])


def far(subject: Subject, base: Specimen) -> Iterator[Change]:
    for position in _ordinary(subject, base)[:_MOST_ALONE]:
        if base.shapes[position][:1] > (2,):
            yield _in_layout(base, position, "far", "far")


def _ordinary(subject: Subject, base: Specimen) -> list[int]:
    specs = enumerate(base.sample.inputs)
    plain = [n for n, x in specs if x and not x.view and x.layout == "contiguous"]
    return [n for n in plain if n not in subject.fixed]


def _in_layout(base: Specimen, position: int, layout: str, kind: str) -> Change:
    def apply(specimen: Specimen, rng: Generator) -> Specimen | None:
        inputs, values = list(specimen.sample.inputs), np.asarray(specimen.arrays[position])
        if not (spec := inputs[position]) or spec.view or not values.size:
            return None
        inputs[position] = replace(spec, layout=layout)
        return with_values(specimen.changed(inputs=tuple(inputs)), {position: values})

    return Change(kind, f"{name_of(base, position)} is {_LAYOUTS[layout]}", apply)


def _calling(**fields: Any) -> Apply:
    def apply(specimen: Specimen, rng: Generator) -> Specimen:
        return specimen.changed(calling=specimen.sample.calling._replace(**fields))

    return apply


def repeats() -> Iterator[Change]:
    description = "the kernel has been called before, with other values at the same addresses"
    yield Change("repeats", description, _calling(repeat=True))


def aliasing(subject: Subject, base: Specimen) -> Iterator[Change]:
    """Give the kernel an input as its `out`, or as an argument that the reference writes to."""
    is_from_a_file = base.sample.case.location.line > 0  # `check` passes no `out` of its own
    if is_from_a_file or not isinstance(base.sample.op, FunctionOp):
        for position in _ordinary(subject, base):
            description = f"`out` is {name_of(base, position)} itself"
            yield Change("aliasing", description, _calling(out_is_input=position))
    if not isinstance(base.sample.op, FunctionOp):
        return
    written = [getattr(x, "role", None) for x in base.materialized().reference_outputs()]
    for target in (role.argument for role in written if role and role.argument is not None):
        for source in (n for n in _ordinary(subject, base) if n != target):
            yield _sharing(base, source, target)


def _sharing(base: Specimen, source: int, target: int) -> Change:
    def apply(specimen: Specimen, rng: Generator) -> Specimen | None:
        inputs = list(zip(specimen.sample.inputs, specimen.arrays, strict=True))
        (a, values), (b, _) = inputs[source], inputs[target]
        if not (a and b and values is not None and (a.shape, a.dtype) == (b.shape, b.dtype)):
            return None
        view = View(len(inputs), 0, values.strides)
        inputs[source], inputs[target] = ((replace(x, view=view), values) for x in (a, b))
        return specimen.with_inputs(inputs)

    return Change("aliasing", f"{name_of(base, target)} is {name_of(base, source)} itself", apply)


def asked_settings(more: Mapping[str, Sequence[Any]]) -> list[Change]:
    return [_setting(name, value) for name, values in more.items() for value in values]


def settings(subject: Subject, base: Specimen) -> Iterator[Change]:
    """Yield other values of the settings, if they change the reference's result."""
    sample, outcome = base.sample, subject.probe(base)
    attrs = sample.op.attrs if sample.op and not sample.graph else {}
    for name, attr in attrs.items():
        others = [x for x in attr.choices or _others(sample.attrs[name]) if x != sample.attrs[name]]
        for change in (_setting(name, other) for other in others if attr.settable):
            changed = change.apply(base, np.random.default_rng(0))
            found = changed and subject.valid_outcome(changed)
            # A setting that the reference ignores, such as `inplace`, is the kernel's own affair.
            if found and outcome and not found.equals(outcome):
                yield change


def _others(value: Any) -> Sequence[Any]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        return [word for words in _WORDS if value in words for word in words]
    if isinstance(value, float):
        return [value / 2] if value else [0.25]
    if not isinstance(value, int) or value < 0 or value.bit_count() > 1:
        return []
    # Other powers of two pass the checks that a kernel makes of a block size or a count.
    return [2 * value, value // 2, *(1024, 4096) * (value >= 16)] if value > 1 else [1]


def _setting(name: str, value: Any) -> Change:
    def apply(specimen: Specimen, rng: Generator) -> Specimen:
        sample = specimen.sample
        attrs, written = {**sample.attrs, name: value}, sample.written_attrs | {name}
        return specimen.changed(attrs=attrs, written_attrs=written)

    return Change("settings", f"{name} is {value!r}", apply)


def other_dtypes(base: Specimen, names: Sequence[DType]) -> Iterator[Change]:
    """Convert the floating arguments that have the first one's dtype."""
    old = base.sample.dtype
    positions = [n for n, spec in enumerate(base.sample.inputs) if spec and spec.dtype == old]

    def converting(dtype: DType) -> Change:
        def apply(specimen: Specimen, rng: Generator) -> Specimen | None:
            specs = enumerate(specimen.sample.inputs)
            inputs = [replace(x, dtype=dtype) if x and n in positions else x for n, x in specs]
            op, types = specimen.sample.op, tuple(x and x.dtype for x in inputs)
            if op and op.operands and check_dtypes(op, types):
                return None
            values = {n: dtypes.widen(np.asarray(specimen.arrays[n])) for n in positions}
            values = {n: np.where(np.isinf(x), x, x.clip(*dtype.limits)) for n, x in values.items()}
            return with_values(specimen.changed(inputs=tuple(inputs), dtype=dtype), values)

        arguments = listed([name_of(base, n) for n in positions[:4]])
        return Change("dtypes", f"the dtype of {arguments} is {dtype}", apply)

    return (converting(dtype) for dtype in names if old.is_float and dtype != old)
