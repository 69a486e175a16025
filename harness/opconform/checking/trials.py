"""`Trials`: runs an example and its variations on a target, until one fails."""

import contextlib
import math
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field

from opconform.compare.outputs import Mismatch
from opconform.compare.tensor import zeros_would_pass
from opconform.execute.in_process import Executor
from opconform.model.function_op import CannotJudge
from opconform.target.kernel import Unsupported
from opconform.trial.excuses import run_and_explain
from opconform.trial.judge import HarnessError, Match
from opconform.trial.specimen import Specimen
from opconform.trial.trial import Trial
from opconform.varying.judging import Dropped, run_variation
from opconform.varying.probing import MOST_WORK
from opconform.varying.shrinking import smallest
from opconform.varying.variations import Variation, Variations
from opconform.wording import describe_exception
from opconform_reference.core.outputs import tensors_of
from opconform_reference.core.validity import InvalidInput

DEFAULT_SAMPLES = 100
# By default, variations also stop at this much work, so that a slow reference takes seconds too.
_DEFAULT_WORK = 12 * MOST_WORK
_FIRST_SMALL = 12  # variations that are tried before an example that is large


@dataclass
class Failed(Exception):
    mismatch: Mismatch
    specimen: Specimen
    variation: Variation | None = None  # None for the example itself


@dataclass
class Trials:
    """Runs the samples of one `check`, and counts them. With `strict`, a refusal fails."""

    example: Specimen
    executor: Executor
    strict: bool = False
    passed: int = 0
    tolerance_used: float = 0.0
    tried: dict[str, int] = field(default_factory=dict)  # samples that passed, by kind of change
    refusals: list[tuple[Variation, str]] = field(default_factory=list)
    estimates: dict[str, None] = field(default_factory=dict)
    unchecked: list[str] = field(default_factory=list)  # tensors for which zeros would have passed
    _samples_left: float = math.inf  # for variations
    _work_left: float = math.inf

    def run(self, variations: Variations | None, samples: int | None) -> None:
        """Raises `Failed` at the first failure, and `CannotJudge` if nothing could be judged."""
        numbers = range(1, samples or DEFAULT_SAMPLES)
        self._samples_left, self._work_left = len(numbers), math.inf if samples else _DEFAULT_WORK
        if variations and numbers:
            variations = self._at_a_size_that_runs(variations)
            if variations.is_smaller:
                self._run_variations(variations, numbers[:_FIRST_SMALL])
                numbers = numbers[_FIRST_SMALL:]
        self._run_example()
        if variations:
            self._run_variations(variations, numbers)
        if not self.passed:
            raise CannotJudge(
                "the result is within its limits, but all zeros would be too. Use inputs whose "
                "results are larger, or that cancel less"
            )
        for change in variations.impossible() if variations else ():
            problem = f"the reference fails or gives NaN on the example when {change.description}"
            warnings.warn(f"{problem}, so that may not have been tried", stacklevel=3)

    def repeat(self, variations: Variations, numbers: Iterable[int]) -> None:
        """Run only the variations that have these numbers in `run`."""
        variations = self._at_a_size_that_runs(variations)
        self.passed, self.tried = 0, {}  # finding that size ran a sample that was not asked for
        self._run_variations(variations, numbers)

    def _at_a_size_that_runs(self, variations: Variations) -> Variations:
        """A kernel that refuses the smaller example would refuse every variation of it too."""
        if not variations.is_smaller:
            return variations
        small = variations.combined(0, [])
        runs = small and self._try(variations, small) == "passed"
        return variations if runs else variations.at_full_size()

    def _run_variations(self, variations: Variations, numbers: Iterable[int]) -> None:
        for number in numbers:
            variation = variations.get(number) if self._may_go_on else None
            if variation and self._try(variations, variation) == "refused" and self._may_go_on:
                # An odd size that the kernel refuses must not hide the change that it came with.
                if alone := variations.alone(variation):
                    self._try(variations, alone)

    @property
    def _may_go_on(self) -> bool:
        return self._samples_left > 0 and self._work_left > 0

    def _run_example(self) -> None:
        trial = Trial(self.example.materialized(), self.executor.target)
        try:
            expected = list(tensors_of(list(trial.plan().expected)))
        except CannotJudge:
            raise
        except InvalidInput as error:
            raise CannotJudge(str(error)) from error.__cause__
        except Exception as error:
            problem = f"the expected result can't be worked out: {describe_exception(error)}"
            raise CannotJudge(problem) from error
        try:
            self._count(run_and_explain(trial, self.executor), trial, ["example"])
        except Mismatch as mismatch:
            if not mismatch.advisory:
                raise Failed(mismatch, self.example) from None
            self._count(Match(), trial, ["example"])
        except (Unsupported, HarnessError) as error:
            raise CannotJudge(f"the kernel did not run on the example: {error}") from None
        blind = (x for x in expected if zeros_would_pass(x, x.tolerance))
        self.unchecked = [each.role.name or "an output" for each in blind]

    def _try(self, variations: Variations, variation: Variation) -> str:
        """Return "passed", "refused" or "dropped", or raise `Failed`."""
        trial = Trial(variation.specimen.materialized(), self.executor.target)
        kinds = [each.kind for each in variation.changes] or ["sizes"]
        self._samples_left -= 1
        self._work_left -= variation.work
        try:
            self._count(run_variation(trial, self.executor, explain=False), trial, kinds)
        except Dropped:
            return "dropped"
        except Unsupported as why:
            if self.strict:
                refusal = Mismatch("exception", f"the kernel does not support it: {why}")
                raise Failed(refusal, variation.specimen, variation) from None
            self.refusals.append((variation, str(why)))
            return "refused"
        except Mismatch as mismatch:
            if self._counts(mismatch):
                least = smallest(variations, variation, mismatch, self._failure_of)
                found = self._failure_of(least.specimen, explain=True)
                least = least if found else variation  # a kernel may fail only now and then
                raise Failed(found or mismatch, least.specimen, least) from None
            if mismatch.kind == "exception":
                self.refusals.append((variation, mismatch.summary))
                return "refused"
            self._count(Match(), trial, kinds)  # it differs only where the result is open
        return "passed"

    def _counts(self, mismatch: Mismatch) -> bool:
        return not mismatch.advisory or (self.strict and mismatch.kind == "exception")

    def _failure_of(self, specimen: Specimen, explain: bool = False) -> Mismatch | None:
        with contextlib.suppress(Unsupported):
            try:
                trial = Trial(specimen.materialized(), self.executor.target)
                run_variation(trial, self.executor, explain)
            except Mismatch as mismatch:
                return mismatch if self._counts(mismatch) else None
        return None

    def _count(self, match: Match, trial: Trial, kinds: Iterable[str]) -> None:
        if match.vacuous:
            return
        self.passed += 1
        self.tolerance_used = max(self.tolerance_used, match.used or 0.0)
        for kind in set(kinds):
            self.tried[kind] = self.tried.get(kind, 0) + 1
        tensors = tensors_of(list(trial.plan().expected))
        self.estimates.update({each.estimate: None for each in tensors if each.estimate})
