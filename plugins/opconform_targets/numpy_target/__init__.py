"""The `numpy` target: NumPy's own kernels, at ordinary precision."""

import numpy as np

import opconform
from opconform_targets.families import KNOWN, kernels_of


def make_target() -> opconform.Target:
    target = opconform.Target("numpy", version=np.__version__)
    target.kernels += kernels_of(__name__)
    target.known_failures = KNOWN / "numpy"
    return target
