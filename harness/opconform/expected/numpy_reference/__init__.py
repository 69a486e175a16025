"""Derives limits for a user's NumPy reference that returns plain arrays.

The reference is run once more, on arrays that record what is done with them. The record is a
program like any other, and the engine carries errors through it. Code that escapes the record gets
an estimate, from how its result moves when its inputs are perturbed.
"""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.expected.interval import same
from opconform.expected.numpy_reference.perturbation import estimated_errors
from opconform.expected.numpy_reference.recorded_array import RecordedArray
from opconform.expected.numpy_reference.recorder import Escape, Recorder
from opconform.expected.propagation import propagate
from opconform.model.program import Program
from opconform.wording import describe_exception
from opconform_reference.core.call import (
    Call,
    data_dtype,
    evaluate,
    is_sequence,
    keywords_for_user_code,
)
from opconform_reference.core.context import Context, Precision, context
from opconform_reference.core.dtypes import ALL_FLOATS, Array, DType, widen
from opconform_reference.core.op import Attrs, Op
from opconform_reference.core.outputs import Expected, Output, map_tensors, tensors_of


def with_derived_limits(
    outputs: list[Output],
    op: Op,
    operands: Sequence[Array | None],
    types: tuple[DType | None, ...],
    attrs: Attrs,
    precision: Precision,
    independent: bool,
) -> list[Output]:
    """Return the reference's outputs, with a limit for each tensor that it gave none."""
    tensors = list(tensors_of(outputs))
    plain = [index for index, tensor in enumerate(tensors) if tensor.needs_limit]
    has_floats = any(x in ALL_FLOATS for x in [*types, *(tensors[n].dtype for n in plain)])
    if not plain or not has_floats:
        return outputs
    dtype = next((tensors[n].dtype for n in plain if tensors[n].dtype.is_float), None)
    ctx = context(dtype or data_dtype(op, types), types, op.since, len(outputs), precision)

    def run(arrays: Sequence[Any]) -> list[Any]:
        copies = [x.copy() if isinstance(x, np.ndarray) else x for x in arrays]
        leaves = _leaves(op.function(*copies, **keywords_for_user_code(op, attrs)))
        return [leaves[index] for index in plain]

    true = [tensors[index] for index in plain]
    with np.errstate(all="ignore"):
        try:
            limited = _from_record(run, operands, true, ctx, precision, independent)
        except Exception as error:
            # Code that works on arrays can fail in any way on what only looks like one.
            why = str(error) if isinstance(error, Escape) else describe_exception(error)
            limited = _from_perturbation(run, operands, true, ctx, why)
    replacements = {
        id(old): replace(new, needs_limit=False, role=old.role)
        for old, new in zip(true, limited, strict=True)
    }
    result: list[Output] = map_tensors(lambda x: replacements.get(id(x), x), outputs)
    return result


def recorded_program(call: Call) -> tuple[Program, list[str | None]] | None:
    """Return the steps that a user's reference takes, and the names of its inputs among them."""

    def run(arrays: Sequence[Any]) -> list[Any]:
        call.op.function(*arrays, **keywords_for_user_code(call.op, call.attrs))
        return []

    operands = [None if x is None else np.array(widen(x)) for x in call.inputs]
    ctx = context(call.dtype, call.input_dtypes, call.op.since, call.outputs, Precision())
    with np.errstate(all="ignore"), contextlib.suppress(Exception):
        return _record(run, operands, ctx, independent=False)[1:]
    return None


def _record(
    run: Callable[[Sequence[Any]], list[Any]],
    operands: Sequence[Array | None],
    ctx: Context,
    independent: bool,
) -> tuple[Recorder, Program, list[str | None]]:
    recorder = Recorder(ctx)
    names = [
        recorder.given(x, independent) if x is not None and x.dtype.kind == "f" else None
        for x in operands
    ]
    arrays = [
        RecordedArray(recorder, n, x) if n else x for n, x in zip(names, operands, strict=True)
    ]
    outputs = [
        x.name if isinstance(x, RecordedArray) else recorder.constant(x) for x in run(arrays)
    ]
    return recorder, recorder.program(outputs), names


def _leaves(returned: Any) -> list[Any]:
    """List the tensors that a reference returned, in the order of `tensors_of`."""
    if isinstance(returned, dict):
        return [leaf for item in returned.values() for leaf in _leaves(item)]
    if isinstance(returned, tuple) or is_sequence(returned, RecordedArray):
        return [leaf for item in returned for leaf in _leaves(item)]
    return [returned]


def _from_record(
    run: Callable[[Sequence[Any]], list[Any]],
    operands: Sequence[Array | None],
    true: Sequence[Expected],
    ctx: Context,
    precision: Precision,
    independent: bool,
) -> list[Expected]:
    recorder, program, _ = _record(run, operands, ctx, independent)
    derived = propagate(program, recorder.inputs, precision, "", evaluate, recorder.held_as)
    return list(map(_centred_on, true, tensors_of(derived)))


def _centred_on(true: Expected, derived: Expected) -> Expected:
    """Return the reference's own values with the record's limit, if the two agree."""
    value, is_float = true.value, true.dtype.is_float
    if derived.value.shape != value.shape or is_float != (derived.dtype.is_float):
        raise Escape("its record gives another shape or dtype than it does")
    error = 0.0 if derived.error is None else derived.error
    low, high = derived.between or (derived.value - error, derived.value + error)
    # They differ if an array was written to through a view of it, which the record does not see.
    if not (same(value, derived.value) | ((low <= value) & (value <= high))).all():
        raise Escape("its record gives other values than it does")
    if not is_float:
        return replace(derived, value=value, dtype=true.dtype)
    error = np.where(np.isfinite(value), np.maximum(high - value, value - low), 0.0)
    between = np.asarray(low), np.asarray(high)
    return replace(derived, value=value, dtype=true.dtype, error=error, between=between)


def _from_perturbation(
    run: Callable[[Sequence[Any]], list[Any]],
    operands: Sequence[Array | None],
    true: Sequence[Expected],
    ctx: Context,
    why: str,
) -> list[Expected]:
    floats = [index for index, each in enumerate(true) if each.dtype.is_float]

    def float_results(arrays: Sequence[Array | None]) -> list[Array]:
        results = run(arrays)
        return [np.asarray(results[n], np.float64).reshape(true[n].value.shape) for n in floats]

    errors = estimated_errors(float_results, operands, [true[n].value for n in floats], ctx)
    estimate = f"the reference could not be recorded ({why}), so its inputs were perturbed"
    limited = list(true)
    for index, error in zip(floats, errors, strict=True):
        limited[index] = replace(true[index], error=error, estimate=estimate)
    return limited
