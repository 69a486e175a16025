"""The hooks that run in every pytest session. They import nothing heavy until a case needs it."""

import gc
import importlib.util
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_opconform.checks import CHECKS, require_a_check
from pytest_opconform.options import Options, add_options, read_options
from pytest_opconform.sharding import Sharder

if TYPE_CHECKING:
    from pytest_opconform.run import Run

_OPTIONS = pytest.StashKey[Options]()
_BUNDLED = "opconform_cases/"


def pytest_addoption(parser: pytest.Parser) -> None:
    add_options(parser)


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main() -> Generator[None, Any, Any]:
    """Undo the `gc.freeze` of a large run, but only after pytest's own last collections."""
    was_frozen = gc.get_freeze_count()
    try:
        return (yield)
    finally:
        if not was_frozen:
            gc.unfreeze()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "opconform(op, cases=None, **options): the samples for the opconform_sample fixture. "
        "The options are those of Target.kernel, such as dtypes",
    )
    options = config.stash[_OPTIONS] = read_options(config)
    # Bundled files have the same node ids wherever they are installed; take those back.
    named = [arg for arg in config.args if arg.startswith(_BUNDLED)]
    if not (named or options.bundled):
        return
    spec = importlib.util.find_spec(_BUNDLED.rstrip("/"))
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    if config.args_source is not pytest.Config.ArgsSource.ARGS:
        config.args = []
    config.args = [f"{folder.parent}/{arg}" if arg in named else arg for arg in config.args]
    if not named:
        config.args.append(str(folder))


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session: pytest.Session) -> None:
    options = session.config.stash[_OPTIONS]
    session.config.pluginmanager.register(Sharder(session.config, options.shard), Sharder.NAME)
    selecting = options.targets or options.bundled or options.ops or options.shard
    if selecting or options.report or options.reproduce or options.known or options.strict:
        _run(session.config)  # so that a target that can't be loaded is a usage error
    else:
        session.config.pluginmanager.register(_Lookout(session.config))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.endswith((".cases.yaml", ".cases.yml")):
        return None
    # pytest also offers the neighbours of a file that it was given, only to drop them.
    if not any(map(parent.session.isinitpath, (file_path, *file_path.parents))):
        return None
    from pytest_opconform.collection import collect_file

    return collect_file(file_path, parent, _run(parent.config))


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "opconform_sample" in metafunc.fixturenames:
        from pytest_opconform.fixture import parametrize

        parametrize(metafunc, _run(metafunc.config))


@pytest.fixture
def opconform_sample(request: pytest.FixtureRequest) -> Any:
    """One sample of the op that the test's `opconform` mark names: `inputs`, `attrs`, `check`."""
    sample = request.param.open(request.node.name)
    request.node.stash[CHECKS] = sample.statuses
    return sample


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None]:
    __tracebackhide__ = True
    yield
    require_a_check(item)


def _run(config: pytest.Config) -> "Run":
    from pytest_opconform.run import Run

    existing: Run | None = config.pluginmanager.get_plugin(Run.NAME)
    return existing or Run(config, config.stash[_OPTIONS])


class _Lookout:
    """pytest-xdist's controller collects nothing: it learns of cases from the first result."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> Any:
        is_ours = hasattr(report, "opconform") or hasattr(report, "opconform_checks")
        if is_ours and not self.config.pluginmanager.has_plugin("opconform-run"):
            _run(self.config).recorder.pytest_runtest_logreport(report)
        return (yield)
