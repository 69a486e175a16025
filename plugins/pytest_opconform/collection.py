"""Case files as collectors, and samples as tests."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from opconform import bundled
from opconform.casefile.loader import id_prefix, load_samples
from opconform.casefile.mistakes import FileError, shortest_name
from opconform.casefile.naming import safe
from opconform.casefile.sample import Sample
from opconform.results.shell import quote
from opconform.run.result import SKIPPED, Result
from opconform.run.verdict import result_for
from opconform.wording import describe_exception
from pytest_opconform.run import Bench, Run

_HOW_TO_SHRINK = "\n  for a small reproducer, add --opconform-reproduce=DIR"


def collect_file(path: Path, parent: pytest.Collector, run: Run) -> pytest.Collector | None:
    # Or what one shard has saved would be among the next one's cases.
    if run.reproducers and run.reproducers.saved(path):
        if not any(map(parent.session.isinitpath, (path, path.parent))):
            return None
    if not path.is_relative_to(bundled.FOLDER):
        # pytest would give every file that is named, and outside the rootdir, the same empty id.
        root = parent.config.rootpath
        nodeid = Path(os.path.relpath(path, root) if path.drive == root.drive else path).as_posix()
        return CaseFile.from_parent(parent, path=path, nodeid=nodeid, run=run)
    if path not in run.bundled_files and not parent.session.isinitpath(path):
        return None
    name = bundled.bundled_name(path)
    return BundledFile.from_parent(parent, name=path.name, path=path, nodeid=name, run=run)


def load_own(path: Path, config: pytest.Config, run: Run) -> list[Sample]:
    prefix = id_prefix(Path(os.path.normpath(path)), config.rootpath)
    return load_samples(path, prefix, settings=run.settings)


class _Cases(pytest.Collector):
    def __init__(self, *, run: Run, **rest: Any) -> None:
        super().__init__(**rest)
        self.run = run

    def load(self, tier: str) -> list[Sample]:
        raise NotImplementedError

    def benches_for(self, sample: Sample) -> list[Bench]:
        return self.run.benches

    @property
    def address(self) -> str:
        """How to name the file on the command line."""
        return shortest_name(self.path)

    def collect(self) -> Iterator[pytest.Item]:
        run = self.run
        # A sample that is asked for by name runs, whatever its tier.
        asked = {arg.partition("::")[2] for arg in self.config.args} - {""}
        named = {name.partition("[")[0] for name in asked}
        try:
            samples = self.load("full" if named else run.options.tier)
        except FileError as error:
            raise self.CollectError(str(error)) from None
        run.recorder.ops_seen.update(op for sample in samples for op in sample.holds)
        shared: dict[str, Any] = {}
        for sample in samples:
            if run.selects(sample) or sample.name in named:
                for bench in self.benches_for(sample):
                    name = f"{sample.name}[{safe(bench.target.name)}]"
                    # An id from a run on several targets works with just its own too.
                    name = name if len(run.benches) > 1 or name in asked else sample.name
                    item = SampleItem.from_parent(self, name=name, callobj=_sample, **shared)
                    item.bind(self, sample, bench)
                    # The same for every item of a file, and slow to work out. It is private to
                    # pytest, so a release without it only makes collection slower.
                    if fixtures := getattr(item, "_fixtureinfo", None):
                        shared = {"fixtureinfo": fixtures}
                    yield item


class CaseFile(_Cases, pytest.File):
    def load(self, tier: str) -> list[Sample]:
        samples = load_own(self.path, self.config, self.run)
        for sample in samples:
            if (other := self.run.file_of_id.setdefault(sample.id, self.path)) != self.path:
                raise self.CollectError(
                    f"{sample.case.place}: the id {sample.id!r} is also that of a sample in "
                    f"{shortest_name(other)}: rename a file, or give a --rootdir above both"
                )
        return samples


class BundledFile(_Cases):
    """Not a `pytest.File`: `--lf` would look for one of those under the rootdir."""

    def load(self, tier: str) -> list[Sample]:
        return bundled.load_bundled(self.path, self.run.settings, tier, self.run.bundled_ops)

    def benches_for(self, sample: Sample) -> list[Bench]:
        return [bench for bench in self.run.benches if all(map(bench.offers, sample.needs))]

    @property
    def address(self) -> str:
        return self.nodeid


def _sample() -> None:
    """Stands for a test function, so that autouse fixtures apply to samples."""


class _Failed(Exception):
    pass


class SampleItem(pytest.Function):
    result: Result | None = None

    def bind(self, file: _Cases, sample: Sample, bench: Bench) -> None:
        self.file, self.sample, self.bench = file, sample, bench
        self.extra_keyword_matches.update((sample.id, *sample.case.tags))

    def runtest(self) -> None:
        result = self.result = self.file.run.result_of(self.sample, self.bench, self._rerun)
        if result.status in SKIPPED:
            pytest.skip(f"{result.status}: {result.message}")
        if result.status in ("known", "differs"):
            pytest.xfail(f"{result.status}: {result.message.splitlines()[0]}")
        if result.status != "passed":
            offer = result.status == "failed" and not self.file.run.options.reproduce
            raise _Failed(result.message + _HOW_TO_SHRINK * offer)

    def opconform_result(self, call: pytest.CallInfo[None], report: pytest.TestReport) -> Result:
        """Its result; or else how a fixture, a mark or another plugin kept it from having one."""
        result, self.result = self.result, None
        if result and result.status == "failed" and hasattr(report, "wasxfail"):
            reason = report.wasxfail or "It is marked xfail."
            return result._replace(status="known", message=f"{reason}\n{result.message}")
        if result:
            return result
        error = call.excinfo and call.excinfo.value
        problem = describe_exception(error) if error else "it was not run"
        status = "unsupported" if report.skipped else "error"
        return result_for(self.sample, self.bench.target.name, status, message=problem)

    def repr_failure(self, excinfo: Any) -> Any:  # type: ignore[override]
        """The message alone: a traceback would be slow to make, and all ours."""
        if isinstance(excinfo.value, _Failed | pytest.xfail.Exception):
            return str(excinfo.value)
        return super().repr_failure(excinfo)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.sample.case.start.line - 1, self.name

    def _rerun(self) -> str:
        options, spec = self.file.run.options, self.bench.spec
        words = ["pytest", quote(f"{self.file.address}::{self.sample.name}", always=True)]
        if options.targets:
            words.append(f"--opconform-target={quote(spec.text_from(Path.cwd()))}")
        if options.seed:
            words.append(f"--opconform-seed={options.seed}")
        if options.strict:
            words.append("--opconform-strict")
        if options.known is None:
            words.append("--opconform-known=none")
        return " ".join(words)
