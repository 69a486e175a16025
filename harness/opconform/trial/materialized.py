"""What a sample's outputs should be: the reference's, with what the case wrote laid over them."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from opconform.expected.advisory import with_advisory_values, with_open_specials
from opconform.expected.outputs import expected_outputs
from opconform.expected.rule_of_thumb import rule_of_thumb
from opconform.inputs.generate import make_inputs
from opconform.inputs.independence import independent_inputs
from opconform.inputs.written import array_of
from opconform.model.sample import Sample, WrittenOutput, WrittenTensor
from opconform_reference.core import dtypes
from opconform_reference.core.bounds import finite
from opconform_reference.core.call import FULL_PRECISION, Call
from opconform_reference.core.containers import Option, unwrapped
from opconform_reference.core.context import Precision, context
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import USERS
from opconform_reference.core.outputs import Expected, Output, Role, map_tensors, with_tolerance
from opconform_reference.core.validity import InvalidInput


class MaterializedSample:
    """A sample with its arrays. The targets of a run share one, so the reference runs once."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self._expected: dict[tuple[Precision, int], list[Output]] = {}

    @cached_property
    def inputs(self) -> tuple[Array | None, ...]:
        return make_inputs(self.sample)

    @property
    def named_inputs(self) -> dict[str, Array]:
        """The inputs that are given, under the names that the sample's program reads."""
        pairs = zip(self.sample.input_names, self.inputs, strict=True)
        return {name: array for name, array in pairs if name and array is not None}

    @cached_property
    def _independent(self) -> tuple[bool, ...]:
        return independent_inputs(self.sample)

    @cached_property
    def call(self) -> Call:
        sample, independent = self.sample, all(self._independent)
        return Call(sample.reference_op, self.inputs, sample.attrs, sample.outputs, independent)

    @property
    def ambiguity(self) -> str | None:
        """Why the specification may not allow the inputs, unless the case has settled that."""
        sample = self.sample
        if sample.expect and not sample.case.advisory:
            return None
        return sample.program.ambiguity(self.named_inputs)

    def reference_outputs(
        self, precision: Precision = FULL_PRECISION, outputs: int = 0
    ) -> list[Output]:
        """Return the reference's own outputs, or raise `InvalidInput`."""
        sample = self.sample
        program = (replace(sample, outputs=outputs) if outputs > sample.outputs else sample).program
        flags = zip(sample.input_names, self._independent, strict=True)
        independent = {name for name, flag in flags if name and flag}
        return expected_outputs(program, self.named_inputs, precision, sample.seed, independent)

    def expected(self, precision: Precision = FULL_PRECISION, returned: int = 0) -> list[Output]:
        """Return what a target's outputs are compared with, optional ones included.

        If a kernel has `returned` more outputs than that, and the op has as many, they are added.
        """
        expected = self._expected_of(precision, self.sample.outputs)
        if returned > len(expected):
            with contextlib.suppress(InvalidInput):
                return self._expected_of(precision, returned)
        return expected

    def required(self, precision: Precision = FULL_PRECISION) -> list[Output]:
        """Return the expected outputs that a kernel must give."""
        expected = self.expected(precision)
        return expected if self.sample.every_output else expected[: self.sample.outputs]

    def _expected_of(self, precision: Precision, outputs: int) -> list[Output]:
        if (key := (precision, outputs)) not in self._expected:
            self._expected[key] = self._work_out(precision, outputs)
        return self._expected[key]

    def _work_out(self, precision: Precision, outputs: int) -> list[Output]:
        sample = self.sample
        try:
            of_reference = self.reference_outputs(precision, outputs)
            if len(of_reference) < sample.outputs:
                raise InvalidInput(
                    f"the reference gives {len(of_reference)} of {sample.outputs} outputs"
                )
        except InvalidInput:
            if len(sample.expect) < sample.outputs or not all(map(has_values, sample.expect)):
                raise
            of_reference = []
        normal = self._in_normal_form(of_reference)
        true = dict(enumerate(of_reference))
        written = [
            _overlay(each, true.get(index), sample, precision, normal.get(index))
            for index, each in enumerate(sample.expect)
        ]
        expected = written + with_tolerance(of_reference[len(written) :], sample.tolerance)
        if sample.is_varied and sample.op and sample.op.domain == USERS:
            expected = map_tensors(with_open_specials, expected)
        if sample.case.advisory:
            return with_advisory_values(expected, of_reference)
        return expected

    def _in_normal_form(self, of_reference: Sequence[Output]) -> dict[int, Array]:
        """Return the written outputs in the reference's form, where several results are right."""
        sample = self.sample
        if not (sample.op and sample.op.canonical):
            return {}
        arrays = []
        for written, true in zip(sample.expect, of_reference, strict=False):
            if not (
                isinstance(written, WrittenTensor) and written.data and isinstance(true, Expected)
            ):
                return {}
            if written.shape != true.value.shape:
                return {}
            arrays.append(array_of(written.data, written.dtype or true.dtype))
        return dict(enumerate(sample.op.canonical(arrays, self.inputs, sample.attrs)))


def has_values(written: WrittenOutput) -> bool:
    if isinstance(written, WrittenTensor):
        return written.data is not None
    return all(map(has_values, written.values() if isinstance(written, dict) else written))


def _overlay(
    written: WrittenOutput,
    of_reference: Output | None,
    sample: Sample,
    precision: Precision,
    values: Array | None = None,
) -> Output:
    """Lay what a case wrote over the reference's output. `values` replace the written ones."""
    if isinstance(written, Option):
        return Option([], sample.dtype)
    of_reference = unwrapped(of_reference)
    if isinstance(written, list):
        items = dict(enumerate(of_reference)) if isinstance(of_reference, list) else {}
        return [_overlay(x, items.get(index), sample, precision) for index, x in enumerate(written)]
    if isinstance(written, dict):
        entries = of_reference if isinstance(of_reference, dict) else {}
        return {key: _overlay(x, entries.get(key), sample, precision) for key, x in written.items()}
    tensor = of_reference if isinstance(of_reference, Expected) else None
    dtype = written.dtype or (tensor.dtype if tensor else sample.dtype)
    tolerance = (written.tolerance or sample.tolerance).for_dtype(dtype)
    if written.data is None:
        if tensor is None:
            raise InvalidInput("`expect` gives a shape or dtype where the reference has no tensor")
        return replace(_retyped(tensor, dtype), tolerance=tolerance, asserted_shape=written.shape)
    value = dtypes.widen(array_of(written.data, dtype) if values is None else values)
    role = tensor.role if tensor else Role()
    if not dtype.is_float:
        return Expected(value, dtype, tolerance=tolerance, role=role)
    if not tensor or tensor.value.shape != value.shape:
        error = rule_of_thumb(value, dtype, context(dtype, (), 1, 1, precision))
        tensor = Expected(value, dtype, error, estimate="no reference gives a bound for this input")
    # Written values bind, but not a kernel whose declared precision may be unable to hold them.
    advisory = None if precision == FULL_PRECISION else tensor.advisory
    value, error = _as_written(value, tensor, dtype)
    found = Expected(value, dtype, error, None, advisory, tensor.estimate, tolerance=tolerance)
    return replace(found, role=role, eager=tensor.eager)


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
        raise InvalidInput(
            f"`expect` says {dtype}, which can't hold the reference's {tensor.dtype}"
        )
    return Expected(value, dtype, advisory=tensor.advisory, role=tensor.role)
