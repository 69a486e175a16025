"""What `check` says about a failure, and about refusals."""

from collections.abc import Collection, Sequence

from opconform.checking.trials import Failed
from opconform.model.sample import DEFAULT_KINDS
from opconform.results.causes import gist
from opconform.trial.specimen import Specimen
from opconform.varying.variations import Variation
from opconform.wording import count, shorten, show
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array

_MOST_SHOWN = 40  # elements, in all the inputs together
_MOST_LISTED = 8  # inputs


def describe_failure(kernel: str, failure: Failed) -> list[str]:
    """Return the lines that say on what input the kernel is wrong, and how."""
    specimen, variation = failure.specimen, failure.variation
    lines = [f"{kernel} is wrong on {_describe_inputs(specimen)}", str(failure.mismatch)]
    if variation:
        lines.append(f"  varied: {variation.description}")
        if specimen.size <= _MOST_SHOWN:
            lines += [f"  input: {spec.name} = {_values(x)}" for spec, x in specimen.given]
    return lines


def advice_on(
    variation: Variation, kinds: Collection[str], kept: Sequence[str | int], seed: int
) -> list[str]:
    """Return the lines that say how to repeat a variation, and how to rule it out."""
    named = [] if set(kinds) == set(DEFAULT_KINDS) else list(kinds)
    lines = []
    if kinds:  # an id alone would turn on the default kinds, and stand for another variation
        lines.append(f"  repeat: vary={[*named, variation.id]!r}" + f", seed={seed}" * bool(seed))
    changes = variation.changes
    # Of several changes that are all needed, ruling out one is enough.
    ways = [f"keep={[*kept, *each.arguments]!r}" for each in changes if each.arguments]
    for kind in dict.fromkeys([each.kind for each in changes] or ["sizes"]):
        if kind in kinds:
            ways.append(f"vary={[each for each in kinds if each != kind]!r}")
    if ways:
        lines.append(f"  if the kernel's contract forbids this input: {', or '.join(ways[:3])}")
    return lines


def describe_refusals(kernel: str, refusals: Sequence[tuple[Variation, str]]) -> str:
    """Give the simplest variation for each way in which the kernel refused."""
    by_words: dict[str, list[tuple[Variation, str]]] = {}
    for variation, words in refusals:
        by_words.setdefault(gist(words), []).append((variation, words))
    lines = [f"{kernel} refused {count(len(refusals), 'variation')}, which were not judged:"]
    for alike in by_words.values():
        variation, words = min(alike, key=lambda each: len(each[0].description))
        said = shorten(words.partition("\n")[0], 120)
        lines.append(f"  {len(alike)} with {said!r}, as when {variation.description}")
    return "\n".join(lines)


def _describe_inputs(specimen: Specimen) -> str:
    sample, given = specimen.sample, specimen.given
    inputs = [f"{x.name}: {x.dtype}{show(x.shape)}" for x, _ in given[:_MOST_LISTED]]
    inputs += [f"{len(given) - _MOST_LISTED} more tensors"] * (len(given) > _MOST_LISTED)
    attrs = [f"{name}={x!r}" for name, x in sample.attrs.items() if name in sample.written_attrs]
    return ", ".join([*inputs, *attrs])


def _values(array: Array) -> str:
    return show(dtypes.widen(array).tolist())
