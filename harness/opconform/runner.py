"""`Runner`: loads targets and runs samples on them, with isolation and known failures.

It needs nothing from pytest. The plugin only chooses the samples, and reports their results.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from opconform.buffers.libraries import keep_jax_from_reserving_the_gpu
from opconform.execute.guard_pages import GuardPages
from opconform.execute.in_process import Executor, InProcess
from opconform.execute.worker.head_start import HeadStart
from opconform.execute.worker.isolated import Isolated
from opconform.model.result import FAILING, Result
from opconform.model.sample import Sample
from opconform.model.signature import model_support
from opconform.results.known import (
    Entry,
    apply_known,
    built_in_entries,
    entries_for,
    may_corrupt_memory,
    read_known,
)
from opconform.target.loading import TargetError, TargetSpec
from opconform.target.target import Target
from opconform.trial.excuses import run_and_explain
from opconform.trial.lookahead import Lookahead
from opconform.trial.materialized import MaterializedSample
from opconform.trial.trial import Trial
from opconform.trial.verdict import (
    describe_harness_error,
    describe_sample,
    is_right_at,
    result_for,
    verdict,
)
from opconform.varying.in_case_files import run_and_describe, variation_for
from opconform.varying.variations import Variation

NO_VARIATION = "the sample has no more variations that its reference takes"
_SECONDS_BETWEEN_LINES = 2.0


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """How samples are run and judged. docs/running.md describes the options of the same names."""

    isolate: bool
    timeout: float
    compile_time: float | None
    strict: bool = False
    known: Sequence[Path] | None = ()  # files of known failures; None turns off built-in ones too
    pictures: bool = False  # a result with wrong values has a picture of them, for the report
    # Exceptions that end the run when a kernel in this process raises them.
    stops: tuple[type[BaseException], ...] = (KeyboardInterrupt,)
    progress: Callable[[str], None] | None = None  # gets a line every few seconds of a whole model


@dataclass(frozen=True)
class LoadedTarget:
    """A target with its executor and the known failures that hold for it on this machine."""

    spec: TargetSpec
    target: Target
    executor: Executor
    caller: InProcess | Isolated  # the executor itself, or the one under its guard pages
    known: list[Entry]
    offers: Callable[[str], bool]


class Runner:
    def __init__(self, options: RunOptions) -> None:
        self.options = options
        self.targets: list[LoadedTarget] = []
        self.lookahead = Lookahead()
        keep_jax_from_reserving_the_gpu()

    def load(self, spec: TargetSpec, head_start: HeadStart | None = None) -> LoadedTarget:
        """Add a target. Raises `TargetError`, or `FileError` for a file of known failures."""
        options, target = self.options, spec.load()
        if any(target.name == other.target.name for other in self.targets):
            raise TargetError(f"two targets are named {target.name!r}: give one another name")
        entries = [entry for path in options.known or () for entry in read_known(path)]
        if options.known is not None:
            entries += built_in_entries(target)
        caller: InProcess | Isolated
        if options.isolate:
            allowed = options.timeout, options.compile_time
            caller = Isolated(target, spec, *allowed, self.lookahead.plan, head_start)
        else:
            caller = InProcess(target, options.stops)
        executor = GuardPages(caller) if target.guard_pages else caller
        known = entries_for(target, entries)
        self.targets.append(
            LoadedTarget(spec, target, executor, caller, known, cache(target.offers))
        )
        return self.targets[-1]

    def run(self, sample: Sample, loaded: LoadedTarget) -> tuple[Result, MaterializedSample]:
        """Return the sample's result, and the input that decided it.

        That is its own, a companion, or that of a model's wrong node.
        """
        options, name = self.options, loaded.target.name
        worker = loaded.caller if isinstance(loaded.caller, Isolated) else None
        if worker:
            worker.sample = sample.id
        if sample.model:
            return self._run_model(sample, loaded)
        if not sample.variation:
            trial = self.lookahead.get(sample, loaded.target, in_batches=not worker)
            run = partial(run_and_explain, trial, loaded.executor)
        elif isinstance(variation := _resolve(sample, name), Result):
            return variation, MaterializedSample(sample)
        else:
            sample = variation.specimen.sample
            trial = Trial(variation.specimen.materialized(), loaded.target)
            run = partial(run_and_describe, variation, trial, loaded.executor)
        right_at = partial(is_right_at, trial, loaded.executor)
        result = verdict(sample, name, run, options.strict, options.pictures)
        result = apply_known(result, loaded.known, right_at)
        if worker and may_corrupt_memory(result, loaded.known):
            # A later sample might crash for it. A death now is the crash that the entry names.
            death = worker.retire()
            if death and result.status not in FAILING:
                message = f"{describe_sample(sample)} on {name}: the worker {death}"
                crash = result_for(sample, name, "failed", kind="crash", message=message)
                result = apply_known(crash, loaded.known, right_at)
        return result, trial.materialized

    def _run_model(self, sample: Sample, loaded: LoadedTarget) -> tuple[Result, MaterializedSample]:
        options, shown = self.options, time.monotonic()

        def progress(stage: str) -> None:
            nonlocal shown
            if options.progress and time.monotonic() - shown > _SECONDS_BETWEEN_LINES:
                shown = time.monotonic()
                options.progress(f"{sample.name} on {loaded.target.name}: {stage}")

        materialized = MaterializedSample(sample)
        judge = partial(model_support().judge_model, materialized, loaded.executor, progress)
        result, wrong = judge(options.strict, options.pictures)
        result = apply_known(
            result, loaded.known, lambda x: judge(precision=x)[0].status not in FAILING
        )
        return result, wrong

    def close(self) -> list[str]:
        """End the workers, and describe each one that died where no result tells of it."""
        for loaded in self.targets:
            loaded.executor.close()
        workers = (x.caller for x in self.targets if isinstance(x.caller, Isolated))
        return [death for worker in workers for death in worker.deaths]


def _resolve(sample: Sample, target: str) -> Variation | Result:
    """Return the variation that a sample stands for, or a result that says why there is none."""
    try:
        variation = variation_for(sample)
    except Exception as error:
        message = f"{describe_sample(sample)} on {target}: {describe_harness_error(error)}"
        return result_for(sample, target, "error", message=message)
    return variation or result_for(sample, target, "unsupported", message=NO_VARIATION)
