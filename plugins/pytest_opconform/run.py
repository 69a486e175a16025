"""What one pytest process needs to run samples: targets, their executors, and known failures."""

import gc
from bdb import BdbQuit
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import pytest

from opconform.bundled import bundled_files
from opconform.casefile import limits
from opconform.casefile.draft import Settings
from opconform.casefile.mistakes import FileError
from opconform.casefile.sample import Sample
from opconform.registry import default_registry
from opconform.results.known import Entry, apply_known, built_in_entries, entries_for, read_known
from opconform.results.result import Result
from opconform.run.guard_pages import GuardPages
from opconform.run.invoke import Executor, InProcess
from opconform.run.isolated import Isolated
from opconform.run.loading import TargetError, TargetSpec
from opconform.run.lookahead import Lookahead
from opconform.run.target import Target
from opconform.run.verdict import run_sample
from pytest_opconform.options import Options
from pytest_opconform.recorder import Recorder, reserve_report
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
        try:
            self.benches = [self._bench(text) for text in options.targets or ("numpy",)]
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

    def _bench(self, text: str) -> Bench:
        options = self.options
        spec = TargetSpec(text, options.target_folder)
        target = spec.load()
        entries = [entry for path in options.known or () for entry in read_known(path)]
        if options.known is not None:
            entries += built_in_entries(target)
        executor: Executor
        if options.isolate:
            allowed = options.timeout, options.compile_time
            executor = Isolated(target, spec, *allowed, self._lookahead.prepare)
        else:
            stops = KeyboardInterrupt, BdbQuit, pytest.exit.Exception
            executor = self._in_process[target.name] = InProcess(target, stops)
        if target.guard_pages:
            executor = GuardPages(executor)
        return Bench(spec, target, executor, entries_for(target, entries), cache(target.offers))

    @cached_property
    def bundled_files(self) -> frozenset[Path]:
        """Those worth parsing: for ops that are selected, and that some target offers."""
        ops = self.options.ops or self.settings.registry.names()
        offered = [op for op in ops if any(bench.offers(op) for bench in self.benches)]
        return frozenset(bundled_files(offered))

    def selects(self, sample: Sample) -> bool:
        options = self.options
        in_tier = options.tier == "full" or sample.case.tier == "quick"
        return in_tier and not (options.ops and options.ops.isdisjoint(sample.holds))

    def result_of(self, sample: Sample, bench: Bench, rerun: Callable[[], str]) -> Result:
        """`rerun` gives the command that runs the sample again."""
        options = self.options
        prepared = self._lookahead.get(sample, in_batches=not options.isolate)
        result = run_sample(prepared, bench.executor, options.strict, bool(options.report))
        result = apply_known(result, bench.known)
        if result.status in ("passed", "unsupported"):
            return result
        if self.reproducers:
            result = self.reproducers.add_to(result, prepared, bench.executor)
        return replace(result, message=f"{result.message}\n  rerun: {rerun()}")

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        held = (getattr(item, "sample", None) for item in session.items)
        samples = [sample for sample in held if isinstance(sample, Sample)]
        self._lookahead.expect(samples)
        if len(samples) >= _MANY and not gc.get_freeze_count():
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

    def pytest_unconfigure(self) -> None:
        for bench in self.benches:
            bench.executor.close()
