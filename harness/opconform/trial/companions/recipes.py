"""Further inputs of a sample's shapes, on which one lost term of a long sum shows.

Among a million random terms, one is smaller than the rounding of the others. A companion's terms
cancel exactly, or a few of them carry all the weight. docs/bounds.md explains each kind.
"""

import math
import weakref
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from opconform.inputs.written import array_of
from opconform.model.sample import Data, Fill, Input, Sample, dtypes_of, shapes_of
from opconform.trial.companions.inner_sums import sums_of_inputs
from opconform.trial.companions.long_sums import LongSum, long_sum
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core.call import FULL_PRECISION
from opconform_reference.core.context import Context, Precision, context
from opconform_reference.core.op import HOOK_ERRORS, USERS
from opconform_reference.core.tolerance import AUTO, Tolerance
from opconform_reference.ops.product.heads import split_shape

_SHORT = 128  # terms, of which even bfloat16 shows one in some element
_DEFAULT_FILLS = (Fill("uniform"), Fill("normal"))
_Q, _K, _MASK, _PAST_KEY, _LENGTHS = 0, 1, 3, 4, 6

_CANCELS = "its terms are 1 or -1 and cancel, so a lost term shows"
_WEIGHS = "the first, the last and a random term of each sum carry the weight, so a lost one shows"


class _Recipe(NamedTuple):
    fills: Mapping[int, Fill]  # by operand; the others keep their values
    about: str
    tolerance: Tolerance = AUTO


class Companion(MaterializedSample):
    """It runs under the id of the `original` sample, once that has passed."""

    def __init__(self, sample: Sample, original: Sample, about: str) -> None:
        super().__init__(sample)
        self.original = original
        self.note = (
            f"note: the sample's own input passed. This is a companion of the same shape: {about}"
        )


# The targets of a run share a sample's companion, for as long as they share its arrays.
_made: weakref.WeakKeyDictionary[MaterializedSample, dict[Precision, Companion | None]]
_made = weakref.WeakKeyDictionary()


def shared_companion(
    materialized: MaterializedSample, precision: Precision, is_vacuous: bool
) -> Companion | None:
    if max(materialized.sample.sizes, default=0) <= _SHORT:
        return None
    made = _made.setdefault(materialized, {})
    if precision not in made:
        made[precision] = companion_of(materialized.sample, precision, is_vacuous)
    return made[precision]


def companion_of(
    sample: Sample, precision: Precision = FULL_PRECISION, is_vacuous: bool = False
) -> Companion | None:
    """Return a companion, if the sample has default fills that could hide one lost term.

    If all zeros would pass the sample, a companion may also replace one repeated value.
    """
    is_plain = sample.tolerance == AUTO and not (sample.expect or sample.error or sample.is_varied)
    if not is_plain or not sample.dtype.is_float or not sample.sizes:
        return None
    if not all(each.is_numeric_tensor for each in sample.inputs if each):
        return None
    ctx = context(sample.dtype, dtypes_of(sample.inputs), sample.opset, 1, precision)
    if not _hides_a_term(max(sample.sizes), ctx):
        return None
    try:
        is_bundled = sample.op and sample.op.domain != USERS and not sample.graph
        basis = _without_repeated_values(sample) if is_vacuous else sample
        recipe = _for_op(basis, ctx) if is_bundled else _for_program(basis, ctx)
    except HOOK_ERRORS:  # the sample's own run says what is wrong with it
        return None
    if not recipe:
        return None
    inputs = tuple(
        replace(spec, content=recipe.fills[index]) if spec and index in recipe.fills else spec
        for index, spec in enumerate(sample.inputs)
    )
    changed = replace(sample, inputs=inputs, tolerance=recipe.tolerance)
    return Companion(changed, sample, recipe.about)


def _without_repeated_values(sample: Sample) -> Sample:
    def is_repeated(spec: Input) -> bool:
        return isinstance(spec.content, Data) and len(spec.content.numbers) == 1 and not spec.keep

    inputs = (replace(x, content=Fill()) if x and is_repeated(x) else x for x in sample.inputs)
    return replace(sample, inputs=tuple(inputs))


def _hides_a_term(terms: int, ctx: Context) -> bool:
    # As a share of one term: the worst case of a sum of one sign, and the rounding of its result.
    limit = terms * (terms * ctx.u_sum + max(ctx.u, ctx.u_dtype))
    return terms > _SHORT and limit >= 1 / 16


def _for_op(sample: Sample, ctx: Context) -> _Recipe | None:
    assert sample.op
    found = long_sum(sample.op, sample.attrs, [x or () for x in shapes_of(sample.inputs)])
    if not found or 0 in found.view or not _has_default_fill(sample, 0, found.operand):
        return None
    is_useful = _hides_a_term(found.terms, ctx) and not _sums_copies(sample, found)
    return _recipe(sample, found, ctx) if is_useful else None


def _sums_copies(sample: Sample, found: LongSum) -> bool:
    """Return whether the sum runs along a broadcast axis, whose terms can't be made to differ."""
    spec = sample.inputs[found.operand]
    if not spec or spec.layout != "broadcast":
        return False
    return 0 in found.axes or found.view[:1] != spec.shape[:1]


