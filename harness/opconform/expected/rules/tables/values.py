"""The kinds of the ops on containers, subgraphs and strings, and of the random ones."""

import numpy as np

from opconform.expected.interval import Interval
from opconform.expected.rules import certainty, monotone
from opconform.expected.rules.kinds import MOVES, Kind
from opconform.expected.step_reference import Operands, StepReference


def _any_draw(reference: StepReference, operands: Operands) -> list[Interval]:
    """The range of the draws depends on the operands' shapes alone."""
    return reference.intervals([np.zeros_like(x.low) if x else None for x in operands])


def _any_flip(reference: StepReference, operands: Operands) -> list[Interval]:
    """Both ends of a draw's range rise with its probability, which is from 0 to 1."""
    [p] = operands
    assert p
    ends = (np.asarray(np.clip(np.nan_to_num(end), 0, 1)) for end in (p.low, p.high))
    return monotone.increasing(reference, [Interval(*ends)])


KINDS = {
    # The first two groups need no rule: their references pass on tensors with their errors.
    "SequenceAt SequenceConstruct SequenceEmpty SequenceErase SequenceInsert SequenceLength "
    "ConcatFromSequence Optional OptionalGetElement OptionalHasElement": Kind(computes=False),
    "If Loop Scan SequenceMap": Kind(),
    "StringConcat RegexFullMatch": Kind(computes=False),
    "StringSplit StringNormalizer": Kind(
        computes=False, is_certain=certainty.points_from(0), shape_from_values=True
    ),
    "TfIdfVectorizer": Kind(),
    "RandomUniform RandomUniformLike RandomNormal RandomNormalLike Multinomial": Kind(_any_draw),
    "Bernoulli": Kind(_any_flip),
    "Dropout": MOVES,
}
