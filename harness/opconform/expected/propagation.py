"""Carries each element's value, error and openness through the steps of a program.

A step's error is what its operands' errors cause at worst, plus its own bound. So kernels that
pass step by step pass when they are composed. Where worst cases add up to more than is of any use,
as after several matrix products, noise narrows them, and the result says that it is an estimate.
"""

import contextlib
import functools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.expected import noise
from opconform.expected.blocks import in_blocks, is_worth_blocks
from opconform.expected.flow import TrackedFlow, drawn, in_doubt, is_unsettled, tracked
from opconform.expected.interval import (
    NAN,
    SPECIALS,
    UNDERFLOW_ONLY,
    Interval,
    allowed_by,
    anything_where_nan,
    union,
)
from opconform.expected.rewrites import Rewrites
from opconform.expected.rules import kind_of
from opconform.expected.step_reference import Evaluate, Operands, StepReference
from opconform.expected.tracked import Tracked
from opconform.model.program import FromTensor, Program, Step, Subgraph
from opconform_reference.core import dtypes
from opconform_reference.core.call import only_passes_on, pass_on
from opconform_reference.core.containers import leaves
from opconform_reference.core.context import Precision
from opconform_reference.core.dtypes import Array, DType, Shape
from opconform_reference.core.operand_types import check_dtypes
from opconform_reference.core.outputs import Expected, Output, map_tensors, tensors_of
from opconform_reference.core.validity import InvalidInput, require

# A worst case is too wide if it is over this share of a typical value, and over so many roundings.
_WIDE_SHARE, _WIDE_ROUNDINGS = 2.0**-10, 16
_WORTHWHILE_GAIN = 2  # a limit that is proven is given up only for one this much tighter


class _Inexact(Exception):
    """A step rounds, in a program that was taken to be exact."""


def propagate(
    program: Program,
    inputs: Mapping[str, Tracked],
    precision: Precision,
    seed: str,
    evaluate: Evaluate,
    held_as: DType | None = None,
) -> list[Output]:
    """Return the program's outputs with their limits. Raises `InvalidInput` if a step's input is.

    `evaluate` runs one step's reference. `held_as` is as in `Rewrites`.
    """

    def run(is_exact: bool) -> dict[str, Any]:
        rewrites = Rewrites.of(program, is_exact, held_as)
        return program.run(inputs, _Run(program, inputs, precision, seed, evaluate, rewrites).apply)

    with np.errstate(all="ignore"):
        try:
            tensors = (
                None if any(x.is_computed for x in leaves(dict(inputs))) else run(is_exact=True)
            )
        except _Inexact:
            tensors = None
        tensors = tensors or run(is_exact=False)
        return [map_tensors(Tracked.expected, tensors[name]) for name in program.outputs]


def require_dtypes(step: Step, types: Sequence[DType | None]) -> None:
    """Raise `InvalidInput` unless a node allows these dtypes, which the loader could not know."""
    if problem := check_dtypes(step.op, tuple(types)):
        raise InvalidInput(problem[1])


