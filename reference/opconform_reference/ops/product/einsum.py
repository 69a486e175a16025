"""Einsum."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite
from opconform_reference.core.bounds import is_float, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, NUMBERS, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import InvalidInput, broadcast_shape, require
from opconform_reference.ops.product import op
from opconform_reference.ops.product.sums import fitting, sum_of_products

TERM = re.compile(r"[a-zA-Z]*(\.\.\.)?[a-zA-Z]*")
MOST_LABELS = 52  # np.einsum takes no more labels than this


@dataclass(frozen=True)
class Contraction:
    """An equation applied to its operands' shapes. Each axis has a label, even in an ellipsis."""

    inputs: list[list[str]]
    output: list[str]
    sizes: dict[str, int]

    @property
    def summed(self) -> list[str]:
        return [label for label in self.sizes if label not in self.output]

    @property
    def terms(self) -> int:
        return math.prod(self.sizes[label] for label in self.summed)

    @property
    def has_stages(self) -> bool:
        """Whether the equation needs more than one batched matrix product or one sum."""
        if len(self.inputs) != 2:
            return len(self.inputs) > 2
        return any(label not in term for label in self.summed for term in self.inputs)

    def is_one_sum(self, shapes: Sequence[Shape]) -> bool:
        """Return whether there are no stages, and no two terms of a sum share an element."""
        return not self.has_stages and all(
            size == self.sizes[label] and labels.count(label) == 1
            for labels, shape in zip(self.inputs, shapes, strict=True)
            for label, size in zip(labels, shape, strict=True)
            if label in self.summed
        )

    def __call__(self, *operands: Array) -> Array:
        number = list(self.sizes).index
        arguments: list[Array | list[int]] = []
        for operand, term in zip(operands, self.inputs, strict=True):
            whole = np.broadcast_to(operand, [self.sizes[label] for label in term])
            arguments += [whole, [number(label) for label in term]]
        y = np.einsum(*arguments, [number(label) for label in self.output], optimize=True)
        return np.array(y, operands[0].dtype)


def contraction(equation: str, shapes: Sequence[Shape]) -> Contraction:
    left, arrow, right = equation.replace(" ", "").partition("->")
    terms = left.split(",")
    require(
        len(terms) == len(shapes), f"the equation is for {len(terms)} inputs, not {len(shapes)}"
    )
    ellipsis_ranks = {
        len(shape) - len(term) + 3
        for term, shape in zip(terms, shapes, strict=True)
        if "..." in term
    }
    require(len(ellipsis_ranks) <= 1, "every ellipsis must stand for the same number of axes")
    ellipsis = [str(axis) for axis in range(max(ellipsis_ranks, default=0))]
    inputs = [_labels(term, ellipsis) for term in terms]
    sizes: dict[str, int] = {}
    for term, labels, shape in zip(terms, inputs, shapes, strict=True):
        require(len(labels) == len(shape), f"'{term}' does not match the shape {list(shape)}")
        labelled_sizes = set(zip(labels, shape, strict=True))
        require(
            len(labelled_sizes) == len(set(labels)), f"'{term}' takes the diagonal of unequal axes"
        )
        for label, size in zip(labels, shape, strict=True):
            (sizes[label],) = broadcast_shape((sizes.get(label, 1),), (size,))
    require(len(sizes) <= MOST_LABELS, f"the equation has more than {MOST_LABELS} distinct axes")
    once = sorted(label for label, uses in Counter(left).items() if uses == 1 and label.isalpha())
    output = _labels(right, ellipsis) if arrow else ellipsis + once
    require(len(set(output)) == len(output), f"the output '{right}' repeats a label")
    require(set(output) <= set(sizes), f"the output '{right}' has a label that no input has")
    return Contraction(inputs, output, sizes)


def _labels(term: str, ellipsis: list[str]) -> list[str]:
    require(TERM.fullmatch(term), f"'{term}' must consist of letters and at most one ellipsis")
    before, dots, after = term.partition("...")
    return [*before, *(ellipsis if dots else []), *after]


def factors(fill_ctx: FillContext) -> ValueRange:
    shapes = [shape or () for shape in fill_ctx.shapes]
    try:
        terms = contraction(fill_ctx.attrs["equation"], shapes).terms
    except InvalidInput:  # the input is refused whatever its values are
        terms = 1
    return fitting(fill_ctx.dtype, terms, len(shapes))


def result_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    contract = contraction(attrs["equation"], [shape or () for shape in shapes])
    return math.prod(contract.sizes[label] for label in contract.output)


def _ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    contract = contraction(attrs["equation"], [each.shape for each in inputs])
    if any(label.isdigit() for label in contract.summed):
        return "ONNX does not say that an ellipsis may be summed"
    for labels, each in zip(contract.inputs, inputs, strict=True):
        sizes = zip(labels, each.shape, strict=True)
        if any(label.isalpha() and size != contract.sizes[label] for label, size in sizes):
            return "ONNX does not say that axes with the same letter may broadcast"
    return None


@op(
    "Einsum",
    {12: NUMBERS, 28: NUMBERS | BF16},
    value_range=factors,
    ambiguity=_ambiguity,
    max_output_size=result_size,
)
def einsum(*inputs: Array, equation: str, ctx: Context) -> Array | Bounded | Expected:
    """The bound is that of `sum_of_products`.

    With stages, k operands can make k - 1 intermediate tensors, so each rounding of a term counts
    as k - 1 roundings to the dtype.
    """
    contract = contraction(equation, [each.shape for each in inputs])
    if len(inputs) == 1 and not contract.summed:
        return contract(*inputs)
    if not is_float(inputs[0]):
        return wrapping(contract(*inputs), contract(*(each.astype(np.float64) for each in inputs)))
    if not contract.is_one_sum([each.shape for each in inputs]):
        ctx = replace(ctx, independent=False)
    if not contract.has_stages:
        return sum_of_products(contract, inputs, contract.terms, ctx)
    # Each stage's result is a tensor of the dtype, and a kernel may take the stages in any order.
    stored = ctx.working_in(ctx.dtype)
    staged = replace(stored, u=stored.u * (len(inputs) - 1), u_sum=ctx.u_sum)
    y = sum_of_products(contract, inputs, contract.terms, staged)
    # Infinity times a sum is not the sum of the products.
    has_infinity = any(np.isinf(each).any() for each in inputs)
    return replace(y, advisory=y.advisory | may_not_be_finite(has_infinity & ~np.isfinite(y.value)))
