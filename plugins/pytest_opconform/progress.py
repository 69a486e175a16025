"""Shows how a long test is getting on, while pytest captures its output."""

import contextlib

import pytest


def say(config: pytest.Config, line: str) -> None:
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    capture = config.pluginmanager.get_plugin("capturemanager")
    if terminal and not hasattr(config, "workerinput"):
        with capture.global_and_fixture_disabled() if capture else contextlib.nullcontext():
            terminal.write(f"\n{line} ", flush=True)
