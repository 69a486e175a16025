"""Groups failures by cause."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from opconform.model.result import Result
from opconform.wording import count, shorten

# For these kinds the words say what happened; for the others they only give this sample's numbers.
_TOLD_IN_WORDS = ("exception", "crash", "memory", None)
_TITLES = {
    "value": "wrong values",
    "shape": "wrong shape",
    "dtype": "wrong dtype",
    "structure": "wrong structure",
    "accepted": "invalid input accepted",
    "timeout": "timed out",
}
# From the worst on: a wrong result goes unnoticed, where a refusal at least says so.
_HEADINGS = {
    "wrong results": ("value", "shape", "dtype", "structure"),
    "crashes, hangs and memory faults": ("crash", "timeout", "memory"),
    "refusals with an exception": ("exception",),
    "invalid input that is accepted": ("accepted",),
    "errors of a case or an adapter": (None,),
}
_HEADING_OF = {kind: heading for heading, kinds in _HEADINGS.items() for kind in kinds}
_NUMBER = re.compile(r"0x[0-9a-fA-F]+|-?\d+(\.\d+)?(e[-+]?\d+)?")
_NUMBERS = re.compile(r"([\[({])[N, ]*([\])}])")
_DTYPES = re.compile(r"got dtype (\w+), expected (\w+)")
_FOLDERS = re.compile(r"(?<!\S)/(?:[\w.+-]+/)+(?=[\w.+-]+:\d)")  # of a runtime's own source files
_ORDER = ("failed", "error", "differs", "known")


@dataclass(frozen=True)
class Cause:
    results: list[Result]

    @cached_property
    def example(self) -> Result:
        """A result whose reproducer was saved, or else one that says why not, or a small one."""

        def rank(result: Result) -> tuple[bool, bool, int, str]:
            reproducer = result.reproducer or {}
            return "folder" not in reproducer, not reproducer, len(result.id), result.id

        return min(self.results, key=rank)

    @property
    def heading(self) -> str:
        return _HEADING_OF[self.example.kind]

    @property
    def ops(self) -> str:
        ops = sorted({result.op for result in self.results})
        shown = ", ".join(shorten(op) for op in ops[:3])
        return f"{shown} and {count(len(ops) - 3, 'other op')}" if len(ops) > 3 else shown

    @property
    def title(self) -> str:
        example = self.example
        if example.status != "known" and example.kind in _TITLES:
            return ": ".join(filter(None, [_TITLES[example.kind], _wrong_dtype(example)]))
        return shorten(_FOLDERS.sub("", problem_of(example)), 200) or example.kind or example.status

    def __str__(self) -> str:
        samples = count(len(self.results), "sample")
        return f"{self.ops} on {self.example.target}, {samples}: {self.title}"


def problem_of(result: Result) -> str:
    """The message's first line, less the description of the sample; or a known failure's reason."""
    line = result.message.partition("\n")[0]
    return line if result.status == "known" else line.split(f" on {result.target}: ", 1)[-1]


def _wrong_dtype(result: Result) -> str:
    found = result.kind == "dtype" and _DTYPES.search(problem_of(result))
    return f"{found[1]} for {found[2]}" if found else ""


def gist(text: str) -> str:
    """Without the numbers and shapes, in which failures of one cause differ."""
    return _NUMBERS.sub(r"\1\2", _NUMBER.sub("N", text[:1000]))


def cause_key(result: Result) -> tuple[str | None, ...]:
    if result.status == "known":
        return result.target, result.status, problem_of(result)
    if wrong_dtype := _wrong_dtype(result):  # a runtime that lacks a dtype does so in every op
        return result.target, result.status, result.kind, "", wrong_dtype
    words = gist(problem_of(result)) if result.kind in _TOLD_IN_WORDS else ""
    # The same exception is one cause in any op; two ops that crash have a fault each.
    op = "" if words and result.kind in ("exception", None) else result.op
    return result.target, result.status, result.kind, op, words


def group_by_cause(results: Iterable[Result]) -> list[Cause]:
    """Of those that neither passed nor were unsupported: the worst first, and larger groups."""
    groups: dict[tuple[str | None, ...], list[Result]] = {}
    for result in results:
        if result.status in _ORDER:
            groups.setdefault(cause_key(result), []).append(result)

    def rank(cause: Cause) -> tuple[int, int, int, str, str]:
        example = cause.example
        heading = list(_HEADINGS).index(cause.heading) if example.status == "failed" else 0
        return (
            _ORDER.index(example.status),
            heading,
            -len(cause.results),
            example.id,
            example.target,
        )

    return sorted(map(Cause, groups.values()), key=rank)
