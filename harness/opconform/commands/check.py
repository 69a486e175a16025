"""Judge generated kernels against a problem in KernelBench's form.

PROBLEM has `Model`, `get_inputs()` and `get_init_inputs()`, and each SOLUTION has `ModelNew`. The
exit status is 0 if all are right, 1 if one is wrong, and otherwise 2. Each solution runs in a
process of its own, but with your rights: this is no sandbox.
"""

import argparse
import json
import math
import os
import re
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from opconform.commands import UsageError
from opconform.model.function_op import CannotJudge
from opconform.results.files import Kind, check_writable, start_of, write_file

if TYPE_CHECKING:
    from opconform.gate.verdict import Verdict

_VERDICTS = Kind(
    "a file of verdicts from `opconform check`",
    lambda path: bool(re.match(rb'\{\s*"opconform_check": 1,', start_of(path))),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("problem", type=Path, metavar="PROBLEM.py")
    add("solutions", type=Path, nargs="+", metavar="SOLUTION.py")
    add("--json", type=Path, metavar="FILE", help="also write the verdicts to this file")
    add("--device", default="cpu", metavar="D", help="such as cuda (default: cpu)")
    add("--vary", action="store_true", help="also try other sizes and layouts")
    add("--samples", type=int, metavar="N", help="at the problem's shapes (default: 4 to 12)")
    add("--timeout", type=float, default=60.0, metavar="SECONDS", help="for one call (default: 60)")
    add("--memory", type=float, metavar="GIB", help="refuse a problem that needs more")


def run(options: argparse.Namespace) -> int:
    _require_usable(options)
    verdicts = _judge(options)
    if options.json:
        solutions = [
            {"path": str(path), **asdict(verdict)}
            for path, verdict in zip(options.solutions, verdicts, strict=True)
        ]
        report = {"opconform_check": 1, "problem": str(options.problem), "solutions": solutions}
        write_file(options.json, json.dumps(report, indent=1) + "\n", _VERDICTS)
    statuses = {verdict.status for verdict in verdicts}
    return 1 if "wrong" in statuses else 2 if "unjudged" in statuses else 0


def _require_usable(options: argparse.Namespace) -> None:
    for path in (options.problem, *options.solutions):
        if not path.is_file() or path.suffix != ".py":
            raise UsageError(f"{path} is no Python file" if path.exists() else f"no file {path}")
    for name in ("samples", "timeout", "memory"):
        if (value := getattr(options, name)) is not None and not value > 0:
            raise UsageError(f"--{name} must be more than 0, not {value}")
    if options.json:
        check_writable(options.json, _VERDICTS)


def _judge(options: argparse.Namespace) -> "list[Verdict]":
    """Print each verdict as it comes."""
    from opconform.gate.exam import Exam
    from opconform.gate.problem import load_problem
    from opconform.gate.verdict import Verdict, judge_in_workers

    # PyTorch then asks Linux for huge pages. Page faults are most of a large problem's time.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    memory = options.memory * 2**30 if options.memory else _memory_of_machine()
    verdicts = []
    try:
        problem = load_problem(options.problem, options.device, memory)
        exam = Exam(problem, memory, options.vary, options.samples)
        if problem.in_eval_mode:
            print("note: Model draws random numbers in training, so all run in eval mode")
        judged = judge_in_workers(exam, options.solutions, options.timeout)
        for path, verdict in zip(options.solutions, judged, strict=True):
            verdicts.append(verdict)
            print(f"{path}: {verdict.status}: {verdict.message}", flush=True)
    except (CannotJudge, MemoryError) as error:
        reason = str(error) if isinstance(error, CannotJudge) else "it is too large for memory"
        print(f"opconform: can't judge {options.problem}: {reason}", file=sys.stderr)
        verdicts += [Verdict("unjudged", reason)] * (len(options.solutions) - len(verdicts))
    return verdicts


def _memory_of_machine() -> float:
    if not hasattr(os, "sysconf"):
        return math.inf
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
