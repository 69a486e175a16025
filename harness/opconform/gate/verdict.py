"""Puts an exam's questions to one solution, and says whether it is right."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from opconform.compare.outputs import Mismatch
from opconform.execute.in_process import Executor, Response
from opconform.execute.kernel_run import KernelCall
from opconform.execute.worker.head_start import HeadStart
from opconform.execute.worker.isolated import Isolated
from opconform.gate.exam import Exam, Question
from opconform.target.kernel import Unsupported
from opconform.trial.judge import HarnessError, Match
from opconform.varying.judging import Dropped, run_variation
from opconform.wording import count, describe_exception


@dataclass(frozen=True)
class Verdict:
    status: Literal["right", "wrong", "unjudged"]
    message: str
    passed: int = 0  # samples
    tolerance_used: float = 0.0
    kind: str | None = None  # of the failure
    varied: str | None = None  # in the sample that failed
    only_pytorch: bool | None = None  # known only for a solution that is right


def judge_in_workers(exam: Exam, solutions: Sequence[Path], timeout: float) -> Iterator[Verdict]:
    """Each solution's worker imports PyTorch while the solution before it is being judged."""
    specs = [exam.problem.spec_for(path, exam.target.kernels[0].op) for path in solutions]
    starts: list[HeadStart] = []
    try:
        for number, spec in enumerate(specs):
            starts += map(HeadStart, specs[len(starts) : number + 2])
            yield _judge_in(Isolated(exam.target, spec, timeout, head_start=starts[number]), exam)
    finally:
        for start in starts:
            start.discard()


def _judge_in(worker: Isolated, exam: Exam) -> Verdict:
    # What a solution prints must not be taken for a verdict.
    with contextlib.redirect_stdout(sys.stderr), contextlib.closing(worker):
        verdict = judge(exam, worker)
    if worker.deaths and verdict.status == "right":
        return Verdict("wrong", worker.deaths[0], verdict.passed, kind="crash")
    return verdict


def judge(exam: Exam, solution: Executor) -> Verdict:
    passed, used, doubt = 0, 0.0, None
    for question in exam:
        response = _response(solution, question.call)
        try:
            match = _match(question, response, solution)
        except Dropped as why:
            if not question.varied:
                doubt = str(why)
            continue
        except HarnessError as error:
            return Verdict("unjudged", str(error))
        except Mismatch as mismatch:
            message = _describe(question, mismatch, solution)
            return Verdict("wrong", message, passed, used, mismatch.kind, question.varied)
        if not match.vacuous:
            passed, used = passed + 1, max(used, match.used or 0.0)
    if doubt or not passed:
        vacuous = "its results are within their limits, but all zeros would be too"
        return Verdict("unjudged", doubt or vacuous, passed, used)
    message = f"{count(passed, 'sample')} passed, and the closest used {used:.0%} of its limit"
    only_pytorch = _ask(solution, next(iter(exam)).call, "own code") is False
    message += "\n  note: it only calls PyTorch's own operators" * only_pytorch
    return Verdict("right", message, passed, used, only_pytorch=only_pytorch)


def _response(solution: Executor, call: KernelCall) -> Response:
    try:
        response = solution.run(call)
    except Exception as error:
        return Response("crash", (), f"its answer can't be read: {describe_exception(error)}")
    # Only a worker that can't start is no fault of the solution, which it has not yet imported.
    if response.kind == "error" and not response.summary.startswith("the worker process"):
        return response._replace(kind="crash")
    return response


def _match(question: Question, response: Response, solution: Executor) -> Match:
    """Raises `Mismatch` for a refusal too, since the problem's model takes every sample."""
    match = Match(0.0, question.trial.plan().vacuous)
    try:
        for trial in question.trials_of(response):
            try:
                found = run_variation(trial, solution, explain=False)
                match = match._replace(used=max(match.used or 0.0, found.used or 0.0))
            except Mismatch as mismatch:
                if mismatch.kind != "value" or not mismatch.advisory:
                    raise
    except Dropped:
        raise
    except Unsupported as why:
        raise Mismatch("refused", f"it skips the input: {why}") from None
    finally:
        question.trial.responses = []
    return match


def _describe(question: Question, mismatch: Mismatch, solution: Executor) -> str:
    # A solution has no way to declare anything, so advice on that would mislead.
    lines = [mismatch.summary, *(x for x in mismatch.details if "declare scratch" not in x)]
    if question.varied:
        lines.append(f"varied: {question.varied}")
    if question.rows and mismatch.kind in ("value", "shape"):
        lines.append(f"note: {question.rows}, and the shapes and indices above count those")
    if mismatch.kind == "value":
        if missing := _ask(solution, KernelCall(0, (), (), {}, None), "missing parameters"):
            lines.append(f"note: no parameter of ModelNew could be given Model's {missing}")
    return "\n  ".join(lines)


def _ask(solution: Executor, call: KernelCall, question: str) -> Any:
    """Return what the worker says about its solution, or None. It decides no verdict."""
    response = _response(solution, call._replace(keywords={"question": question}, effects=None))
    return response.outputs[0] if response.kind == "returned" and response.outputs else None
