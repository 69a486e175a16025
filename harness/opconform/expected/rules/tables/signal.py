"""The kinds of the Fourier transforms, their windows, and mel filters."""

from opconform.expected.rules import certainty
from opconform.expected.rules.kinds import ESTIMATED, Kind

KINDS = {
    "DFT STFT": ESTIMATED,
    "HannWindow HammingWindow BlackmanWindow MelWeightMatrix": Kind(
        is_certain=certainty.points_from(0)
    ),
}
