"""Prints what an audit found, as a case file whose comments tell the story."""

from collections.abc import Sequence

from opconform.audit.advice import as_yaml
from opconform.audit.probe import Probe
from opconform.audit.search import Findings
from opconform.compare.outputs import Mismatch
from opconform.trial.verdict import describe_harness_error
from opconform.wording import count


def print_report(findings: Sequence[Findings], bundled: bool) -> bool:
    """Print the findings, and return whether the cases caught every bug."""
    gaps = [(found.op, gap) for found in findings for gap in found.gaps]
    if gaps:
        print("cases:")
    for op, gap in gaps:
        for fault in gap.faults:
            _comment(f"survivor: {op} {fault.bug}", "  ")
        print(as_yaml(gap.case))
    broken = {x.sample.case.location: x for found in findings for x in reversed(found.broken)}
    for place, probe in broken.items():
        _comment(f"{place}: {probe.sample.name} can catch nothing: {_why_broken(probe)}")
    # The bundled cases cover every dtype and version, so there a family's fault must show.
    idle = [(found.op, x) for found in findings for x in found.harmless if bundled and x.ops]
    for op, fault in idle:
        _comment(f"no input shows this fault, so it is wrongly declared: {op} {fault.bug}")
    caught = sum(len(found.caught) for found in findings)
    survived = sum(len(found.survivors) for found in findings)
    verdict = f"{survived:,} would get through" if survived else "none would get through"
    advice = f"; add the {count(len(gaps), 'case')} above" if gaps else ""
    tried = f"{count(caught + survived, 'bug')} in {count(len(findings), 'op')}"
    _comment(f"caught {caught:,} of {tried}: {verdict}{advice}")
    return not (gaps or broken or idle)


def _why_broken(probe: Probe) -> str:
    assert probe.problem
    if isinstance(probe.problem, Mismatch):
        return f"the reference itself fails it: {probe.problem.summary}"
    return describe_harness_error(probe.problem)


def _comment(text: str, indent: str = "") -> None:
    for line in text.splitlines():
        print(f"{indent}# {line}")
