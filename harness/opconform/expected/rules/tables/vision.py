"""The kinds of the ops that sample images, pool regions and select boxes."""

from opconform.expected.rules import certainty
from opconform.expected.rules.kinds import ESTIMATED, SELECTS, SUMS

KINDS = {
    "GridSample AffineGrid RoiAlign DeformConv": ESTIMATED,
    "Col2Im": SUMS,
    "MaxRoiPool MaxUnpool": SELECTS._replace(is_certain=certainty.points_from(1)),
    "NonMaxSuppression": SELECTS._replace(
        is_certain=certainty.points_from(0), shape_from_values=True
    ),
}
