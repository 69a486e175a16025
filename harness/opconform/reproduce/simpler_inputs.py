"""Samples with fewer settings, smaller shapes or plainer values. Many will be invalid."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.model.sample import Calling
from opconform.trial.specimen import Specimen
from opconform_reference.core import dtypes
from opconform_reference.core.containers import Option, TensorSequence, is_numeric_tensor, unwrapped
from opconform_reference.core.dtypes import Array, dtype_of

_Axis = tuple[int, int]  # an input's place, and one of its axes
_SIZE_ATTRS = ("shape", "sizes", "kernel_shape")
_MOST_PIECES = 32


def plainer_calls(specimen: Specimen) -> Iterator[Specimen]:
    """Yield the same values, in a plain layout or passed in the usual way."""
    sample = specimen.sample
    if sample.calling != Calling():
        yield specimen.changed(calling=Calling())
    inputs = list(zip(sample.inputs, specimen.arrays, strict=True))
    for index, (spec, array) in enumerate(inputs):
        if spec and spec.layout != "contiguous":
            plain = replace(spec, layout="contiguous"), array
            yield specimen.with_inputs([*inputs[:index], plain, *inputs[index + 1 :]])


def fewer_settings(specimen: Specimen) -> Iterator[Specimen]:
    sample = specimen.sample
    inputs = list(zip(sample.inputs, specimen.arrays, strict=True))
    if not sample.op or sample.graph:
        return
    if inputs and (not inputs[-1][0] or sample.op.operand(len(inputs) - 1).optional):
        yield specimen.with_inputs(inputs[:-1])
    for name in sorted(sample.written_attrs):
        attr = sample.op.attrs[name]
        if not attr.required and not sample.op.arity:
            attrs = {**sample.attrs, name: attr.default}
            yield specimen.changed(attrs=attrs, written_attrs=sample.written_attrs - {name})


def smaller_shapes(specimen: Specimen) -> Iterator[Specimen]:
    """Yield smaller shapes.

    Equal axes may have to agree, so they are cut together, in pairs, and alone.
    """
    by_size: dict[int, list[_Axis]] = {}
    for index, array in enumerate(specimen.arrays):
        for axis, size in enumerate(array.shape if isinstance(array, np.ndarray) else ()):
            by_size.setdefault(size, []).append((index, axis))
    sizes = sorted((size for size in by_size if size > 1), reverse=True)
    for size in sizes:
        yield from _cuts(specimen, by_size[size], size, attrs_too=False)
        if any(size in (specimen.sample.attrs.get(name) or ()) for name in _sized(specimen)):
            yield from _cuts(specimen, by_size[size], size, attrs_too=True)
    for size in sizes:
        for together in range(min(len(by_size[size]) - 1, 2), 0, -1):
            for axes in itertools.combinations(by_size[size][:6], together):
                yield from _cuts(specimen, axes, size, attrs_too=False)
    yield from _lower_ranks(specimen)


def smaller_sequences(specimen: Specimen) -> Iterator[Specimen]:
    """Yield sequences without some of their tensors, and with one axis of them all cut short."""
    for index, value in enumerate(specimen.arrays):
        if isinstance(items := unwrapped(value), TensorSequence):
            count, rank = len(items), min((item.ndim for item in items), default=0)
            smaller = [items[: count // 2], items[count // 2 :]] * (count > 2)
            smaller += [items[:n] + items[n + 1 :] for n in range(min(count, _MOST_PIECES))]
            for axis in range(rank):
                smaller.append([np.array_split(item, 2, axis)[0] for item in items])
            for each in smaller:
                arrays: list[Any] = list(specimen.arrays)
                arrays[index] = items.holding(each)
                if isinstance(value, Option):
                    arrays[index] = value.holding([arrays[index]])
                yield specimen.with_arrays(arrays)


def _sized(specimen: Specimen) -> list[str]:
    op = specimen.sample.op
    return [x for x in _SIZE_ATTRS if op and x in op.attrs and op.attrs[x].kind == "ints"]


def shorter_lengths(size: int) -> list[int]:
    """Return the lengths to cut an axis to. Taking off a power of two keeps a vector's tail."""
    lengths = {1, 2, (size + 1) // 2, *(size - 2**power for power in range(size.bit_length()))}
    return sorted(each for each in lengths if 0 < each < size)


def _cuts(
    specimen: Specimen, axes: Sequence[_Axis], size: int, attrs_too: bool
) -> Iterator[Specimen]:
    for length in shorter_lengths(size):
        for start in (0, size - length):
            arrays = list(specimen.arrays)
            for index, axis in axes:
                array = arrays[index]
                assert array is not None
                arrays[index] = array[(slice(None),) * axis + (slice(start, start + length),)]
            attrs = dict(specimen.sample.attrs)
            for name in _sized(specimen) if attrs_too else ():
                attrs[name] = attrs[name] and tuple(length if x == size else x for x in attrs[name])
            yield specimen.with_arrays(arrays).changed(attrs=attrs)


def _lower_ranks(specimen: Specimen) -> Iterator[Specimen]:
    if any(spec.form != "tensor" for spec, _ in specimen.given):
        return
    rank = max((array.ndim for _, array in specimen.given), default=0)
    if rank > 1 and all(len(x) == 1 for _, x in specimen.given if x.ndim == rank):
        arrays = [x if x is None or x.ndim < rank else x[0] for x in specimen.arrays]
        yield specimen.with_arrays(arrays)


def plainer_values(specimen: Specimen) -> Iterator[Specimen]:
    """Yield inputs in which ever shorter runs of values become 0, 1 or numbers of few digits."""
    for pieces in (2**power for power in range(_MOST_PIECES.bit_length())):
        for index, array in enumerate(specimen.arrays):
            if array is None or not is_numeric_tensor(array) or pieces >= 2 * array.size:
                continue
            for piece in range(pieces):
                part = slice(piece * array.size // pieces, (piece + 1) * array.size // pieces)
                for plainer in _plainer(array, part):
                    arrays = list(specimen.arrays)
                    arrays[index] = plainer
                    yield specimen.with_arrays(arrays)


def _plainer(array: Array, part: slice) -> Iterator[Array]:
    dtype = dtype_of(array)
    with np.errstate(all="ignore"):
        values = dtypes.widen(array).ravel()
    # An input that is all positive may have to be, as a scale does.
    least = 1 if (values > 0).all() else 0
    ways: list[Callable[[Array], Array]] = [
        lambda x: np.full_like(x, least),
        lambda x: np.where(x == 0, x, np.ones_like(x)),
    ]
    if dtype.is_float:
        ways += [np.rint, lambda x: x.round(1), lambda x: x.round(3)]
    seen = {array.tobytes()}
    for way in ways:
        changed = values.copy()
        with np.errstate(all="ignore"):
            changed[part] = way(values[part])
            if least and not (changed > 0).all():
                continue
        plainer = dtypes.cast(changed, dtype).reshape(array.shape)
        overflowed = (np.isfinite(values) & ~np.isfinite(dtypes.widen(plainer).ravel())).any()
        if not overflowed and (content := plainer.tobytes()) not in seen:
            seen.add(content)
            yield plainer
