"""What ONNX leaves open in reductions, norms and products excuses honest values, and no junk."""

import numpy as np
import pytest

from opconform import Target
from opconform.bundled import bundled_files, load_bundled
from opconform.compare.elements import is_plausible
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core import dtypes

NAN, INF = np.nan, np.inf
FILES = [x for x in bundled_files() if x.parent.name in ("normalization", "reduction", "product")]


def answering(op, *outputs):
    target = Target("t")
    target.kernel(op, since=1)(lambda *inputs, **attrs: outputs)
    return target


def given(*values, dtype="float32", attrs=""):
    inputs = ", ".join(f"{{values: {x}, dtype: {dtype}}}" for x in values)
    return f"inputs: [{inputs}], attrs: {{{attrs}}}"


ROW = given("[1, nan, 3]")
HUGE = given("[1e38, 0, 1e38]")
LARGEST = given([2147483647, 2147483647], dtype="int32")
TINY = given("[1e-30, -1e-30]", [1, 1], attrs="epsilon: 0")
HALVED = given([[1, 2]], [[1], [2]], dtype="int32", attrs="alpha: 0.5")
SPARE = given([[[1, 2, 3]]], [[[1]]], attrs="auto_pad: SAME_UPPER, strides: [3]")
TOO_LARGE = given([[[2]]], [[[3]]], attrs="output_shape: [3]")
ONE, TWO, SECOND_HIDDEN = [[[[1]]]], [[[[2], [3]]]], "[[0, -inf]]"

# An op, a case, the true result, other honest results, and results that no formula gives.
OPEN = [
    ("Softmax", HUGE, [0.5, 0, 0.5], [[NAN] * 3, [1, 0, 1]], [[7, 0, 7], [0.5] * 3]),
    ("Softmax", given("[inf, 0]"), [NAN, NAN], [[1, 0], [NAN, 0]], [[0, 1], [0.5, 0.5]]),
    ("Softmax", given("[-inf, -inf]"), [NAN, NAN], [[0, 0], [0.5, 0.5]], [[1, 0]]),
    ("LogSoftmax", given("[1e38, 1e38]"), [-np.log(2)] * 2, [[0, 0]], [[777, 777]]),
    ("Hardmax", ROW, [0, 1, 0], [[0, 0, 1]], [[0, 7, 0]]),
    ("ReduceMax", ROW, NAN, [3], [7, INF]),
    ("ReduceLogSumExp", ROW, NAN, [np.logaddexp(1, 3)], [3, INF]),
    ("ReduceL2", given([300, 400], dtype="float16"), 500, [INF], [777, 0]),
    ("ReduceSum", given([2147483647, 1], dtype="int32"), -(2**31), [2**31 - 1], [7]),
    ("ReduceMean", LARGEST, 2**31 - 1, [-1, 2**30 - 1], [777]),
    ("ReduceMean", "shapes: [[0]]", NAN, [0], [1]),
    ("ReduceLogSum", given("[1e8, 1, -1e8]"), 0, [-INF, 2], [777]),
    ("ReduceProd", given("[1e30, 1e30, -1e-30]"), -1e30, [-INF], [INF, 0, NAN]),
    ("ReduceProd", given("[1e300, 1e300, 1e-300]", dtype="float64"), 1e300, [INF], [7]),
    ("LpNormalization", given("[3e-30, 4e-30]"), [0.6, 0.8], [[0, INF]], [[7, 7], [-1, -1]]),
    ("RMSNormalization", given("[1e30, -1e30]", [2, 2]), [2, -2], [[0, 0]], [[7, 7], [1, -1]]),
    ("RMSNormalization", TINY, [1, -1], [[INF, -INF]], [[777, 777]]),
    ("Gemm", given([[1, 2]], [[1], [2]], "[nan]", attrs="beta: 0"), 5, [NAN], [7]),
    ("Gemm", HALVED, 2, [3, 0], [7]),
    ("Conv", given([[[2]]], "[[[inf, 3]]]", attrs="pads: [1, 0]"), NAN, [6], [7]),
    ("Conv", SPARE, 1, [2], [3]),
    ("ConvTranspose", TOO_LARGE, [6, 0, 0], [[0, 6, 0]], [[0, 0, 6]]),
    ("Attention", given(ONE, "[[[[1], [nan]]]]", TWO, SECOND_HIDDEN), NAN, [2], [3]),
    ("Attention", given(ONE, TWO, "[[[[2], [inf]]]]", SECOND_HIDDEN), NAN, [2], [3]),
    ("Attention", given("[[[[1e30]]]]", "[[[[1e30], [1]]]]", TWO), 2, [NAN], [7]),
    ("Attention", given("[[[[nan]]]]", ONE, ONE), NAN, [], [0]),
]


@pytest.mark.parametrize(("op", "case", "true", "honest", "junk"), OPEN, ids=[x[0] for x in OPEN])
def test_only_honest_values_differ(results, load, op, case, true, honest, junk):
    text = f"cases: [{{name: a, op: {op}, {case}}}]"
    [sample] = load(text)
    shape = MaterializedSample(sample).reference_outputs()[0].value.shape
    statuses = [
        results(text, answering(op, np.array(each, sample.dtype).reshape(shape)))[0].status
        for each in (true, *honest, *junk)
    ]
    assert statuses == ["passed", *["differs"] * len(honest), *["failed"] * len(junk)]


@pytest.mark.parametrize(("index", "status"), [(1, "passed"), (2, "differs"), (3, "failed")])
def test_beside_a_nan_an_index_must_still_be_in_the_row(results, index, status):
    target = answering("ArgMax", np.int64([index]))
    assert results(f"cases: [{{name: a, op: ArgMax, {ROW}}}]", target)[0].status == status


def test_top_k_of_zero_may_be_refused_but_has_one_shape(results):
    def refuse(x, **attrs):
        raise ValueError("k must be positive")

    refusing = Target("t")
    refusing.kernel("TopK")(refuse)
    targets = [answering("TopK", *(np.zeros((2, k), x) for x in ("f4", "i8"))) for k in (0, 1)]
    text = "cases: [{name: a, op: TopK, shapes: [[2, 3]], attrs: {k: 0}}]"
    statuses = [results(text, target)[0].status for target in (*targets, refusing)]
    assert statuses == ["passed", "failed", "differs"]


def test_only_cases_of_invalid_input_are_advisory():
    samples = [sample for path in FILES for sample in load_bundled(path, tier="full")]
    assert [x.id for x in samples if x.case.advisory and not x.error] == []


def test_junk_is_not_plausible_in_any_open_element_of_the_bundled_cases():
    samples = [x for path in FILES for x in load_bundled(path) if not x.error]
    opened, excused = set(), set()
    for sample in (x for x in samples if sum(x.sizes) + x.max_output_size < 5000):
        for expected in (x for x in MaterializedSample(sample).reference_outputs() if x.advisory):
            opened.add(sample.op_name)
            junk = dtypes.cast(np.full(expected.value.shape, 777), expected.dtype)
            if is_plausible(junk, expected).any():
                excused.add(sample.id)
    assert len(opened) > 15
    assert excused == set()
