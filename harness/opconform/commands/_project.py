"""Finds a user's case files and own ops, for the commands that run without pytest."""

import argparse
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from opconform import bundled
from opconform.casefile.loader import SUFFIX, id_prefix, load_samples
from opconform.casefile.read.sample_builder import Settings
from opconform.casefile.syntax import limits
from opconform.commands import UsageError
from opconform.model.registry import default_registry
from opconform.model.sample import Sample
from opconform.target.loading import TargetError, TargetSpec, import_file
from opconform.wording import describe_exception

_SKIPPED_FOLDERS = ("build", "dist", "node_modules", "venv", "site-packages")


def add_loading_arguments(parser: argparse.ArgumentParser, target_help: str = "") -> None:
    parser.add_argument(
        "--target",
        action="append",
        default=[],
        metavar="T",
        help=target_help or "load this target first, for the ops that its module registers",
    )
    parser.add_argument(
        "--max-bytes",
        type=limits.byte_count,
        default=limits.SAMPLE_BYTES,
        metavar="N",
        help="the limit on one sample's size; K, M and G may follow (1G)",
    )


def open_project(paths: Iterable[str], options: argparse.Namespace) -> list[Path]:
    """Return the case files at or under the paths, and register the ops that they may use."""
    files = list(dict.fromkeys(file for path in paths for file in _case_files(Path(path))))
    try:
        for text in options.target:
            TargetSpec(text, Path.cwd()).load()
    except TargetError as error:
        raise UsageError(str(error)) from None
    for conftest in dict.fromkeys(each for file in files for each in _conftests(file)):
        try:
            import_file(conftest)
        except Exception as error:
            raise UsageError(f"can't import {conftest}: {describe_exception(error)}") from None
    return files


def samples_of(path: Path, options: argparse.Namespace, seed: int = 0) -> list[Sample]:
    """Return a file's samples, with the ids that pytest gives them when it runs from here.

    Raises `FileError` if the file has mistakes.
    """
    settings = Settings(default_registry(), seed, options.max_bytes)
    full = Path(os.path.abspath(path))
    if full.is_relative_to(bundled.FOLDER):
        return bundled.load_bundled(full, settings, "full")
    return load_samples(path, id_prefix(full, Path.cwd()), settings=settings)


def _case_files(path: Path) -> Iterator[Path]:
    if not path.exists():
        raise UsageError(f"there is no file or folder {path}")
    if not path.is_dir():
        yield path
        return
    found = []
    for folder, inner, names in os.walk(path):
        inner[:] = [x for x in inner if not x.startswith(".") and x not in _SKIPPED_FOLDERS]
        found += [Path(folder, name) for name in names if SUFFIX.search(name)]
    if not found:
        raise UsageError(f"there is no *.cases.yaml file under {path}")
    yield from sorted(found)


def _conftests(file: Path) -> Iterator[Path]:
    """Yield each conftest.py that pytest would load for a file, if it mentions opconform."""
    folder = file.resolve().parent
    for each in [*reversed(folder.parents), folder]:
        conftest = each / "conftest.py"
        in_project = each == folder or each.is_relative_to(Path.cwd())
        if in_project and conftest.is_file() and b"opconform" in conftest.read_bytes():
            yield conftest