def _for_program(sample: Sample, ctx: Context) -> _Recipe | None:
    """Return a recipe that weighs a few terms of each sum inside a graph or a NumPy reference.

    The steps around such a sum round its terms, so they can't be made to cancel exactly.
    """
    fills: dict[int, Fill] = {}
    for found in sums_of_inputs(sample):
        if _hides_a_term(found.terms, ctx) and _has_default_fill(sample, found.operand):
            background = -_depth(found.terms) if found.kind == "logits" else 0.0
            is_divided = found.kind in ("mean", "norm")
            weight = 0.0 if background else 2.0 ** (found.terms.bit_length() // 3 * is_divided)
            fills.setdefault(found.operand, _weighted(found, background, weight))
    return _Recipe(fills, _WEIGHS) if fills else None


def _has_default_fill(sample: Sample, *operands: int) -> bool:
    specs = (sample.inputs[index] for index in operands)
    return all(spec and spec.content in _DEFAULT_FILLS for spec in specs)


def _recipe(sample: Sample, found: LongSum, ctx: Context) -> _Recipe:
    terms, unit = found.terms, max(ctx.u, ctx.u_sum)
    # So many terms add up exactly, with room for a bias; and so many of another size, in any
    # order and with any rounding, to within half of one.
    exact, inexact = int(1 / unit), max(int((32 * unit) ** (-2 / 3)), 3)
    match found.kind:
        case "sum":
            return _cancelling(found, exact)
        case "scaled":
            # A limit of half a term admits Winograd's and Fourier's transforms, which are inexact.
            size = abs(sample.attrs.get("alpha", 1.0))
            count = exact if _is_power_of_two(size) else inexact
            return _cancelling(found, count, _half_of(size, ctx))
        case "mean" if terms * unit <= 1 / 16:
            # A kernel may scale each term before it adds.
            count = exact if _is_power_of_two(terms) else inexact
            return _cancelling(found, count, _half_of(1 / terms, ctx))
        case "sizes":
            return _cancelling(found, min(exact, int(1 / ctx.u_dtype)))._replace(
                about="its terms are 0 or 1 and add up exactly, so a lost term shows"
            )
        case "factors":
            return _Recipe({0: _weighted(found, -1.0, 2.0)}, "a lost factor changes the sign")
        case "logits":
            return _Recipe({0: _weighted(found, -_depth(terms), 0.0)}, _WEIGHS)
        case "keys":
            return _Recipe(_weighted_keys(sample, found), _WEIGHS)
        case _:
            # Of this size, the weights outweigh an epsilon. A norm of them still fits float16.
            size = 1.0 if sample.op_name == "ReduceL2" else 2.0 ** (terms.bit_length() // 2)
            return _Recipe({0: _weighted(found, 0.0, size)}, _WEIGHS)


def _cancelling(found: LongSum, count: int, tolerance: Tolerance = AUTO) -> _Recipe:
    """Return a recipe whose terms cancel. In a product, the other factor is 1 and a bias is 0."""
    fills = {0: _constant(1), 2: _constant(0)}
    fills[found.operand] = Fill("cancelling", (found.view, found.axes, count))
    return _Recipe(fills, _CANCELS, tolerance)


def _weighted(found: LongSum, background: float, weight: float, *places: int) -> Fill:
    return Fill("weighted", (found.view, found.axes, background, weight, *places))


def _weighted_keys(sample: Sample, found: LongSum) -> dict[int, Fill]:
    """Return fills in which queries are all ones, a few keys score 0, and the others far less."""
    specs = {index: spec for index, spec in enumerate(sample.inputs) if spec}
    _, _, queries, size = split_shape(specs[_Q].shape, sample.attrs["q_num_heads"])
    size, keys = max(size, 1), found.view[-2]
    background = -_depth(found.terms) / (size * (sample.attrs["scale"] or size**-0.5))
    background = math.copysign(min(abs(background), 2.0**14), background)
    fills = {_Q: _constant(1)}
    # The last key that a query sees need not be the last of K.
    ends = [queries] if sample.attrs["is_causal"] else []
    if lengths := specs.get(_LENGTHS):
        if isinstance(lengths.content, Data):
            ends = array_of(lengths.content, lengths.dtype).ravel()[:4].tolist()
        else:
            widths = specs[_MASK].shape[-1:] if _MASK in specs else ()
            ends = [max(min((keys, *widths)) - 3, 1)]
            fills[_LENGTHS] = _constant(ends[0])
    for index in {_K, _PAST_KEY} & set(specs):
        shape = specs[index].shape
        rows = found._replace(view=(*shape[:-1], 1), axes=(len(shape) - 2,))
        places = (end - 1 for end in ends if 0 < end < shape[-2])
        fills[index] = _weighted(rows, background, 0.0, *places)
    return fills


def _constant(value: float) -> Fill:
    return Fill("constant", (value,))


def _depth(terms: int) -> float:
    """Return how far below the greatest logit all the terms together weigh a fiftieth of it."""
    return math.log(terms) + 4


def _half_of(term: float, ctx: Context) -> Tolerance:
    least = ctx.dtype.min_subnormal
    return Tolerance("close", atol=term / 2 + least, rtol=4 * max(ctx.u, ctx.u_dtype))


def _is_power_of_two(number: float) -> bool:
    return math.frexp(number)[0] == 0.5
