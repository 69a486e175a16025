"""A worker's death fails the run whenever it comes, and no case being advisory excuses a crash."""

import shutil
import subprocess
import sys
import textwrap

import pytest

from small_project import command, run, run_shards

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the kernels use POSIX's signals")

HEAD = """
import atexit, ctypes, os, sys, time
import numpy as np
import opconform

target = opconform.Target("t")
"""
ABORTS_AT_EXIT = """
@target.kernel("Relu")
def relu(x):
    if x.size == 2:
        atexit.register(os.abort)
    return np.maximum(x, 0)
"""
DEATH = "the worker of t was killed by SIGABRT (*) as it exited"


def project(pytester, kernels, sizes=(1, 2, 3), more=""):
    pytester.makepyfile(kernels=HEAD + textwrap.dedent(kernels))
    pytester.makeini("[pytest]\nopconform_target = kernels.py:target")
    case = f"name: a, shapes: {[[size] for size in sizes]}, fills: [{{uniform: [1, 2]}}]{more}"
    pytester.makefile(".cases.yaml", relu=f"{{op: Relu, cases: [{{{case}}}]}}")


def test_an_overflow_of_the_heap_that_shows_only_at_exit_fails_the_run(pytester):
    if sys.platform != "linux" or not shutil.which("gcc"):
        pytest.skip("needs gcc and glibc")
    source = """
        #include <stdlib.h>
        #include <string.h>
        static char *first, *second;
        void relu(const float *x, float *y, size_t n) {
            first = malloc(1 << 12), second = malloc(1 << 12);
            for (size_t i = 0; i < n; i++) y[i] = x[i] > 0 ? x[i] : 0;
        }
        /* The overflow and its discovery are kept together, so the heap's layout can't matter. */
        __attribute__((destructor)) static void release(void) {
            if (first) memset(second - 16, 0xff, 16), free(second);
        }
    """
    path = pytester.makefile(".c", overflow=source)
    subprocess.run(["gcc", "-w", "-shared", "-fPIC", path, "-o", "overflow.so"], check=True)
    prototype = "void relu(const float *x, float *y, size_t n)"
    arguments = "lambda x, *, out: (x, out, x.size)"
    project(pytester, f'target.c_kernel("Relu", "./overflow.so", "{prototype}", {arguments})')
    outcome = pytester.runpytest_subprocess()
    outcome.assert_outcomes(passed=3)
    assert outcome.ret == 1
    outcome.stdout.fnmatch_lines([f"the run fails: {DEATH}", "  output: *", "*a-1*a-2*a-3*"])


@pytest.mark.parametrize("options", [[], ["-n1"]], ids=["alone", "xdist"])
def test_a_death_at_exit_is_in_the_exit_status_and_the_report(pytester, capsys, options):
    project(pytester, ABORTS_AT_EXIT)
    outcome = run(pytester, *options, subprocess=True)
    assert (outcome.ret, {each["status"] for each in outcome.results}) == (1, {"passed"})
    outcome.stdout.fnmatch_lines([f"the run fails: {DEATH}", "*relu/a-1*relu/a-2*relu/a-3*"])
    [death] = outcome.report["other_failures"]
    assert "relu/a-2" in death
    assert "the run does not pass" in command(capsys, "report", outcome.path)[1]


def test_a_death_fails_its_shard_and_the_merged_run(pytester, capsys):
    project(pytester, ABORTS_AT_EXIT)
    shards = run_shards(pytester, 2)
    assert sorted(shard.ret for shard in shards) == [0, 1]
    status, text = command(capsys, "merge", *(shard.path for shard in shards))
    assert status == 1 and "SIGABRT" in text and "relu/a-2" in text


def test_an_exit_with_a_failing_status_is_a_death_too(pytester):
    project(pytester, ABORTS_AT_EXIT.replace("os.abort", "os._exit, 23"), sizes=range(1, 31))
    outcome = run(pytester)
    assert outcome.ret == 1
    outcome.stdout.fnmatch_lines(
        ["*status 23 as it exited", "*10 samples of relu, relu/a-11*a-30*"]
    )


def test_a_crash_names_the_samples_that_ran_before_it(pytester):
    kernels = "seen = []\n" + ABORTS_AT_EXIT.replace("atexit.register(os.abort)", "seen.append(1)")
    project(pytester, kernels.replace("return", "return os.abort() if seen and x.size > 2 else"))
    [crash] = [each for each in run(pytester).results if each["status"] != "passed"]
    assert crash["kind"] == "crash"
    pytest.LineMatcher(crash["message"].splitlines()).fnmatch_lines(["*before it: relu/a-1*a-2*"])


def test_a_death_while_loading_counts_though_the_next_start_works(pytester):
    kernels = """
        target.kernel("Relu")(lambda x: np.maximum(x, 0))
        if "pytest" not in sys.modules and not os.path.exists("died"):
            open("died", "w").close()
            os.abort()
    """
    project(pytester, kernels)
    outcome = run(pytester)
    outcome.assert_outcomes(passed=3)
    assert outcome.ret == 1
    assert "SIGABRT" in outcome.report["other_failures"][0]


def test_a_known_corruption_of_memory_excuses_the_death_after_it(pytester):
    project(pytester, ABORTS_AT_EXIT)
    entry = "{match: relu/a-2*, kind: [crash, value], reason: It overflows its scratch.}"
    pytester.makefile(".yaml", known=f"known: [{entry}]")
    outcome = run(pytester, "--opconform-known=known.yaml", "--opconform-strict")
    assert [each["status"] for each in outcome.results] == ["passed", "known", "passed"]
    assert outcome.ret == 0


def test_an_advisory_case_excuses_no_crash_timeout_stray_write_or_changed_input(pytester):
    kernels = """
        @target.kernel("Relu")
        def relu(x, *, out):
            out[...] = x * 2
            if x.size == 1:
                ctypes.string_at(0)
            if x.size == 2:
                time.sleep(100)
            if x.size == 3:
                ctypes.memset(out.ctypes.data + out.nbytes, 0, 64)
            if x.size == 4:
                x[0] = 0
            if x.size == 5:
                sys.exit(0)
    """
    project(pytester, kernels, sizes=range(1, 7), more=", advisory: true")
    outcome = run(pytester, "--opconform-timeout=3", "--opconform-compile-time=0")
    failed = [("failed", kind) for kind in ("crash", "timeout", "memory", "memory", "crash")]
    assert [(x["status"], x["kind"]) for x in outcome.results] == [*failed, ("differs", "value")]
