"""Fails a test that takes the `opconform_sample` fixture and never judges a result."""

import pytest

# On such a test: the status that each of its calls of `check` found.
CHECKS = pytest.StashKey[list[str]]()


def require_a_check(item: pytest.Item) -> None:
    """Call this once a test has returned, and so has neither failed nor skipped."""
    if item.stash.get(CHECKS, None) == []:
        pytest.fail(
            "This test takes opconform_sample, but nothing was judged. Pass the kernel's result "
            "to opconform_sample.check, or call pytest.skip for a sample that it does not handle.",
            pytrace=False,
        )
