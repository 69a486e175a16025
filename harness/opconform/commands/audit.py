"""Run deliberately wrong kernels against cases, and list the bugs that would get through.

The output is itself a case file, whose cases catch those bugs. Without a path, the bundled suite
is audited. Graphs without `op` are left out.
"""

import argparse
import sys
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from opconform.bundled import bundled_files
from opconform.casefile.read.sample_builder import Settings
from opconform.commands import UsageError
from opconform.commands._project import add_loading_arguments, open_project, samples_of
from opconform.model.mistakes import FileError
from opconform.model.registry import default_registry
from opconform.model.sample import Sample
from opconform.wording import count, unknown

if TYPE_CHECKING:
    from opconform.audit.search import Findings

# An op's name, and whether a graph defines it.
_ByOp = dict[tuple[str, bool], list[Sample]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="case files, or folders of them")
    parser.add_argument("--op", metavar="A,B", help="only these ops")
    parser.add_argument("--tier", choices=("quick", "full"), default="quick")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    add_loading_arguments(parser)


def run(options: argparse.Namespace) -> int:
    from opconform.audit.report import print_report

    files = open_project(options.paths, options)
    ops = [name.strip() for name in options.op.split(",")] if options.op else None
    try:
        by_op = _load(files or bundled_files(ops, graphs=False), options)
    except FileError as error:
        print(error, file=sys.stderr)
        return 1
    names = {name for name, _ in by_op}
    for name in ops or ():
        if name not in names:
            known = default_registry().names()
            problem = f"no case tests {name}" if name in known else None
            raise UsageError(problem or unknown("op", name, {*names, *known}))
    selected = [samples for (name, _), samples in by_op.items() if ops is None or name in ops]
    findings = []
    for index, samples in enumerate(selected, 1):
        if found := _audit(samples, options, bundled=not files):
            findings.append(found)
            tried = count(len(found.caught) + len(found.survivors), "bug")
            progress = (
                f"[{index}/{len(selected)}] {found.op}: caught {len(found.caught)} of {tried}"
            )
            print(progress, file=sys.stderr)
    if not findings:
        raise UsageError(f"nothing to audit: no case of the {options.tier} tier has an `op`")
    return 0 if print_report(findings, bundled=not files) else 1


def _load(files: Iterable[Path], options: argparse.Namespace) -> _ByOp:
    """Load samples by op. A graph without `op` stands for no kernel, and is left out."""
    by_op: _ByOp = {}
    for path in files:
        for sample in samples_of(path, options, options.seed):
            if sample.op and not sample.variation:
                by_op.setdefault((sample.op.name, bool(sample.graph)), []).append(sample)
    return by_op


def _audit(samples: list[Sample], options: argparse.Namespace, bundled: bool) -> "Findings | None":
    from opconform.audit.search import audit_op

    tiers = ("quick", options.tier)
    audited = [sample for sample in samples if sample.case.tier in tiers]
    spare = [sample for sample in samples if sample.case.tier not in tiers]
    if not audited:
        return None
    if not bundled and not audited[0].graph:
        name = audited[0].op_name
        spare += _load(bundled_files([name], graphs=False), options).get((name, False), [])
    settings = Settings(default_registry(), options.seed, options.max_bytes)
    # A user's reference may warn of the odd inputs that it is tried on.
    with warnings.catch_warnings(action="ignore"):
        return audit_op(audited, spare, settings)
