"""Which dtypes an op's operands may have together, and which they have by default."""

import functools
from collections.abc import Sequence

from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import DType
from opconform_reference.core.op import USERS, Attrs, Op


def default_dtype(
    op: Op, position: int, known: Sequence[DType | None], data: DType | None
) -> DType:
    """Return the dtype of an operand for which the case names none.

    `known` holds the dtypes of the operands that have one, and `data` is the case's dtype, if any.
    """
    operand = op.operand(position)
    if operand.like:
        leader = _leader(op, position)
        return known[leader] or default_dtype(op, leader, known, data)
    allowed = operand.dtypes_at(op.since)
    sharing = [each for index, each in enumerate(known) if op.operand(index).shares_data_type]
    if op.domain == USERS:
        sharing = sharing[:1]
    given = next(filter(None, sharing), None)
    if allowed is None:
        return data or given or dtypes.usual(op.dtypes)
    candidates = (operand.usual and DType(operand.usual), given or data or dtypes.usual(op.dtypes))
    return next((each for each in candidates if each and each in allowed), dtypes.usual(allowed))


@functools.lru_cache(maxsize=4096)
def check_dtypes(op: Op, given: tuple[DType | None, ...]) -> tuple[int, str] | None:
    """Return the position of the first operand with a forbidden dtype and the reason, or None."""
    if op.domain == USERS:
        has_text = op.name and "string" in given
        return (given.index(DType.STRING), f"{op.name} takes no string") if has_text else None
    first_of_type: dict[int, int] = {}
    for position, dtype in enumerate(given):
        if dtype is None:
            continue
        leader = _leader(op, position)
        allowed = op.operand(leader).dtypes_at(op.since) or op.dtypes
        name = op.operand(position).name
        if dtype not in allowed:
            choices = ", ".join(sorted(allowed))
            return position, f"{op.label} does not allow {dtype} for {name}: it takes {choices}"
        first = first_of_type.setdefault(leader, position)
        if given[first] != dtype:
            both = f"inputs {first} and {position} of {op.label}"
            return position, f"{both} must have one dtype, not {given[first]} and {dtype}"
    return None


def check_form(op: Op, position: int, form: str) -> str | None:
    """Return what an operand must be, as in "not a tensor", unless it may have this form."""
    forms = op.operand(position).forms_at(op.since)
    articles = (f"{'an' if each == 'optional' else 'a'} {each}" for each in forms)
    return None if form in forms else f"not {' or '.join(articles)}"


def check_attr_dtypes(op: Op, attrs: Attrs) -> str | None:
    """Return why the op does not allow the dtype that its attrs name, or None."""
    if op.dtype_from and (dtype := op.dtype_from(attrs)) not in op.dtypes:
        return f"{op.label} does not make {dtype}: it makes {', '.join(sorted(op.dtypes))}"
    named = (attrs[name] for name, attr in op.attrs.items() if attr.kind == "dtype")
    return f"{op.label} makes no string" if not op.dtype_from and "string" in named else None


def _leader(op: Op, position: int) -> int:
    """Return the position of the operand whose declaration decides this operand's dtype."""
    operand = op.operand(position)
    if operand.like:
        return _leader(op, [each.name for each in op.operands].index(operand.like))
    return op.data if operand.shares_data_type else position
