"""Turn ONNX's node tests, or folders with model.onnx and test_data_set_*/, into case files.

It says what it could not convert, and overwrites nothing.
"""

import argparse
import importlib
import importlib.util
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from opconform.commands import UsageError
from opconform.model.registry import default_registry
from opconform.results.files import check_writable
from opconform.wording import count, unknown

_TESTS_A_LINE = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folders",
        nargs="*",
        type=Path,
        metavar="FOLDER",
        help="a test, or a folder of them; default: the node tests of the installed onnx",
    )
    parser.add_argument(
        "-o", "--output", type=Path, default=Path("imported"), metavar="DIR", help="(imported)"
    )
    parser.add_argument("--op", metavar="A,B", help="only tests that hold one of these ops")


def run(options: argparse.Namespace) -> int:
    from opconform.casefile.write import writer

    ops = [name.strip() for name in options.op.split(",")] if options.op else None
    _check(options, ops)
    # The harness itself knows nothing of onnx.
    importer = importlib.import_module("opconform_targets.onnx.importer")
    print("finding the tests", file=sys.stderr)
    tests = importer.folder_tests(*options.folders) if options.folders else importer.node_tests()
    by_stem: dict[str, list[Any]] = {}
    left_out: dict[str, list[str]] = {}
    for each in importer.convert(_with_progress(list(tests)), ops):
        if each.case is None:
            left_out.setdefault(each.problem, []).append(each.name)
            continue
        if each.stem not in by_stem:  # which files there will be is known only as tests are read
            for name in writer.case_files(each.stem, [each.case]):
                check_writable(options.output / name, None)
        by_stem.setdefault(each.stem, []).append(each.case)
        if each.problem:
            print(f"{each.name} (got) disagrees with the reference: {each.problem}")
    for problem, names in sorted(left_out.items()):
        more = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
        print(f"not converted, as {problem}: {', '.join(names[:3])}{more}")
    files = {
        options.output / name: content
        for stem, cases in by_stem.items()
        for name, content in writer.case_files(stem, cases).items()
    }
    for path in files:
        check_writable(path, None)
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    written = f"{count(sum(map(len, by_stem.values())), 'case')} in {count(len(by_stem), 'file')}"
    print(
        f"wrote {written} to {options.output}; {sum(map(len, left_out.values())):,} not converted"
    )
    return 0 if files else 1


def _with_progress(tests: list[Any]) -> Iterator[Any]:
    for index, test in enumerate(tests):
        if index % _TESTS_A_LINE == 0:
            print(f"[{index + 1}/{len(tests)}] {test.name}", file=sys.stderr)
        yield test


def _check(options: argparse.Namespace, ops: list[str] | None) -> None:
    if not importlib.util.find_spec("onnx"):
        raise UsageError("onnx is not installed: pip install onnx")
    if options.output.exists() and not options.output.is_dir():
        raise UsageError(f"{options.output} exists and is no folder, so nothing was written")
    for name in ops or ():
        if not default_registry().lookup(name):
            raise UsageError(unknown("op", name, default_registry().names()))
    for folder in options.folders:
        if not (folder.is_dir() and any(folder.rglob("model.onnx"))):
            raise UsageError(f"{folder} is no folder with a model.onnx in it or under it")
