"""Finds the variation that a sample of a case with `vary` stands for."""

import functools
from dataclasses import replace

from opconform.compare.outputs import Mismatch
from opconform.execute.in_process import Executor
from opconform.model.sample import KINDS, Sample
from opconform.trial.judge import Match
from opconform.trial.materialized import MaterializedSample
from opconform.trial.specimen import Specimen
from opconform.trial.trial import Trial
from opconform.varying.change import listed
from opconform.varying.judging import run_variation
from opconform.varying.variations import Options, Variation, Variations


def variation_for(sample: Sample) -> Variation | None:
    """Return None if the example has too few valid variations to give this sample one."""
    assert sample.variation
    found = _variations(_Example(sample.variation.example), sample.variation.kinds).get(
        sample.variation.number
    )
    if found is None:
        return None
    return replace(found, specimen=found.specimen.changed(id=sample.id, name=sample.name))


def run_and_describe(variation: Variation, trial: Trial, executor: Executor) -> Match:
    """Run a variation's trial. A failure says what was varied, and how a case rules that out."""
    try:
        return run_variation(trial, executor)
    except Mismatch as mismatch:
        mismatch.details.append(f"varied: {variation.description}")
        kinds = sorted({each.kind for each in variation.changes} & {*KINDS})
        kept = sorted({name for each in variation.changes for name in each.arguments})
        ways = [f"leave {' or '.join(kinds)} out of `vary`"] * bool(kinds)
        ways += [f"write `keep: true` on {listed(kept)}"] * bool(kept)
        if ways and not mismatch.advisory:
            mismatch.details.append(f"if the kernel's contract forbids this: {', or '.join(ways)}")
        raise


class _Example:
    """Makes a sample hashable by its identity, since its attrs are not."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample

    def __hash__(self) -> int:
        return id(self.sample)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Example) and other.sample is self.sample


@functools.lru_cache(maxsize=2)
def _variations(example: _Example, kinds: tuple[str, ...]) -> Variations:
    sample = example.sample
    specimen = Specimen(sample, MaterializedSample(sample).inputs)
    return Variations(specimen, Options(kinds, seed=sample.seed))
