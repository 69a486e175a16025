"""Write a working test to start from. Nothing is overwritten."""

import argparse
from pathlib import Path

from opconform.casefile.syntax.schema import schema_for_editors
from opconform.commands import UsageError
from opconform.model.signature import ModelError, model_support
from opconform.results.shell import quote

_STARTER = Path(__file__).parents[1] / "starter"
_PYTEST_SETTINGS = (
    "pytest.ini",
    ".pytest.ini",
    "pytest.toml",
    ".pytest.toml",
    "pyproject.toml",
    "tox.ini",
    "setup.cfg",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=Path(), type=Path, help="default: this one")
    parser.add_argument(
        "--for",
        dest="kind",
        choices=("numpy", "triton", "c", "model"),
        default="numpy",
        help="what to test: a NumPy (default), Triton or C kernel, or an ONNX model",
    )


def run(options: argparse.Namespace) -> int:
    folder: Path = options.folder
    starters = sorted((_STARTER / options.kind).glob("*.txt"))
    files = {path.stem: _content_of(path) for path in starters}
    command = ["pytest", *([str(folder)] if folder != Path() else [])]
    if cases := next((name for name in files if name.endswith(".cases.yaml")), None):
        files["opconform.schema.json"] = f"{schema_for_editors()}\n".encode()
        # A new pytest.ini would hide the settings that the project has.
        if _has_pytest_settings(folder):
            target = f"--opconform-target={folder / 'kernels.py'}:target"
            command = ["pytest", str(folder / cases), target]
        else:
            files["pytest.ini"] = b"[pytest]\nopconform_target = kernels.py:target\n"
    if taken := [name for name in files if (folder / name).exists()]:
        raise UsageError(f"{folder / taken[0]} exists already, so nothing was written")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
        print(f"wrote {folder / name}")
    if options.kind == "c":
        source, library = (quote(str(folder / name)) for name in ("kernels.c", "libkernels.so"))
        print(f"build it: cc -O2 -shared -fPIC {source} -o {library} -lm")
    print(f"now run: {' '.join(map(quote, command))}")
    return 0


def _content_of(starter: Path) -> bytes:
    if not starter.stem.endswith(".onnx"):
        return starter.read_bytes()
    try:
        return bytes(model_support().serialized_from_text(starter.read_text("utf-8")))
    except ModelError as error:
        raise UsageError(str(error)) from None


def _has_pytest_settings(folder: Path) -> bool:
    above = (folder.resolve(), *folder.resolve().parents)
    return any((each / name).exists() for each in above for name in _PYTEST_SETTINGS)
