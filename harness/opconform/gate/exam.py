"""`Exam`: the samples of one problem, whose expected results all of its solutions share."""

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from opconform.compare.outputs import Mismatch
from opconform.execute.in_process import InProcess, Response
from opconform.execute.kernel_run import KernelCall
from opconform.gate.problem import Problem, case_of, example_of
from opconform.gate.rows import Rows, rows_of
from opconform.model.function_op import CannotJudge
from opconform.trial.judge import HarnessError
from opconform.trial.specimen import Specimen
from opconform.trial.trial import Trial
from opconform.varying.variations import Options, Variations
from opconform.wording import describe_exception
from opconform_reference.core.validity import InvalidInput

# The default number of samples, which falls as the problem grows. The fewest are the example, both
# signs, a second call at the same addresses, and large values.
_MOST_SAMPLES, _FEWEST_SAMPLES = 12, 4
_JUDGED_ELEMENTS, _RUN_ELEMENTS = 2**24, 2**28  # in all the samples together
_OTHER_SHAPES = 24  # samples that `vary` adds
_BYTES_TO_JUDGE = 100  # for each element of the model's tensors, while limits are worked out


@dataclass(frozen=True)
class Question:
    trial: Trial
    varied: str | None  # None for the example itself
    rows: Rows | None

    @property
    def call(self) -> KernelCall:
        """What a solution is asked to do, which holds no expected value."""
        call = self.trial.plan().request
        assert isinstance(call, KernelCall)
        return self.rows.spread(call) if self.rows else call

    def trials_of(self, response: Response) -> Iterator[Trial]:
        """Yield the trial, ready to judge each part of a response without another call."""
        for each in self.rows.gathered(response) if self.rows else [response]:
            self.trial.responses = [each]
            yield self.trial


class Exam:
    """Raises `CannotJudge` if the example has no limits, or they need more than `memory` bytes.

    A later sample is worked out when the first solution gets that far.
    """

    def __init__(
        self, problem: Problem, memory: float, vary: bool = False, samples: int | None = None
    ) -> None:
        self.problem, self._memory, self._vary, self._samples = problem, memory, vary, samples
        self._begin(rows_of(problem))
        if self.rows and not self._model_passes():
            self._begin(None)

    def __iter__(self) -> Iterator[Question]:
        for position in itertools.count():
            if position == len(self._questions):
                if not (question := next(self._later, None)):
                    return
                self._questions.append(question)
            yield self._questions[position]

    def _begin(self, rows: Rows | None) -> None:
        problem, self.rows = self.problem, rows
        case = case_of(problem, rows.cut(problem.tensors) if rows else problem.tensors)
        if len(case.example.inputs) < len(problem.tensors):
            raise CannotJudge("an input or a parameter is complex, sparse or quantized")
        example = example_of(problem, case)
        judged = problem.elements
        if rows:
            judged = example.size + judged * rows.distinct // len(rows.sources)
        if judged * _BYTES_TO_JUDGE > self._memory:
            raise CannotJudge(
                f"the example is too large for memory: its limits take about "
                f"{judged * _BYTES_TO_JUDGE / 2**30:.3g} GiB, of {self._memory / 2**30:.3g} GiB"
            )
        self.target = case.target([])
        try:
            self._questions = [self._question(example, None, rows)]
        except CannotJudge:
            raise
        except InvalidInput as error:
            raise CannotJudge(str(error)) from None
        except Exception as error:
            raise CannotJudge(f"Model can't be followed: {describe_exception(error)}") from error
        affordable = min(_JUDGED_ELEMENTS // (judged + 1), _RUN_ELEMENTS // (problem.elements + 1))
        samples = self._samples or min(max(affordable, _FEWEST_SAMPLES), _MOST_SAMPLES)
        self._later = self._variations(example, samples - 1)

    def _variations(self, example: Specimen, number: int) -> Iterator[Question]:
        inputs = len(example.arrays)
        parameters = range(inputs - len(self.problem.parameters), inputs)
        options = Options(("values", "repeats"), fixed=parameters, any_sign=True)
        yield from self._questions_of(Variations(example, options), number, self.rows)
        if self._vary:
            options = replace(options, kinds=("values", "sizes", "layouts"), seed="1")
            yield from self._questions_of(Variations(example, options), _OTHER_SHAPES, None)

    def _questions_of(
        self, variations: Variations, number: int, rows: Rows | None
    ) -> Iterator[Question]:
        for variation in filter(None, map(variations.get, range(1, number + 1))):
            with contextlib.suppress(CannotJudge, InvalidInput):
                yield self._question(variation.specimen, variation.description, rows)

    def _question(self, specimen: Specimen, varied: str | None, rows: Rows | None) -> Question:
        trial = Trial(specimen.materialized(), self.target)
        trial.plan()
        return Question(trial, varied, rows)

    def _model_passes(self) -> bool:
        """Return whether the model itself, on the whole batch, keeps to the limits of a few rows.

        It takes the first variation, since a parameter at 0 could hide that rows are mixed.
        """
        *_, question = itertools.islice(self, 2)
        executor = InProcess(self.target)
        try:
            for trial in question.trials_of(executor.run(question.call)):
                trial.run_alone(executor)
        except Mismatch as mismatch:
            return mismatch.advisory
        except (CannotJudge, HarnessError):
            return False
        return True
