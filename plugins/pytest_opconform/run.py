"""What one pytest process needs to run samples: targets, their executors, and known failures."""

import gc
from bdb import BdbQuit
from functools import cached_property, partial
from pathlib import Path

import pytest

from opconform.bundled import bundled_files
from opconform.casefile.read.sample_builder import Settings
from opconform.casefile.syntax import limits
from opconform.execute.in_process import InProcess
from opconform.execute.worker.head_start import HeadStart
from opconform.model.mistakes import FileError
from opconform.model.registry import default_registry
from opconform.model.result import SKIPPED, Result
from opconform.model.sample import Sample
from opconform.runner import LoadedTarget, Runner, RunOptions
from opconform.target.loading import TargetError, TargetSpec
from pytest_opconform.items import SampleItem
from pytest_opconform.options import Options
from pytest_opconform.progress import say
from pytest_opconform.recorder import Recorder, only_lists, reserve_report
from pytest_opconform.reproducing import Reproducers
from pytest_opconform.sharding import Sharder
from pytest_opconform.termination import interrupt_on_sigterm

_MANY = 1000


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
        self.runner = Runner(_run_options(options, config))
        try:
            specs = [TargetSpec(x, options.target_folder) for x in options.targets or ("numpy",)]
            head_starts = [self._head_start(config, spec) for spec in specs]
            self.targets = list(map(self.runner.load, specs, head_starts))
        except (TargetError, FileError) as error:
            raise pytest.UsageError(str(error)) from None
        self.recorder = Recorder(
            config, options, [loaded.target for loaded in self.targets], sharder
        )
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

    @cached_property
    def bundled_ops(self) -> frozenset[str]:
        """The ops whose bundled cases are worth reading: selected, and offered by some target."""
        ops = self.options.ops or self.settings.registry.names()
        return frozenset(op for op in ops if any(loaded.offers(op) for loaded in self.targets))

    @cached_property
    def bundled_files(self) -> frozenset[Path]:
        return frozenset(bundled_files(self.bundled_ops))

    def selects(self, sample: Sample) -> bool:
        options = self.options
        in_tier = options.tier == "full" or sample.case.tier == "quick"
        return in_tier and not (options.ops and options.ops.isdisjoint(sample.holds))

    def result_of(self, sample: Sample, loaded: LoadedTarget) -> Result:
        """Run a sample, and shrink it into a reproducer if it fails and one is wanted."""
        result, materialized = self.runner.run(sample, loaded)
        if self.reproducers and result.status not in ("passed", *SKIPPED):
            return self.reproducers.add_to(result, materialized, loaded.executor)
        return result

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        items = [item for item in session.items if isinstance(item, SampleItem)]
        self.runner.lookahead.expect([(item.sample, item.loaded.target) for item in items])
        if len(items) >= _MANY and not gc.get_freeze_count():
            # They live to the end, and each full pass of the collector over them is a long pause.
            gc.freeze()

    @pytest.hookimpl(tryfirst=True)
    def pytest_exception_interact(self, node: pytest.Item, call: pytest.CallInfo[None]) -> None:
        """Give --pdb the kernel's own exception, and so its frames."""
        caller = node.loaded.caller if isinstance(node, SampleItem) else None
        if isinstance(caller, InProcess) and caller.raised and call.when == "call":
            call.excinfo = pytest.ExceptionInfo.from_exception(caller.raised)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        """End the workers while how they end can still decide the report and the exit status."""
        self.recorder.deaths += self.runner.close()

    def pytest_unconfigure(self) -> None:
        self.runner.close()


def _run_options(options: Options, config: pytest.Config) -> RunOptions:
    return RunOptions(
        isolate=options.isolate,
        timeout=options.timeout,
        compile_time=options.compile_time,
        strict=options.strict,
        known=options.known,
        pictures=bool(options.report),
        stops=(KeyboardInterrupt, BdbQuit, pytest.exit.Exception),
        progress=partial(say, config),
    )
