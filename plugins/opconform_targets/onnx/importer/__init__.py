"""Turns tests in ONNX's formats into cases, for `opconform import-onnx`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from opconform.casefile.write import writer
from opconform.casefile.write.round_trip import as_loaded
from opconform.model.mistakes import FileError
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core.outputs import Output, tensors_of
from opconform_reference.core.validity import InvalidInput
from opconform_targets.onnx.importer.expected import disagreement, tolerance_for
from opconform_targets.onnx.importer.sources import (
    OnnxTest,
    as_declared,
    fed_inputs,
    folder_tests,
    node_tests,
)
from opconform_targets.onnx.importer.translate import case_of
from opconform_targets.onnx.nodes import NotConvertible

__all__ = ["Imported", "convert", "folder_tests", "node_tests"]


@dataclass(frozen=True)
class Imported:
    name: str
    stem: str  # of the file that it belongs in
    ops: tuple[str, ...] = ()
    case: dict[str, Any] | None = None
    # Why there is no case; or, beside one, how its values differ from the reference's.
    problem: str | None = None


def convert(tests: Iterable[OnnxTest], ops: Iterable[str] | None = None) -> Iterator[Imported]:
    """Yield a case for each data set of each test, or of those that hold one of `ops`."""
    for test in tests:
        try:
            model = test.model()
            held = tuple(node.op_type for node in model.graph.node)
            if ops is not None and set(ops).isdisjoint(held):
                continue
            data_sets = test.data_sets(model)
        except NotConvertible as error:
            yield Imported(test.name, test.name, problem=str(error))
            continue
        stem = (held[0].lower() if len(held) == 1 else "graphs") if test.is_onnx_own else test.name
        for index, (inputs, outputs) in enumerate(data_sets):
            name = test.name if len(data_sets) == 1 else f"{test.name}-{index}"
            try:
                case = {"name": name, **case_of(model, as_declared(inputs, fed_inputs(model)))}
                given = as_declared(outputs, model.graph.output)
                yield Imported(name, stem, held, *_with_expectations(case, given, model, test))
            except NotConvertible as error:
                yield Imported(name, stem, held, problem=str(error))


def _with_expectations(
    case: dict[str, Any], given: list[Any], model: Any, test: OnnxTest
) -> tuple[dict[str, Any], str | None]:
    by_name = dict(zip((each.name for each in model.graph.output), given, strict=True))
    made = by_name if "graph" in case else model.graph.node[-1].output
    values = [by_name.get(name) for name in made]
    while values and values[-1] is None:
        values.pop()
    try:
        with as_loaded({**case, "outputs": len(values)}) as sample:
            truth = MaterializedSample(sample).reference_outputs()
    except FileError as error:
        raise NotConvertible(error.mistakes[0].args[-1]) from None
    except InvalidInput as error:
        raise NotConvertible(f"the reference refuses it: {error}") from None
    if len(truth) < len(values):
        raise NotConvertible(f"the reference gives {len(truth)} of its {len(values)} outputs")
    problem = disagreement(values, truth, test.tolerance)
    draws = any(step.op.family == "random" for step in sample.program.all_steps)
    case["expect"] = [
        {}  # an output that the test skips is the reference's to give, and so is a random one
        if value is None or (draws and _is_drawn(true))
        else writer.output(
            value,
            tolerance=writer.tolerance(test.tolerance) if problem else tolerance_for(value, true),
        )
        for value, true in zip(values, truth, strict=False)
    ]
    left_open = any(x.advisory is not None for x in tensors_of(truth[: len(values)]))
    if left_open or (problem and test.is_onnx_own):
        why = f"The reference disagrees: {problem}" if problem else "Some results are left open."
        case = {"name": case["name"], "description": why, "advisory": True, **case}
    return case, problem


def _is_drawn(output: Output) -> bool:
    """Return whether an output of a model with a random op depends on that op."""
    return any(x.law or (x.advisory and x.advisory.unsettled) for x in tensors_of(output))
