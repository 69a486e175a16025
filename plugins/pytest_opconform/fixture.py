"""The `opconform_sample` fixture: the same samples, for a test that calls the kernel itself."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pytest

from opconform import bundled
from opconform.buffers.guarded import GuardedInput
from opconform.buffers.libraries import to_numpy
from opconform.compare.outputs import Mismatch
from opconform.execute.effects import WrongStructure, outputs_after
from opconform.execute.in_process import InProcess, Response
from opconform.execute.kernel_run import KernelCall
from opconform.execute.returned import plain
from opconform.model.mistakes import FileError
from opconform.model.result import SKIPPED
from opconform.model.sample import Calling, Sample, layouts_of
from opconform.target.kernel import KernelRequirements
from opconform.target.target import Target
from opconform.trial.companions.recipes import companion_of
from opconform.trial.judge import Match
from opconform.trial.materialized import MaterializedSample
from opconform.trial.requests import attr_values
from opconform.trial.trial import Trial
from opconform.trial.verdict import verdict
from opconform.wording import unknown
from opconform_reference.core.context import Precision
from pytest_opconform.collection import load_own
from pytest_opconform.run import Run


class OpenSample:
    """The value of the `opconform_sample` fixture: one sample, for a test that calls a kernel.

    The test's `opconform` mark selects the samples. It takes the arguments of `Target.kernel`, and
    `cases`, the path of a case file to use in place of the bundled cases.

    Attributes:
        id: The sample's id.
        inputs: The NumPy arrays, in the op's order, with None for a skipped optional one.
        attrs: All of the op's attrs by name, with defaults filled in.

    Examples:
        >>> import numpy as np
        >>> import pytest
        >>> @pytest.mark.opconform(op="Neg", dtypes=["float32"])
        ... def test_neg(opconform_sample):
        ...     opconform_sample.check(np.negative(*opconform_sample.inputs))
    """

    def __init__(self, sample: Sample, target: Target, strict: bool, test: str) -> None:
        self._prepared, self._target = MaterializedSample(sample), target
        self._strict, self._test = strict, test
        self.id = sample.id
        self.statuses: list[str] = []  # one for each call of `check`
        self._buffers = [
            GuardedInput(f"input {index}", values, spec.layout)
            if spec and values is not None
            else None
            for index, (spec, values) in enumerate(
                zip(sample.inputs, self._prepared.inputs, strict=True)
            )
        ]
        self.inputs = tuple(each.array if each else None for each in self._buffers)
        self.attrs = attr_values(self._prepared.call)

    def __repr__(self) -> str:
        return f"<sample {self.id}>"

    def check(self, outputs: Any = None) -> None:
        """Judge a kernel's result. A test that takes the fixture must call this, or skip.

        The test is skipped if the sample is `inconclusive`, and is xfailed if it `differs`.

        Args:
            outputs: The kernel's output, or a tuple of its outputs. Leave out those that the mark's
                `mutates` places in an input.

        Raises:
            AssertionError: An output is wrong, or an input was changed or written beyond.

        Examples:
            >>> @pytest.mark.opconform(op="Flatten", dtypes=["float32"])
            ... def test_flatten(opconform_sample):
            ...     [x], axis = opconform_sample.inputs, opconform_sample.attrs["axis"]
            ...     rows, columns = (np.prod(part, dtype=int) for part in np.split(x.shape, [axis]))
            ...     opconform_sample.check(x.reshape(rows, columns))
        """
        __tracebackhide__ = True
        materialized = self._prepared
        name, trial = self._test.partition("[")[0], partial(self._judge, outputs)
        result = verdict(materialized.sample, name, trial, self._strict)
        self.statuses.append(result.status)
        if result.status in SKIPPED:
            pytest.skip(f"{result.status}: {result.message}")
        if result.status == "differs":
            pytest.xfail(result.message)
        if result.status != "passed":
            raise AssertionError(result.message)

    def _judge(self, outputs: Any) -> Match:
        trial = Trial(self._prepared, self._target)
        call = trial.plan().request
        assert isinstance(call, KernelCall)
        free = {f"input {n}" for n, each in enumerate(call.arguments) if each.may_change}
        if faults := [fault for x in self._buffers if x for fault in x.faults(free)]:
            raise Mismatch("memory", f"the test {faults[0]}", faults[1:])
        returned = outputs if isinstance(outputs, tuple) else (outputs,)
        if call.effects:
            try:
                returned = tuple(outputs_after(outputs, self.inputs, call.effects))
            except WrongStructure as error:
                raise Mismatch("structure", str(error)) from None
        # The trial judges a response that it has already, and calls no kernel.
        trial.responses.append(Response("returned", plain(to_numpy(returned))))
        return trial.run_alone(InProcess(self._target))


@dataclass(frozen=True)
class Parameter:
    """Holds no arrays: pytest keeps it for the whole session."""

    sample: Sample
    target: Target  # its one kernel stands for the test, and has the mark's declaration
    strict: bool

    def open(self, test: str) -> OpenSample:
        return OpenSample(self.sample, self.target, self.strict, test)


def parametrize(metafunc: pytest.Metafunc, run: Run) -> None:
    mark = metafunc.definition.get_closest_marker("opconform")
    try:
        if mark is None:
            raise ValueError('it needs a mark, such as @pytest.mark.opconform(op="Softmax")')
        parameters = _parameters(metafunc, run, *mark.args, **mark.kwargs)
    except (FileError, TypeError, ValueError) as error:
        problem = f"{metafunc.definition.name} uses opconform_sample, but: {error}"
        raise pytest.Collector.CollectError(problem) from None
    names = [each.sample.name for each in parameters]
    metafunc.parametrize("opconform_sample", parameters, ids=names, indirect=True)


def _parameters(
    metafunc: pytest.Metafunc, run: Run, op: str, cases: Any = None, **declaration: Any
) -> list[Parameter]:
    registry = run.settings.registry
    target = Target("fixture")
    target.kernel(op, **declaration)(lambda *inputs, **attrs: None)
    [kernel] = target.kernels
    if cases is not None:
        samples = load_own(metafunc.definition.path.parent / cases, metafunc.config, run)
    elif registry.lookup(op):
        files = bundled.bundled_files([op], graphs=False)
        samples = [x for path in files for x in bundled.load_bundled(path, run.settings, "full")]
    else:
        raise ValueError(unknown("op", op, registry.names()))
    run.recorder.ops_seen.update(name for sample in samples for name in sample.holds)
    taken = [
        sample
        for sample in samples
        if sample.op_name == op
        and sample.op
        and _is_one_plain_call(sample)
        and not kernel.refusal(KernelRequirements.of(sample), registry)
    ]
    if not taken:
        raise ValueError(f"no sample of {op} fits its mark")
    # A sample that is asked for by name runs, whatever its tier.
    named = {arg.partition("[")[2].removesuffix("]") for arg in metafunc.config.args}
    # pytest joins the ids of a test's other parameters to the sample's name with hyphens.
    named = {f"-{name.replace('+companion', '')}-" for name in named}
    selected = [x for x in taken if run.selects(x) or any(f"-{x.name}-" in y for y in named)]
    return [
        Parameter(each, target, run.options.strict)
        for sample in selected
        for each in _with_companion(sample, kernel.precision)
    ]


def _is_one_plain_call(sample: Sample) -> bool:
    """Return whether a test can run a sample. It can't tell us of a refusal, or call as we say."""
    is_special = sample.calling != Calling() or "far" in layouts_of(sample.inputs)
    is_numeric = all(each.is_numeric_tensor for each in sample.inputs if each)
    return is_numeric and not (sample.error or sample.variation or is_special)


def _with_companion(sample: Sample, precision: Precision) -> list[Sample]:
    """Return the sample and any companion.

    A test calls its kernel once, so each is a test of its own.
    """
    if companion := companion_of(sample, precision):
        return [sample, replace(companion.sample, name=f"{sample.name}+companion")]
    return [sample]
