"""Write a working case file and target to start from. Nothing is overwritten."""

import argparse
from pathlib import Path

from opconform.casefile.syntax.schema import schema_for_editors
from opconform.commands import UsageError
from opconform.results.shell import quote

_STARTER = Path(__file__).parents[1] / "starter"
_PYTEST_SETTINGS = (
    "pytest.ini",
    ".pytest.ini",
    "pytest.toml",
    "pyproject.toml",
    "tox.ini",
    "setup.cfg",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=Path(), type=Path, help="default: this one")


def run(options: argparse.Namespace) -> int:
    folder: Path = options.folder
    files = {path.stem: path.read_text("utf-8") for path in sorted(_STARTER.glob("*.txt"))}
    files["opconform.schema.json"] = schema_for_editors() + "\n"
    # A new pytest.ini would hide the settings that the project has.
    above = (folder.resolve(), *folder.resolve().parents)
    has_settings = any((each / name).exists() for each in above for name in _PYTEST_SETTINGS)
    if not has_settings:
        files["pytest.ini"] = "[pytest]\nopconform_target = kernels.py:target\n"
    if taken := [name for name in files if (folder / name).exists()]:
        raise UsageError(f"{folder / taken[0]} exists already, so nothing was written")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
        print(f"wrote {folder / name}")
    command = ["pytest", *([str(folder)] if folder != Path() else [])]
    if has_settings:
        cases, kernels = folder / "softmax.cases.yaml", folder / "kernels.py"
        command = ["pytest", str(cases), f"--opconform-target={kernels}:target"]
    print(f"now run: {' '.join(map(quote, command))}")
    return 0
