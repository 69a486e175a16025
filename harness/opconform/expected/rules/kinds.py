"""`Kind`: what the engine must know of an op, to carry errors through it."""

from dataclasses import dataclass
from typing import NamedTuple

from opconform.expected.rules import monotone
from opconform.expected.step_reference import Certainty, Rule
from opconform_reference.core.op import Op


class Kind(NamedTuple):
    """What the engine must know of an op. One without a rule gets an estimate."""

    rule: Rule | None = None
    computes: bool = True  # it does arithmetic on floats, and does not just move, pick or convert
    elementwise: bool = False  # its operands broadcast as in NumPy, to the shape of its result
    sums: bool = False  # many elements meet in one, so their worst cases add up to far too much
    # For an op that turns values into a shape or the reverse, or that decodes bits.
    is_certain: Certainty | None = None
    reads_values: bool = True  # and not just its operands' shapes
    shape_from_values: bool = False  # its operands' values can decide the shape of its result


@dataclass(frozen=True, eq=False, kw_only=True)
class RecordedOp(Op):
    """An op that is not ONNX's, made from a call that was recorded. It names its own kind."""

    kind: Kind


MOVES = Kind(monotone.moving, computes=False)
SUMS = Kind(monotone.increasing, sums=True)
SELECTS = Kind(monotone.increasing, computes=False)
ESTIMATED = Kind(sums=True)


def elementwise(rule: Rule | None, computes: bool = True) -> Kind:
    return Kind(rule, computes, elementwise=True)
