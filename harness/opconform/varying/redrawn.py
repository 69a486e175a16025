"""Variations that a case file can spell: other shapes, fills and attrs, drawn at random.

The audit's advice is made of these. For a bundled op, they are among the variations that `vary`
tries too. Many are invalid, as their reference will say.
"""

import contextlib
import math
import random
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.inputs.generate import make_inputs
from opconform.inputs.patterns import RELATED
from opconform.model.sample import Data, Fill, Input, Sample
from opconform.trial.specimen import Specimen
from opconform.varying.change import Change
from opconform_reference.core import dtypes
from opconform_reference.core.attr import Attr
from opconform_reference.core.dtypes import DType, Shape
from opconform_reference.core.op import HOOK_ERRORS, USERS
from opconform_reference.core.operand_types import check_dtypes
from opconform_reference.core.tolerance import AUTO

_LARGEST_VARIED = 2**14  # elements
# 67 has a tail at every vector width, and 4099 is past the usual blocks.
_SIZES = (0, 1, 2, 3, 5, 8, 11, 19, 19, 67, 67, 67, 259, 1031, 4099)
_FILLS = (
    *map(Fill, ("uniform", "special", "special", "extremes", "ties", "spike", "odd", "exact")),
    *(Fill("normal", pair) for pair in ((0, 3), (0, 100), (1000, 1), (-1000, 1), (0, 0.001))),
)


def size_of(sample: Sample) -> int:
    """Return about how many elements go into the sample and come out of it."""
    shapes = [each.shape for each in sample.inputs if each]
    # A zero does not make the other sizes free: they may reappear in the output.
    size = sum(math.prod(n or 1 for n in shape) for shape in shapes)
    if sample.op and sample.op.domain == USERS:
        with contextlib.suppress(ValueError):
            size += math.prod(np.broadcast_shapes(*shapes))
    return size + sample.max_output_size


