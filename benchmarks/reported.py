"""Scores `check` on re-enactments of publicly reported kernel bugs, from each author's example.

python benchmarks/reported.py [--verbose] BATCH [NAME ...]

"""

import argparse
import importlib
import time
import warnings

import opconform


def verdict(kernel, problem, **options):
    start = time.perf_counter()
    try:
        said = opconform.check(
            kernel, problem.reference, problem.with_grads(problem.example()), **options
        )
    except (AssertionError, opconform.CannotJudge) as error:
        said = error
    return said, time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("batch", choices=("first", "second", "third"))
    parser.add_argument("names", nargs="*")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    every = importlib.import_module(f"reported_bugs.{options.batch}_batch").PROBLEMS
    problems = [each for each in every if each.name in options.names or not options.names]
    on_example = caught = false_alarms = 0
    for problem in problems:
        honest, seconds = verdict(problem.honest, problem)
        buggy, _ = verdict(problem.buggy, problem)
        is_alarm = isinstance(honest, Exception)
        # A failure that the honest kernel shares says nothing of the bug.
        is_caught = isinstance(buggy, AssertionError) and str(buggy) != str(honest)
        on_example += isinstance(verdict(problem.buggy, problem, vary=False)[0], AssertionError)
        caught, false_alarms = caught + is_caught, false_alarms + is_alarm
        found = ("caught" if is_caught else "missed") + ", with a false alarm" * is_alarm
        print(f"{problem.name}: {found} ({seconds:.1f} s for the honest kernel)", flush=True)
        if options.verbose:
            print(f"  cause: {problem.cause}\n  honest: {honest}\n  buggy: {buggy}")
    print(
        f"{caught} of {len(problems)} caught, {on_example} on the example alone; "
        f"{false_alarms} false alarms"
    )


if __name__ == "__main__":
    main()
