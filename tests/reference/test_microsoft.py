"""What the bundled cases can't show of the references of ONNX Runtime's fused ops."""

import numpy as np
import pytest

from opconform.bundled import bundled_files, load_bundled
from opconform.compare.outputs import Mismatch, compare
from opconform.expected.step_reference import step_of

INF, NAN = np.inf, np.nan


def expected_of(op, *inputs, **attrs):
    return step_of(op, ["x"] * len(inputs), "y", **attrs).call(inputs).expected()


def verdict(y, expected):
    try:
        compare([np.full(expected[0].value.shape, y, np.float32)], expected)
    except Mismatch as mismatch:
        return "differs" if mismatch.advisory else "failed"
    return "passed"


@pytest.mark.parametrize(
    ("logits", "results", "verdicts"),
    [
        # A compensated sum turns an infinity into NaN.
        ([0, 0, -1], [INF, 2, 3], {INF: "passed", NAN: "differs", -INF: "failed", 1: "failed"}),
        # An expert that is not chosen must not count.
        ([0, 0, -1], [1, 3, NAN], {2: "passed", NAN: "failed"}),
        # A weight that underflows opens nothing while all results are finite.
        ([0, -200, -300], [1, 2, 3], {1: "passed", NAN: "failed"}),
        # Its expert may be skipped, or be multiplied by 0.
        ([0, -200, -300], [1, INF, 3], {INF: "passed", NAN: "differs", 1: "differs", 2: "failed"}),
        # Any other expert may be chosen in its place.
        ([0, -200, -300], [1, 2, INF], {1: "passed", NAN: "differs", 2: "failed"}),
        # A mask neither widens the bound, nor makes a tie that matters.
        ([0, 0, -1e9], [1, 3, 5], {2: "passed", 2.001: "failed"}),
        ([0, -1e9, -1e9], [1, 3, 5], {1: "passed", 1.001: "failed"}),
        # A softmax spreads a NaN to every weight.
        ([0, 0, NAN], [1, 3, 5], {NAN: "passed", 2: "differs"}),
    ],
)
def test_what_routing_leaves_open(logits, results, verdicts):
    ones = np.ones((3, 1, 1), np.float32)
    inputs = ones[0], np.float32([logits]), ones, None, np.float32(results).reshape(ones.shape)
    expected = expected_of("MoE", *inputs, k=2, normalize_routing_weights=True)
    assert {y: verdict(y, expected) for y in verdicts} == verdicts


def test_an_infinite_scale_may_be_applied_after_the_sum():
    a, codes = np.ones((1, 2), np.float32), np.full((1, 1, 8), 0x7B, np.uint8)  # 3 and -1
    expected = expected_of("MatMulNBits", a, codes, np.float32([[INF]]), K=2, N=1, block_size=16)
    assert [verdict(y, expected) for y in (NAN, INF, 2)] == ["passed", "differs", "failed"]


@pytest.mark.parametrize("op", ["SkipLayerNormalization", "SkipSimplifiedLayerNormalization"])
def test_rows_of_no_elements_have_an_empty_norm(op):
    x = np.ones((2, 0), np.float32)
    assert expected_of(op, x, x, x[0])[0].value.shape == (2, 0)


@pytest.mark.parametrize("op", ["MoE", "QMoE", "com.microsoft.Attention"])
def test_the_size_of_a_call_counts_its_first_layer(op):
    """Variations would otherwise lengthen its rows and its columns together, without a limit."""
    [path] = bundled_files([op], graphs=False)
    for sample in load_bundled(path):
        x, weights = sample.inputs[0].shape, sample.inputs[2 if "MoE" in op else 1].shape
        assert sample.max_output_size >= np.prod(x[:-1]) * weights[1], sample.id
