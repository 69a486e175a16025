"""Runs the bundled suite whole and in shards: are the merged shards the whole, and are they even?

    python benchmarks/shards.py [SHARDS...] [-- PYTEST_OPTION...]

A shard's time is the CPU time of its tests, without start-up and collection, which are the same for
all. It is given twice: as the shard ran, and summed from the whole run, where a machine whose speed
drifts treats all shards alike. It exits 1 if a merge differs from the whole run.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest


class Stopwatch:
    def __init__(self):
        self.seconds = {}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        start = time.process_time()
        yield
        self.seconds[item.nodeid] = time.process_time() - start
        return True


def child(report, *options):
    import ml_dtypes  # noqa: F401  start-up too: every shard needs it, sooner or later

    stopwatch = Stopwatch()
    fixed = ["-q", "-p", "no:cacheprovider", "--opconform-bundled", "--opconform-isolate=no"]
    pytest.main([*fixed, f"--opconform-report={report}", *options], [stopwatch])
    Path(f"{report}.times").write_text(json.dumps(stopwatch.seconds))


def run(report, options):
    words = [sys.executable, __file__, "--child", report, *options]
    subprocess.run(words, stdout=subprocess.DEVNULL, check=True)
    return json.loads(Path(f"{report}.times").read_bytes())


def balance(times):
    return f"{max(times) * len(times) / sum(times):.2f}"


def main(counts, options):
    same = True
    with tempfile.TemporaryDirectory() as name:
        whole, merged = Path(name, "whole.json"), Path(name, "merged.json")
        seconds = run(whole, options)
        print(f"whole: {len(seconds):,} samples in {sum(seconds.values()):.1f} s", flush=True)
        for count in counts:
            paths = {f"{n}/{count}": Path(name, f"{n}.json") for n in range(1, count + 1)}
            shards = [run(x, [*options, f"--opconform-shard={n}"]) for n, x in paths.items()]
            merged.unlink(missing_ok=True)
            merge = [sys.executable, "-m", "opconform", "merge", *paths.values(), "-o", merged]
            subprocess.run(merge, stdout=subprocess.DEVNULL)
            equal = merged.exists() and merged.read_bytes() == whole.read_bytes()
            own = balance([sum(shard.values()) for shard in shards])
            summed = balance([sum(map(seconds.get, shard)) for shard in shards])
            print(f"{count} shards: merged, they {'equal' if equal else 'DIFFER FROM'} the whole")
            print(f"  slowest over mean: {own} as run, {summed} from the whole run", flush=True)
            same &= equal
    return 0 if same else 1


if __name__ == "__main__":
    arguments = sys.argv[1:]
    if arguments[:1] == ["--child"]:
        sys.exit(child(*arguments[1:]))
    end = arguments.index("--") if "--" in arguments else len(arguments)
    sys.exit(main(list(map(int, arguments[:end])) or [4, 8], arguments[end + 1 :]))
