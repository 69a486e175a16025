"""Judges the outputs, written arguments and gradients of a kernel whose op is a `FunctionOp`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.compare.outputs import Mismatch, compare
from opconform.model.function_op import CannotJudge
from opconform_reference.core import dtypes
from opconform_reference.core.outputs import Expected, Output, tensors_of


def judge_function(outputs: Sequence[Any], expected: Sequence[Output]) -> float:
    """Return the share of the tolerance that was used, or raise `Mismatch`."""
    if len(outputs) != len(expected):
        raise Mismatch("structure", f"got {len(outputs)} outputs, expected {len(expected)}")
    expected = [_named(each, number) for number, each in enumerate(expected)]
    actual = list(map(_in_our_form, outputs, expected))
    first = next((n for n, x in enumerate(expected) if is_gradient(x)), len(expected))
    try:
        # Wrong outputs are the likelier cause of wrong gradients, so they are reported first.
        used = compare(actual[:first], expected[:first])
        _require_gradients(actual[first:], expected[first:])
        return max(used, _compare_gradients(actual[first:], expected, first))
    except Mismatch as mismatch:
        doubt = mismatch.tensor and mismatch.tensor.expected.doubt
        if doubt:
            raise CannotJudge(
                f"the results differ ({mismatch.summary}), but that may be no bug: {doubt}"
            ) from None
        raise


def is_gradient(output: Output) -> bool:
    return isinstance(output, Expected) and output.role.gradient_of is not None


def _named(output: Output, number: int) -> Output:
    if isinstance(output, Expected) and not output.role.name:
        return replace(output, role=output.role._replace(name=f"output {number}"))
    return output


def _in_our_form(actual: Any, expected: Output) -> Any:
    """An empty sequence stands for None, and pairs of floats for complex numbers."""
    if isinstance(expected, Expected):
        if actual is None and expected.role.may_be_none:
            return expected.rounded()
        if expected.role.may_be_float64 and getattr(actual, "dtype", None) == np.float64:
            return dtypes.cast(np.asarray(actual), expected.dtype)
        if isinstance(actual, np.ndarray) and actual.dtype.kind == "c":
            return np.stack([actual.real, actual.imag], -1)
    elif isinstance(expected, dict) and isinstance(actual, Mapping):
        return {k: _in_our_form(x, expected[k]) if k in expected else x for k, x in actual.items()}
    elif isinstance(expected, list) and isinstance(actual, list | tuple):
        return [*map(_in_our_form, actual, expected), *actual[len(expected) :]]
    return [] if actual is None and expected == [] else actual


def _require_gradients(actual: Sequence[Any], expected: Sequence[Output]) -> None:
    pairs = zip(actual, tensors_of(list(expected)), strict=True)
    if missing := [tensor.role.name for gradient, tensor in pairs if gradient is None]:
        details = []
        if len(missing) == len(actual):
            details.append(
                "note: if the kernel has no backward pass, give it inputs that require no grad"
            )
        raise Mismatch("structure", f"the kernel gives no {', and no '.join(missing)}", details)


def _compare_gradients(actual: Sequence[Any], expected: Sequence[Output], first: int) -> float:
    try:
        return compare(actual, expected[first:]) if actual else 0.0
    except Mismatch as mismatch:
        if sum(each.role.has_upstream for each in tensors_of(list(expected))) > 1:
            mismatch.details.append(
                "note: every output that requires grad in the reference gets an upstream gradient. "
                "If the kernel ignores one on purpose, detach that output in the reference"
            )
        raise
