"""The CPU time and size of each step from a run of 100,000 samples, a tenth failing, to its page.

python benchmarks/large_report.py [SAMPLES]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

KERNELS = """
import opconform
target = opconform.Target("mine")
target.kernel("Neg")(lambda x: x if x.size % 10 == 0 else -x)
"""
CASES = f"cases: [{{name: a, op: Neg, shapes: {[[n] for n in range(1, 1001)]}}}]"
RUN = """pytest -q -p no:cacheprovider --opconform-target=kernels.py:target --opconform-isolate=no
    --opconform-report=run.json"""
STEPS = {
    "run.json": RUN,
    "merged.json": "opconform merge run.json -o merged.json",
    "page.html": "opconform report run.json -o page.html",
    "summary.md": "opconform report run.json -o summary.md",
    "known.yaml": "opconform draft-known run.json -o known.yaml",
}


def main(samples):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernels.py").write_text(KERNELS)
        for number in range(samples // 1000):
            Path(folder, f"part{number}.cases.yaml").write_text(CASES)
        for name, command in STEPS.items():
            words = [sys.executable, "-m", *command.split()]
            process = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL)
            usage = os.wait4(process.pid, 0)[2]
            seconds, size = usage.ru_utime + usage.ru_stime, Path(folder, name).stat().st_size
            print(f"{name}: {seconds:.1f} s, {usage.ru_maxrss / 1e3:.0f} MB, writes {size:,} bytes")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
