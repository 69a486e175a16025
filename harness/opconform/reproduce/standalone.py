"""Writes a failing sample as a case file, and checks that the file fails as the sample does."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from opconform.casefile.read.sample_builder import Settings
from opconform.casefile.write import writer
from opconform.casefile.write.round_trip import as_loaded
from opconform.compare.outputs import Mismatch, is_left_open
from opconform.execute.in_process import Executor
from opconform.model.function_op import FunctionOp
from opconform.model.mistakes import FileError
from opconform.reproduce.failure import Failure, Way, failure_of
from opconform.trial.materialized import MaterializedSample
from opconform.trial.reference_check import check_reference
from opconform.trial.specimen import Specimen
from opconform_reference.core.containers import Option
from opconform_reference.core.outputs import Expected, Output, map_tensors, tensors_of
from opconform_reference.core.tolerance import AUTO, EXACT, Tolerance
from opconform_reference.core.validity import InvalidInput

STEM = "reproducer"
CASE_FILE = f"{STEM}.cases.yaml"


class Standalone(NamedTuple):
    files: dict[str, bytes]
    failure: Failure
    outputs: list[Any]  # the right ones; none for invalid input


def standalone(
    specimen: Specimen, way: Way, executor: Executor, settings: Settings, description: str
) -> Standalone | None:
    """Return a case file that fails as the specimen does, or None if we can write none."""
    sample, outputs = specimen.sample, []
    if sample.error:
        pattern = sample.error.pattern
        endings: list[dict[str, Any]] = [{"expect": {"error": pattern} if pattern else "error"}]
    else:
        expected = specimen.materialized().required(executor.target.precision)
        if isinstance(sample.op, FunctionOp):
            # The file needs the function anyway, and `expect` can't spell all that one returns.
            limit = sample.tolerance.for_dtype(sample.dtype)
            endings = [{"tolerance": None if limit == AUTO else writer.tolerance(limit)}]
            endings += _expectations(expected) if sample.expect else ()
        else:
            endings = list(_expectations(expected))
        outputs = map_tensors(Expected.rounded, expected)
    for ending in endings:
        case = {**case_of(specimen, description), **ending}
        failure = _replay(case, executor, settings, must_validate=not sample.expect)
        if failure and failure.way == way:
            return Standalone(writer.case_files(STEM, [case]), failure, outputs)
    return None


def case_of(specimen: Specimen, description: str) -> dict[str, Any]:
    sample = specimen.sample
    inputs = [
        writer.tensor(
            array,
            name=spec.name if sample.graph else None,
            layout=None if spec.layout == "contiguous" else spec.layout,
            constant=spec.constant or None,
            grad=spec.grad or None,
            keep=spec.keep or None,
        )
        if spec and array is not None
        else None
        for spec, array in zip(sample.inputs, specimen.arrays, strict=True)
    ]
    return {
        "name": sample.case.name,
        "description": description,
        "advisory": sample.case.advisory or None,
        "op": sample.op and sample.op.name,
        "opset": sample.opset,
        "attrs": writer.attrs(sample.attrs, sample.written_attrs) or None,
        "inputs": inputs,
        "call": writer.calling(sample.calling),
        "graph": sample.graph and writer.graph(sample.graph),
        "outputs": sample.outputs if sample.error and sample.outputs > 1 else None,
    }


def _expectations(expected: list[Output]) -> Iterator[dict[str, Any]]:
    """Yield the expected outputs with written values, and then without, which may be sharper."""
    yield {"expect": [_expected(each, with_values=True) for each in expected]}
    if not any(isinstance(each, dict) for output in expected for each in _items(output)):
        yield {"expect": [_expected(each, with_values=False) for each in expected]}


def _items(output: Output) -> list[Output]:
    return output if isinstance(output, list) else [output]


def _expected(expected: Output, with_values: bool) -> dict[str, Any]:
    if isinstance(expected, Option):
        return _expected(expected[0], with_values) if expected else {"optional": "empty"}
    if isinstance(expected, list):
        return {"sequence": [_expected(each, with_values) for each in expected]}
    if isinstance(expected, dict):
        tensors = list(tensors_of(expected))
        limits = map_tensors(_limit, expected).values()
        written = writer.output(map_tensors(Expected.rounded, expected))
        limit = next((each for each in limits if each != EXACT), EXACT)
        dtype = tensors[0].dtype if tensors else None
        return {**written, "dtype": dtype, "tolerance": writer.tolerance(limit)}
    limit = _limit(expected)
    # Written values would bind a kernel where the specification leaves it free.
    if with_values and expected.advisory is None and not expected.law:
        written = writer.tensor(expected.rounded())
    else:
        shape = None if is_left_open([expected]) else expected.value.shape
        written, limit = {"dtype": expected.dtype, "shape": shape}, expected.tolerance
    if expected.asserted_shape not in (None, expected.value.shape):
        written = {"dtype": expected.dtype, "shape": expected.asserted_shape}
    return {**written, "tolerance": None if limit == AUTO else writer.tolerance(limit)}


def _limit(expected: Expected) -> Tolerance:
    """Return a tolerance for written values that passes all that the reference's own limit does."""
    tolerance = expected.tolerance
    if tolerance.kind != "auto":
        return tolerance
    if expected.between:
        return Tolerance("close", atol=_reach(expected), mismatch=tolerance.mismatch)
    return Tolerance("exact", mismatch=tolerance.mismatch) if expected.error is None else tolerance


def _reach(expected: Expected) -> float:
    value = expected.value.astype(np.float64)
    with np.errstate(all="ignore"):
        gaps = np.abs(np.array(expected.between, np.float64) - value)
    return float(np.max(gaps, where=np.isfinite(gaps), initial=0.0))


def _replay(
    case: dict[str, Any], executor: Executor, settings: Settings, must_validate: bool
) -> Failure | None:
    try:
        with as_loaded(case, settings) as sample:
            materialized = MaterializedSample(sample)
            if must_validate:
                check_reference(materialized)
            return failure_of(materialized, executor)
    except (FileError, InvalidInput, Mismatch):
        return None
