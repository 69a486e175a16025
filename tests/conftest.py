import json
import os
import shutil
import subprocess
import textwrap

# pytester forgets the modules that an in-process run imports, and this one loads only once.
import ml_dtypes  # noqa: F401
import pytest

from opconform.casefile.loader import load_samples
from opconform.casefile.read.sample_builder import Settings
from opconform.execute.in_process import InProcess
from opconform.model.mistakes import FileError
from opconform.model.registry import default_registry
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample
from opconform_reference.core.op import USERS

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # before any test imports the runtime


@pytest.fixture
def load(tmp_path, monkeypatch):
    """The samples of a case file with this text, or these bytes."""
    monkeypatch.chdir(tmp_path)

    def load(content, seed=0):
        path = tmp_path / "t.cases.yaml"
        path.write_bytes(textwrap.dedent(content).encode() if isinstance(content, str) else content)
        return load_samples(path, settings=Settings(default_registry(), seed))

    return load


@pytest.fixture
def mistakes(load):
    """The messages about a case file that must have mistakes."""

    def mistakes(content):
        with pytest.raises(FileError) as raised:
            load(content)
        return [str(mistake) for mistake in raised.value.mistakes]

    return mistakes


@pytest.fixture
def results(load):
    """The results of a case file on a target, in this process."""

    def results(content, target, *, seed=0, strict=False):
        executor = InProcess(target)
        return [run_sample(MaterializedSample(x), executor, strict) for x in load(content, seed)]

    return results


@pytest.fixture
def run_pytest(pytester):
    """Runs pytest as a user does. What comes back also has the `report`, and its `results`."""

    def run_pytest(*arguments):
        path = pytester.path / "report.json"
        path.unlink(missing_ok=True)
        run = pytester.runpytest_subprocess(f"--opconform-report={path}", *arguments)
        run.report = json.loads(path.read_bytes()) if path.exists() else None
        run.results = run.report and run.report["results"]
        return run

    return run_pytest


@pytest.fixture
def own_ops():
    """Forgets the ops that a test registers."""
    registry = default_registry()
    before = list(registry)
    yield
    registry.unload()
    registry.load()
    for op in before:
        if op.domain == USERS:
            for bundled in registry.versions(op.name):
                registry.deregister(op.name, bundled.since)
            registry.register(op)


@pytest.fixture(scope="session")
def compile_c(tmp_path_factory):
    """The path of a shared library that is built from this source."""
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")

    def compile_c(source):
        path = tmp_path_factory.mktemp("c") / "libtest.so"
        command = ["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", path]
        subprocess.run(command, input=source.encode(), check=True)
        return path

    return compile_c
