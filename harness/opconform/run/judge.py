"""Judges what a kernel returned against what is wanted of it."""

import contextlib
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from opconform.compare.outputs import Mismatch, Want, Wanted, compare, is_left_open, is_plain
from opconform.compare.plain import NotOfDtype, read_plain
from opconform.run.expectation import Prepared
from opconform.run.invoke import Outcome
from opconform.run.kernel import Unsupported
from opconform.wording import count, shorten
from opconform_reference import dtypes
from opconform_reference.call import Call
from opconform_reference.op import ANY_NUMBER
from opconform_reference.validity import Invalid


class Passed(NamedTuple):
    used: float | None = None  # the greatest share of its tolerance that an element needed
    vacuous: bool = False  # all zeros would have passed too


class OurError(Exception):
    """The harness or an adapter failed, which says nothing about the target."""


def outputs_of(outcome: Outcome) -> tuple[Any, ...]:
    """Raises `Mismatch`, `Unsupported` or `OurError` if there are none."""
    if outcome.kind == "returned":
        return outcome.outputs
    if outcome.kind == "unsupported":
        raise Unsupported(outcome.summary)
    if outcome.kind == "error":
        raise OurError("\n  ".join([outcome.summary, *outcome.details]))
    raise Mismatch(outcome.kind, shorten(outcome.summary, 1000), list(outcome.details))


def judge_refusal(outcome: Outcome, pattern: re.Pattern[str]) -> None:
    """Raises unless invalid input was refused, in the words that the case asks for."""
    if outcome.kind != "exception":
        outputs_of(outcome)
        raise Mismatch("accepted", "the input is invalid, but it was accepted")
    message = outcome.summary.partition(": ")[2]
    if not (pattern.search(outcome.summary) or pattern.search(message)):
        summary = f"the error does not match {pattern.pattern!r}: {shorten(outcome.summary, 500)}"
        raise Mismatch("exception", summary, list(outcome.details))


def allow_for_open_input(
    mismatch: Mismatch, wanted: Sequence[Wanted], source: Prepared | Call
) -> None:
    """An input that is in doubt may be refused. A result that is left open may be any, or none."""
    if mismatch.kind == "exception" and (doubt := source.doubt):
        why = doubt
    elif mismatch.kind in ("shape", "exception") and is_left_open(wanted):
        why = "the specification leaves this result open"
    else:
        return
    mismatch.advisory = True
    mismatch.details.append(f"note: {why}")


def judge_graph(outputs: Sequence[Any], wanted: Sequence[Wanted]) -> float:
    if len(outputs) != len(wanted):
        raise Mismatch("structure", f"got {len(outputs)} outputs, expected {len(wanted)}")
    return compare(outputs, wanted)


def judge(
    outputs: Sequence[Any], call: Call, wanted_of: Callable[[int], list[Wanted]], asked: int = 0
) -> float:
    """Raises `Mismatch` or `Unsupported`, or returns the share of the tolerance that was used.

    `wanted_of(n)` gives what is wanted of the first n outputs, if the op has so many. `asked` is
    how many must be there, if the call does not say.
    """
    wanted, asked = wanted_of(call.outputs), asked or call.outputs
    op = call.op
    has_optional = op.max_outputs != ANY_NUMBER
    required = (op.arity(call.attrs, None)[1] if op.arity else op.outputs) if has_optional else None
    if len(outputs) > len(wanted):
        with contextlib.suppress(Invalid):
            wanted = wanted_of(len(outputs))
    given = [index for index, output in enumerate(outputs) if output is not None]
    missing = [index for index in range(asked) if index not in given]
    if not given:
        raise Mismatch("structure", "the kernel returned nothing: return the result, or name `out`")
    if given[-1] >= len(wanted) or (missing and (required is None or missing[0] < required)):
        hint = " (return several as a tuple)" if isinstance(outputs[0], list) else ""
        expected = asked if missing else len(wanted)
        raise Mismatch("structure", f"got {count(len(given), 'output')}, expected {expected}{hint}")
    if missing:
        raise Unsupported(f"the {op.name} kernel does not return the optional output {missing[0]}")
    if op.canonical and _fits(arrays := list(map(as_array, outputs, wanted)), wanted):
        outputs = op.canonical(arrays, call.inputs, call.attrs)
    # An optional output that is neither asked for nor returned is an empty sequence on both sides.
    pairs: list[tuple[Any, Wanted]]
    pairs = [([], []) if x is None else (x, y) for x, y in zip(outputs, wanted, strict=False)]
    return compare([x for x, _ in pairs], [y for _, y in pairs])


def as_array(output: Any, wanted: Wanted) -> Any:
    """The array that an output stands for. What stands for none stays, for `compare` to name."""
    if isinstance(output, np.ndarray | np.generic):
        return np.asarray(output)
    if isinstance(wanted, Want) and is_plain(output):
        with contextlib.suppress(NotOfDtype):
            return read_plain(output, wanted.expected.dtype, wanted.expected.value.shape)
    return output


def _fits(outputs: Sequence[Any], wanted: Sequence[Wanted]) -> bool:
    return all(
        isinstance(output, np.ndarray)
        and isinstance(want, Want)
        and output.shape == want.expected.value.shape
        and dtypes.name_of(output.dtype) == want.expected.dtype
        for output, want in zip(outputs, wanted, strict=False)
    )
