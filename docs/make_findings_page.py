"""Writes findings.md from the files in findings/, and puts the counts of bugs in the README.

To add a finding, append it to findings/RUNTIME.yaml and run this script. Its keys are:

op or case  The ops, or the id of a bundled graph case, such as fusion/smallest/relu-clip.
class       bug, documented, refusal or unclear, as findings/page.template defines them.
versions    The releases that show it. It is open if the file's `current` is among them.
seen_on     Optional. The processors, if they matter. It starts with "Arm" for Arm.
input, gives, right, reason
            A small input, the runtime's result, the right one, and why that is right.
note        Where it is documented, or what ONNX leaves unclear. Those two classes need it.
cause       Optional. Bugs of one runtime that have the same text here count as one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

DOCS = Path(__file__).parent
README = DOCS.parent / "README.md"
HEADLINE = re.compile(r"(?<=\[found )\d+( bugs\]\(docs/findings\.md\)\D+)\d+")

CLASSES = ("bug", "documented", "refusal", "unclear")
REQUIRED = {"class", "versions", "input", "gives", "right", "reason"}
OPTIONAL = {"op", "case", "seen_on", "note", "cause"}

Finding = dict[str, Any]


@dataclass(frozen=True)
class Runtime:
    name: str
    current: str
    findings: list[Finding]

    def of_class(self, name: str) -> list[Finding]:
        return [finding for finding in self.findings if finding["class"] == name]

    def open_bugs(self) -> list[Finding]:
        return [bug for bug in self.of_class("bug") if self.current in bug["versions"]]

    def fixed_bugs(self) -> list[Finding]:
        return [bug for bug in self.of_class("bug") if self.current not in bug["versions"]]


def problems(finding: Finding) -> Iterator[str]:
    for key in sorted(REQUIRED - finding.keys()):
        yield f"`{key}` is missing"
    for key in sorted(finding.keys() - REQUIRED - OPTIONAL):
        yield f"`{key}` is not a key"
    for key, value in finding.items():
        if key == "versions":
            if not (value and isinstance(value, list)):
                yield "`versions` must be a list of releases"
        elif not (isinstance(value, str) and re.fullmatch(r"[^|\n]+", value)):
            yield f"`{key}` must be one line of text without a |; quote it if it has brackets"
    if ("op" in finding) == ("case" in finding):
        yield "it needs either `op` or `case`"
    if finding.get("class") not in CLASSES:
        yield f"`class` must be one of {', '.join(CLASSES)}"
    if finding.get("class") in ("documented", "unclear") and "note" not in finding:
        yield "its class needs a `note`"
    if "cause" in finding and finding.get("class") != "bug":
        yield "only a bug has a `cause`"


def load(path: Path) -> Runtime:
    # The base loader keeps every scalar as it is written, so that 1.20 does not become 1.2.
    data = yaml.load(path.read_text("utf-8"), yaml.BaseLoader)
    for number, finding in enumerate(data["findings"], 1):
        if found := list(problems(finding)):
            raise ValueError(f"{path.name}, finding {number}: {'; '.join(found)}")
    return Runtime(data["runtime"], data["current"], data["findings"])


def load_all() -> list[Runtime]:
    """The runtimes in alphabetical order, but with those that have no open bug last."""
    runtimes = [load(path) for path in DOCS.glob("findings/*.yaml")]
    return sorted(runtimes, key=lambda runtime: (not runtime.open_bugs(), runtime.name))


def distinct(bugs: Sequence[Finding]) -> int:
    """The number of bugs, in which rows that share a cause count once."""
    return len({bug.get("cause", index) for index, bug in enumerate(bugs)})


def on_arm(finding: Finding) -> bool:
    return str(finding.get("seen_on")).startswith("Arm")


def counts(runtime: Runtime) -> list[int]:
    """The figures in the summary table's columns."""
    current = distinct(runtime.open_bugs())
    arm_only = current - distinct([bug for bug in runtime.open_bugs() if not on_arm(bug)])
    fixed = distinct(runtime.of_class("bug")) - current
    return [current, arm_only, fixed, *(len(runtime.of_class(name)) for name in CLASSES[1:])]


def headline(runtimes: Sequence[Runtime]) -> tuple[int, int]:
    """The number of bugs, and of those in a current release."""
    return (
        sum(distinct(runtime.of_class("bug")) for runtime in runtimes),
        sum(distinct(runtime.open_bugs()) for runtime in runtimes),
    )


def row(cells: Sequence[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def summary(runtimes: Sequence[Runtime]) -> Iterator[str]:
    for runtime in runtimes:
        link = f"[{runtime.name}](#{runtime.name.lower().replace(' ', '-')})"
        yield row([link, runtime.current, *counts(runtime)])
    yield row(["all", "", *map(sum, zip(*map(counts, runtimes), strict=True))])


def subject(finding: Finding) -> str:
    return str(finding.get("op") or f"`{finding['case']}`")


def remarks(finding: Finding) -> str:
    cause = finding.get("cause") and f"Shared cause: {finding['cause']}"
    return ". ".join(filter(None, [finding.get("note"), cause]))


COLUMNS: dict[str, Callable[[Finding], str]] = {
    "op or case": subject,
    "seen in": lambda x: ", ".join(x["versions"]) + (f"; {x['seen_on']}" if "seen_on" in x else ""),
    "input": lambda x: x["input"],
    "it gives": lambda x: x["gives"],
    "the suite expects": lambda x: x["right"],
    "because": lambda x: x["reason"],
    "note": remarks,
}


def table(findings: Sequence[Finding]) -> Iterator[str]:
    columns = {title: cell for title, cell in COLUMNS.items() if any(map(cell, findings))}
    yield row(list(columns))
    yield "|---" * len(columns) + "|"
    for finding in sorted(findings, key=lambda x: ("case" in x, subject(x).lower())):
        yield row([cell(finding) for cell in columns.values()])


def section(runtime: Runtime) -> Iterator[str]:
    on_x86 = [bug for bug in runtime.open_bugs() if not on_arm(bug)]
    groups = {
        "open bugs in single ops": [bug for bug in on_x86 if "op" in bug],
        "open bugs in graphs": [bug for bug in on_x86 if "case" in bug],
        "open bugs on Arm": [bug for bug in runtime.open_bugs() if on_arm(bug)],
        "fixed bugs": runtime.fixed_bugs(),
        "documented behaviour": runtime.of_class("documented"),
        "refusals": runtime.of_class("refusal"),
        "where ONNX is unclear": runtime.of_class("unclear"),
    }
    yield f"\n## {runtime.name}"
    for title, findings in groups.items():
        if findings:
            yield f"\n### {runtime.name}: {title}\n"
            yield from table(findings)


def page(runtimes: Sequence[Runtime]) -> str:
    template = (DOCS / "findings" / "page.template").read_text("utf-8")
    bugs, current = headline(runtimes)
    return template.format(
        bugs=bugs,
        current=current,
        summary="\n".join(summary(runtimes)),
        sections="\n".join(line for runtime in runtimes for line in section(runtime)),
    )


def main() -> None:
    runtimes = load_all()
    (DOCS / "findings.md").write_text(page(runtimes), "utf-8")
    bugs, current = headline(runtimes)
    readme, found = HEADLINE.subn(rf"{bugs}\g<1>{current}", README.read_text("utf-8"))
    if found != 1:
        raise SystemExit("README.md needs one sentence like '[found N bugs](docs/findings.md), M'.")
    README.write_text(readme, "utf-8")
    print(f"{bugs} bugs, of which {current} are in a current release")


if __name__ == "__main__":
    main()
