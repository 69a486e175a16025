"""Chooses the failures that get a reproducer, and shows how the shrinking goes."""

import time
from pathlib import Path

import pytest

from opconform.casefile.read.sample_builder import Settings
from opconform.execute.in_process import Executor
from opconform.model.result import Result
from opconform.reproduce.reproducer import make_reproducer
from opconform.reproduce.standalone import CASE_FILE
from opconform.results.causes import cause_key
from opconform.trial.materialized import MaterializedSample
from opconform.trial.specimen import Specimen
from opconform.wording import count, describe_exception
from pytest_opconform.progress import say

MOST_REPRODUCERS = 100
_SECONDS_BETWEEN_LINES = 2.0


class Reproducers:
    """One for each cause and op, in each process."""

    def __init__(self, config: pytest.Config, settings: Settings, folder: Path) -> None:
        self.config, self.settings, self.folder = config, settings, folder
        self.causes: set[tuple[str | None, ...]] = set()
        if not hasattr(config, "workerinput"):
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise pytest.UsageError(f"--opconform-reproduce: {error}") from None

    def saved(self, path: Path) -> bool:
        return path.name == CASE_FILE and path.resolve().parent.parent == self.folder.resolve()

    def add_to(
        self, result: Result, materialized: MaterializedSample, executor: Executor
    ) -> Result:
        if result.status != "failed" or (key := (*cause_key(result), result.op)) in self.causes:
            return result
        self.causes.add(key)
        if len(self.causes) > MOST_REPRODUCERS:
            summary = f"none, as this process has made its limit of {MOST_REPRODUCERS}"
            return result._replace(reproducer={"summary": summary})
        shown = time.monotonic()

        def progress(best: Specimen, attempts: int) -> None:
            nonlocal shown
            if attempts == 1 or time.monotonic() - shown > _SECONDS_BETWEEN_LINES:
                shown = time.monotonic()
                size = count(best.size, "input element")
                say(self.config, f"shrinking {result.id}: {size} at attempt {attempts}")

        try:
            reproducer = make_reproducer(materialized, executor, self.settings, progress)
        except Exception as error:  # the verdict matters more than its reproducer
            reproducer = {"summary": f"none, as making it raised {describe_exception(error)}"}
        return result._replace(reproducer=reproducer)
