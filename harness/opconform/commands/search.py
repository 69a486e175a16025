"""Keep drawing new variations of cases, and list the ways in which a target gets them wrong.

Without a path, the bundled cases are searched. It exits 1 if it finds a new failure, and 2 if it
could not judge.
"""

import argparse
import math
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from opconform import bundled
from opconform.casefile.read.sample_builder import Settings
from opconform.commands import UsageError
from opconform.commands._project import add_loading_arguments, open_project, samples_of
from opconform.model.mistakes import FileError
from opconform.model.registry import default_registry
from opconform.model.sample import KINDS, Sample
from opconform.target.loading import TargetError, TargetSpec
from opconform.wording import count, unknown

if TYPE_CHECKING:
    from opconform.runner import LoadedTarget
    from opconform.searching.search import Search

_SECONDS_BETWEEN_LINES = 5.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="case files, or folders of them")
    add_loading_arguments(parser, target_help="the target to search; required")
    add("--seconds", type=seconds, default=60.0, metavar="N", help="how long to search (60)")
    add("--op", metavar="A,B", help="only the samples that hold one of these ops")
    add("--tier", choices=("quick", "full"), default="quick", help="the cases to start from")
    add("--vary", metavar="A,B", help="these kinds of variation, whatever the cases say")
    add("--seed", type=int, default=0, metavar="N", help="another seed draws other variations")
    add("--reproduce", type=Path, metavar="DIR", help="save a shrunk case of each cause here")
    known = "a file of known failures; `none` turns off the built-in ones"
    add("--known", action="append", default=[], metavar="FILE", help=known)
    add("--strict", action="store_true", help="fail for refusals and lookalikes of known failures")
    add("--timeout", type=seconds, default=60.0, metavar="N", help="for one sample (60)")


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def run(options: argparse.Namespace) -> int:
    from opconform.runner import Runner, RunOptions
    from opconform.searching.precedents import Precedents
    from opconform.searching.report import exit_status, print_report, save_reproducers
    from opconform.searching.search import Search

    if len(options.target) != 1:
        raise UsageError("name one target to search, such as --target kernels.py:target")
    kinds = tuple(_names(options.vary))
    for kind in (each for each in kinds if each not in KINDS):
        raise UsageError(unknown("kind of variation", kind, KINDS))
    files = open_project(options.paths, options)
    known = None if "none" in options.known else [Path(each) for each in options.known]
    runner = Runner(
        RunOptions(isolate=True, timeout=options.timeout, compile_time=None, known=known)
    )
    settings = Settings(default_registry(), options.seed, options.max_bytes)
    try:
        loaded = runner.load(TargetSpec(options.target[0], Path.cwd()))
        own = [x for path in files for x in samples_of(path, options, options.seed)]
        examples = _examples(own, loaded, settings, options)
        if options.reproduce:
            options.reproduce.mkdir(parents=True, exist_ok=True)
        precedents = Precedents(runner, loaded, [*own, *examples], settings)
        search = Search(runner, loaded, examples, precedents, settings, kinds)
        _show_progress(search, options.seconds)
        saved = save_reproducers(search, loaded.executor, settings, options.reproduce)
    except (TargetError, FileError) as error:
        raise UsageError(str(error)) from None
    finally:
        deaths = runner.close()
    print_report(search, saved, deaths, len(examples))
    return exit_status(search, deaths, options.strict)


def _names(text: str | None) -> list[str]:
    return [name.strip() for name in text.split(",")] if text else []


def _examples(
    own: list[Sample], loaded: "LoadedTarget", settings: Settings, options: argparse.Namespace
) -> list[Sample]:
    """Return the samples to vary. Invalid input has no variations."""
    ops, samples = _names(options.op), list(own)
    names = sorted({*settings.registry.names(), *(op for sample in samples for op in sample.holds)})
    for op in (each for each in ops if each not in names):
        raise UsageError(unknown("op", op, names))
    if not options.paths:
        offered = frozenset(filter(loaded.offers, ops or names))
        for path in bundled.bundled_files(offered):
            samples += bundled.load_bundled(path, settings, options.tier, offered)
    examples = [
        sample
        for sample in samples
        if not (sample.error or sample.variation or sample.model)
        and options.tier in ("full", sample.case.tier)
        and all(map(loaded.offers, sample.needs))
        and not (ops and sample.holds.isdisjoint(ops))
    ]
    if not examples:
        problem = f"no valid sample of the {options.tier} tier has an op of {loaded.target.name}"
        raise UsageError(f"nothing to search: {problem}")
    return examples


def _show_progress(search: "Search", allowed: float) -> None:
    """Run the search. Ctrl-C ends it early, and keeps what it has found."""
    from opconform.searching.report import title_of

    start = shown = time.monotonic()
    try:
        for finding in search.run(allowed):
            now = time.monotonic()
            if finding and finding.group == "new":
                print(f"[{now - start:.0f} s] new: {title_of(finding)}", file=sys.stderr)
            if now - shown > _SECONDS_BETWEEN_LINES:
                shown, judged = now, count(search.variations_judged, "variation")
                print(f"[{now - start:.0f} s] {judged} so far", file=sys.stderr)
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
