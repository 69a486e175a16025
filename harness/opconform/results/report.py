"""The JSON report of a run."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from opconform.results.result import Result

FORMAT = 1


def write_report(path: Path, results: Iterable[Result], *, seed: int, complete: bool) -> None:
    ordered = sorted(results, key=lambda result: (result.id, result.target))
    report = {
        "format": FORMAT,
        "seed": seed,
        "shard": [1, 1],
        "complete": complete,
        "results": [asdict(result) for result in ordered],
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(report, allow_nan=False), "utf-8")
