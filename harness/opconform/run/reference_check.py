"""Holds the reference against what a case wrote."""

from opconform.compare.outputs import Mismatch, compare
from opconform.run.expectation import Prepared
from opconform_reference.outputs import Expected, map_tensors
from opconform_reference.validity import Invalid


def check_reference(prepared: Prepared) -> float | None:
    """Raises `Mismatch` where the two disagree. Returns the share of the tolerance used."""
    sample = prepared.sample
    if not sample.error and not sample.expect:
        prepared.expected()
        return None
    try:
        truth = prepared.reference_outputs()
    except Invalid as error:
        if sample.error:
            return None  # the pattern is for the kernel's words, not for ours
        raise Mismatch("exception", f"the reference refuses the input: {error}") from None
    if sample.error:
        raise Mismatch("accepted", "`expect: error`, but the reference takes the input for valid")
    written = len(sample.expect)
    if len(truth) < written:
        raise Mismatch("structure", f"the reference gives {len(truth)} of {written} outputs")
    return compare(map_tensors(Expected.rounded, truth[:written]), prepared.expected()[:written])
