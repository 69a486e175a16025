"""The CI examples: their own commands are run, on a project with a fault."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from small_project import write_project

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "ci"


@pytest.fixture
def job(tmp_path):
    """Runs a script as both services do, and gives its exit status."""
    if not shutil.which("bash"):
        pytest.skip("bash is not on PATH")
    write_project(tmp_path)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def job(script, **variables):
        environment = {**os.environ, "PATH": path, **{k: str(x) for k, x in variables.items()}}
        return subprocess.run(
            ["bash", "-e", "-c", script], cwd=tmp_path, env=environment
        ).returncode

    return job


def test_the_workflows_pass_actionlint():
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not on PATH")
    workflows = [EXAMPLES / "github.yml", *ROOT.glob(".github/workflows/*.yml")]
    subprocess.run(["actionlint", *workflows], check=True)


def test_github(job, tmp_path):
    jobs = yaml.safe_load((EXAMPLES / "github.yml").read_bytes())["jobs"]
    [_, shard], [_, merge, show] = (
        [step["run"] for step in jobs[name]["steps"] if "run" in step]
        for name in ("shard", "merge")
    )
    assert max(job(shard, SHARD=index, SHARDS=2) for index in (1, 2)) == 1
    assert job(merge) == 1 and job(show, GITHUB_STEP_SUMMARY="summary") == 0
    assert "2 samples failed" in (tmp_path / "summary").read_text()
    assert list(tmp_path.glob("results/reproducers/*/reproducer.cases.yaml"))
    assert (tmp_path / "results" / "report.html").exists()


def test_gitlab(job, tmp_path):
    jobs = yaml.safe_load((EXAMPLES / "gitlab.yml").read_bytes())
    shard, merge = ("\n".join(jobs[name]["script"]) for name in ("shard", "merge"))
    page = tmp_path / "results" / "report.html"
    job(shard, CI_NODE_INDEX=1, CI_NODE_TOTAL=2)
    assert job(merge) == 1 and not page.exists()
    job(shard, CI_NODE_INDEX=2, CI_NODE_TOTAL=2)
    assert job(merge) == 1 and "2 samples failed" in page.read_text("utf-8")
    assert len(list(tmp_path.glob(jobs["shard"]["artifacts"]["reports"]["junit"]))) == 2
