"""Runs the bundled suite whole and in shards: are the merged shards the whole, and are they even?

    python benchmarks/shards.py [SHARDS...] [-- PYTEST_OPTION...]

A shard's time is the CPU time of its tests. Start-up and collection, the same for all, are left
out, which makes the balance look no better. It exits 1 if a merge differs from the whole run.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest


class Stopwatch:
    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self):
        import ml_dtypes  # noqa: F401  every shard needs it, sooner or later

        start = time.process_time()
        try:
            return (yield)
        finally:
            print(f"\nseconds {time.process_time() - start}", file=sys.stderr)


def run(report, options):
    words = [sys.executable, __file__, "--child", f"--opconform-report={report}", *options]
    return float(subprocess.run(words, capture_output=True, text=True).stderr.split("seconds")[-1])


def main(counts, options):
    same = True
    with tempfile.TemporaryDirectory() as name:
        whole, merged = Path(name, "whole.json"), Path(name, "merged.json")
        seconds = run(whole, options)
        print(f"whole: {len(whole.read_bytes().splitlines()) - 2:,} samples in {seconds:.1f} s")
        for count in counts:
            paths = {f"{n}/{count}": Path(name, f"{n}.json") for n in range(1, count + 1)}
            times = [run(x, [*options, f"--opconform-shard={n}"]) for n, x in paths.items()]
            merged.unlink(missing_ok=True)
            merge = [sys.executable, "-m", "opconform", "merge", *paths.values(), "-o", merged]
            subprocess.run(merge, stdout=subprocess.DEVNULL)
            equal = merged.exists() and merged.read_bytes() == whole.read_bytes()
            balance = max(times) * count / sum(times)
            verdict = "equals" if equal else "DIFFERS FROM"
            print(f"{count} shards: slowest {balance:.2f} of the mean; merged {verdict} the whole")
            same &= equal
    return 0 if same else 1


if __name__ == "__main__":
    arguments = sys.argv[1:]
    if arguments[:1] == ["--child"]:
        fixed = ["-q", "-p", "no:cacheprovider", "--opconform-bundled", "--opconform-isolate=no"]
        sys.exit(pytest.main([*fixed, *arguments[1:]], [Stopwatch()]))
    end = arguments.index("--") if "--" in arguments else len(arguments)
    sys.exit(main(list(map(int, arguments[:end])) or [4, 8], arguments[end + 1 :]))
