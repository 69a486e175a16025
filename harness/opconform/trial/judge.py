"""Judges what a kernel returned against what is expected of it."""

import contextlib
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from opconform.compare.outputs import Mismatch, compare, is_left_open, is_plain
from opconform.compare.plain import NotOfDtype, read_plain
from opconform.execute.in_process import Response
from opconform.model.function_op import FunctionOp
from opconform.target.kernel import Unsupported
from opconform.trial.judge_function import judge_function
from opconform.trial.materialized import MaterializedSample
from opconform.wording import count, shorten
from opconform_reference.core import dtypes
from opconform_reference.core.call import Call
from opconform_reference.core.containers import Option, TensorSequence, unwrapped
from opconform_reference.core.op import ANY_NUMBER
from opconform_reference.core.outputs import Expected, Output


class Match(NamedTuple):
    used: float | None = None  # the greatest share of its tolerance that an element needed
    vacuous: bool = False  # all zeros would have passed too


class HarnessError(Exception):
    """The harness or an adapter failed, which says nothing about the target."""


def outputs_of(response: Response) -> tuple[Any, ...]:
    """Return the target's outputs, or raise the reason why it has none.

    That is a `Mismatch`, `Unsupported` or a `HarnessError`.
    """
    if response.kind == "returned":
        return response.outputs
    if response.kind == "unsupported":
        raise Unsupported(response.summary)
    if response.kind == "error":
        raise HarnessError("\n  ".join([response.summary, *response.details]))
    raise Mismatch(response.kind, shorten(response.summary, 1000), list(response.details))


def judge_refusal(response: Response, pattern: re.Pattern[str]) -> None:
    """Raise `Mismatch` unless invalid input was refused, in the words that the case asks for."""
    if response.kind != "exception":
        outputs_of(response)
        raise Mismatch("accepted", "the input is invalid, but it was accepted")
    message = response.summary.partition(": ")[2]
    if not (pattern.search(response.summary) or pattern.search(message)):
        summary = f"the error does not match {pattern.pattern!r}: {shorten(response.summary, 500)}"
        raise Mismatch("exception", summary, list(response.details))


def allow_for_open_input(
    mismatch: Mismatch, expected: Sequence[Output], source: MaterializedSample | Call
) -> None:
    """Mark a mismatch as advisory if it refuses an ambiguous input, or concerns an open shape."""
    if mismatch.kind == "exception" and (ambiguity := source.ambiguity):
        why = ambiguity
    elif mismatch.is_unsettled and mismatch.kind == "structure":
        why = "a right kernel may make another number of items here"
    elif mismatch.is_unsettled or (mismatch.kind == "exception" and is_left_open(expected)):
        why = "the specification leaves this result open"
    else:
        return
    mismatch.advisory = True
    mismatch.details.append(f"note: {why}")


def judge_graph(outputs: Sequence[Any], expected: Sequence[Output]) -> float:
    if len(outputs) != len(expected):
        raise Mismatch("structure", f"got {len(outputs)} outputs, expected {len(expected)}")
    return compare(outputs, expected)


def judge(
    outputs: Sequence[Any], call: Call, expected: Sequence[Output], required: int = 0
) -> float:
    """Compare a kernel's outputs with the expected ones, and return the share of tolerance used.

    The first `required` outputs must be there; by default, as many as the call asks for. Raises
    `Mismatch`, or `Unsupported` if the kernel leaves out an optional output that is required.
    """
    required, op = required or call.outputs, call.op
    if isinstance(op, FunctionOp):
        return judge_function(outputs, expected)
    # For an optional, None is a value, and not an output that is left out.
    optionals = {index: each for index, each in enumerate(expected) if isinstance(each, Option)}
    outputs = [as_array(x, optionals[n]) if n in optionals else x for n, x in enumerate(outputs)]
    has_optional = op.max_outputs != ANY_NUMBER
    mandatory = None
    if has_optional:
        mandatory = op.arity(call.attrs, None)[1] if op.arity else op.outputs
    given = [index for index, output in enumerate(outputs) if output is not None]
    missing = [index for index in range(required) if index not in given]
    if not given:
        raise Mismatch(
            "structure",
            "the kernel returned nothing: return the result, or take a parameter named `out`",
        )
    if given[-1] >= len(expected) or (missing and (mandatory is None or missing[0] < mandatory)):
        hint = " (return several as a tuple)" if isinstance(outputs[0], list) else ""
        number = required if missing else len(expected)
        raise Mismatch("structure", f"got {count(len(given), 'output')}, expected {number}{hint}")
    if missing:
        raise Unsupported(f"the {op.name} kernel does not return the optional output {missing[0]}")
    if op.canonical and _fits(arrays := list(map(as_array, outputs, expected)), expected):
        outputs = op.canonical(arrays, call.inputs, call.attrs)
    # An optional output that is neither asked for nor returned is an empty sequence on both sides.
    pairs: list[tuple[Any, Output]]
    pairs = [([], []) if x is None else (x, y) for x, y in zip(outputs, expected, strict=False)]
    return compare([x for x, _ in pairs], [y for _, y in pairs])


def as_array(output: Any, expected: Output) -> Any:
    """Return the array or container that an output stands for.

    Anything else is left for `compare` to reject."""
    if isinstance(expected, Option):
        element = unwrapped(output)
        return expected.holding([] if element is None else [as_array(element, unwrapped(expected))])
    if isinstance(expected, TensorSequence) and isinstance(output, list | tuple):
        return expected.holding(map(as_array, output, [*expected, *[[]] * len(output)]))
    if isinstance(expected, Expected) and expected.dtype == "string":
        return np.array(output, object) if isinstance(output, np.ndarray | list | str) else output
    if isinstance(output, np.ndarray | np.generic):
        return np.asarray(output)
    if isinstance(expected, Expected) and is_plain(output):
        with contextlib.suppress(NotOfDtype):
            return read_plain(output, expected.dtype, expected.value.shape)
    return output


def _fits(outputs: Sequence[Any], expected: Sequence[Output]) -> bool:
    return all(
        isinstance(output, np.ndarray)
        and isinstance(tensor, Expected)
        and output.shape == tensor.value.shape
        and dtypes.name_of(output.dtype) == tensor.dtype
        for output, tensor in zip(outputs, expected, strict=False)
    )
