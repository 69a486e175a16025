"""Gathers results, from this process or from pytest-xdist's workers, and closes the run."""

from collections.abc import Generator
from dataclasses import fields
from typing import Any

import pytest

from opconform.registry import default_registry
from opconform.results.known import stale_entries
from opconform.results.report import write_report
from opconform.results.result import JUDGED, Result
from opconform.run.target import Target
from opconform.wording import unknown
from pytest_opconform.options import Options
from pytest_opconform.summary import summarize

_FIELDS = [field.name for field in fields(Result)]


class Recorder:
    def __init__(self, config: pytest.Config, options: Options, targets: list[Target]) -> None:
        self.config, self.options, self.targets = config, options, targets
        self.results: list[Result] = []
        self.ops_seen: set[str] = set()  # in the files collected, selected or not
        self.notes: list[str] = []

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        result = getattr(item, "result", None) if call.when == "call" else None
        if isinstance(result, Result):
            # pytest-xdist carries a report's extra attributes, if they are plain.
            vars(report)["opconform"] = [getattr(result, name) for name in _FIELDS]
            if result.status == "unsupported":
                path, line, reason = str(item.path), report.location[1] or 0, result.message
                report.longrepr = path, line + 1, f"Skipped: unsupported: {reason}"
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, "opconform") and not self._is_worker:
            self.results.append(Result(*report.opconform))

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self.ops_seen.update(getattr(node, "workeroutput", {}).get("opconform_ops", ()))

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        if self._is_worker:
            ops = self.ops_seen | set(default_registry().names())
            vars(self.config)["workeroutput"]["opconform_ops"] = sorted(ops)
            return
        if self.config.getoption("collectonly"):
            return
        ran_to_the_end = exitstatus in (0, 1, 5) and not (session.shouldfail or session.shouldstop)
        status = max(self._check_names(), self._check_results(ran_to_the_end))
        if status and exitstatus in (0, 5):
            session.exitstatus = status
        if self.options.report:
            write_report(
                self.options.report, self.results, seed=self.options.seed, complete=ran_to_the_end
            )

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.results or self.notes:
            terminalreporter.section("opconform")
            for line in [*summarize(self.results), *self.notes]:
                terminalreporter.line(line)

    @property
    def _is_worker(self) -> bool:
        return hasattr(self.config, "workerinput")

    def _check_names(self) -> int:
        """Notes the ops that kernels and options name, but that nothing defines."""
        ops = self.ops_seen | set(default_registry().names())
        for target in self.targets:
            for op in sorted({kernel.op for kernel in target.kernels} - ops):
                problem = unknown("op", op, ops)
                self.notes.append(f"{target.name}: a kernel never ran, as it is for an {problem}")
        misnamed = sorted((self.options.ops or set()) - ops)
        self.notes += [f"--opconform-op: {unknown('op', op, ops)}" for op in misnamed]
        return pytest.ExitCode.USAGE_ERROR if misnamed else 0

    def _check_results(self, ran_to_the_end: bool) -> int:
        failed = False
        if self.results and not any(result.status in JUDGED for result in self.results):
            self.notes.append("No sample was judged, so the run does not pass.")
            failed = True
        # Where only some samples ran, the others may be the ones that an entry is for.
        if ran_to_the_end and not self._is_narrowed():
            for name in stale_entries(self.results):
                self.notes.append(f"stale known failure: {name} no longer fails as it says")
                failed |= self.options.strict
        return pytest.ExitCode.TESTS_FAILED if failed else 0

    def _is_narrowed(self) -> bool:
        narrowing = ("keyword", "markexpr", "lf", "deselect", "stepwise")
        by_option = any(self.config.getoption(name, None) for name in narrowing)
        return by_option or any("::" in arg for arg in self.config.args)
