"""What one pytest process needs to run samples: targets, their executors, and known failures."""

import gc
from bdb import BdbQuit
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import pytest

from opconform.bundled import bundled_files
from opconform.casefile import limits
from opconform.casefile.draft import Settings
from opconform.casefile.mistakes import FileError
from opconform.casefile.sample import Sample
from opconform.registry import default_registry
from opconform.results.known import (
    Entry,
    apply_known,
    built_in_entries,
    entries_for,
    may_corrupt_memory,
    read_known,
)
from opconform.run.guard_pages import GuardPages
from opconform.run.head_start import HeadStart
from opconform.run.invoke import Executor, InProcess
from opconform.run.isolated import Isolated
from opconform.run.loading import TargetError, TargetSpec
from opconform.run.lookahead import Lookahead
from opconform.run.result import FAILING, SKIPPED, Result
from opconform.run.target import Target
from opconform.run.verdict import describe_sample, is_right_at, result_for, verdict
from opconform.tensors.libraries import keep_jax_from_reserving_the_gpu
from pytest_opconform.options import Options
from pytest_opconform.recorder import Recorder, only_lists, reserve_report
from pytest_opconform.reproducing import Reproducers
from pytest_opconform.sharding import Sharder
from pytest_opconform.termination import interrupt_on_sigterm

_MANY = 1000


@dataclass(frozen=True)
class Bench:
    """A target, ready to run."""

    spec: TargetSpec
    target: Target
    executor: Executor
    isolated: Isolated | None  # the executor's own, under any guard pages
    known: list[Entry]
    offers: Callable[[str], bool]


class Run:
    NAME = "opconform-run"

    def __init__(self, config: pytest.Config, options: Options) -> None:
        self.options = options
        sharder = config.pluginmanager.get_plugin(Sharder.NAME)
        assert isinstance(sharder, Sharder)
        sharder.settle()
        reserve_report(config, options, sharder.shard)
        max_bytes = options.max_bytes or limits.SAMPLE_BYTES
        self.settings = Settings(default_registry(), options.seed, max_bytes)
        self.file_of_id: dict[str, Path] = {}
        self._lookahead = Lookahead()
        self._in_process: dict[str, InProcess] = {}
        keep_jax_from_reserving_the_gpu()
        try:
            specs = [TargetSpec(x, options.target_folder) for x in options.targets or ("numpy",)]
            head_starts = [self._head_start(config, spec) for spec in specs]
            self.benches = list(map(self._bench, specs, head_starts))
        except (TargetError, FileError) as error:
            raise pytest.UsageError(str(error)) from None
        names = [bench.target.name for bench in self.benches]
        for name in names:
            if names.count(name) > 1:
                raise pytest.UsageError(f"two targets are named {name!r}: give one another name")
        self.recorder = Recorder(config, options, [bench.target for bench in self.benches], sharder)
        folder = options.reproduce
        self.reproducers = Reproducers(config, self.settings, folder) if folder else None
        interrupt_on_sigterm(config)
        config.pluginmanager.register(self, self.NAME)
        config.pluginmanager.register(self.recorder)

    def _head_start(self, config: pytest.Config, spec: TargetSpec) -> HeadStart | None:
        # pytest-xdist's controller runs no kernel. Its workers have `--dist=no`.
        only_directs = config.getoption("dist", "no") != "no" and config.getoption("tx", None)
        if only_directs or only_lists(config) or not self.options.isolate:
            return None
        head_start = HeadStart(spec)
        config.add_cleanup(head_start.discard)
        return head_start

    def _bench(self, spec: TargetSpec, head_start: HeadStart | None) -> Bench:
        options, target = self.options, spec.load()
        entries = [entry for path in options.known or () for entry in read_known(path)]
        if options.known is not None:
            entries += built_in_entries(target)
        executor: Executor
        isolated = None
        if options.isolate:
            allowed = options.timeout, options.compile_time
            executor = isolated = Isolated(target, spec, *allowed, self._lookahead.plan, head_start)
        else:
            stops = KeyboardInterrupt, BdbQuit, pytest.exit.Exception
            executor = self._in_process[target.name] = InProcess(target, stops)
        if target.guard_pages:
            executor = GuardPages(executor)
        known = entries_for(target, entries)
        return Bench(spec, target, executor, isolated, known, cache(target.offers))

    @cached_property
    def bundled_ops(self) -> frozenset[str]:
        """Those whose bundled cases are worth reading: selected, and offered by some target."""
        ops = self.options.ops or self.settings.registry.names()
        return frozenset(op for op in ops if any(bench.offers(op) for bench in self.benches))

    @cached_property
    def bundled_files(self) -> frozenset[Path]:
        return frozenset(bundled_files(self.bundled_ops))

    def selects(self, sample: Sample) -> bool:
        options = self.options
        in_tier = options.tier == "full" or sample.case.tier == "quick"
        return in_tier and not (options.ops and options.ops.isdisjoint(sample.holds))

    def result_of(self, sample: Sample, bench: Bench, rerun: Callable[[], str]) -> Result:
        """`rerun` gives the command that runs the sample again."""
        options = self.options
        if bench.isolated:
            bench.isolated.sample = sample.id
        trial = self._lookahead.get(sample, bench.target, in_batches=not options.isolate)
        run = partial(trial.run, bench.executor)
        result = verdict(sample, bench.target.name, run, options.strict, bool(options.report))
        right_at = partial(is_right_at, trial.prepared, bench.executor)
        result = apply_known(result, bench.known, right_at)
        if bench.isolated and may_corrupt_memory(result, bench.known):
            # A later sample might crash for it. A death now is the crash that the entry names.
            death = bench.isolated.retire()
            if death and result.status not in FAILING:
                message = f"{describe_sample(sample)} on {bench.target.name}: the worker {death}"
                crash = result_for(sample, result.target, "failed", kind="crash", message=message)
                result = apply_known(crash, bench.known, right_at)
        if result.status in ("passed", *SKIPPED):
            return result
        if self.reproducers:
            result = self.reproducers.add_to(result, trial.prepared, bench.executor)
        return result._replace(message=f"{result.message}\n  rerun: {rerun()}")

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        items: list[Any] = [x for x in session.items if isinstance(vars(x).get("bench"), Bench)]
        self._lookahead.expect([(item.sample, item.bench.target) for item in items])
        if len(items) >= _MANY and not gc.get_freeze_count():
            # They live to the end, and each full pass of the collector over them is a long pause.
            gc.freeze()
            session.config.add_cleanup(gc.unfreeze)

    @pytest.hookimpl(tryfirst=True)
    def pytest_exception_interact(self, node: pytest.Item, call: pytest.CallInfo[None]) -> None:
        """Gives --pdb the kernel's own exception, and so its frames."""
        bench = getattr(node, "bench", None)
        executor = self._in_process.get(bench.target.name) if isinstance(bench, Bench) else None
        if executor and executor.raised and call.when == "call":
            call.excinfo = pytest.ExceptionInfo.from_exception(executor.raised)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        """Ends the workers while how they end can still decide the report and the exit status."""
        for bench in self.benches:
            bench.executor.close()
            if bench.isolated:
                self.recorder.deaths += bench.isolated.deaths

    def pytest_unconfigure(self) -> None:
        for bench in self.benches:
            bench.executor.close()
