"""Reads a case back as it would be written, so that nothing is handed out that does not load."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from opconform.casefile.loader import load_samples
from opconform.casefile.read.sample_builder import Settings
from opconform.casefile.write.writer import case_files
from opconform.model.sample import Sample


@contextmanager
def as_loaded(case: Mapping[str, Any], settings: Settings | None = None) -> Iterator[Sample]:
    """Write a case and yield its one sample, whose files last as long as the context.

    Raises `FileError` if the case does not load.
    """
    with tempfile.TemporaryDirectory() as folder:
        for name, content in case_files("trial", [case]).items():
            Path(folder, name).write_bytes(content)
        yield load_samples(Path(folder, "trial.cases.yaml"), settings=settings)[0]
