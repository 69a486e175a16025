"""Saves and prints what a search has found."""

import sys
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path

from opconform.casefile.read.sample_builder import Settings
from opconform.execute.in_process import Executor
from opconform.reproduce.reproducer import make_reproducer, save_reproducer
from opconform.results.causes import Cause
from opconform.searching.search import Finding, Group, Search
from opconform.wording import count, describe_exception, shorten

_HEADINGS: dict[Group, str] = {
    "new": "New failures",
    "lookalike": "Failures that look like known ones",
    "refused": "Refusals of variations",
    "error": "Samples that could not be judged",
    "known": "Known failures",
}
_WORDS = {
    "passed": "passed",
    "new": "failed",
    "lookalike": "like known failures",
    "refused": "refused",
    "known": "known",
    "differs": "different where the result is open",
    "inconclusive": "inconclusive",
    "unsupported": "unsupported",
    "error": "not judged",
}


def title_of(finding: Finding) -> str:
    if finding.group == "known":
        return shorten(finding.reason, 200)
    cause = Cause([finding.result])
    symptoms = f" ({', '.join(sorted(finding.symptoms))})" * bool(finding.symptoms)
    return f"{cause.ops}: {cause.title}{symptoms}"


def save_reproducers(
    search: Search, executor: Executor, settings: Settings, folder: Path | None
) -> dict[str, str]:
    """Shrink and save a sample of each cause. Return, by its id, where it is or why it is not."""
    saved: dict[str, str] = {}
    if not folder:
        return saved
    wanted = [x for x in search.findings.values() if x.group in ("new", "lookalike", "refused")]
    for index, finding in enumerate(wanted, 1):
        name = finding.result.id
        print(f"[{index}/{len(wanted)}] shrinking {name}", file=sys.stderr)
        try:
            made = make_reproducer(finding.materialized, executor, settings, lambda *_: None)
            place = f"{save_reproducer(made, folder)}, with " if "files" in made else ""
            saved[name] = place + made["summary"]
        except KeyboardInterrupt:
            break
        except Exception as error:  # the finding matters more than its reproducer
            saved[name] = f"none, as making it raised {describe_exception(error)}"
    return saved


def print_report(
    search: Search, saved: Mapping[str, str], deaths: Sequence[str], examples: int
) -> None:
    for group, heading in _HEADINGS.items():
        findings = [each for each in search.findings.values() if each.group == group]
        if findings:
            print(f"{heading}, {count(len(findings), 'cause')}:\n")
        for finding in sorted(findings, key=lambda each: -each.count):
            print(f"  {count(finding.count, 'sample')}: {title_of(finding)}")
            if group != "known":
                print(textwrap.indent(_details(finding, saved), "    "), end="\n\n")
        if findings and group == "known":
            print()
    for death in deaths:
        print(death)
    statuses = search.statuses
    tally = ", ".join(f"{statuses[key]:,} {word}" for key, word in _WORDS.items() if statuses[key])
    tried = f"{search.examples_tried:,} of {count(examples, 'example')}"
    print(f"Ran {tried}, and judged {count(search.variations_judged, 'variation')}: {tally}.")
    if statuses["new"] and not saved:
        print("For small reproducers, add --reproduce DIR.")
    if not (search.variations_judged or statuses["new"]):
        print("No variation was judged, so the search says nothing about the target.")


def _details(finding: Finding, saved: Mapping[str, str]) -> str:
    result = finding.result
    lines = [result.id, result.message]
    if finding.reason:
        lines.append(f"  looks like: {finding.reason}")
    if result.id in saved:
        lines.append(f"  reproducer: {saved[result.id]}")
    return "\n".join(lines)


def exit_status(search: Search, deaths: Sequence[str], strict: bool) -> int:
    statuses = search.statuses
    if deaths or statuses["new"] or (strict and (statuses["lookalike"] or statuses["refused"])):
        return 1
    return 2 if statuses["error"] or not search.variations_judged else 0
