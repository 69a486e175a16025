"""Gathers results, from this process or from pytest-xdist's workers, and closes the run."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import Any

import pytest

from opconform.model.mistakes import shortest_name
from opconform.model.result import FAILING, SKIPPED, Result
from opconform.results.census import census, census_of_results
from opconform.results.merge import differences
from opconform.results.report import Report, platforms_of, write_report
from opconform.results.summary import closing_notes, summarize
from opconform.target.target import Target
from opconform.wording import count, unknown
from pytest_opconform.checks import CHECKS
from pytest_opconform.options import Options
from pytest_opconform.plan import make_plan
from pytest_opconform.sharding import Sharder
from pytest_opconform.summary import FailureLists

_RAN_TO_THE_END = (0, 1, 5)
_HOW_TO_NAME = ". The option takes the next word as its file: write --opconform-report=report.json"


def only_lists(config: pytest.Config) -> bool:
    listing = ("collectonly", "setuponly", "showfixtures", "show_fixtures_per_test")
    return any(config.getoption(name, False) for name in listing)


def reserve_report(config: pytest.Config, options: Options, shard: tuple[int, int]) -> None:
    """Refuse a bad report path early, and clear any earlier report, in case this run is killed."""
    if options.report and not (hasattr(config, "workerinput") or only_lists(config)):
        gaps = ["it was killed, or is still running, or could not start"]
        try:
            write_report(options.report, Report(options.seed, shard, False, gaps=gaps))
        except OSError as error:
            problem = f"can't write the report {options.report}: {error}"
            raise pytest.UsageError(problem + _HOW_TO_NAME * options.report.is_file()) from None


class Recorder:
    def __init__(
        self, config: pytest.Config, options: Options, targets: list[Target], sharder: Sharder
    ) -> None:
        self.config, self.options, self.targets, self.sharder = config, options, targets, sharder
        self.ops_seen: set[str] = set()  # in the files collected, selected or not
        self.notes: list[str] = []
        self.deaths: list[str] = []  # of workers, where no sample's result tells of it
        self._is_worker = hasattr(config, "workerinput")
        self._results: dict[tuple[str, str], Result] = {}  # by node id and sample id
        self._checks: dict[str, list[str]] = {}  # what the fixture's `check` found, by node id
        self._finished: set[str] = set()
        self._other_failures: set[str] = set()
        self._uncollected: set[str] = set()
        self._plans: list[dict[str, Any]] = []  # one from each process that collects
        self._lists = FailureLists()
        config.pluginmanager.register(self._lists)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._uncollected.add(report.nodeid)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if not only_lists(self.config):
            self._plans.append(make_plan(session, self.options, self.targets, self.sharder))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if call.when == "call" and (checks := item.stash.get(CHECKS, None)):
            vars(report)["opconform_checks"] = list(checks)
        ends_the_sample = call.when == "call" or (call.when == "setup" and not report.passed)
        if ends_the_sample and (result_of := getattr(item, "opconform_result", None)):
            result = result_of(call, report)
            # pytest-xdist carries a report's extra attributes, if they are plain.
            vars(report)["opconform"] = tuple(result)
            if result.status in SKIPPED and not hasattr(report, "wasxfail"):
                path, line, reason = str(item.path), report.location[1] or 0, result.message
                report.longrepr = path, line + 1, f"Skipped: {result.status}: {reason}"
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if self._is_worker or str(report.outcome) == "rerun":  # pytest-rerunfailures will try again
            return
        if report.when == "teardown":
            self._finished.add(report.nodeid)
        if checks := getattr(report, "opconform_checks", None):
            self._checks[report.nodeid] = checks
        result = self._record(report) if hasattr(report, "opconform") else None
        if report.failed:
            if result and result.status in FAILING:
                self._lists.failures.append((result, report))
            else:
                self._other_failures.add(report.nodeid)

    def _record(self, report: Any) -> Result:
        result = Result._make(report.opconform)
        if result.reproducer:
            result = self._save_reproducer(result, dict(result.reproducer))
        earlier = self._results.get(key := (report.nodeid, result.id))
        # With `--dist=each` a sample runs on every worker, and a failure on any must count.
        if not (earlier and earlier.status in FAILING):
            self._results[key] = result
        return result

    def _save_reproducer(self, result: Result, reproducer: dict[str, Any]) -> Result:
        from opconform.reproduce.reproducer import saved_for_report

        where = result.id
        if "files" in reproducer and self.options.reproduce:
            try:
                reproducer, path = saved_for_report(reproducer, self.options.reproduce)
                where = shortest_name(path)
            except OSError as error:
                reproducer = {"summary": f"none, as it can't be saved: {error}"}
        reproducer.pop("files", None)
        self.notes.append(f"reproducer: {where}: {reproducer['summary']}")
        return result._replace(reproducer=reproducer)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        if output := getattr(node, "workeroutput", {}).get("opconform"):
            self.ops_seen.update(output["ops"])
            self._plans += output["plans"]
            self.deaths += output["deaths"]

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        self.ops_seen.update(op for target in self.targets for op in target.registry.names())
        if self._is_worker:
            output = {"ops": sorted(self.ops_seen), "plans": self._plans, "deaths": self.deaths}
            vars(self.config)["workeroutput"]["opconform"] = output
            return
        if only_lists(self.config):
            return
        # A file that could not be read may be the one that defines an op.
        misnamed = not self._uncollected and self._check_names()
        report = self._report(exitstatus)
        closing = closing_notes(report)
        self.notes += [f"the run fails: {death}" for death in self.deaths]
        self.notes += [note.text for note in closing]
        status = 4 if misnamed else int(bool(self.deaths) or any(note.fails for note in closing))
        if self.options.report:
            self.notes += [f"the report is incomplete: {gap}" for gap in report.gaps]
            status = status or int(not report.complete)
            try:
                write_report(self.options.report, report)
            except OSError as error:
                self.notes.append(f"can't write the report {self.options.report}: {error}")
                status = 4
        if status and exitstatus in (0, 5):
            session.exitstatus = pytest.ExitCode(status)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._results or self.notes:
            terminalreporter.section("opconform")
            for line in [*summarize(list(self._results.values())), *self.notes]:
                terminalreporter.line(line)

    def _check_names(self) -> bool:
        """Note the ops that kernels and options name but nothing defines, and return if an option
        does.
        """
        ops = self.ops_seen
        for target in self.targets:
            for op in sorted({kernel.op for kernel in target.kernels} - ops):
                problem = unknown("op", op, ops)
                self.notes.append(f"{target.name}: a kernel never ran, as it is for an {problem}")
        misnamed = sorted((self.options.ops or set()) - ops)
        problems = [f"--opconform-op: {unknown('op', op, ops)}" for op in misnamed]
        self.notes += problems
        self._other_failures.update(problems)
        return bool(misnamed)

    def _report(self, exitstatus: int) -> Report:
        failures = sorted(self._other_failures | self._uncollected | set(self.deaths))
        if exitstatus == 1 and not (failures or self._lists.failures):
            failures = ["pytest, for a reason of another plugin's"]
        results = list(self._results.values())
        blank = Report(self.options.seed, self.sharder.shard, False, results, [], failures)
        checks = Counter(status for each in self._checks.values() for status in each)
        blank = replace(blank, fixture_checks=dict(sorted(checks.items())) or None)
        views = [replace(blank, **plan) for plan in self._plans] or [blank]
        gaps = list(self._gaps(views, exitstatus))
        return replace(views[0], complete=not gaps, gaps=gaps, platforms=platforms_of(views))

    def _gaps(self, views: list[Report], exitstatus: int) -> Iterator[str]:
        """Describe what the report lacks.

        `views` holds it as each process that collected would have it.
        """
        for name in sorted(self._uncollected):
            yield f"{name or 'the session'} could not be collected"
        if exitstatus not in _RAN_TO_THE_END and not self._uncollected:
            yield f"pytest was stopped, with exit status {int(exitstatus)}"
        if not (assigned := views[0].assigned):
            yield "no collection of the tests was finished"
            return
        for difference in sorted({x for view in views for x in differences(view, views[0])}):
            yield f"a worker ran something else than the others: {difference}"
        tests = self._finished - {nodeid for nodeid, _ in self._results}
        for noun, ran in (("sample", census_of_results(views[0].results)), ("test", census(tests))):
            if ran != (given := assigned[f"{noun}s"]):
                yield f"{ran['count']:,} of its {count(given['count'], noun)} ran"
