"""The kinds of the ops that read or make shapes, pick by value, and reinterpret bits."""

from opconform.expected.rules import certainty
from opconform.expected.rules.kinds import MOVES, SELECTS, Kind
from opconform.expected.rules.monotone import increasing

_PICKS = SELECTS._replace(shape_from_values=True)
KINDS = {
    "Shape Size EyeLike": SELECTS._replace(is_certain=certainty.always, reads_values=False),
    "Range": Kind(increasing, is_certain=certainty.length_is_known, shape_from_values=True),
    "NonZero": _PICKS._replace(is_certain=certainty.zeros_are_known),
    "Unique": _PICKS._replace(is_certain=certainty.order_is_known),
    "Compress": _PICKS._replace(is_certain=certainty.points_from(1)),
    "ReverseSequence": SELECTS._replace(is_certain=certainty.points_from(1)),
    "TensorScatter": SELECTS._replace(is_certain=certainty.points_from(2)),
    "BitCast Pack Unpack": SELECTS._replace(is_certain=certainty.points_from(0)),
    "CenterCropPad": MOVES,
}
