"""The options. Each is also an ini key, which the command line overrides."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pytest

# Name: the form of its value (None for a switch), and its help.
_OPTIONS: dict[str, tuple[str | None, str]] = {
    "target": ("T", "a target's name, module:attr or path.py:attr; may be repeated (numpy)"),
    "bundled": (None, "add the bundled suite; with no path given, run only that"),
    "op": ("A,B", "only these ops, and graphs that hold one of them"),
    "tier": ("quick|full", "a full run includes the quick cases (quick)"),
    "seed": ("N", "the seed of all generated values (0)"),
    "strict": (None, "advisory differences and stale known failures fail the run"),
    "known": ("FILE", "known failures; may be repeated; `none` turns all off"),
    "shard": ("I/N", "run part I of N, from 1"),
    "report": ("FILE.json", "write the report"),
    "reproduce": ("DIR", "shrink a failure of each cause, and save it there as a case file"),
    "isolate": ("yes|no", "run kernels in a worker process (yes, unless --pdb)"),
    "timeout": ("SECONDS", "how long an isolated kernel may take over one sample (60)"),
    "compile-time": ("SECONDS", "how much longer its first call may take (4 timeouts)"),
    "max-bytes": ("N", "the limit on one sample's size; K, M and G may follow (1G)"),
}
_REPEATED = ("target", "op", "known")


def add_options(parser: pytest.Parser) -> None:
    group = parser.getgroup("opconform", "conformance tests for ML kernels")
    for name, (form, help_text) in _OPTIONS.items():
        if form is None:
            group.addoption(
                f"--opconform-{name}", action="store_true", default=None, help=help_text
            )
            parser.addini(_key(name), help_text, type="bool", default=None)
        else:
            action = "append" if name in _REPEATED else "store"
            group.addoption(f"--opconform-{name}", action=action, metavar=form, help=help_text)
            kind: Any = "linelist" if name in _REPEATED else "string"
            parser.addini(_key(name), help_text, type=kind, default=None)


def _key(name: str) -> str:
    return f"opconform_{name.replace('-', '_')}"


@dataclass(frozen=True)
class Options:
    targets: tuple[str, ...]
    target_folder: Path
    bundled: bool
    ops: frozenset[str] | None
    tier: str
    seed: int
    strict: bool
    known: tuple[Path, ...] | None  # None turns the built-in ones off too
    shard: tuple[int, int] | None
    report: Path | None
    reproduce: Path | None
    isolate: bool
    timeout: float
    compile_time: float | None
    max_bytes: int | None


def read_options(config: pytest.Config) -> Options:
    def given(name: str) -> Any:
        value = config.getoption(_key(name))
        try:
            return config.getini(_key(name)) if value is None else value
        except (TypeError, ValueError) as error:
            raise pytest.UsageError(f"{_key(name)}: {error}") from None

    def folder(name: str) -> Path:
        """Return the folder that an option's path is relative to, which is where it was written."""
        if config.getoption(_key(name)) is None and config.inipath:
            return config.inipath.parent
        return config.invocation_params.dir

    def path(name: str, text: str) -> Path:
        # A shell leaves a tilde after `=` as it is.
        return folder(name) / os.path.expanduser(text)

    def read(name: str, convert: Callable[[str], Any], default: Any) -> Any:
        if (value := given(name)) is None:
            return default
        try:
            return convert(str(value).strip())
        except (KeyError, ValueError):
            form = _OPTIONS[name][0]
            raise pytest.UsageError(f"--opconform-{name} takes {form}, not {value!r}") from None

    ops = [name for each in given("op") or () for name in each.replace(",", " ").split()]
    known = given("known") or ()
    debugging = config.getoption("usepdb", False) or config.getoption("trace", False)
    return Options(
        targets=tuple(dict.fromkeys(given("target") or ())),
        target_folder=folder("target"),
        bundled=bool(given("bundled")),
        ops=frozenset(ops) or None,
        tier=read("tier", {"quick": "quick", "full": "full"}.__getitem__, "quick"),
        seed=read("seed", int, 0),
        strict=bool(given("strict")),
        known=None if "none" in known else tuple(path("known", each) for each in known),
        shard=read("shard", _shard, None),
        report=read("report", partial(path, "report"), None),
        reproduce=read("reproduce", partial(path, "reproduce"), None),
        isolate=read("isolate", _yes_or_no, True) and not debugging,
        timeout=read("timeout", _positive, 60.0),
        compile_time=read("compile-time", _not_negative, None),
        max_bytes=read("max-bytes", _bytes, None),
    )


def _yes_or_no(text: str) -> bool:
    return {"yes": True, "true": True, "no": False, "false": False}[text.lower()]


def _shard(text: str) -> tuple[int, int]:
    index, shards = map(int, text.split("/"))
    if not 1 <= index <= shards:
        raise pytest.UsageError(f"--opconform-shard takes I/N with I from 1 to N, not {text!r}")
    return index, shards


def _positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def _not_negative(text: str) -> float:
    return float(text) and _positive(text)


def _bytes(text: str) -> int:
    from opconform.casefile.syntax.limits import byte_count

    return byte_count(text)