class Scope:
    """The dtypes and opsets that the audited samples test. Advice outside them is of no use."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.dtypes = sorted({sample.dtype for sample in samples})
        self.opsets = {x.op: x.opset for x in sorted(samples, key=lambda x: x.opset) if x.op}

    def adopt(self, sample: Sample) -> Iterator[Sample]:
        """Yield the sample moved into the scope, if it can be, and judged by the reference's own
        bound.
        """
        sample = replace(sample, tolerance=AUTO, expect=())
        assert sample.op
        if not sample.graph and sample.op not in self.opsets:
            alike = [op for op in self.opsets if op.function is sample.op.function]
            if not alike:
                return
            sample = replace(sample, op=alike[-1])
        assert sample.op
        sample = replace(sample, opset=self.opsets.get(sample.op, sample.opset))
        if sample.dtype in self.dtypes:
            yield sample
            return
        for dtype in self.dtypes:
            if (dtype.is_float) == (sample.dtype.is_float):
                yield from filter(None, [_in_dtype(sample, dtype)])

    def plain(self, sample: Sample) -> Sample:
        """Return the sample with the default fill, in the most usual dtype."""
        sample = _in_dtype(sample, dtypes.usual(self.dtypes)) or sample
        return _with_inputs(
            sample, lambda _, x: replace(x, content=Fill()) if x.dtype == sample.dtype else x
        )


def variations(samples: Sequence[Sample], scope: Scope, number: int, seed: int) -> Iterator[Sample]:
    """Yield up to `number` samples, with a few shapes, fills, dtypes and attrs changed."""
    rng = random.Random(seed)
    by_case: dict[str, list[Sample]] = {}
    for sample in sorted(samples, key=size_of):
        by_case.setdefault(str(sample.case.location), []).extend(scope.adopt(sample))
    bases = [[_shrunk(sample) for sample in each] for each in by_case.values() if each]
    seen = set()
    for attempt in range(number if bases else 0):
        varied = _redrawn(rng.choice(rng.choice(bases)), rng)
        if rng.random() < 0.3:
            varied = _in_dtype(varied, rng.choice(scope.dtypes)) or varied
        key = varied.op, varied.inputs, repr(varied.attrs)
        if key not in seen and size_of(varied) <= _LARGEST_VARIED:
            seen.add(key)
            yield replace(varied, seed=f"{seed}/variation/{attempt}")


def redrawing(turn: int, kinds: Collection[str]) -> Change:
    """Return a change that draws a specimen again. Each `turn` draws another, within `kinds`."""

    def apply(specimen: Specimen, rng: np.random.Generator) -> Specimen | None:
        sample = specimen.sample
        # A user's op does not declare all that its inputs must satisfy.
        is_declared = sample.op and sample.op.domain != USERS and not sample.graph
        if not is_declared or any(_is_bound(spec) for spec, _ in specimen.given):
            return None
        seed = str(rng.integers(2**63))
        start = replace(_shrunk(sample), seed=seed, is_varied=False)
        varied = _redrawn(_with_inputs(start, _without_stale_data), random.Random(seed))
        is_special = any(x and x.content == Fill("special") for x in varied.inputs)
        has_other_attr = repr(varied.attrs) != repr(sample.attrs)
        needs = {*["special"] * is_special, *["settings"] * has_other_attr}
        with contextlib.suppress(*HOOK_ERRORS):
            if size_of(varied) <= _LARGEST_VARIED and needs <= {*kinds}:
                return Specimen(replace(varied, is_varied=True), make_inputs(varied))
        return None

    return Change("redrawn", f"the shapes, fills and attrs are drawn again ({turn})", apply)


def _is_bound(spec: Input) -> bool:
    return spec.keep or (isinstance(spec.content, Fill) and spec.content.name in RELATED)


def _without_stale_data(index: int, spec: Input) -> Input:
    is_stale = isinstance(spec.content, Data) and spec.content.shape != spec.shape
    return replace(spec, content=Fill()) if is_stale else spec


def _redrawn(sample: Sample, rng: random.Random) -> Sample:
    for _ in range(rng.choice((0, 1, 1, 2, 2))):
        sample = _reshaped(sample, rng)
    if rng.random() < 0.6:
        sample = _refilled(sample, rng)
    return _with_other_attr(sample, rng) if rng.random() < 0.4 else sample


def _with_inputs(sample: Sample, change: Callable[[int, Input], Input]) -> Sample:
    inputs = tuple(each and change(index, each) for index, each in enumerate(sample.inputs))
    return replace(sample, inputs=inputs)


def _with_shapes(sample: Sample, change: Callable[[int, Shape], Shape]) -> Sample:
    def reshaped(index: int, spec: Input) -> Input:
        shape = change(index, spec.shape)
        is_lost = isinstance(spec.content, Data) and shape != spec.shape
        if isinstance(spec.content, Fill) and spec.content.name in RELATED:
            return spec  # its values spell out sizes, so its own must stay
        return replace(spec, shape=shape, content=Fill() if is_lost else spec.content)

    return _with_inputs(sample, reshaped)


def _shrunk(sample: Sample) -> Sample:
    """Return the sample small enough to vary. Equal sizes stay equal, as ops often need."""
    for most in (256, 64, 16, 4):
        if size_of(sample) > _LARGEST_VARIED // 8:
            sample = _with_shapes(sample, lambda _, x, most=most: tuple(min(n, most) for n in x))  # type: ignore[misc]
    return sample


def _reshaped(sample: Sample, rng: random.Random) -> Sample:
    shapes = [each.shape for each in sample.inputs if each]
    old, new = rng.choice([n for shape in shapes for n in shape] or [1]), rng.choice(_SIZES)
    chosen = rng.randrange(max(len(sample.inputs), 1))
    rank = max(map(len, shapes), default=0)
    changes: list[Callable[[int, Shape], Shape]] = [
        lambda _, shape: tuple(new if size == old else size for size in shape),
        lambda _, shape: tuple(new if size == old else min(size, 2) for size in shape),
        lambda _, shape: (*shape[:-1], new) if len(shape) == rank else shape,
        lambda _, shape: (*shape[:-2], new, shape[-1]) if len(shape) > 1 else shape,
        lambda _, shape: (2, *shape) if len(shape) == rank else shape,
        lambda index, shape: (*shape[:-1], 1) if index == chosen else shape,
        lambda index, shape: shape[1:] if index == chosen else shape,
    ]
    # Nothing says that a user's op takes another rank, or broadcasts, even if its reference does.
    is_users = sample.op and sample.op.domain == USERS
    weights = (4, 2, 2, 2, 0, 0, 0) if is_users else (4, 2, 2, 2, 2, 1, 1)
    return _with_shapes(sample, rng.choices(changes, weights)[0])


def _refilled(sample: Sample, rng: random.Random) -> Sample:
    assert sample.op
    fill = rng.choice(_FILLS)
    only = rng.choice((None, None, sample.op.data, rng.randrange(max(len(sample.inputs), 1))))
    # Such an op has no value range to keep its results finite.
    if fill.name == "extremes" and sample.op.domain == USERS and sample.dtype.is_float:
        return sample

    def refilled(index: int, spec: Input) -> Input:
        fits = spec.dtype == sample.dtype and (spec.dtype.is_float or not fill.arguments)
        return replace(spec, content=fill) if fits and only in (None, index) else spec

    return _with_inputs(sample, refilled)


def _in_dtype(sample: Sample, dtype: DType) -> Sample | None:
    assert sample.op
    changed = _with_inputs(
        sample, lambda _, spec: replace(spec, dtype=dtype) if spec.dtype == sample.dtype else spec
    )
    refused = check_dtypes(sample.op, tuple(each and each.dtype for each in changed.inputs))
    return None if refused else replace(changed, dtype=dtype)


def _with_other_attr(sample: Sample, rng: random.Random) -> Sample:
    assert sample.op
    settable = [attr for attr in sample.op.attrs.values() if attr.settable]
    if sample.graph or not settable:
        return sample
    attr = rng.choice(settable)
    value = _other_value(attr, sample.attrs[attr.name], rng)
    if value is None:
        return sample
    attrs = {**sample.attrs, attr.name: value}
    return replace(sample, attrs=attrs, written_attrs=sample.written_attrs | {attr.name})


def _other_value(attr: Attr, value: Any, rng: random.Random) -> Any:
    if attr.choices:
        return rng.choice(attr.choices)
    if isinstance(value, bool):
        return not value
    if attr.name in ("axis", "axes") and not (isinstance(value, tuple) and len(value) > 1):
        axis = rng.randint(-3, 2)
        return (axis,) if attr.kind == "ints" or isinstance(value, tuple) else axis
    if isinstance(value, int):
        return value + rng.choice((-1, 1))
    if isinstance(value, float):
        return rng.choice((value * 2 or 1.0, 0.5))
    if isinstance(value, tuple) and value:
        at = rng.randrange(len(value))
        other = _other_value(Attr(""), value[at], rng)
        return None if other is None else (*value[:at], other, *value[at + 1 :])
    return None