class _Run:
    def __init__(
        self,
        program: Program,
        inputs: Mapping[str, Tracked],
        precision: Precision,
        seed: str,
        evaluate: Evaluate,
        rewrites: Rewrites,
    ) -> None:
        self.program, self.inputs, self.precision = program, inputs, precision
        self.seed, self.evaluate, self.rewrites = seed, evaluate, rewrites
        self._without_noise: dict[str, list[Output]] = {}

    def apply(self, step: Step, operands: list[Any]) -> list[Any]:
        try:
            if wrong := step.wrong_form(operands):
                raise InvalidInput(f"{wrong[0]!r} is {wrong[1]}")
            if not self.rewrites.held_as:
                require_dtypes(step, [None if x is None else x.dtype for x in operands])
            if step.captured or only_passes_on(step.op, operands):
                return self._route(step, operands)
            is_alone = len(self.program.steps) == 1
            if kind_of(step.op).elementwise and not is_alone and is_worth_blocks(operands):
                return [in_blocks(lambda block: self._carry(step, block)[0], operands)]
            return self._carry(step, operands)
        except InvalidInput as error:
            raise InvalidInput(f"node {step.name!r}: {error}") from None

    def _route(self, step: Step, operands: list[Any]) -> list[Any]:
        """Run a step whose course depends on tensors, or that only hands its operands on."""
        flow = TrackedFlow(self._run_subgraph)
        attrs = step.bound_attrs(flow.decides)
        if not only_passes_on(step.op, operands):
            outputs = self._carry(replace(step, attrs=attrs), operands)
            return flow.concluded(outputs, shape_too=_has_computed_shape(step))
        outputs = pass_on(step.op, operands, attrs, flow)
        made, wanted = len(outputs), len(step.outputs)
        require(made == wanted, f"it makes {made} of its {wanted} outputs")
        return flow.concluded(outputs)

    def _run_subgraph(self, body: Subgraph, values: Sequence[Any]) -> list[Any]:
        body = replace(body, outer={name: tracked(x) for name, x in body.outer.items()})
        inputs = {**body.outer, **dict(zip(body.inputs, values, strict=True))}
        rewrites = self.rewrites.inside(body.program)
        run = _Run(body.program, inputs, self.precision, self.seed, self.evaluate, rewrites)
        return body.run(values, run.apply)

    def _reference(self, step: Step, operands: Sequence[Tracked | None]) -> StepReference:
        given = list(filter(None, operands))
        distinct = len({*step.inputs} - {None}) == len(given)
        independent = distinct and all(x.is_independent for x in given)
        types = tuple(x.dtype if x else None for x in operands)
        return StepReference(step, types, self.precision, self.evaluate, independent)

    def _read(self, step: Step, operands: Sequence[Tracked | None], with_open: bool) -> Operands:
        read = {
            name: self.rewrites.read(step, name, x, (with_open and x.plausible) or x.right)
            for name, x in dict(zip(step.inputs, operands, strict=True)).items()
            if name and x
        }
        return [read[name] if name else None for name in step.inputs]

    def _carry(self, step: Step, operands: Sequence[Tracked | None]) -> list[Any]:
        """Return the step's outputs, with a `Tracked` for each tensor in them."""
        reference = self._reference(step, operands)
        outputs = reference.outputs([self.rewrites.passed_on(x) if x else None for x in operands])
        made, wanted = len(outputs), len(step.outputs)
        require(made == wanted, f"it makes {made} of its {wanted} outputs")
        if self.rewrites.is_exact and any(map(self._is_inexact, tensors_of(outputs))):
            raise _Inexact
        # An end of an interval can be invalid input, such as an index that is out of range.
        with contextlib.suppress(InvalidInput):
            if not self._is_in_doubt(reference, operands):
                return self._with_limits(reference, operands, outputs)
        shape_too = kind_of(step.op).shape_from_values or any(x.is_unsettled for x in operands if x)
        doubtful: list[Any] = map_tensors(lambda x: in_doubt(x, shape_too), outputs)
        return doubtful

    def _with_limits(
        self, reference: StepReference, operands: Sequence[Tracked | None], outputs: list[Output]
    ) -> list[Any]:
        step, given = reference.step, list(filter(None, operands))
        tensors = list(tensors_of(outputs))
        read = self._read(step, operands, with_open=False)
        right, estimate = self._through(reference, read, tensors)
        if (margin := self.rewrites.distributed(reference, read)) is not None:
            right = [right[0].widened(margin)]
        plausible: Sequence[Interval | None] = [None] * len(right)
        inherits_openness = any(x.plausible or x.is_unsettled for x in given)
        if inherits_openness or reference.met_open_values:
            with_open = replace(reference, with_open_values=True)
            found, _ = self._through(with_open, self._read(step, operands, True), tensors)
            plausible = list(map(union, found, right))
        if kind_of(step.op).reads_values:
            estimate = next(filter(None, [estimate, *(x.estimate for x in given)]), "")
        inherits = inherits_openness or estimate or margin is not None or _needs_rule(step, read)
        results = []
        for tensor, interval, wider in zip(tensors, right, plausible, strict=True):
            result = Tracked(
                tensor.value,
                tensor.dtype,
                interval.simplified(),
                wider if wider and wider.differs_from(interval).any() else None,
                is_computed=tensor.error is not None,
                is_independent=_stays_independent(step, given, tensor.value),
                is_unsettled=any(x.is_unsettled for x in given) or is_unsettled(tensor),
                estimate=estimate or tensor.estimate,
            )
            if tensor.law:
                result = drawn(result)
            is_output = not inherits and not {*step.outputs}.isdisjoint(self.program.outputs)
            results.append(replace(result, own=tensor) if is_output else result)
        if inherits and kind_of(step.op).sums and isinstance(outputs[0], Expected):
            results[0] = self._narrowed_if_too_wide(step, results[0], outputs[0])
        each = iter(results)
        structured: list[Any] = map_tensors(lambda _: next(each), outputs)
        return structured

    def _is_in_doubt(self, reference: StepReference, operands: Sequence[Tracked | None]) -> bool:
        """Return whether right kernels may give wholly different values for this step."""
        step, given = reference.step, list(filter(None, operands))
        kind = kind_of(step.op)
        # From an operand of another shape, a sum or a slice makes other values of the same shape.
        if not kind.elementwise and any(x.is_unsettled for x in given):
            return True
        if kind.reads_values and any(x.is_in_doubt for x in given):
            return True
        if not kind.is_certain:
            return False
        read = self._read(step, operands, with_open=True)
        return _needs_rule(step, read) and not kind.is_certain(reference, read)

    def _is_inexact(self, tensor: Expected) -> bool:
        if tensor.error is None:
            return bool(tensor.law)
        stored = dtypes.round_to(tensor.value, self.rewrites.storage(tensor.dtype))
        rounds = (stored != tensor.value) & np.isfinite(tensor.value)
        return bool((rounds | (tensor.error > UNDERFLOW_ONLY)).any())

    def _through(
        self, reference: StepReference, operands: Operands, as_written: Sequence[Expected]
    ) -> tuple[list[Interval], str]:
        """Return the intervals of a step's outputs, and why they are an estimate if they are."""
        step, own = reference.step, list(map(reference.interval, as_written))
        if not (_needs_rule(step, operands) and any(x.value.size for x in as_written)):
            return own, ""
        readings = [operands]
        for bit in SPECIALS:
            if any(np.any(x.specials & bit) for x in operands if x):
                readings.append([x.as_special(bit) if x else None for x in operands])
        rule, results, estimate = kind_of(step.op).rule, [], ""
        for reading in readings:
            if (found := rule and rule(reference, reading)) is None:
                found = noise.sampled(reference, reading, f"{self.seed}/{step.name}")
                estimate = f"no rule bounds how errors pass through {step.op.name}"
            results.append(found)
        if reference.with_open_values and any(x.is_unbounded for x in operands if x):
            results[0] = list(map(anything_where_nan, results[0]))
        intervals = list(map(union, *results, own))
        if any(np.any(x.specials > NAN) for x in operands if x):
            # Which of several infinities meet decides between NaN and either sign.
            any_bit = np.bitwise_or.reduce(list(SPECIALS))
            intervals = [replace(x, specials=any_bit * (x.specials != 0)) for x in intervals]
        return intervals, estimate

    def _narrowed_if_too_wide(self, step: Step, tensor: Tracked, own: Expected) -> Tracked:
        if own.error is None or not tensor.value.size:
            return tensor
        unit = self.rewrites.storage(tensor.dtype).unit
        share = max(_WIDE_SHARE, _WIDE_ROUNDINGS * unit)
        width = _typical(tensor.right.high - tensor.right.low)
        # Noise can't narrow the step's own bound.
        least = max(share * _typical(np.abs(tensor.value)), _WORTHWHILE_GAIN * _typical(own.error))
        if not width / 2 > least:
            return tensor
        estimate = self._estimates[step.outputs[0]]
        right = noise.narrowed(tensor.right, estimate)
        if not _WORTHWHILE_GAIN * _typical(right.high - right.low) < width:
            return tensor
        plausible = tensor.plausible
        if plausible:
            plausible = noise.narrowed(plausible, estimate, ~plausible.differs_from(tensor.right))
        why = f"the worst case is too wide after node {step.name!r}, so runs with noise set it"
        return replace(tensor, right=right, plausible=plausible, estimate=tensor.estimate or why)

    @functools.cached_property
    def _estimates(self) -> dict[str, Interval]:
        """For each step that sums: its own bound, plus how far noise in earlier steps moves it."""
        names = [step.outputs[0] for step in self.program.steps if kind_of(step.op).sums]

        def run_once(run: int | None) -> list[Tracked]:
            apply = functools.partial(self._with_noise, run)
            return list(self.program.run(self.inputs, apply, names).values())

        made = zip(names, run_once(None), strict=True)
        floats = {name: x for name, x in made if isinstance(x, Tracked) and x.right.is_float}
        names, centres = list(floats), list(floats.values())
        runs = noise.valid_runs(lambda run: [each.value for each in run_once(run)])
        reaches = noise.reach([each.value for each in centres], runs)
        parts = zip(names, centres, reaches, strict=True)
        return {name: x.right.widened(far) for name, x, far in parts}

    def _with_noise(self, run: int | None, step: Step, operands: list[Any]) -> list[Any]:
        """Run a step on operands from the ends of their intervals; in run None, as they are."""
        if step.captured or only_passes_on(step.op, operands):
            return self._route(step, operands)
        values = [x.value if x else None for x in operands]
        if run is not None:
            pairs = zip(step.inputs, self._read(step, operands, with_open=False), strict=True)
            values = [
                noise.pick(x, run, f"{self.seed}/{step.name}/{n}") if x else None for n, x in pairs
            ]

        def with_bound(x: Expected) -> Tracked:
            independent = _stays_independent(step, list(filter(None, operands)), x.value)
            return Tracked(x.value, x.dtype, allowed_by(x), None, x.error is not None, independent)

        outputs = self._reference(step, operands).outputs(values)
        if kind_of(step.op).is_certain:
            # Runs are compared element by element, so noise must not change a shape.
            quiet = self._without_noise.setdefault(step.name, outputs)
            outputs = outputs if _shapes(outputs) == _shapes(quiet) else quiet
        results: list[Any] = map_tensors(with_bound, outputs)
        return results


def _needs_rule(step: Step, operands: Operands) -> bool:
    has_several_answers = step.op.canonical and len(step.outputs) > 1
    return bool(has_several_answers) or not all(x.is_point for x in operands if x)


def _has_computed_shape(step: Step) -> bool:
    """Return whether a computed setting can change the result's shape, as Clip's limits can't."""
    computed = (step.op.attrs[name] for name, x in step.attrs.items() if isinstance(x, FromTensor))
    return kind_of(step.op).shape_from_values or any(x.kind != "scalar" for x in computed)


def _shapes(outputs: list[Output]) -> list[Shape]:
    return [tensor.value.shape for tensor in tensors_of(outputs)]


def _stays_independent(step: Step, operands: Sequence[Tracked], result: Array) -> bool:
    alike = (
        x.value.size == 1 or (x.is_independent and x.value.size == result.size) for x in operands
    )
    return kind_of(step.op).elementwise and all(alike)


def _typical(values: Array) -> float:
    """Return the median of some of the values, without those that are zero or NaN."""
    some = values.flat[:: values.size // 4096 | 1]
    return float(np.median(some[some > 0])) if (some > 0).any() else 0.0
