"""Keeps this shard's part of the tests. It imports nothing heavy until there is work to divide."""

import os
import zlib
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from opconform.model.sample import Sample

WHOLE = (1, 1)
_KEY = "opconform_shard"
_INDEX, _TOTAL, _STATUS = "TEST_SHARD_INDEX", "TEST_TOTAL_SHARDS", "TEST_SHARD_STATUS_FILE"
# Those of pytest-shard (which Bazel's wrappers of pytest use), pytest-split and pytest-test-groups.
_OTHER_SHARDERS = ("num_shards", "splits", "test-group-count")


def sharded_by_another(config: pytest.Config) -> bool:
    return any(str(config.getoption(name, 1) or 1) != "1" for name in _OTHER_SHARDERS)


class Sharder:
    """Does nothing until `settle` says that the run has cases, or an option of ours.

    So Bazel's variables leave any other run alone: it has its own way to shard, or else Bazel is
    right to say that it can't, and installing this plugin must change neither.
    """

    NAME = "opconform-sharder"

    def __init__(self, config: pytest.Config, asked: tuple[int, int] | None) -> None:
        self.config, self.asked = config, asked
        self.shard = WHOLE  # until it is settled
        self.left_out: list[pytest.Item] = []  # selected, but for other shards
        self.selected = 0
        # A worker on another machine has not the controller's environment.
        environment = getattr(config, "workerinput", {}).get(_KEY, os.environ)
        self.bazel = {name: environment[name] for name in (_INDEX, _TOTAL) if name in environment}
        if asked and asked[1] > 1 and sharded_by_another(config):
            raise pytest.UsageError("another plugin shards this run too: use one of the two")

    def settle(self) -> None:
        if self.asked:
            self.shard = self.asked
        elif _TOTAL in self.bazel and not sharded_by_another(self.config):
            self.shard = self._bazel_shard()
            if os.environ.get(_STATUS) and not hasattr(self.config, "workerinput"):
                Path(os.environ[_STATUS]).touch()
        if self.shard != WHOLE and self.config.getoption("lf", False):
            raise pytest.UsageError(
                "--lf collects only what failed here, which can't be divided again: "
                "drop it, or give --opconform-shard=1/1"
            )

    def _bazel_shard(self) -> tuple[int, int]:
        index, total = self.bazel.get(_INDEX, ""), self.bazel[_TOTAL]
        if total in ("", "0"):
            return WHOLE
        if not (index.isdecimal() and total.isdecimal() and int(index) < int(total)):
            raise pytest.UsageError(f"{_INDEX}={index} is no shard of {_TOTAL}={total}, from 0")
        return int(index) + 1, int(total)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None]:
        index, shards = self.shard
        if shards == 1:
            return (yield)
        self._hide_bazel()
        # Before -k and other plugins have their say, so that none can move a test.
        collected = list(items)
        places = dict(zip(map(id, collected), _places(collected, shards), strict=True))
        yield
        self.selected = len(items)
        own: list[pytest.Item] = []
        for item in items:
            place = places.get(id(item)) or zlib.crc32(item.nodeid.encode()) % shards + 1
            (own if place == index else self.left_out).append(item)
        items[:] = own
        self.config.hook.pytest_deselected(items=self.left_out)
        return None

    def _hide_bazel(self) -> None:
        """Hide Bazel's shard variables, so that no conftest.py or nested runner divides the part
        again.
        """
        if _TOTAL in os.environ:
            patch = pytest.MonkeyPatch()
            patch.setenv(_INDEX, "0")
            patch.setenv(_TOTAL, "1")
            self.config.add_cleanup(patch.undo)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[_KEY] = self.bazel

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        # Only a worker that has found cases selects anything; the controller may have seen none.
        if selected := getattr(node, "workeroutput", {}).get(_KEY):
            self.selected = selected
            self.settle()

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        if hasattr(self.config, "workeroutput"):
            self.config.workeroutput[_KEY] = self.selected
        if self.selected and exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK


def _places(items: list[pytest.Item], shards: int) -> list[int]:
    from opconform.results.shards import TEST_COST, divide, estimated_cost
    from pytest_opconform.items import SampleItem

    # A sample's targets stay together, as they share its inputs and its reference's result.
    names = [item.sample.id if isinstance(item, SampleItem) else item.nodeid for item in items]
    costs = dict.fromkeys(names, 0)
    for name, item in zip(names, items, strict=True):
        sample = sample_of(item)
        costs[name] += estimated_cost(sample) if sample else TEST_COST
    places = divide(costs, shards)
    return [places[name] for name in names]


def sample_of(item: pytest.Item) -> "Sample | None":
    """Return the sample of a case file's test, or of a test that takes the fixture."""
    from opconform.model.sample import Sample

    callspec = getattr(item, "callspec", None)
    holder = callspec.params.get("opconform_sample") if callspec else item
    sample = getattr(holder, "sample", None)
    return sample if isinstance(sample, Sample) else None
