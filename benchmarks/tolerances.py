"""Bugs caught and false alarms raised by each tolerance, on the same kernels and samples.

    python benchmarks/tolerances.py [OP...]

The wrong kernels are the audit's, the right ones those of tests/honest, and the samples the
binding ones of the bundled quick tier. docs/audit.md has the method in full.
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from opconform.audit.catalog import faults_for
from opconform.audit.probe import Probe, is_binding, wrong_result
from opconform.bundled import bundled_files, load_bundled
from opconform.compare.outputs import is_vacuous
from opconform.execute.in_process import InProcess
from opconform.trial.verdict import run_sample
from opconform.varying.redrawn import size_of
from opconform_reference.core.dtypes import ALL_FLOATS
from opconform_reference.core.tolerance import AUTO, written_tolerance

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from honest_runs import FAMILIES, honest_targets


def for_floats(usual, **others):
    """From pairs of rtol and atol. Integers and booleans are judged alike under all."""
    pairs = {dtype: others.get(dtype, usual) for dtype in ALL_FLOATS}
    each = ((dtype, written_tolerance(atol, rtol)) for dtype, (rtol, atol) in pairs.items())
    return replace(AUTO, by_dtype=tuple(each))


TOLERANCES = {
    "`auto`": AUTO,
    # onnx/backend/test/loader/__init__.py and runner/__init__.py, in onnx 1.24
    "ONNX's backend tests": for_floats((1e-3, 1e-7), bfloat16=(2**-6, 1e-7)),
    # _DTYPE_PRECISIONS of torch/testing/_comparison.py, in torch 2.13
    "`torch.testing`": for_floats(
        (0, 0),
        float16=(1e-3, 1e-5),
        bfloat16=(1.6e-2, 1e-5),
        float32=(1.3e-6, 1e-5),
        float64=(1e-7, 1e-7),
    ),
    "`rtol = atol = 1e-2`": for_floats((1e-2, 1e-2)),
}


class Tally:
    def __init__(self):
        self.caught, self.alarms, self.vacuous = Counter(), Counter(), Counter()
        self.bugs = self.runs = self.samples = 0

    def add_op(self, samples, executors):
        faults = faults_for(samples)
        alive = {name: set(faults) for name in TOLERANCES}
        for sample in sorted(samples, key=size_of):
            probes = {
                name: Probe(replace(sample, tolerance=tolerance, expect=()))
                for name, tolerance in TOLERANCES.items()
            }
            call = probes["`auto`"].call
            for fault in set().union(*alive.values()):
                if (outputs := wrong_result(fault.kernel, call)) is not None:
                    for name, probe in probes.items():
                        if fault in alive[name] and probe.fails(outputs):
                            alive[name].remove(fault)
            self._add_right_kernels(probes, executors)
        self.samples += len(samples)
        harmless = set.intersection(*alive.values())
        self.bugs += len(faults) - len(harmless)
        for fault in alive["`auto`"] - harmless:
            print(f"missed by auto: {samples[0].op_name} {fault.bug}", file=sys.stderr)
        self.caught.update({name: len(faults) - len(left) for name, left in alive.items()})

    def _add_right_kernels(self, probes, executors):
        vacuous = [name for name, x in probes.items() if is_vacuous(x.materialized.expected())]
        self.vacuous.update(vacuous)
        if "`auto`" in vacuous:
            print(f"zeros pass: {probes['`auto`'].materialized.sample.id}", file=sys.stderr)
        for executor in executors:
            statuses = {
                name: run_sample(x.materialized, executor).status for name, x in probes.items()
            }
            assert "error" not in statuses.values()
            self.runs += "unsupported" not in statuses.values()
            self.alarms.update(name for name, status in statuses.items() if status == "failed")
            if statuses["`auto`"] == "failed":
                sample = probes["`auto`"].materialized.sample
                print(f"false alarm: {sample.id} on {executor.target.name}", file=sys.stderr)

    def print(self):
        print(
            f"| tolerance | bugs caught, of {self.bugs:,} | false alarms, in {self.runs:,} runs "
            f"| samples that all zeros pass, of {self.samples:,} |\n|---|---|---|---|"
        )
        for name in TOLERANCES:
            caught = f"{self.caught[name]:,} ({self.caught[name] / self.bugs:.2%})"
            print(f"| {name} | {caught} | {self.alarms[name]:,} | {self.vacuous[name]:,} |")


def declares_precision(target):
    """A fixed tolerance could not allow for that."""
    return any(any(target.precision_of(kernel)) for kernel in target.kernels)


def main(ops):
    targets = [
        x for family in FAMILIES for x in honest_targets(family) if not declares_precision(x)
    ]
    tally = Tally()
    for path in bundled_files(ops or None, graphs=False):
        samples = [x for x in load_bundled(path) if is_binding(x) and not x.graph]
        if samples:
            op = samples[0].op_name
            print(op, file=sys.stderr)
            tally.add_op(samples, [InProcess(target) for target in targets if target.offers(op)])
    tally.print()


if __name__ == "__main__":
    main(sys.argv[1:])
