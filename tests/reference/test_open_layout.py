"""What the layout, window and ml ops leave open, and what they do not."""

import numpy as np
import pytest

from opconform import Target
from opconform.bundled import FOLDER, load_bundled
from opconform.execute.in_process import InProcess
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample
from opconform_reference.core.outputs import Expected

NAN, INF = np.nan, np.inf
FILES = sorted(
    path for family in ("layout", "window", "ml") for path in (FOLDER / family).glob("*.yaml")
)
WITH_OPEN_ELEMENTS = [
    "layout/pad",
    "layout/scatter_elements",
    "layout/scatter_nd",
    "window/average_pool",
    "window/global_average_pool",
    "window/global_max_pool",
    "window/lp_pool",
    "window/max_pool",
    "window/resize",
]


def status_of(sample, kernel):
    target = Target("t")
    target.kernel(sample.op_name, since=sample.opset, until=sample.opset)(kernel)
    return run_sample(MaterializedSample(sample), InProcess(target)).status


def statuses(case, kernel):
    """Return the statuses of a kernel on the samples of a bundled case."""
    file, _, name = case.rpartition("/")
    samples = load_bundled(FOLDER / f"{file}.cases.yaml")
    return {status_of(each, kernel) for each in samples if each.case.name == name}


def giving(*outputs):
    return lambda *inputs, **attrs: outputs if len(outputs) > 1 else outputs[0]


def refuse(*inputs, **attrs):
    raise ValueError("no")


def zeros_per_plane(x):
    return np.zeros(x.shape[:2] + (1,) * (x.ndim - 2), x.dtype)


@pytest.mark.parametrize(
    ("case", "kernel"),
    [
        ("layout/gather/index-out-of-range", lambda x, i, axis: x.take(i, axis, mode="clip")),
        ("layout/gather_elements/index-out-of-range", lambda x, i, **_: x.take(i, mode="wrap")),
        ("layout/scatter_nd/index-out-of-range", lambda x, i, updates, **_: x.copy()),
        ("layout/scatter_nd/empty-tuple", lambda x, i, updates, **_: x.copy()),
        ("layout/scatter_nd/empty-tuple", refuse),
        ("layout/squeeze/not-one", lambda x, **_: x.copy()),
        ("layout/squeeze/empty-axes", lambda x, **_: np.squeeze(x)),
        ("layout/pad/reflected-again", lambda x, pads, **_: np.pad(x, np.reshape(pads, (2, -1)).T)),
        ("window/global_average_pool/four-spatial-axes", zeros_per_plane),
        ("window/global_max_pool/four-spatial-axes", zeros_per_plane),
        ("window/average_pool/four-spatial-axes", giving(np.zeros((1, 2, 2, 3, 3, 1), "f"))),
        ("window/average_pool/four-spatial-axes", refuse),
        ("window/max_pool/same-with-long-strides", refuse),
    ],
)
def test_what_onnx_decides_binds(case, kernel):
    assert statuses(case, kernel) == {"failed"}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_only_an_error_is_advisory_so_that_a_users_case_gets_the_same_verdict(path):
    samples = load_bundled(path, tier="full")
    assert [each.id for each in samples if each.case.advisory and not each.error] == []


@pytest.mark.parametrize("file", WITH_OPEN_ELEMENTS)
def test_junk_in_open_elements_fails(file):
    found = {}
    for sample in load_bundled(FOLDER / f"{file}.cases.yaml"):
        truth = (
            [] if sample.error else MaterializedSample(sample).reference_outputs()[: sample.outputs]
        )
        for index, true in enumerate(truth):
            if not (isinstance(true, Expected) and true.advisory) or true.dtype == "bool":
                continue
            is_open, outputs = true.advisory.mask(true.value.shape), [x.rounded() for x in truth]
            if is_open.any():
                outputs[index] = outputs[index].copy()
                outputs[index][is_open] = 77 if outputs[index].itemsize == 1 else 777
                found[sample.id, index] = status_of(sample, giving(*outputs))
    assert found
    assert {key: status for key, status in found.items() if status != "failed"} == {}


