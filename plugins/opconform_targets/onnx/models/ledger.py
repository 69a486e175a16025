"""`Ledger`: what has been found about each node of a model, and the result that follows from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from opconform.compare.outputs import Mismatch
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import describe_sample
from opconform.wording import count, shorten
from opconform_targets.onnx.models.graph import Node

_NAMED = 5
_NOT_JUDGED = ("unsupported", "error")


class Entry(NamedTuple):
    status: str
    used: float | None = None
    why: str = ""  # if it was not judged, or did not pass


class Fault(NamedTuple):
    node: Node
    mismatch: Mismatch
    sample: MaterializedSample | None  # the node, or its run, on the inputs that it had


class Ledger:
    def __init__(self, nodes: Sequence[Node]) -> None:
        self.entries = dict.fromkeys(nodes, Entry("unsupported", why="it was not reached"))
        self.first_fault: Fault | None = None  # the others' tensors are not kept
        self.runs = 0  # that were judged
        self.notes: list[str] = []

    def add_fault(
        self, nodes: Sequence[Node], mismatch: Mismatch, sample: MaterializedSample | None
    ) -> None:
        """Note a wrong node, or a run that is wrong together, which counts against its last."""
        first, node = self.first_fault, nodes[-1]
        what = describe_sample(sample.sample) if sample else node.op_type
        where = f"node {node.name!r} is wrong"
        if len(nodes) > 1:
            where = f"nodes {nodes[0].name!r} to {node.name!r} are right alone but wrong together"
        self.entries[node] = Entry("failed", why=f"{where}: {mismatch.summary}")
        if not first or node.place < first.node.place:
            about = f"it is node {node.place + 1:,} of {len(self.entries):,}: {what}"
            details = [about, *mismatch.details]
            mismatch = replace(mismatch, summary=self.entries[node].why, details=details)
            self.first_fault = Fault(node, replace(mismatch, advisory=False), sample)

    def with_status(self, *statuses: str) -> list[Node]:
        return [node for node, entry in self.entries.items() if entry.status in statuses]

    @property
    def unjudged(self) -> list[Node]:
        return self.with_status(*_NOT_JUDGED)

    @property
    def used(self) -> float:
        return max((entry.used or 0.0 for entry in self.entries.values()), default=0.0)

    def rows(self) -> list[list[Any]]:
        """Return the nodes as the report holds them."""
        return [
            [node.name, node.op_type, x.status, x.used and round(x.used, 4), shorten(x.why, 300)]
            for node, x in self.entries.items()
        ]

    def lines(self) -> Iterator[str]:
        """Yield the counts of the nodes, and name those that did not pass."""
        statuses = Counter(entry.status for entry in self.entries.values())
        counts = ", ".join(f"{number:,} {status}" for status, number in statuses.most_common())
        runs = f"; {count(self.runs, 'short run')} judged together too" * bool(self.runs)
        yield f"of {count(len(self.entries), 'node')}: {counts or 'none'}{runs}"
        if self.used:
            nearest = max(self.entries, key=lambda node: self.entries[node].used or 0.0)
            yield f"most tolerance used: {self.used:.0%}, by {nearest.name!r}"
        if later := self.with_status("failed")[1:]:
            yield f"also wrong, on the inputs that they got: {_names(later)}"
        by_reason: dict[str, list[Node]] = {}
        for node in self.unjudged:
            by_reason.setdefault(self.entries[node].why.partition("\n")[0], []).append(node)
        for reason, nodes in list(by_reason.items())[: 2 * _NAMED]:
            yield f"not judged ({shorten(reason, 200)}): {_names(nodes)}"
        yield from (f"note: {note}" for note in self.notes)


def _names(nodes: Sequence[Node]) -> str:
    named = ", ".join(repr(node.name) for node in nodes[:_NAMED])
    return named + f" and {len(nodes) - _NAMED:,} more" * (len(nodes) > _NAMED)
