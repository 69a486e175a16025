"""The verdict on one sample and one target, as the report holds it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

STATUSES = ("passed", "failed", "known", "differs", "inconclusive", "unsupported", "error")
JUDGED = ("passed", "failed", "known", "differs")
SKIPPED = ("inconclusive", "unsupported")
FAILING = ("failed", "error")
KINDS = (
    "value",
    "shape",
    "dtype",
    "structure",
    "exception",
    "accepted",
    "crash",
    "timeout",
    "memory",
)


class Result(NamedTuple):
    """Plain Python values only: it crosses processes, and becomes JSON."""

    id: str
    case: str
    op: str
    opset: int
    dtype: str
    target: str
    status: str
    kind: str | None = None
    message: str = ""
    tolerance_used: float | None = None  # by the element that came nearest to failing; 1 is all
    max_error: float | None = None  # absolute; None if it is not finite, or no value is wrong
    vacuous: bool = False  # all zeros would have passed
    # The known-failure entries that match its id, each with whether it bears that entry out.
    known_entries: Mapping[str, bool] = {}
    picture: dict[str, Any] | None = None  # of where the wrong elements lie
    nodes: list[list[Any]] | None = None  # of a whole model: name, op, status, share used, why
    reproducer: dict[str, Any] | None = None
