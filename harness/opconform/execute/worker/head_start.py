"""A worker that starts before its turn, as while pytest is still collecting."""

import os
from pathlib import Path

from opconform.execute.worker.process import WorkerProcess
from opconform.target.loading import TargetSpec


class HeadStart:
    """A user's own module is not loaded yet: two imports at once might build the same file."""

    def __init__(self, spec: TargetSpec) -> None:
        self._environment = _environment()
        self._process: WorkerProcess | None = None
        try:
            self._process = WorkerProcess(spec, Path.cwd())
            if spec.may_load_early:
                self._process.begin_loading()
        except OSError:  # the next attempt will say why
            self.discard()

    def take(self) -> WorkerProcess | None:
        """Hand over the worker once, unless a conftest.py has changed the environment since it
        started.
        """
        if self._environment != _environment():
            self.discard()
        process, self._process = self._process, None
        return process

    def discard(self) -> None:
        if self._process:
            self._process.stop(at_once=True)
            self._process = None


def _environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