def pool(op, values, attrs, opset=22):
    return f"op: {op}, opset: {opset}, inputs: [{{values: [[{values}]]}}], attrs: {{{attrs}}}"


SPARE = "[1.0, 2, 3, 4, 5, 6]", "kernel_shape: [1], strides: [3], auto_pad: SAME_UPPER"
ONE_SPARE = "[1.0, 2, 3, 4]", "kernel_shape: [1], strides: [2], auto_pad: SAME_UPPER"
OVERHANG = "[2.0, 4, 6]", "kernel_shape: [2], strides: [2], ceil_mode: 1, count_include_pad: 1"
DUPLICATES = "op: ScatterElements, inputs: [{values: [9.0]}, {values: [0, 0]}, {values: [1.0, 3]}]"
REMOVING = "op: Pad, inputs: [{values: [1.0, 2, 3]}], attrs: {mode: wrap, pads: [-1, 1]}"
ONE_HOT = "op: OneHot, inputs: [{values: %s, dtype: %s}, {values: [2.0, 5]}], attrs: {depth: 2}"
CORNERS = "scales: [1, 1, 1.75], mode: linear, coordinate_transformation_mode: align_corners"


@pytest.mark.parametrize(
    ("case", "right", "honest", "wrong"),
    [
        (pool("MaxPool", *SPARE), [1, 4], [[2, 5]], [[3, 6]]),
        (pool("AveragePool", *SPARE), [1, 4], [[2, 5]], [[3, 6]]),
        (pool("LpPool", *SPARE), [1, 4], [[2, 5]], [[3, 6]]),
        (pool("MaxPool", *ONE_SPARE), [1, 3], [], [[2, 4]]),
        (pool("MaxPool", "[3.0, .nan, 1]", "kernel_shape: [3]"), [NAN], [[3], [1]], [[2], [-INF]]),
        (pool("GlobalMaxPool", "[3.0, .nan, 1]", ""), [NAN], [[3], [1]], [[2], [0]]),
        (pool("MaxPool", "[.nan]", "kernel_shape: [1]"), [NAN], [[-INF]], [[0], [INF]]),
        (pool("AveragePool", *OVERHANG, opset=19), [3, 6], [[3, 3]], [[3, 4], [1.5, 6]]),
        (pool("AveragePool", *OVERHANG), [3, 6], [], [[3, 3]]),
        (pool("Resize", "[0.0, 5]", CORNERS, 19), [0, 2.5, 5], [[0, 2, 4]], [[0, 3, 5]]),
        (DUPLICATES, [3], [[1]], [[9], [2], [4]]),
        (REMOVING, [2, 3, 2], [[2, 3, 1]], [[2, 3, 3], [2, 3, 0]]),
        (ONE_HOT % ("[.nan]", "float32"), [2, 2], [[5, 2]], [[2, 5], [7, 2]]),
        (ONE_HOT % (f"[{2**64 - 1}]", "uint64"), [2, 2], [], [[2, 5]]),
    ],
)
def test_an_open_element_takes_only_honest_values(load, case, right, honest, wrong):
    [sample] = load(f"cases: [{{name: a, {case}}}]")
    shape = MaterializedSample(sample).reference_outputs()[0].value.shape
    results = [np.float32(y).reshape(shape) for y in (right, *honest, *wrong)]
    expected = ["passed"] + ["differs"] * len(honest) + ["failed"] * len(wrong)
    assert [status_of(sample, giving(y)) for y in results] == expected


@pytest.mark.parametrize(
    ("index", "status"), [(3, "passed"), (2, "differs"), (-1, "differs"), (1, "failed")]
)
def test_the_index_of_a_window_with_a_nan(load, index, status):
    case = pool("MaxPool", "[9.0, 8, 1, .nan]", "kernel_shape: [2], strides: [2]")
    [sample] = load(f"cases: [{{name: a, outputs: 2, {case}}}]")
    assert status_of(sample, giving(np.float32([[[9, NAN]]]), np.int64([[[0, index]]]))) == status
