import pytest

from opconform.bundled import bundled_files, load_bundled
from opconform.execute.in_process import InProcess
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample


def with_a_gpu(name):
    library = pytest.importorskip(name)
    if not library.cuda.is_available():
        pytest.skip(f"{name} finds no GPU")
    return library


@pytest.fixture
def torch():
    return with_a_gpu("torch")


@pytest.fixture
def cupy():
    return with_a_gpu("cupy")


@pytest.fixture
def bundled_failures():
    """The messages of the bundled samples with valid input that a target fails."""

    def bundled_failures(target):
        [kernel], executor = target.kernels, InProcess(target)
        results = [
            run_sample(MaterializedSample(sample), executor)
            for path in bundled_files([kernel.op], graphs=False)
            for sample in load_bundled(path)
            if sample.dtype in kernel.dtypes and not sample.error
        ]
        passed = [x.tolerance_used or 0 for x in results if x.status == "passed"]
        print(f"{len(passed)} of {len(results)} passed, using {max(passed):.0%} of a limit")
        return [f"{x.id}: {x.message}" for x in results if x.status in ("failed", "error")]

    return bundled_failures
