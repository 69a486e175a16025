"""Holds the reference against what a case wrote."""

from opconform.compare.outputs import Mismatch, compare
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core.outputs import Expected, map_tensors
from opconform_reference.core.validity import InvalidInput


def check_reference(materialized: MaterializedSample) -> float | None:
    """Return the share of the tolerance that written values use, or raise `Mismatch`."""
    sample = materialized.sample
    if not sample.error and not sample.expect:
        materialized.expected()
        return None
    try:
        truth = materialized.reference_outputs()
    except InvalidInput as error:
        if sample.error:
            return None  # the pattern is for the kernel's words, not for ours
        raise Mismatch("exception", f"the reference refuses the input: {error}") from None
    if sample.error:
        raise Mismatch("accepted", "`expect: error`, but the reference takes the input for valid")
    written = len(sample.expect)
    if len(truth) < written:
        raise Mismatch("structure", f"the reference gives {len(truth)} of {written} outputs")
    return compare(
        map_tensors(Expected.rounded, truth[:written]), materialized.expected()[:written]
    )
