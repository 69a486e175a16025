"""`SampleItem`: one sample on one target, as a pytest test."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from opconform.model.result import FAILING, SKIPPED, Result
from opconform.model.sample import Sample
from opconform.results.shell import quote
from opconform.runner import LoadedTarget
from opconform.trial.verdict import result_for
from opconform.wording import describe_exception
from pytest_opconform.options import Options

_HOW_TO_SHRINK = "\n  for a small reproducer, add --opconform-reproduce=DIR"


class _Failed(Exception):
    pass


class SampleItem(pytest.Function):
    result: Result | None = None

    def bind(
        self,
        sample: Sample,
        loaded: LoadedTarget,
        run: Callable[[Sample, LoadedTarget], Result],
        options: Options,
        address: str,
    ) -> None:
        """Give the test its sample and target.

        `address` names the sample's file on the command line.
        """
        self.sample, self.loaded = sample, loaded
        self._run, self._options, self._address = run, options, address
        self.extra_keyword_matches.update((sample.id, *sample.case.tags))

    def runtest(self) -> None:
        result = self._run(self.sample, self.loaded)
        if result.status not in ("passed", *SKIPPED):
            result = result._replace(message=f"{result.message}\n  rerun: {self._rerun()}")
        self.result = result
        if result.status in SKIPPED:
            pytest.skip(f"{result.status}: {result.message}")
        if result.status in ("known", "differs"):
            pytest.xfail(f"{result.status}: {result.message.splitlines()[0]}")
        if result.status != "passed":
            offer = result.status == "failed" and not self._options.reproduce
            raise _Failed(result.message + _HOW_TO_SHRINK * offer)

    def opconform_result(self, call: pytest.CallInfo[None], report: pytest.TestReport) -> Result:
        """Return the test's result, or say how a fixture, a mark or a plugin kept it from having
        one.
        """
        result, self.result = self.result, None
        if result and result.status in FAILING and hasattr(report, "wasxfail"):
            reason = report.wasxfail or "It is marked xfail."
            return result._replace(status="known", message=f"{reason}\n{result.message}")
        if result:
            return result
        error = call.excinfo and call.excinfo.value
        problem = describe_exception(error) if error else "it was not run"
        status = "unsupported" if report.skipped else "error"
        return result_for(self.sample, self.loaded.target.name, status, message=problem)

    def repr_failure(self, excinfo: Any) -> Any:  # type: ignore[override]
        """Show the message alone, since a traceback would be slow to make and would hold only our
        code.
        """
        if isinstance(excinfo.value, _Failed | pytest.xfail.Exception):
            return str(excinfo.value)
        return super().repr_failure(excinfo)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.sample.case.location.line - 1, self.name

    def _rerun(self) -> str:
        options, spec = self._options, self.loaded.spec
        words = ["pytest", quote(f"{self._address}::{self.sample.name}", always=True)]
        if options.targets:
            target = spec.text_from(self.config.invocation_params.dir)
            words.append(f"--opconform-target={quote(target)}")
        # A seed of 0 on the command line may have overridden another in the settings.
        if options.seed or self.config.getoption("--opconform-seed"):
            words.append(f"--opconform-seed={options.seed}")
        for name in ("--opconform-timeout", "--opconform-compile-time", "--opconform-max-bytes"):
            if given := self.config.getoption(name):
                words.append(f"{name}={quote(given)}")
        if options.strict:
            words.append("--opconform-strict")
        if options.known is None:
            words.append("--opconform-known=none")
        return " ".join(words)
