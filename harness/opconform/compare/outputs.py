"""Compares whole outputs: structure, then dtype, then shape, then values."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from opconform.compare.plain import NotOfDtype, read_plain
from opconform.compare.tensor import Tally, describe, tally, zeros_would_pass
from opconform.wording import count, shorten, show
from opconform_reference.core.containers import Option, unwrapped
from opconform_reference.core.dtypes import SUB_BYTE, Array, holds_text, name_of, widen
from opconform_reference.core.outputs import Expected, Output, tensors_of
from opconform_reference.core.packing import packed_shape, unpack


@dataclass
class Mismatch(Exception):
    """Why a sample fails."""

    kind: str
    summary: str
    details: list[str] = field(default_factory=list)
    max_error: float | None = None
    advisory: bool = False  # only elements that the specification leaves open are wrong
    tensor: "Pair | None" = None  # the one with the worst element
    is_unsettled: bool = False  # it is about a shape or a number of items that is left open

    def __str__(self) -> str:
        return "\n  ".join([self.summary, *self.details])


class Pair(NamedTuple):
    path: tuple[str, ...]
    actual: Array
    expected: Expected


def compare(
    actual: Sequence[Any], expected: Sequence[Output], *, headroom: bool = True, named: bool = True
) -> float:
    """Return the greatest share of its tolerance that an element used, or raise `Mismatch`.

    With `named`, messages say which output they are about, unless there is just one tensor.
    """
    named = named and not (len(expected) == 1 and isinstance(expected[0], Expected))
    paths = [(f"output {index}",) if named else () for index in range(len(expected))]
    for index, each in enumerate(expected):
        if isinstance(each, Expected) and each.role.name:
            paths[index] = (each.role.name,)
    pairs, other_shapes = [], []
    for path, output, wanted in zip(paths, actual, expected, strict=True):
        try:
            pairs.append(_pairs_of(path, output, wanted))
        except Mismatch as mismatch:
            kinds = ("shape", "structure") if isinstance(wanted, list) else ("shape",)
            mismatch.is_unsettled = mismatch.kind in kinds and is_left_open([wanted])
            if not mismatch.is_unsettled:
                raise
            other_shapes.append(mismatch)  # it excuses nothing in the other outputs
    used, mismatches = 0.0, _broken_laws(list(itertools.chain(*pairs)))
    pairs = [[_with_our_choices(x) for x in each if not x.expected.law] for each in pairs]
    with np.errstate(all="ignore"):
        for group in pairs:
            tallies = [tally(x.actual, x.expected, x.expected.tolerance, headroom) for x in group]
            used = max([used, *(found.used for found in tallies)])
            if any(found.wrong for found in tallies):
                mismatches += _wrong_values(group, tallies)
    if other_shapes and all(each.advisory for each in mismatches):
        raise other_shapes[0]
    if mismatches:
        first = min(mismatches, key=lambda mismatch: mismatch.advisory)
        alike = (each for each in mismatches if each.advisory == first.advisory)
        first.max_error = max(each.max_error or 0.0 for each in alike)
        raise first
    return used


def is_vacuous(expected: Sequence[Output]) -> bool:
    """Return whether a kernel that gives all zeros would pass, although the result is not zero."""
    tensors = list(tensors_of(list(expected)))
    with np.errstate(all="ignore"):
        blind = [zeros_would_pass(each, each.tolerance) for each in tensors]
        others = (x for x, is_blind in zip(tensors, blind, strict=True) if not is_blind)
        return any(blind) and not any(widen(each.rounded()).any() for each in others)


def is_left_open(expected: Sequence[Output]) -> bool:
    """Return whether the specification leaves some tensor's shape open, and the case does too."""
    tensors = (each for each in tensors_of(list(expected)) if each.asserted_shape is None)
    return any(each.advisory and each.advisory.unsettled for each in tensors)


def _at(path: tuple[str, ...], text: str) -> str:
    return f"{', '.join(path)}: {text}" if path else text


def _pairs_of(path: tuple[str, ...], actual: Any, expected: Output) -> list[Pair]:
    """Return one output's tensors, if its structure, dtypes and shapes are right."""
    pairs = [_as_array(*leaf) for leaf in _pair_up(path, actual, expected)]
    for pair in pairs:
        _check_shape(pair)
    return pairs


def _pair_up(
    path: tuple[str, ...], actual: Any, expected: Output
) -> Iterator[tuple[tuple[str, ...], Any, Expected]]:
    actual = unwrapped(actual)
    if isinstance(expected, Option):
        if expected:
            yield from _pair_up(path, actual, expected[0])
        elif actual is not None:
            raise _wrong_structure(path, actual, "None, for an empty optional")
    elif isinstance(expected, list):
        if not isinstance(actual, list | tuple):
            raise _wrong_structure(path, actual, "a sequence")
        if len(actual) != len(expected):
            raise _wrong_structure(path, actual, f"a sequence of {len(expected):,}")
        for index, (item, inner) in enumerate(zip(actual, expected, strict=True)):
            yield from _pair_up((*path, f"item {index}"), item, inner)
    elif isinstance(expected, dict):
        if not isinstance(actual, Mapping):
            raise _wrong_structure(path, actual, "a map")
        _check_keys(path, actual, expected)
        for key, inner in expected.items():
            yield from _pair_up((*path, f"key {key!r}"), actual[key], inner)
    elif expected.dtype == "string" and isinstance(actual, str | list):
        yield path, np.array(actual, object), expected
    elif isinstance(actual, np.ndarray | np.generic) or is_plain(actual):
        yield path, actual, expected
    else:
        raise _wrong_structure(path, actual, "a tensor")


