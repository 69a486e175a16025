"""The registry of versioned ops, which resolves every case's `op` and `opset`."""

import functools
from collections.abc import Iterator
from operator import attrgetter
from typing import Literal

from opconform.model.reserved_names import RESERVED_NAMES
from opconform_reference.catalog import bundled_ops
from opconform_reference.core.op import DEFAULT_OPSET, LATEST_OPSET, ONNX, USERS, Op


class Registry:
    """A set of versioned ops, like ONNX's schema registry. A new one is empty.

    Each entry is one version of an op, with a `name`, a `domain`, and `since`, the opset that
    introduced it. The domains are `""` (ONNX's default), `"ai.onnx.ml"`, `"com.microsoft"` and
    `"opconform"`. Changing a registry that you have made does not affect how cases are run.

    Examples:
        >>> import opconform
        >>> registry = opconform.Registry()
        >>> registry.load()
    """

    def __init__(self) -> None:
        self._ops: dict[str, dict[tuple[str, int], Op]] = {}
        self._loaded_opset = -1

    @property
    def loaded_opset(self) -> int:
        """The opset of the last `load`: 0 if it loaded every version, and -1 if there was none.

        Examples:
            >>> opconform.Registry().loaded_opset, registry.loaded_opset
            (-1, 0)
        """
        return self._loaded_opset

    def load(
        self, opset: int | None = None, *, on_duplicate: Literal["error", "skip"] = "error"
    ) -> None:
        """Add the bundled ops.

        Args:
            opset: Add only the newest version of each op at or below this opset. The default
                adds every version.
            on_duplicate: What to do with a version that is there already. With `"skip"`, repeated
                loads give the union.

        Raises:
            ValueError: A version is there already, and `on_duplicate` is `"error"`. Nothing has
                been added.

        Examples:
            >>> registry = opconform.Registry()
            >>> registry.load(opset=11)
            >>> registry.load(opset=14, on_duplicate="skip")
            >>> [op.since for op in registry.versions("Add")]
            [7, 14]
        """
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
        """Return the version of an op that is in force at an opset, or None if there is none.

        Args:
            name: The op's name.
            opset: The result is the newest version at or below this. The default has no limit.
            domain: The op's domain. It is needed only if several domains have the name.

        Examples:
            >>> op = registry.lookup("Softmax", opset=12)
            >>> op.name, op.since, op.domain
            ('Softmax', 11, '')
        """
        found = None
        for op in self.versions(name, domain):
            if found and found.domain != op.domain:
                raise ValueError(f"{name} is in several domains: say which")
            if opset is None or op.since <= opset:
                found = op
        return found

    def versions(self, name: str, domain: str | None = None) -> list[Op]:
        """Return the registered versions of an op, oldest first.

        Args:
            name: The op's name.
            domain: Look only in this domain. The default looks in all.

        Examples:
            >>> [op.since for op in registry.versions("Softmax")]
            [1, 11, 13]
        """
        domain = ONNX if domain == "ai.onnx" else domain
        ops = [op for op in self._ops.get(name, {}).values() if domain in (None, op.domain)]
        return sorted(ops, key=attrgetter("since"))

    def names(self) -> list[str]:
        """Return the names of the registered ops, in alphabetical order.

        Examples:
            >>> registry.names()[:2]
            ['Abs', 'Acos']
        """
        return sorted(name for name, versions in self._ops.items() if versions)

    def register(self, op: Op) -> None:
        """Add one version of an op.

        Args:
            op: The version, as another registry's `lookup` returns it.

        Raises:
            ValueError: That version is there already.

        Examples:
            >>> small = opconform.Registry()
            >>> small.register(registry.lookup("Relu"))
            >>> small.names()
            ['Relu']
        """
        if not isinstance(op, Op):
            raise TypeError(f"register takes an op, as `lookup` returns it, not {op!r}")
        self._refuse_duplicate(op)
        self._ops.setdefault(op.name, {})[op.domain, op.since] = op

    def deregister(self, name: str, since: int, domain: str | None = None) -> None:
        """Remove one version of an op.

        Args:
            name: The op's name.
            since: The opset that introduced the version.
            domain: The op's domain. It is needed only if several domains have the name.

        Raises:
            KeyError: That version is not registered.

        Examples:
            >>> registry.deregister("Softmax", 13)
            >>> registry.lookup("Softmax").since
            11
        """
        op = self.lookup(name, since, domain)
        if op is None or op.since != since:
            raise KeyError(f"version {since} of {name} is not registered")
        del self._ops[name][op.domain, since]

    def unload(self) -> None:
        """Remove every op, and set `loaded_opset` back to -1.

        Examples:
            >>> registry.unload()
            >>> registry.names()
            []
        """
        self._ops.clear()
        self._loaded_opset = -1

    def __iter__(self) -> Iterator[Op]:
        return (op for name in self.names() for op in self.versions(name))

    def __len__(self) -> int:
        return sum(map(len, self._ops.values()))

    def _refuse_duplicate(self, op: Op) -> None:
        if (op.domain, op.since) in self._ops.get(op.name, {}):
            raise ValueError(f"version {op.since} of {op.name} is already registered")


def binding_op(registry: Registry, name: str, opset: int | None = None) -> Op | None:
    """Return the op that a name must mean: the user's own, or a bundled one that is reserved."""
    op = registry.lookup(name, opset)
    return op if op and (op.domain == USERS or name in RESERVED_NAMES) else None


def usual_version(registry: Registry, name: str) -> Op | None:
    """Return an op as it is at the default opset, or its first version if it came later."""
    return registry.lookup(name, DEFAULT_OPSET) or next(iter(registry.versions(name)), None)


def op_of_node(registry: Registry, domain: str, op_type: str, opset: int | None) -> Op | None:
    """Return the op that a node of an ONNX model holds."""
    domain = ONNX if domain == "ai.onnx" else domain
    if domain and (op := registry.lookup(f"{domain}.{op_type}")):
        return op
    op = registry.lookup(op_type, opset if domain == ONNX else None)
    return op if op and node_domain(op) == domain else None


def node_domain(op: Op) -> str:
    """Return the domain that an op's node has in an ONNX model."""
    if op.domain == USERS:
        return op.name.rpartition(".")[0]
    # ONNX Runtime has put this op of its own in the default domain.
    return ONNX if op.name == "SimplifiedLayerNormalization" else op.domain


@functools.cache
def default_registry() -> Registry:
    """The bundled ops, and those that users have added with `reference`."""
    registry = Registry()
    registry.load()
    return registry
