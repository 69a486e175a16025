"""Runs the right kernels of tests/honest on the bundled cases. Any failure is a false alarm.

As a script: `python tests/honest_runs.py FAMILY SEEDS`, or `all` for every family.
"""

import importlib
import sys
from pathlib import Path

from opconform.bundled import bundled_files, load_bundled
from opconform.casefile.read.sample_builder import Settings
from opconform.execute.in_process import InProcess
from opconform.model.registry import default_registry
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample

_MODULES = sorted(Path(__file__).with_name("honest").glob("[!_]*.py"))
FAMILIES = [path.stem for path in _MODULES if "\nTARGETS" in path.read_text("utf-8")]


def honest_targets(family):
    return importlib.import_module(f"honest.{family}").TARGETS


def honest_results(family, seed):
    """The results of a family's kernels on the quick samples that have valid input."""
    executors = [InProcess(target) for target in honest_targets(family)]
    ops = {kernel.op for each in executors for kernel in each.target.kernels}
    for path in bundled_files(ops, graphs=False):
        for sample in load_bundled(path, Settings(default_registry(), seed)):
            if not sample.error:
                materialized = MaterializedSample(sample)
                for executor in executors:
                    result = run_sample(materialized, executor)
                    if result.status != "unsupported":
                        yield result


def main(families, seeds):
    alarms = 0
    for family in families:
        runs, used = 0, {}
        for seed in range(seeds):
            for result in honest_results(family, seed):
                runs += 1
                used[result.op] = max(used.get(result.op, 0), result.tolerance_used or 0)
                if result.status in ("failed", "error"):
                    alarms += 1
                    print(f"seed {seed}, {result.id}: {result.message}")
        shares = ", ".join(f"{op} {share:.0%}" for op, share in sorted(used.items()))
        print(f"{family}: {runs:,} runs; greatest share of the bound used: {shares}")
    print(f"{alarms} false alarms")
    return bool(alarms)


if __name__ == "__main__":
    sys.exit(main(FAMILIES if sys.argv[1] == "all" else sys.argv[1].split(","), int(sys.argv[2])))
