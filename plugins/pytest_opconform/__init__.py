"""The pytest plugin."""

from pytest_opconform.plain_imports import import_plainly

import_plainly()
