"""Finds the variation that a sample of a case with `vary` stands for."""

import functools
import warnings
from dataclasses import replace

from opconform.compare.outputs import Mismatch
from opconform.execute.in_process import Executor
from opconform.model.sample import KINDS, Sample, WrittenTensor
from opconform.trial.judge import Match
from opconform.trial.materialized import MaterializedSample
from opconform.trial.specimen import Specimen
from opconform.trial.trial import Trial
from opconform.varying.change import listed
from opconform.varying.judging import run_variation
from opconform.varying.variations import Options, Variation, Variations
from opconform_reference.core.tolerance import AUTO


def variation_for(sample: Sample) -> Variation | None:
    """Return None if the example has too few valid variations to give this sample one."""
    assert sample.variation
    example, number, kinds, max_bytes = sample.variation
    # A user's reference may warn of the odd inputs that it is tried on.
    with warnings.catch_warnings(action="ignore"):
        found = _variations(_Example(example), kinds).get(number)
    if found is None or sum(array.nbytes for _, array in found.specimen.given) > max_bytes:
        return None
    expect = expect_without_values(example) or ()
    specimen = found.specimen.changed(id=sample.id, name=sample.name, expect=expect)
    return replace(found, specimen=specimen)


def expect_without_values(sample: Sample) -> tuple[WrittenTensor, ...] | None:
    """Return what of `expect` holds for other inputs too: its dtypes and tolerances.

    Returns None if it has a sequence or a map.
    """
    tensors = [each for each in sample.expect if isinstance(each, WrittenTensor)]
    if len(tensors) < len(sample.expect):
        return None
    expect = tuple(replace(each, shape=None, data=None) for each in tensors)
    return expect if any(each.dtype or each.tolerance for each in expect) else ()


def run_and_describe(variation: Variation, trial: Trial, executor: Executor) -> Match:
    """Run a variation's trial. A failure says what was varied, and how a case rules that out."""
    try:
        return run_variation(trial, executor)
    except Mismatch as mismatch:
        if mismatch.kind == "value" and (match := _within_own_bound(trial, executor)):
            return match
        mismatch.details.append(f"varied: {variation.description}")
        made = {each.kind for each in variation.changes}
        kinds = ["sizes", "values"] if "redrawn" in made else sorted(made & {*KINDS})
        kept = sorted({name for each in variation.changes for name in each.arguments})
        ways = [f"leave {' or '.join(kinds)} out of `vary`"] * bool(kinds)
        ways += [f"write `keep: true` on {listed(kept)}"] * bool(kept)
        if ways and not mismatch.advisory:
            mismatch.details.append(f"if the kernel's contract forbids this: {', or '.join(ways)}")
        raise


def _within_own_bound(trial: Trial, executor: Executor) -> Match | None:
    """Judge the same response by the reference's bound, if the case wrote a tolerance.

    That was chosen for the example's values, and may be tighter than any kernel can be on others.
    """
    sample, arrays = trial.materialized.sample, trial.materialized.inputs
    tensors = [each for each in sample.expect if isinstance(each, WrittenTensor)]
    if sample.tolerance == AUTO and not any(each.tolerance for each in tensors):
        return None
    expect = tuple(replace(each, tolerance=None) for each in tensors)
    specimen = Specimen(replace(sample, tolerance=AUTO, expect=expect), arrays)
    again = Trial(specimen.materialized(), trial.target)
    again.responses = list(trial.responses)
    try:
        return run_variation(again, executor, explain=False)
    except Mismatch as mismatch:
        if mismatch.advisory:
            raise
        return None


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
