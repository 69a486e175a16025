"""The parent's hold on one worker process: its start, its output and its end."""

import contextlib
import math
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from opconform.execute.worker.channel import Channel
from opconform.target.loading import TargetSpec

_TICK = 0.1  # seconds between looks at a silent worker
_OUTPUT_BYTES = 1 << 20  # how much of one call's output is kept
_EXIT_SECONDS = 15.0

_WORKER = """
import sys
sys.path[:] = sys.argv[2:]
from opconform.execute.worker.main import main
main(sys.argv[1])
"""
# Ends the worker and its children once told to, or once the parent has died. No thread of the
# worker's could: a kernel may hang while it holds the interpreter's lock.
_REAPER = """
import os, sys
os.read(0, 1)
if sys.platform == "win32":
    os.system("taskkill /f /t /pid " + sys.argv[1])
else:
    os.killpg(int(sys.argv[1]), 9)
"""


class Overdue(Exception):
    """The worker did not answer in time."""


class WorkerProcess:
    def __init__(self, spec: TargetSpec, folder: Path) -> None:
        self._to_load: TargetSpec | None = spec
        self._log = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        self._seconds_left = math.inf
        ours, theirs = socket.socketpair()
        ours.settimeout(_TICK)
        self.channel = Channel(ours, self._on_silence)
        with theirs:
            # -u unbuffers C's streams too, so that a crash loses no output.
            arguments = ["-u", "-c", _WORKER, str(theirs.fileno()), *map(str, sys.path)]
            shared = [] if sys.platform == "win32" else [theirs.fileno()]
            self._worker = _python(arguments, self._log, cwd=folder, pass_fds=shared)
            self._reaper = _python(
                ["-I", "-S", "-c", _REAPER, str(self._worker.pid)], subprocess.DEVNULL
            )
            if sys.platform == "win32":
                self._worker.stdin.write(theirs.share(self._worker.pid))
            self._worker.stdin.close()

    def begin_loading(self) -> None:
        if self._to_load:
            self.channel.send((self._to_load, sys.argv, [*map(str, sys.path)]))
            self._to_load = None

    def load(self, seconds: float) -> list[Any] | str:
        """Return the declarations of the target's kernels, or why the worker can't load the target.

        Raises as `ask` does.
        """
        self.begin_loading()
        self._seconds_left = seconds
        answer: list[Any] | str = self.channel.receive()
        return answer

    def ask(self, message: Any, seconds: float, meanwhile: Callable[[], None] | None = None) -> Any:
        """Send a message and return the answer.

        Raises `Overdue` after `seconds`, or `ConnectionError` if the worker has died.
        """
        self._seconds_left = seconds
        self.channel.send(message)
        if meanwhile:
            meanwhile()
        return self.channel.receive()

    def take_output(self) -> str:
        """Return what the worker has printed since the last call."""
        size = self._log.seek(0, os.SEEK_END)
        if not size:
            return ""
        self._log.seek(max(0, size - _OUTPUT_BYTES))
        text = self._log.read(_OUTPUT_BYTES).decode(errors="replace")
        self._log.truncate(0)
        self._log.seek(0)
        return text

    @property
    def has_ended(self) -> bool:
        return self._worker.poll() is not None

    def stop(self, at_once: bool) -> tuple[int | None, str]:
        """Return its exit status, which is None if it had to be killed, and its last output."""
        self.channel.close()
        status = None
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                status = self._worker.wait(0 if at_once else _EXIT_SECONDS)
        finally:
            self._reaper.communicate(b"!")
            self._worker.kill()
        with self._log:
            self._worker.wait()
            return status, self.take_output()

    def _on_silence(self) -> None:
        # A child of the worker's may keep the socket open.
        if self.has_ended:
            raise ConnectionResetError
        # Counted, not read from a clock: time spent suspended is not the kernel's.
        self._seconds_left -= _TICK
        if self._seconds_left <= 0:
            raise Overdue
        if os.fstat(self._log.fileno()).st_size > 2 * _OUTPUT_BYTES:
            self._log.write(self.take_output().encode())


def _python(arguments: list[str], output: Any, **rest: Any) -> Any:
    """Start Python out of reach of the terminal's Ctrl-C, which is for the parent to handle."""
    executable, environment = _interpreter(sys.platform)
    return subprocess.Popen(
        [executable, *arguments],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        **rest,
    )


def _interpreter(platform: str) -> tuple[str, dict[str, str] | None]:
    """Return the Python to start, and its environment if that is not ours.

    On Windows, a virtual environment's python.exe only launches the real one, and a socket that is
    shared with the launcher's pid is of no use to the worker. So the real one is started and told
    of the virtual environment, as `multiprocessing` does it (bpo-35797).
    """
    real = getattr(sys, "_base_executable", sys.executable)
    if platform != "win32" or os.path.normcase(real) == os.path.normcase(sys.executable):
        return sys.executable, None
    return real, {**os.environ, "__PYVENV_LAUNCHER__": sys.executable}


def describe_end(status: int | None) -> str:
    """Describe how a process ended, from its exit status."""
    if status is None:
        return "stopped answering"
    if status >= 0:
        return f"exited with status {status if status < 256 else hex(status)}"
    names = {each.value: each.name for each in signal.Signals}
    name = names.get(-status, f"signal {-status}")
    meaning = "perhaps for lack of memory" if name == "SIGKILL" else signal.strsignal(-status)
    return f"was killed by {name} ({meaning})"
