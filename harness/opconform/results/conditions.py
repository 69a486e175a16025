"""The `when` of a known failure: the targets, versions and machines that it holds for."""

import fnmatch
import functools
import importlib
import platform
from collections.abc import Callable

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from opconform.casefile.syntax.node import Node
from opconform.target.target import Target

Condition = Callable[[Target], bool]

_SAME = {"amd64": "x86_64", "arm64": "aarch64", "macos": "darwin", "fma": "fma3"}


def read_conditions(node: Node) -> tuple[Condition, ...]:
    """Read the conditions of `when`, which must all hold.

    A list holds if any of its values does.
    """
    fields = node.fields(_READERS, "a mapping of conditions")
    return tuple(
        functools.partial(_any_holds, [_READERS[key](each) for each in value.one_or_more()])
        for key, value in fields.items()
    )


def _any_holds(conditions: list[Condition], target: Target) -> bool:
    return any(holds(target) for holds in conditions)


def _version(node: Node) -> Condition:
    text = node.text("a version range")
    try:
        versions = SpecifierSet(f"=={text}.*" if text[:1].isdigit() else text)
    except InvalidSpecifier:
        raise node.expected('a version range, such as ">=1.30,<1.33"') from None

    def holds(target: Target) -> bool:
        try:
            return versions.contains(Version(str(target.version)), prereleases=True)
        except InvalidVersion:
            return False

    return holds


def _target(node: Node) -> Condition:
    glob = node.text("a target's name")
    return lambda target: fnmatch.fnmatchcase(target.name, glob)


def _platform(actual: Callable[[], str]) -> Callable[[Node], Condition]:
    def read(node: Node) -> Condition:
        name = _plain(node.text())
        return lambda _: name == _plain(actual())

    return read


def _cpu(node: Node) -> Condition:
    """Read the feature flags that a processor must have, or after `!`, must lack."""
    texts = [each.strip() for each in node.text("a feature flag").split(",")]
    wanted = {_plain(text.removeprefix("!")): not text.startswith("!") for text in texts}
    return lambda _: all((flag in _cpu_features()) == has for flag, has in wanted.items())


@functools.cache
def _cpu_features() -> frozenset[str]:
    found = importlib.import_module("numpy._core._multiarray_umath").__cpu_features__
    return frozenset(_plain(name) for name, present in found.items() if present)


def _plain(name: str) -> str:
    return _SAME.get(name.lower(), name.lower()).replace("_", "")


_READERS: dict[str, Callable[[Node], Condition]] = {
    "version": _version,
    "target": _target,
    "machine": _platform(platform.machine),
    "system": _platform(platform.system),
    "cpu": _cpu,
}
