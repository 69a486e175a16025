"""Planted bugs missed and false alarms raised by four ways of judging a kernel.

    python benchmarks/planted_bugs.py [--seed N] [--verbose] [PROBLEM ...]

The kernels are those of tests/pytorch/problems. docs/pytorch-limits.md has the method.
"""

import argparse
import collections
import functools
import itertools
import sys
import warnings
from pathlib import Path

import torch

import opconform

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from pytorch.problems import PROBLEMS
from pytorch.problems.problem import DTYPES


def results(function, arguments, dtype, wide=False):
    """Return the outputs, the arguments after the call, and the gradients."""
    copies = [
        x.detach().to(torch.float64 if wide and x.is_floating_point() else x.dtype, copy=True)
        for x in arguments
    ]
    inputs = [x.requires_grad_() for x, y in zip(copies, arguments, strict=True) if y.requires_grad]
    returned = function(*copies)
    outputs = list(returned) if isinstance(returned, tuple) else [returned]
    if inputs:
        upstream = torch.randn(returned.shape, generator=torch.Generator().manual_seed(1))
        outputs += torch.autograd.grad(returned, inputs, upstream.to(dtype).to(returned.dtype))
    return [x.detach() for x in (copies if returned is None else outputs)]


class InFloat64(torch.overrides.TorchFunctionMode):
    """Keeps a reference in float64, although it asks for float32."""

    def __torch_function__(self, function, types, args=(), kwargs=None):
        function = torch.Tensor.double if function is torch.Tensor.float else function
        kwargs = {k: torch.float64 if x is torch.float32 else x for k, x in (kwargs or {}).items()}
        return function(*args, **kwargs)


def is_close(found, eager, **tolerance):
    try:
        for x, y in zip(found, eager, strict=True):
            x, y = (z.float() if z.itemsize == 1 else z for z in (x, y))
            torch.testing.assert_close(x, y, equal_nan=True, **tolerance)
    except AssertionError:
        return False
    return True


def within_twice_eager(found, eager, true):
    """As in FlashAttention's tests, plus one rounding, since eager may happen to be exact."""
    for x, y, z in zip(found, eager, true, strict=True):
        room = torch.finfo(x.dtype).eps / 2 * z.double().abs().max() if x.is_floating_point() else 0
        x, y, z = (each.double() for each in (x, y, z))
        if not (x - z).abs().max() <= 2 * (y - z).abs().max() + room:
            return False
    return True


def passes_check(kernel, reference, arguments):
    try:
        opconform.check(functools.partial(kernel), reference, arguments, vary=False)
    except AssertionError:
        return False
    except opconform.CannotJudge:
        return True  # this counts as a miss, and as no alarm
    return True


def judge_of(problem, dtype, data, seed):
    """Return a function that says, for each method, whether a kernel passes one sample."""
    arguments = problem.arguments(dtype, data, seed)
    run = functools.partial(results, arguments=arguments, dtype=dtype)
    eager = run(problem.reference)
    with InFloat64():
        true = run(problem.reference, wide=True)

    def verdicts(kernel):
        found = run(kernel)
        return {
            "`opconform.check`": passes_check(kernel, problem.reference, arguments),
            "`torch.testing` defaults": is_close(found, eager),
            "`atol = rtol = 1e-2`": is_close(found, eager, atol=1e-2, rtol=1e-2),
            "twice the eager error": within_twice_eager(found, eager, true),
        }

    return verdicts


def samples_of(problem):
    """Normal data in each dtype, and each other kind of data in one dtype, in turn."""
    turns = itertools.islice(itertools.cycle(DTYPES), len(problem.name), None)
    return [*itertools.product(DTYPES, ["normal"]), *zip(turns, problem.data[1:], strict=False)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="list opconform's wrong verdicts")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    tally = collections.defaultdict(lambda: collections.defaultdict(list))
    for problem in (x for x in PROBLEMS if x.name in options.names or not options.names):
        for dtype, data in samples_of(problem):
            judge = judge_of(problem, dtype, data, options.seed)
            short = str(dtype).removeprefix("torch.")
            groups = [
                ("false alarms, " + ("normal" if data == "normal" else "other") + " data", False)
            ]
            groups += [(f"missed, {short}", True)] * (data == "normal")
            for column, is_faulty in groups:
                for name, kernel in (problem.faulty if is_faulty else problem.honest).items():
                    for method, passed in judge(kernel).items():
                        tally[method][column].append(passed == is_faulty)
                        if options.verbose and passed == is_faulty and "opconform" in method:
                            print(f"{column}: {problem.name}, {name}, {short}, {data}", flush=True)
    columns = sorted(next(iter(tally.values())))
    print("| method |", " | ".join(columns), "|\n|---|" + "--:|" * len(columns))
    for method, wrong in tally.items():
        print(
            f"| {method} |", " | ".join(f"{sum(wrong[x])} of {len(wrong[x])}" for x in columns), "|"
        )


if __name__ == "__main__":
    main()
