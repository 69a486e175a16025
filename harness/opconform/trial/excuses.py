"""Looks for a declaration of lower precision under which a kernel's wrong values would pass."""

import contextlib
import math
from collections.abc import Iterator
from typing import Any

from opconform.compare.outputs import Mismatch
from opconform.execute.in_process import Executor
from opconform.model.function_op import FunctionOp
from opconform.model.sample import dtypes_of
from opconform.trial.judge import Match
from opconform.trial.trial import Trial
from opconform_reference.core.context import Precision
from opconform_reference.core.dtypes import FP8

_HALVES = ("float16", "bfloat16")


def run_and_explain(trial: Trial, executor: Executor) -> Match:
    """Run a trial. If a function's values are wrong, add a note on what would excuse them."""
    try:
        return trial.run(executor)
    except Mismatch as mismatch:
        is_rounding = mismatch.kind == "value" and math.isfinite(mismatch.max_error or 0.0)
        if is_rounding and isinstance(trial.materialized.sample.op, FunctionOp):
            if mismatch.tensor and mismatch.tensor.expected.tolerance.kind == "auto":
                mismatch.details.append(f"note: {excuse_for(trial, executor)}")
        raise


def excuse_for(trial: Trial, executor: Executor) -> str:
    """Say which declaration would let the values of a trial that has failed pass."""
    for declaration in _declarations(trial):
        with contextlib.suppress(Mismatch):
            precision = trial.plan().precision._replace(**declaration)
            match = trial.at_precision(precision).run_alone(executor)
            if not match.vacuous:
                spelled = ", ".join(f"{name}={value!r}" for name, value in declaration.items())
                return (
                    f"it would pass with {spelled}, using {match.used or 0:.0%} of that limit. "
                    "Declare that only if the kernel really computes so"
                )
    return "no declaration of lower precision would excuse this"


def _declarations(trial: Trial) -> Iterator[dict[str, Any]]:
    """Yield those that the kernel has not made, from the mildest on."""
    declared: Precision = trial.plan().precision
    types = set(dtypes_of(trial.materialized.sample.inputs))
    halves = [name for name in _HALVES if name in types]
    if not declared.fast_math:
        yield {"fast_math": True}
    if not declared.compute and "float64" in types:
        yield {"compute": "float32", "accumulate": "float32"}
    if not declared.accumulate and types & FP8:
        yield {"accumulate": "fp22"}
    if not declared.compute and not halves:
        yield from ({"compute": name} for name in ("tf32x3", "tf32"))
    if not declared.accumulate:
        yield from ({"accumulate": name} for name in halves)
    if declared.compute in (None, "tf32", "tf32x3"):
        yield from ({"compute": name} for name in halves or _HALVES)
