"""Case files as pytest's collectors."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from opconform import bundled
from opconform.casefile.expand.naming import safe
from opconform.casefile.loader import id_prefix, load_samples
from opconform.model.mistakes import FileError, shortest_name
from opconform.model.sample import Sample
from opconform.runner import LoadedTarget
from pytest_opconform.items import SampleItem
from pytest_opconform.run import Run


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

    def targets_for(self, sample: Sample) -> list[LoadedTarget]:
        return self.run.targets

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
        address = self.address
        for sample in samples:
            if run.selects(sample) or sample.name in named:
                for loaded in self.targets_for(sample):
                    name = f"{sample.name}[{safe(loaded.target.name)}]"
                    # An id from a run on several targets works with just its own too.
                    name = name if len(run.targets) > 1 or name in asked else sample.name
                    item = SampleItem.from_parent(self, name=name, callobj=_sample, **shared)
                    item.bind(sample, loaded, run.result_of, run.options, address)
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
                    f"{sample.case.location}: the id {sample.id!r} is also that of a sample in "
                    f"{shortest_name(other)}: rename a file, or give a --rootdir above both"
                )
        return samples


class BundledFile(_Cases):
    """Not a `pytest.File`: `--lf` would look for one of those under the rootdir."""

    def load(self, tier: str) -> list[Sample]:
        return bundled.load_bundled(self.path, self.run.settings, tier, self.run.bundled_ops)

    def targets_for(self, sample: Sample) -> list[LoadedTarget]:
        return [loaded for loaded in self.run.targets if all(map(loaded.offers, sample.needs))]

    @property
    def address(self) -> str:
        return self.nodeid


def _sample() -> None:
    """Stand in for a test function, so that autouse fixtures apply to samples."""
