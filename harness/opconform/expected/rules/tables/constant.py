"""The kinds of the ops that make a tensor from their attrs."""

from opconform.expected.rules import certainty
from opconform.expected.rules.kinds import Kind

KINDS = {
    "Constant": Kind(computes=False),
    "ConstantOfShape": Kind(
        computes=False, is_certain=certainty.points_from(0), shape_from_values=True
    ),
}
