"""What the bundled cases can't show of the quantized references."""

import numpy as np
import pytest

from opconform.compare.outputs import Mismatch, compare
from opconform.expected.step_reference import step_of


@pytest.mark.parametrize(
    ("scale", "zero", "is_open"),
    [(np.inf, 0, True), (1e37, 128, True), (1e37, 0, False), (1, 128, False)],
)
def test_a_dequantizer_may_scale_the_code_and_the_zero_point_apart(scale, zero, is_open):
    inputs = [np.uint8([129]), np.array(scale, np.float32), np.array(zero, np.uint8)]
    expected = step_of("DequantizeLinear", list("xsz"), "y").call(inputs).expected()
    with pytest.raises(Mismatch) as raised:
        compare([np.float32([np.nan])], expected)
    assert raised.value.advisory == is_open
