"""No kernel can write to an input whose rows share their memory."""

import pytest

import opconform

CASES = """
op: Add
cases:
  - {name: a, inputs: [{shape: [3, 4], layout: broadcast}, {shape: [3, 4]}]}
  - {name: b, inputs: [{shape: [3, 4]}, {shape: [3, 4], layout: broadcast}]}
"""


@pytest.mark.parametrize("declaration", [{"mutates": {"x": 0}}, {"scratch": [0]}])
def test_only_a_broadcast_input_that_is_written_to_is_unsupported(results, declaration):
    target = opconform.Target("mine")

    @target.kernel("Add", layouts=True, **declaration)
    def add(x, y):
        for row, other in zip(x, y, strict=True):
            row += other
        return x if "scratch" in declaration else None

    written, read = results(CASES, target)
    assert (written.status, read.status) == ("unsupported", "passed")
    assert written.message == "no kernel can write to input 0, which is broadcast"
