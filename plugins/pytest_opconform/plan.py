"""What a run sets out to do, as its report states it. The process that collects works it out."""

import importlib.metadata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pytest

from opconform import bundled
from opconform.results.census import census, sample_name, total
from opconform.results.identity import (
    describe_target,
    digest_of_cases,
    digest_of_files,
    this_platform,
)
from opconform.results.known import built_in_files
from opconform.target.target import Target
from pytest_opconform.items import SampleItem
from pytest_opconform.options import Options
from pytest_opconform.sharding import Sharder, sample_of, sharded_by_another


def make_plan(
    session: pytest.Session, options: Options, targets: Sequence[Target], sharder: Sharder
) -> dict[str, Any]:
    """Return a report's `run`, `assigned` and `platforms`."""
    assigned, others = _work(session.items), _work(sharder.left_out)
    known = [*(options.known or ()), *(path for x in targets for path in built_in_files(x))]
    samples = filter(None, map(sample_of, [*session.items, *sharder.left_out]))
    run = {
        "opconform": importlib.metadata.version("opconform"),
        "targets": sorted(map(describe_target, targets), key=lambda each: str(each["name"])),
        "cases": digest_of_cases(samples),
        "known": digest_of_files([] if options.known is None else known),
        "strict": options.strict,
        "narrowed": _is_narrowed(session.config, options),
        "selected": {key: total([assigned[key], others[key]]) for key in assigned},
    }
    return {"run": run, "assigned": assigned, "platforms": [this_platform()]}


def _work(items: Sequence[pytest.Item]) -> dict[str, Any]:
    samples = {
        (item.nodeid, sample_name(item.sample.id, item.loaded.target.name))
        for item in items
        if isinstance(item, SampleItem)
    }
    tests = {item.nodeid for item in items if not isinstance(item, SampleItem)}
    return {"samples": census(name for _, name in samples), "tests": census(tests)}


def _is_narrowed(config: pytest.Config, options: Options) -> bool:
    narrowing = ("keyword", "markexpr", "lf", "deselect", "stepwise")
    by_option = bool(options.ops) or any(config.getoption(name, None) for name in narrowing)
    by_name = any("::" in arg or bundled.FOLDER in Path(arg).parents for arg in config.args)
    return by_option or by_name or sharded_by_another(config)
