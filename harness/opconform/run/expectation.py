"""What a sample's outputs should be: the reference's, with what the case wrote laid over them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from opconform.casefile.sample import Sample, Written, WrittenOutput
from opconform.casefile.values import array_of
from opconform.compare.outputs import Want, Wanted
from opconform.compare.tolerance import Tolerance
from opconform.expected.outputs import expected_outputs
from opconform.expected.rule_of_thumb import rule_of_thumb
from opconform.run.advisory import with_advisory_values
from opconform.run.independence import independent_inputs
from opconform.run.inputs import make_inputs
from opconform_reference import dtypes
from opconform_reference.bounds import finite
from opconform_reference.call import FULL_PRECISION, Call
from opconform_reference.context import Precision, context
from opconform_reference.dtypes import Array, DType
from opconform_reference.outputs import Expected, Output, map_tensors
from opconform_reference.validity import Invalid


class Prepared:
    """A sample with its arrays. The targets of a run share one, so the reference runs once."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self._wanted: dict[tuple[Precision, int], list[Wanted]] = {}

    @cached_property
    def inputs(self) -> tuple[Array | None, ...]:
        return make_inputs(self.sample)

    @property
    def named_inputs(self) -> dict[str, Array]:
        """The inputs that are given, under the names that the sample's program reads."""
        pairs = zip(self.sample.input_names, self.inputs, strict=True)
        return {name: array for name, array in pairs if name and array is not None}

    @cached_property
    def call(self) -> Call:
        assert self.sample.op
        sample, independent = self.sample, all(independent_inputs(self.sample))
        return Call(self.sample.op, self.inputs, sample.attrs, sample.outputs, independent)

    @property
    def doubt(self) -> str | None:
        """Why the specification may not allow the inputs, unless the case has settled that."""
        sample = self.sample
        if sample.expect and not sample.case.advisory:
            return None
        return sample.program.doubt(self.named_inputs)

    def truth(self, precision: Precision = FULL_PRECISION, outputs: int = 0) -> list[Output]:
        """The reference's own outputs. Raises `Invalid` if the input is."""
        sample = self.sample
        program = replace(sample, outputs=max(outputs, sample.outputs)).program
        flags = zip(sample.input_names, independent_inputs(sample), strict=True)
        independent = {name for name, flag in flags if name and flag}
        return expected_outputs(program, self.named_inputs, precision, sample.seed, independent)

    def wanted(self, precision: Precision = FULL_PRECISION, outputs: int = 0) -> list[Wanted]:
        """The outputs asked for, or `outputs` of them if the op has that many; perhaps more."""
        key = precision, max(outputs, self.sample.outputs)
        if key not in self._wanted:
            self._wanted[key] = self._work_out(*key)
        return self._wanted[key]

    def asked(self, precision: Precision = FULL_PRECISION) -> list[Wanted]:
        """The outputs that a kernel must give."""
        wanted = self.wanted(precision)
        return wanted if self.sample.every_output else wanted[: self.sample.outputs]

    def _work_out(self, precision: Precision, outputs: int) -> list[Wanted]:
        sample = self.sample
        try:
            truth = self.truth(precision, outputs)
            if len(truth) < sample.outputs:
                raise Invalid(f"the reference gives {len(truth)} of {sample.outputs} outputs")
        except Invalid:
            if len(sample.expect) < sample.outputs or not all(map(has_values, sample.expect)):
                raise
            truth = []
        normal = self._in_normal_form(truth)
        written = [
            _overlay(each, truth[index] if truth else None, sample, precision, normal.get(index))
            for index, each in enumerate(sample.expect)
        ]
        wanted = written + as_wanted(truth[len(written) :], sample.tolerance)
        if sample.case.advisory:
            return with_advisory_values(wanted, truth)
        return wanted

    def _in_normal_form(self, truth: Sequence[Output]) -> dict[int, Array]:
        """Where several results are right, the written one stands for them all."""
        sample = self.sample
        if not (sample.op and sample.op.canonical):
            return {}
        arrays = []
        for written, true in zip(sample.expect, truth, strict=False):
            if not (isinstance(written, Written) and written.data and isinstance(true, Expected)):
                return {}
            if written.shape != true.value.shape:
                return {}
            arrays.append(array_of(written.data, written.dtype or true.dtype))
        return dict(enumerate(sample.op.canonical(arrays, self.inputs, sample.attrs)))


