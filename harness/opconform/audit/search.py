"""Audits one op: which faults its samples catch, and which case would catch each of the rest.

A fault counts only if some valid sample, a witness, shows it. Without one it can't be told from a
right kernel: it changes nothing, or stays within the bound, or within what is left open.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from opconform.audit.accompanied import AccompaniedProbe
from opconform.audit.advice import spellings
from opconform.audit.catalog import faults_for
from opconform.audit.fault import Fault
from opconform.audit.probe import Probe, is_binding
from opconform.casefile.read.sample_builder import Settings
from opconform.model.sample import Sample
from opconform.varying.redrawn import Scope, size_of, variations
from opconform_reference.core.tolerance import AUTO

_WITNESSES = 600  # about how many are tried for an op
_LEAST_VARIATIONS = 150
# Elements. Only faults that a family wrote for this op are worth a search among larger samples.
_LARGE, _LARGEST = 2**14, 2**20 + 2**10  # the second has room for the result of a sum of 2^20
_MOST_TENSORS = 32  # in a witness's outputs: each entry of a map is one, and slow to judge


@dataclass(frozen=True, eq=False)
class Gap:
    """Faults that get through, and the case that catches them."""

    faults: list[Fault]
    case: dict[str, Any]
    probe: Probe  # of that case


@dataclass
class Findings:
    op: str
    caught: list[Fault] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    harmless: list[Fault] = field(default_factory=list)  # no witness was found
    broken: list[Probe] = field(default_factory=list)  # samples that the right kernel fails

    @property
    def survivors(self) -> list[Fault]:
        return [fault for gap in self.gaps for fault in gap.faults]


def audit_op(samples: Sequence[Sample], spare: Sequence[Sample], settings: Settings) -> Findings:
    """Find which faults the samples of one op catch, and a case for each of the rest.

    `spare` holds other samples of the same op, which may catch what these miss.
    """
    findings = Findings(samples[0].op_name)
    alive = faults_for(samples)
    for sample in sorted(filter(is_binding, samples), key=size_of):
        probe = AccompaniedProbe(sample)
        if probe.problem:
            findings.broken.append(probe)
        findings.caught += _take_caught(alive, probe)
    scope = Scope(samples)
    for sample in _candidates(samples, spare, scope, settings.seed):
        worthwhile = [fault for fault in alive if fault.ops or size_of(sample) <= _LARGE]
        probe = AccompaniedProbe(sample)
        if not worthwhile:
            break
        if probe.tensor_count > _MOST_TENSORS:
            continue
        for fault in worthwhile:
            if fault in alive and probe.catches(fault.kernel):
                # The plain form is the better advice, where it will do.
                for witness in (AccompaniedProbe(scope.plain(sample)), probe):
                    if fault in alive and witness.catches(fault.kernel):
                        findings.gaps += _confirmed(fault, alive, witness, settings)
    _drop_needless(findings.gaps)
    if any(sample.tolerance != AUTO for sample in samples):
        for gap in findings.gaps:
            gap.case["tolerance"] = "auto"  # in case the file has another default
    findings.harmless = alive
    return findings


def _take_caught(alive: list[Fault], probe: Probe) -> list[Fault]:
    caught = [fault for fault in alive if probe.catches(fault.kernel)]
    alive[:] = [fault for fault in alive if fault not in caught]
    return caught


def _drop_needless(gaps: list[Gap]) -> None:
    """Remove each suggested case whose faults the other suggestions catch too."""
    for gap in list(gaps):
        later = gaps[gaps.index(gap) + 1 :]
        heirs = [next((x for x in later if x.probe.catches(f.kernel)), None) for f in gap.faults]
        if all(heirs):
            gaps.remove(gap)
            for heir, fault in zip(filter(None, heirs), gap.faults, strict=True):
                heir.faults.append(fault)


def _candidates(
    samples: Sequence[Sample], spare: Sequence[Sample], scope: Scope, seed: int
) -> list[Sample]:
    """Return samples that might catch a missed fault, the smallest first."""
    loosened = [each for each in samples if each.tolerance != AUTO or each.expect]
    others = [x for each in filter(is_binding, [*loosened, *spare]) for x in scope.adopt(each)]
    number = max(_WITNESSES - len(others) - 4 * len(samples), _LEAST_VARIATIONS)
    # What an advisory case tests is left open, and so it is in its variations.
    found = [*others, *variations([*filter(is_binding, samples)] or others, scope, number, seed)]
    return sorted((each for each in found if size_of(each) <= _LARGEST), key=size_of)


def _confirmed(fault: Fault, alive: list[Fault], witness: Probe, settings: Settings) -> list[Gap]:
    """Return the witness as a case, if it still catches the fault after it is written and read."""
    name = "-".join(re.findall(r"[a-z0-9]+", f"{witness.sample.op_name} {fault.bug}".lower()))
    for case, probe in spellings(witness, name, settings):
        if probe.catches(fault.kernel):
            return [Gap(_take_caught(alive, probe), case, probe)]
    return []
