"""Digests that tell one run from another, whatever the machine's paths and line endings."""

import hashlib
import importlib.metadata
import inspect
import platform
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from opconform.model.sample import Data, Sample, WrittenOutput, WrittenTensor
from opconform.target.target import Target


def digest_of_files(paths: Iterable[Path]) -> str:
    contents = (path.read_bytes() for path in set(paths))
    each = {hashlib.sha256(content.replace(b"\r\n", b"\n")).digest() for content in contents}
    return hashlib.sha256(b"".join(sorted(each))).hexdigest()[:16]


def digest_of_cases(samples: Iterable[Sample]) -> str:
    files: set[Path | None] = set()
    for sample in samples:
        files.update(sample.case.files)
        tensors = (x for each in sample.inputs if each for x in each.items or [each])
        files.update(x.content.file for x in tensors if isinstance(x.content, Data))
        files.update(_expected_files(sample.expect))
        files.add(sample.model.path if sample.model else None)
    return digest_of_files(filter(None, files))


def _expected_files(outputs: Iterable[WrittenOutput]) -> Iterator[Path | None]:
    for each in outputs:
        if isinstance(each, WrittenTensor):
            yield each.data.file if each.data else None
        elif isinstance(each, list):
            yield from _expected_files(each)


def describe_target(target: Target) -> dict[str, Any]:
    codes = (getattr(inspect.unwrap(each.function), "__code__", None) for each in target.kernels)
    files = {Path(code.co_filename) for code in codes if code}
    digest = digest_of_files(file for file in files if file.is_file())
    version = None if target.version is None else str(target.version)
    return {"name": target.name, "version": version, "digest": digest}


def this_platform() -> dict[str, str]:
    return {
        "system": platform.system(),
        "machine": platform.machine(),
        "python": platform.python_version(),
        **{name: importlib.metadata.version(name) for name in ("numpy", "pytest")},
    }
