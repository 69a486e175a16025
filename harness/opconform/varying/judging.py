"""Runs a variation on a target, and keeps a failure only if it is surely the kernel's fault."""

import contextlib
from collections.abc import Iterator

import numpy as np

from opconform.compare.elements import measure
from opconform.compare.outputs import Mismatch, Pair
from opconform.execute.in_process import Executor
from opconform.execute.kernel_run import KernelCall
from opconform.model.function_op import CannotJudge
from opconform.target.kernel import Unsupported
from opconform.trial.excuses import run_and_explain
from opconform.trial.judge import Match
from opconform.trial.trial import Trial
from opconform_reference.core.outputs import tensors_of
from opconform_reference.core.validity import InvalidInput

# A kernel that refuses an input on purpose raises none of these.
_PLAINLY_BUGS = ("NameError", "UnboundLocalError", "IndexError", "ZeroDivisionError")
_AS_WRONG = 10  # a kernel is no worse than the reference if it is under this many times as far off
CLEAR_MARGIN = 10.0  # a failure of this many times its limit is not shrunk to one of fewer


class Dropped(Unsupported):
    """A variation can't tell whether a kernel is right."""


def run_variation(trial: Trial, executor: Executor, explain: bool = True) -> Match:
    """Run a trial as `Trial.run` does. A refusal is a `Mismatch` that is advisory."""
    with _dropped_if_unjudged():
        if trial.materialized.sample.op:
            _require_fair(trial)
        try:
            return run_and_explain(trial, executor) if explain else trial.run(executor)
        except Mismatch as mismatch:
            if mismatch.tensor and _reference_is_as_wrong(mismatch.tensor):
                raise Dropped("the reference, run as it is, misses its limit there too") from None
            if mismatch.tensor and _is_choice_among_nans(mismatch.tensor, trial):
                raise Dropped("an index may have been chosen among NaNs there") from None
            if is_refusal(mismatch):
                mismatch.advisory = True
            raise


def _require_fair(trial: Trial) -> None:
    plan = trial.plan()
    if isinstance(call := plan.request, KernelCall):
        pairs = zip(call.arguments, call.layouts, strict=False)
        if any(argument.may_change and layout == "broadcast" for argument, layout in pairs):
            raise Dropped("no kernel can write to a tensor that is broadcast")
    gradients = (x for x in tensors_of(list(plan.expected)) if x.role.gradient_of is not None)
    if any(np.isnan(each.value).any() for each in gradients):
        # Honest kernels spread a NaN further than the reference does, as 0 times NaN.
        raise Dropped("the reference's gradient is NaN there")


def is_refusal(mismatch: Mismatch) -> bool:
    is_fault = "device-side assert" in mismatch.summary
    return mismatch.kind == "exception" and not (is_fault or _names_a_bug(mismatch.summary))


def _names_a_bug(summary: str) -> bool:
    # Triton's interpreter wraps the exception that a kernel raises in one of its own.
    return any(name in summary[:80] for name in _PLAINLY_BUGS)


@contextlib.contextmanager
def _dropped_if_unjudged() -> Iterator[None]:
    try:
        yield
    except (CannotJudge, InvalidInput) as error:
        raise Dropped(str(error)) from None


def _is_choice_among_nans(pair: Pair, trial: Trial) -> bool:
    """Return whether integers differ beside results that are NaN, as the indices of a top-k may."""
    if trial.is_node_by_node:
        return False
    results = tensors_of(list(trial.plan().expected))
    floats = (each.value for each in results if each.dtype.is_float)
    return not pair.expected.dtype.is_float and any(np.isnan(each).any() for each in floats)


def _reference_is_as_wrong(pair: Pair) -> bool:
    if (eager := pair.expected.eager) is None:
        return False
    return _AS_WRONG * margin_of(pair._replace(actual=eager)) >= margin_of(pair) > 0


def margin_of(pair: Pair) -> float:
    """Return how many times its limit the worst wrong element is off, or 0 if none is wrong."""
    with np.errstate(all="ignore"):
        found = measure(pair.actual, pair.expected, pair.expected.tolerance)
        times = np.nan_to_num(found.times_the_limit(), nan=np.inf)
    return float(np.max(times, where=~found.right, initial=0.0))
