"""The registry of versioned ops, which resolves every case's `op` and `opset`."""

import functools
from collections.abc import Iterator
from operator import attrgetter
from typing import Literal

from opconform_reference.catalog import bundled_ops
from opconform_reference.core.op import (
    LATEST_OPSET,
    ONNX,
    Op,
)


class Registry:
    """Maps (domain, name, since-version) to ops."""

    def __init__(self) -> None:
        self._ops: dict[str, dict[tuple[str, int], Op]] = {}
        self._loaded_opset = -1

    @property
    def loaded_opset(self) -> int:
        """-1 before any `load`; 0 after loading every version; else the opset last loaded."""
        return self._loaded_opset

    def load(
        self, opset: int | None = None, *, on_duplicate: Literal["error", "skip"] = "error"
    ) -> None:
        """Add every version of the bundled ops, or only the versions in force at an opset."""
        if on_duplicate not in ("error", "skip"):
            raise ValueError(f"on_duplicate must be 'error' or 'skip', not {on_duplicate!r}")
        if opset is not None and not 0 <= opset <= LATEST_OPSET:
            raise ValueError(f"opset must be from 1 to {LATEST_OPSET}, not {opset}")
        ops = list(bundled_ops())
        if opset:
            # The opset is the default domain's. Later versions replace earlier ones.
            in_force = (op for op in ops if op.domain != ONNX or op.since <= opset)
            ops = list({op.name: op for op in in_force}.values())
        if on_duplicate == "error":
            for op in ops:
                self._refuse_duplicate(op)
        for op in ops:
            self._ops.setdefault(op.name, {}).setdefault((op.domain, op.since), op)
        self._loaded_opset = opset or 0

    def lookup(self, name: str, opset: int | None = None, domain: str | None = None) -> Op | None:
        """The greatest loaded version at or below `opset`."""
        found = None
        for op in self.versions(name, domain):
            if found and found.domain != op.domain:
                raise ValueError(f"{name} is in several domains: say which")
            if opset is None or op.since <= opset:
                found = op
        return found

    def versions(self, name: str, domain: str | None = None) -> list[Op]:
        """The loaded versions of an op, oldest first."""
        domain = ONNX if domain == "ai.onnx" else domain
        ops = [op for op in self._ops.get(name, {}).values() if domain in (None, op.domain)]
        return sorted(ops, key=attrgetter("since"))

    def names(self) -> list[str]:
        return sorted(name for name, versions in self._ops.items() if versions)

    def register(self, op: Op) -> None:
        """Add one version of an op, as `lookup` returns it."""
        if not isinstance(op, Op):
            raise TypeError(f"register takes an op, as `lookup` returns it, not {op!r}")
        self._refuse_duplicate(op)
        self._ops.setdefault(op.name, {})[op.domain, op.since] = op

    def deregister(self, name: str, since: int, domain: str | None = None) -> None:
        op = self.lookup(name, since, domain)
        if op is None or op.since != since:
            raise KeyError(f"version {since} of {name} is not registered")
        del self._ops[name][op.domain, since]

    def unload(self) -> None:
        self._ops.clear()
        self._loaded_opset = -1

    def __iter__(self) -> Iterator[Op]:
        return (op for name in self.names() for op in self.versions(name))

    def __len__(self) -> int:
        return sum(map(len, self._ops.values()))

    def _refuse_duplicate(self, op: Op) -> None:
        if (op.domain, op.since) in self._ops.get(op.name, {}):
            raise ValueError(f"version {op.since} of {op.name} is already registered")


@functools.cache
def default_registry() -> Registry:
    """The bundled ops, and those that users have added with `reference`."""
    registry = Registry()
    registry.load()
    return registry
