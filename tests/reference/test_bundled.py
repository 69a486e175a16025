"""What every bundled case file must be like."""

from collections import defaultdict
from pathlib import Path

import pytest

from opconform.bundled import FOLDER, bundled_files, load_bundled
from opconform.casefile.loader import load_samples
from opconform.casefile.syntax.source import Source
from opconform.casefile.syntax.yaml_reader import read_yaml
from opconform.trial.materialized import MaterializedSample, has_values
from opconform.trial.reference_check import check_reference
from opconform_reference.catalog import bundled_ops

NAMES = sorted({op.name for op in bundled_ops()})


@pytest.mark.parametrize("name", NAMES)
def test_each_op_has_cases_for_all_its_versions_dtypes_and_attrs(name):
    versions = [op for op in bundled_ops() if op.name == name]
    [path] = bundled_files([name], graphs=False)
    samples = load_bundled(path, tier="full")
    valid = [sample for sample in samples if not sample.error]
    assert {sample.op_name for sample in samples} == {name}
    assert {sample.op.since for sample in valid} == {op.since for op in versions}
    assert {sample.dtype for sample in valid} >= versions[-1].dtypes
    assert {attr for sample in valid for attr in sample.written_attrs} >= versions[-1].attrs.keys()
    assert any(sample.expect and all(map(has_values, sample.expect)) for sample in samples)


@pytest.mark.parametrize("path", bundled_files(), ids=lambda path: str(path.relative_to(FOLDER)))
def test_each_case_says_why_it_exists(path):
    samples = load_bundled(path, tier="full")
    assert {sample.case.name for sample in samples if not sample.case.description} == set()


def written_cases(path):
    return read_yaml(Source(path)).plain()["cases"]


def test_no_case_is_a_copy_of_one_in_another_file():
    """Copies drift apart. Take the case with `from` instead."""
    files_of_case = defaultdict(list)
    for path in FOLDER.glob("*/*.yaml"):
        for case in written_cases(path):
            if "from" not in case:
                files_of_case[repr(sorted(case.items()))].append(path.name)
    assert {case: files for case, files in files_of_case.items() if len(files) > 1} == {}


def test_each_shared_case_is_taken():
    shared = {(x.name, y["name"]) for x in FOLDER.glob("shared/*.yaml") for y in written_cases(x)}
    cases = [case for path in bundled_files() for case in written_cases(path) if "from" in case]
    assert shared
    assert shared <= {(Path(case["from"]).name, case["name"]) for case in cases}


@pytest.mark.parametrize(
    "sample",
    load_samples(Path(__file__).parents[1] / "data" / "runtime-bugs.cases.yaml"),
    ids=lambda sample: sample.name,
)
def test_the_reference_is_right_where_released_runtimes_are_wrong(sample):
    assert check_reference(MaterializedSample(sample)) <= 1


@pytest.mark.parametrize("name", ["Softmax", "Floor", "Pad"])
def test_reading_for_one_op_leaves_out_no_sample_that_holds_it(name):
    for path in bundled_files([name]):
        holding = {each.id for each in load_bundled(path) if name in each.holds}
        assert holding <= {each.id for each in load_bundled(path, ops={name})}


@pytest.mark.parametrize(
    ("op", "inputs"),
    [
        ("Conv", "{shape: [1, 1, 6]}, {shape: [1, 1, 1]}"),
        ("ConvInteger", "{shape: [1, 1, 6]}, {shape: [1, 1, 1]}"),
        ("QLinearConv", "{shape: [1, 1, 6]}, {}, {}, {shape: [1, 1, 1]}, {}, {}, {}, {}"),
    ],
)
def test_same_padding_with_elements_to_spare_is_left_open(load, op, inputs):
    case = f"{{name: a, inputs: [{inputs}], attrs: {{auto_pad: SAME_UPPER, strides: [$s]}}}}"
    settled, spare = load(f"{{op: {op}, matrix: {{s: [2, 3]}}, cases: [{case}]}}")
    assert MaterializedSample(settled).reference_outputs()[0].advisory is None
    y = MaterializedSample(spare).reference_outputs()[0]
    assert y.advisory.mask(y.value.shape).any()
