"""Shrinks a failing variation, through inputs that are as valid as any other variation."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from opconform.compare.outputs import Mismatch
from opconform.trial.specimen import Specimen
from opconform.varying.dimensions import Dimension, resized
from opconform.varying.judging import CLEAR_MARGIN, margin_of
from opconform.varying.variations import Variation, Variations

_MOST_SECONDS = 10.0

Fails = Callable[[Specimen], Mismatch | None]


def smallest(
    variations: Variations, variation: Variation, mismatch: Mismatch, fails: Fails
) -> Variation:
    """Return the variation without the changes that it does not need, at the least sizes."""
    deadline, least = time.monotonic() + _MOST_SECONDS, min(_margin(mismatch), CLEAR_MARGIN)

    def fails_alike(specimen: Specimen) -> bool:
        found = fails(specimen) if time.monotonic() < deadline else None
        return bool(found and _way(found) == _way(mismatch) and _margin(found) >= least)

    for change in reversed(variation.changes):
        fewer = [each for each in variation.changes if each is not change]
        simpler = variations.combined(variation.number, fewer)
        if simpler and fails_alike(simpler.specimen):
            variation = simpler
    specimen = variation.specimen
    keeps_sizes = not any(each.kind == "sizes" for each in variation.changes)
    for dimension in sorted(variations.dimensions, key=lambda each: -each.size_in(specimen)):
        cuts = _cuts(variations, specimen, dimension, keeps_sizes)
        specimen = next(filter(fails_alike, cuts), specimen)
    # The numbers in a change of size no longer hold, and the message shows the shapes anyway.
    changes = (
        each._replace(description="the sizes are not the example's")
        if each.kind == "sizes"
        else each
        for each in variation.changes
    )
    return replace(variation, changes=tuple(changes), specimen=specimen)


def _cuts(
    variations: Variations, specimen: Specimen, dimension: Dimension, by_halves: bool
) -> Iterator[Specimen]:
    """Yield smaller specimens, from the smallest on.

    If no odd size is to blame, halving avoids one, which might show another fault.
    """
    size, subject = dimension.size_in(specimen), variations.subject
    powers = [2**power for power in range(size.bit_length())]
    sizes = {size // power for power in powers if size % power == 0}
    if not by_halves:
        sizes |= {1, 2, 3, *powers, *(n + 1 for n in powers), *(size % n for n in powers)}
    has_nan = bool((outcome := subject.probe(specimen)) and outcome.has_nan)
    for smaller in sorted(each for each in sizes if 0 < each < size):
        for from_end in (False, True):
            cut = resized(subject, specimen, {dimension: smaller}, from_end)
            if cut and subject.valid_outcome(cut, has_nan):
                yield cut


def _way(mismatch: Mismatch) -> tuple[str, str]:
    """Two failures are alike if they are of one kind, and in one tensor."""
    return mismatch.kind, mismatch.tensor.expected.role.name if mismatch.tensor else ""


def _margin(mismatch: Mismatch) -> float:
    return margin_of(mismatch.tensor) if mismatch.tensor else CLEAR_MARGIN
