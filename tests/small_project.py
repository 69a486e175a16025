"""A project with a faulty target and a few cases, for the tests of shards and reports."""

import json
import shutil
import textwrap

from opconform.cli import main

KERNELS = """
import os
import numpy as np
import opconform

target = opconform.Target("mine", version="1.2")

@target.kernel("Relu", dtypes=["float32"])
def relu(x):
    if x.shape[-1] == int(os.environ.get("DIE_AT", -1)):
        os.kill(os.getpid(), 9)
    return np.maximum(x, 0)

@target.kernel("Neg")
def neg(x):
    y = -x
    if x.shape[-1] > 16:
        y[..., 16:] = 0
    return y
"""
RELU = """
op: Relu
cases:
  - name: sizes
    shapes: [[1], [2], [3], [5], [8], [13], [21], [300, 300]]
    dtypes: [float32, float16]
"""
NEG = """
op: Neg
cases:
  - name: sizes
    shapes: [[3], [16], [2, 17], [2, 20]]
"""
SETTINGS = "[pytest]\nopconform_target = kernels.py:target\nopconform_isolate = no\n"


def write_project(folder, **more):
    """`more` adds files, or with None leaves one out; `a__py` is a.py."""
    files = {"kernels__py": KERNELS, "pytest__ini": SETTINGS, "relu__cases__yaml": RELU}
    folder.mkdir(exist_ok=True)
    # Python would take a file rewritten within the second, at the same size, for unchanged.
    shutil.rmtree(folder / "__pycache__", ignore_errors=True)
    for name, text in {**files, "neg__cases__yaml": NEG, **more}.items():
        if text is not None:
            (folder / name.replace("__", ".")).write_text(textwrap.dedent(text), "utf-8")
    return folder


def run(pytester, *arguments, report="report.json", subprocess=False):
    """What comes back also has the report's `path`, the `report` and its `results`."""
    path = pytester.path / report
    runner = pytester.runpytest_subprocess if subprocess else pytester.runpytest_inprocess
    outcome = runner(f"--opconform-report={path}", *arguments)
    outcome.path, outcome.report = path, json.loads(path.read_bytes())
    outcome.results = outcome.report["results"]
    return outcome


def run_shards(pytester, shards, *arguments):
    return [
        run(pytester, f"--opconform-shard={index}/{shards}", *arguments, report=f"{index}.json")
        for index in range(1, shards + 1)
    ]


def command(capsys, *arguments):
    """The exit status of `opconform`, and all that it printed."""
    capsys.readouterr()
    status = main(list(map(str, arguments)))
    return status, "".join(capsys.readouterr())


def ids(outcome):
    return [result["id"] for result in outcome.results]


def result(id, status="passed", **more):
    """With the required keys alone, and any given."""
    about = {"case": id.rpartition("/")[2].partition("-")[0], "op": "Relu", "opset": 24}
    verdict = {"status": status, "kind": "value" if status == "failed" else None, "message": ""}
    return {"id": id, **about, "dtype": "float32", "target": "mine", **verdict, **more}


def write_report(path, results, **more):
    head = {"format": 1, "seed": 0, "shard": [1, 1], "complete": True}
    path.write_text(json.dumps({**head, "results": results, **more}))
    return path
