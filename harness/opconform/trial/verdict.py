"""Turns how a trial went into a result, with its message."""

import functools
import math
import traceback
from collections.abc import Callable
from typing import Any

from opconform.compare.outputs import Mismatch
from opconform.execute.in_process import Executor
from opconform.model.function_op import CannotJudge
from opconform.model.mistakes import Mistake
from opconform.model.result import Result
from opconform.model.sample import Input, Sample
from opconform.model.signature import ModelError
from opconform.target.kernel import NotTheKernelsFault, Unsupported
from opconform.trial.judge import HarnessError, Match
from opconform.trial.materialized import MaterializedSample
from opconform.trial.picture import picture_of
from opconform.trial.trial import Trial
from opconform.wording import describe_exception, shorten, show
from opconform_reference.core.context import Precision
from opconform_reference.core.tolerance import AUTO
from opconform_reference.core.validity import InvalidInput


def run_sample(
    materialized: MaterializedSample,
    executor: Executor,
    strict: bool = False,
    precision: Precision | None = None,
) -> Result:
    run = functools.partial(Trial(materialized, executor.target, precision).run, executor)
    return verdict(materialized.sample, executor.target.name, run, strict)


def is_right_at(trial: Trial, executor: Executor, precision: Precision) -> bool:
    """Return whether a trial that has run would not fail, if this precision were declared."""
    again = functools.partial(trial.at_precision(precision).run, executor)
    status = verdict(trial.materialized.sample, trial.target.name, again, strict=False).status
    return status in ("passed", "inconclusive", "differs")


def verdict(
    sample: Sample, target: str, trial: Callable[[], Match], strict: bool, draw: bool = False
) -> Result:
    """Run a trial and return its result. With `draw`, wrong values come with a picture."""
    result = functools.partial(result_for, sample, target)

    def message(problem: str) -> str:
        return f"{describe_sample(sample)} on {target}: {problem}\n  case:  {sample.case.location}"

    try:
        passed = trial()
    except Unsupported as why:
        return result("unsupported", message=str(why) or "the kernel does not support it")
    except Mismatch as mismatch:
        # A case may leave open whether invalid input is refused, and in what words.
        about_refusal = bool(sample.error) and mismatch.kind in ("accepted", "exception")
        advisory = mismatch.advisory or (sample.case.advisory and about_refusal)
        error = mismatch.max_error
        return result(
            "differs" if advisory and not strict else "failed",
            kind=mismatch.kind,
            message=message(str(mismatch)),
            max_error=error if error is not None and math.isfinite(error) else None,
            picture=picture_of(mismatch.tensor) if draw and mismatch.tensor else None,
        )
    except Exception as error:
        return result("error", message=message(describe_harness_error(error)))
    if passed.vacuous:
        return result("inconclusive", message=_why_inconclusive(sample), vacuous=True)
    return result("passed", tolerance_used=passed.used)


def _why_inconclusive(sample: Sample) -> str:
    remedy = "Use inputs whose results are larger, or that cancel less"
    if sample.tolerance != AUTO:
        remedy = "Tighten or remove the case's `tolerance`, or use inputs with larger results"
    return f"the result is within its limits, but all zeros would be too. {remedy}."


def result_for(sample: Sample, target: str, status: str, **rest: Any) -> Result:
    about = sample.id, sample.case.name, sample.op_name, sample.opset, str(sample.dtype)
    return Result(*about, target, status, **rest)


def describe_harness_error(error: Exception) -> str:
    if isinstance(error, InvalidInput):
        return f"the case is invalid: {error} (if that is the point, write `expect: error`)"
    if isinstance(error, ModelError):
        return str(error)
    if isinstance(error, Mistake):
        return f"the case has a mistake: {error}"
    if isinstance(error, CannotJudge):
        return f"it can't be judged: {error}"
    if isinstance(error, HarnessError | NotTheKernelsFault):
        return f"the target was not reached: {error}"
    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = f"at {frame.filename}:{frame.lineno}: {frame.line}"
    return f"the expected result can't be worked out: {describe_exception(error)}\n  {where}"


def describe_sample(sample: Sample) -> str:
    """Describe a sample by its op, dtype and shapes, and the attrs that are set or pick an axis."""
    if sample.model:
        inputs = [f"{x.name} {show(x.shape)}" for x in sample.inputs if x]
        return " ".join([sample.op_name, *inputs[:4], *["..."] * (len(inputs) > 4)])
    label = sample.op.label if sample.op else shorten(sample.op_name)
    shapes = [_describe_input(each) for each in sample.inputs if each]
    attrs = [
        f"{name}={shorten(show(value), 40)}"
        for name, value in sample.attrs.items()
        if name in sample.written_attrs or (name == "axis" and value is not None)
    ]
    return " ".join([label, sample.dtype, *shapes[:6], *attrs])


def _describe_input(spec: Input) -> str:
    text = show(spec.shape) + ("" if spec.layout == "contiguous" else f" {spec.layout}")
    if spec.items is not None:
        text = f"sequence({shorten(', '.join(show(item.shape) for item in spec.items), 40)})"
    return f"optional({text * (spec.optional == 'present')})" if spec.optional else text
