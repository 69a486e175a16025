"""Makes SIGTERM end a run as Ctrl-C does, so that the report is still written."""

import os
import signal
import threading
import time
from typing import Any

import pytest

# `timeout` signals both the process and its group: the second signal must not spoil the report.
_GRACE_SECONDS = 30.0


def interrupt_on_sigterm(config: pytest.Config) -> None:
    """Make SIGTERM end the run as Ctrl-C does, unless somebody else has set a handler."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL:
        return
    pid, deaf_until = os.getpid(), 0.0

    def restore() -> None:
        if signal.getsignal(signal.SIGTERM) is interrupt:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def interrupt(*arguments: Any) -> None:
        nonlocal deaf_until
        if os.getpid() != pid:  # a process that a test has forked
            restore()
            signal.raise_signal(signal.SIGTERM)
        elif time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + _GRACE_SECONDS
            raise KeyboardInterrupt("SIGTERM")

    signal.signal(signal.SIGTERM, interrupt)
    config.add_cleanup(restore)
