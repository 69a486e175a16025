"""The package as a user gets it: from a wheel, in a project with folders named like ours."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_a_wheel_runs_the_bundled_suite_beside_a_users_own_folders(tmp_path):
    builders = pytest.importorskip("hatchling.builders.wheel")
    [wheel] = builders.WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site, project = tmp_path / "site-packages", tmp_path / "project"
    zipfile.ZipFile(wheel).extractall(site)
    assert not {path.name for path in site.iterdir()} & {"harness", "cases", "plugins", "reference"}
    for name in ("harness", "cases", "plugins", "reference"):
        (project / name).mkdir(parents=True)
        (project / name / "__init__.py").write_text("raise ImportError('not ours')")
    (project / "conftest.py").write_text(
        f"import opconform\nassert opconform.__file__.startswith({str(site)!r})"
    )
    command = ["-m", "pytest", "-q", "--opconform-bundled", "--opconform-op=Softmax,Reverse"]
    run = subprocess.run(
        [sys.executable, *command],
        cwd=project,
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(run.stdout.partition("numpy: ")[2].split()[0]) > 100