def as_wanted(outputs: Sequence[Output], tolerance: Tolerance) -> list[Wanted]:
    return [map_tensors(lambda x: Want(x, tolerance.for_dtype(x.dtype)), each) for each in outputs]


def has_values(written: WrittenOutput) -> bool:
    if isinstance(written, Written):
        return written.data is not None
    return all(map(has_values, written.values() if isinstance(written, dict) else written))


def _overlay(
    written: WrittenOutput,
    truth: Output | None,
    sample: Sample,
    precision: Precision,
    values: Array | None = None,
) -> Wanted:
    """`values` stand in for the written ones."""
    if isinstance(written, list):
        items = dict(enumerate(truth)) if isinstance(truth, list) else {}
        return [_overlay(x, items.get(index), sample, precision) for index, x in enumerate(written)]
    if isinstance(written, dict):
        entries = truth if isinstance(truth, dict) else {}
        return {key: _overlay(x, entries.get(key), sample, precision) for key, x in written.items()}
    tensor = truth if isinstance(truth, Expected) else None
    dtype = written.dtype or (tensor.dtype if tensor else sample.dtype)
    tolerance = (written.tolerance or sample.tolerance).for_dtype(dtype)
    if written.data is None:
        if tensor is None:
            raise Invalid("`expect` gives a shape or dtype where the reference has no tensor")
        return Want(_retyped(tensor, dtype), tolerance, written.shape)
    value = dtypes.widen(array_of(written.data, dtype) if values is None else values)
    if not dtype.is_float:
        return Want(Expected(value, dtype), tolerance)
    if not tensor or tensor.value.shape != value.shape:
        error = rule_of_thumb(value, dtype, context(dtype, (), 1, 1, precision))
        tensor = Expected(value, dtype, error, estimate="no reference gives a bound for this input")
    # Written values bind, but not a kernel whose declared precision may be unable to hold them.
    advisory = None if precision == FULL_PRECISION else tensor.advisory
    value, error = _as_written(value, tensor, dtype)
    return Want(Expected(value, dtype, error, None, advisory, tensor.estimate), tolerance)


def _as_written(written: Array, true: Expected, dtype: DType) -> tuple[Array, Array]:
    """Return the value and the error that written floats stand for.

    One that is the reference's own, rounded, stands for the reference's. Any other is trusted to
    one ULP, on top of the bound; but that does not reach infinity.
    """
    error = np.zeros(written.shape) if true.error is None else true.error
    is_ours = dtypes.round_to(np.asarray(true.value, np.float64), dtype) == written
    if true.between and true.error is None:
        is_ours &= true.between[0] == true.between[1]
    is_ours &= np.isfinite(written)
    is_largest = np.abs(written) == dtype.max
    gap = np.where(is_ours | is_largest, 0.0, dtypes.ulp(finite(written), dtype))
    return np.where(is_ours, true.value, written), np.where(np.isfinite(written), error + gap, 0.0)


def _retyped(tensor: Expected, dtype: DType) -> Expected:
    if dtype == tensor.dtype or (dtype.is_float and tensor.dtype.is_float):
        return replace(tensor, dtype=dtype)
    value = dtypes.widen(dtypes.cast(tensor.value, dtype))
    if not dtype.is_float and not np.array_equal(value, tensor.value):
        raise Invalid(f"`expect` says {dtype}, which can't hold the reference's {tensor.dtype}")
    return Expected(value, dtype, advisory=tensor.advisory)
