"""Folds pytest's lists of failures, which take quadratic time, into one entry for each cause."""

import contextlib
import copy
from collections.abc import Generator, Iterator
from typing import Any

import pytest

from opconform.model.result import Result
from opconform.results.causes import group_by_cause
from opconform.results.summary import CAUSES_SHOWN

_FEW = 10  # so many failures all print


class FailureLists:
    """Only the terminal's lists change: its counts, JUnit XML and `--lf` keep every failure."""

    def __init__(self) -> None:
        self.failures: list[tuple[Result, pytest.TestReport]] = []
        self._whole: dict[str, list[Any]] = {}

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> Generator[None]:
        stats = terminalreporter.stats
        self._whole = {key: stats[key] for key in ("failed", "error") if key in stats}
        with _holding(stats, {key: self._fold(each) for key, each in self._whole.items()}):
            return (yield)

    @pytest.hookimpl(wrapper=True, trylast=True, specname="pytest_terminal_summary")
    def pytest_terminal_summary_of_other_plugins(self, terminalreporter: Any) -> Generator[None]:
        with _holding(terminalreporter.stats, self._whole):
            return (yield)

    def _fold(self, reports: list[Any]) -> list[Any]:
        listed = set(map(id, reports))
        ours = [(result, report) for result, report in self.failures if id(report) in listed]
        if len(ours) <= _FEW:
            return reports
        listed -= {id(report) for _, report in ours}
        folded = [report for report in reports if id(report) in listed]
        report_of = {id(result): report for result, report in ours}
        for cause in group_by_cause(result for result, _ in ours)[:CAUSES_SHOWN]:
            example = copy.copy(report_of[id(cause.example)])
            if len(cause.results) > 1:
                example.longrepr = f"{cause}. For example:\n{example.longreprtext}"
            folded.append(example)
        return folded


@contextlib.contextmanager
def _holding(stats: dict[str, list[Any]], lists: dict[str, list[Any]]) -> Iterator[None]:
    before = {key: stats[key] for key in lists}
    stats.update(lists)
    try:
        yield
    finally:
        stats.update(before)
