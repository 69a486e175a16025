"""Sigmoid and the activations built on it."""

import numpy as np

from opconform_reference.bounds import absolute
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, Array
from opconform_reference.op import op
from opconform_reference.outputs import Bounded


@op("Sigmoid", {6: FLOATS, 13: FLOATS | BF16})
def sigmoid(x: Array, *, ctx: Context) -> Bounded:
    return absolute(1 / (1 + np.exp(-x)), 16, ctx)
