"""What the gate needs of a problem. A plugin loads it, since that takes PyTorch."""

import importlib.metadata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from opconform.checking.python_case import PythonCase
from opconform.model.function_op import CannotJudge
from opconform.target.loading import TargetSpec
from opconform.trial.specimen import Specimen


class Problem(Protocol):
    tensors: Mapping[str, Any]  # the inputs, and then the model's parameters
    parameters: Sequence[str]
    constants: Sequence[str]  # the parameters that start with one value throughout, at any seed
    elements: int  # in those, and in all the tensors that the model makes
    in_eval_mode: bool

    def reference(self, /, **tensors: Any) -> Any: ...

    def spec_for(self, solution: Path, op: str) -> TargetSpec: ...


def load_problem(path: Path, device: str, memory: float) -> Problem:
    """Raises `CannotJudge` if the file is no problem, or needs more than `memory` bytes."""
    try:
        load = importlib.metadata.entry_points(group="opconform.problems")["torch"].load()
    except ImportError as error:
        raise CannotJudge(f"it needs PyTorch: pip install 'opconform[torch]' ({error})") from None
    problem: Problem = load(path, device, memory)
    return problem


def case_of(problem: Problem, tensors: Mapping[str, Any]) -> PythonCase:
    """Return a case whose kernel is the model itself. A solution's worker takes the same calls."""
    return PythonCase(problem.reference, problem.reference, (), tensors)


def example_of(problem: Problem, case: PythonCase) -> Specimen:
    """Return the example, in which only the parameters that start as constants may vary.

    Random ones hide nothing, and a solution may have packed or transposed them in its constructor.
    """
    return case.specimen(keep=[x for x in problem.parameters if x not in problem.constants])