def is_plain(value: Any) -> bool:
    """Return whether it is a number, or a list of plain values."""
    if isinstance(value, list | tuple):
        return all(map(is_plain, value))
    return isinstance(value, int | float | np.generic) and not isinstance(value, np.character)


def _check_keys(
    path: tuple[str, ...], actual: Mapping[Any, Any], expected: Mapping[Any, Any]
) -> None:
    # Python takes 1.0 and True for the key 1.
    keys = {key for key in actual if not isinstance(key, bool | np.bool_ | float | np.floating)}
    missing = [key for key in expected if key not in keys]
    extra = [key for key in actual if key not in expected or key not in keys]
    problems = [f"key {key!r} is missing" for key in missing[:3]]
    problems += [f"key {key!r} is not expected" for key in extra[:3]]
    if problems:
        raise Mismatch("structure", _at(path, "; ".join(problems)))


def _wrong_structure(path: tuple[str, ...], actual: Any, expected: str) -> Mismatch:
    if isinstance(actual, list | tuple):
        found = f"a sequence of {len(actual):,}"
    elif isinstance(actual, np.ndarray):
        found = "a tensor"
    else:
        found = "a map" if isinstance(actual, Mapping) else shorten(repr(actual))
    return Mismatch("structure", _at(path, f"got {found}, expected {expected}"))


def _as_array(path: tuple[str, ...], actual: Any, expected: Expected) -> Pair:
    dtype = expected.dtype
    if not isinstance(actual, np.ndarray | np.generic):
        try:
            return Pair(path, read_plain(actual, dtype, expected.value.shape), expected)
        except NotOfDtype as error:
            raise Mismatch(error.kind, _at(path, str(error))) from None
    array = np.asarray(actual)
    if dtype in SUB_BYTE and array.dtype == np.uint8:
        shape = expected.value.shape
        packed = packed_shape(shape, dtype)
        if array.shape not in (packed, (math.prod(packed),)):
            wanted = f"{dtype} {show(shape)} packs into {show(packed)}"
            raise Mismatch("shape", _at(path, f"got uint8 {show(array.shape)}, but {wanted}"))
        array = unpack(array, shape, dtype)
    if dtype == "string" and holds_text(array):
        array = array.astype(object)
    elif dtype == "string" or name_of(array.dtype) != dtype:
        raise Mismatch("dtype", _at(path, f"got dtype {array.dtype}, expected {dtype}"))
    return Pair(path, array, expected)


def _check_shape(pair: Pair) -> None:
    got, asserted, true = (
        pair.actual.shape,
        pair.expected.asserted_shape,
        pair.expected.value.shape,
    )
    for shape in (asserted, true):
        if shape is not None and got != shape:
            summary = _at(pair.path, f"got shape {show(got)}, expected {show(shape)}")
            disagreement = f"note: the case says {show(asserted)}, and the reference {show(true)}"
            raise Mismatch("shape", summary, [] if asserted in (None, true) else [disagreement])


def _broken_laws(pairs: Sequence[Pair]) -> list[Mismatch]:
    """Judge the random outputs, which have no right values to be compared with."""
    parts: dict[Any, dict[int, Array]] = {}
    paths: dict[Any, tuple[str, ...]] = {}
    for pair in pairs:
        if law := pair.expected.law:
            parts.setdefault(law.problem, {})[law.part] = widen(pair.actual)
            paths.setdefault(law.problem, pair.path)
    with np.errstate(all="ignore"):
        found = [(paths[judge], judge(outputs)) for judge, outputs in parts.items()]
    return [Mismatch("value", _at(path, x), max_error=math.inf) for path, x in found if x]


def _with_our_choices(pair: Pair) -> Pair:
    """Put the reference's index wherever the kernel chose another one that is right too."""
    expected = pair.expected
    if not expected.accepts or pair.expected.tolerance.kind == "exact":
        return pair
    is_right = expected.accepts(pair.actual)
    return pair._replace(actual=np.where(is_right, expected.value, pair.actual))


def _wrong_values(pairs: list[Pair], tallies: list[Tally]) -> list[Mismatch]:
    """Return the mismatch of one output, unless few enough of its elements are wrong."""
    # Exact fractions: in floats, 0.29 * 100 rounds down to 28.
    shares = (Fraction(repr(x.expected.tolerance.mismatch)) * x.actual.size for x in pairs)
    allowed = math.floor(sum(shares))
    wrong = sum(found.wrong for found in tallies)
    strict = [
        not pair.expected.tolerance.mismatch and found.wrong
        for pair, found in zip(pairs, tallies, strict=True)
    ]
    if wrong <= allowed and not any(strict):
        return []
    pair, found = max(
        zip(pairs, tallies, strict=True), key=lambda each: (each[1].binding > 0, each[1].wrong > 0)
    )
    size = sum(each.actual.size for each in pairs)
    summary = f"{wrong:,} of {count(size, 'element')} {'is' if wrong == 1 else 'are'} wrong"
    if allowed:
        summary += f" ({allowed:,} may be)"
    details = describe(pair.actual, pair.expected, pair.expected.tolerance, found.worst)
    if len(pairs) > 1 or len(pair.path) > 1:
        summary, details[0] = _at(pair.path[:1], summary), _at(pair.path, details[0])
    else:
        summary = _at(pair.path, summary)
    advisory = sum(found.binding for found in tallies) <= (0 if any(strict) else allowed)
    if advisory:
        details.append("note: the specification leaves these elements open")
    _, max_error = max(found.max_error for found in tallies)
    return [Mismatch("value", summary, details, max_error, advisory, pair)]
