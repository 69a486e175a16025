"""The `opconform` command. It exits 0, 1 (something does not conform or validate) or 2 (usage)."""

import argparse
import importlib
import importlib.metadata
import io
import pkgutil
import sys
from collections.abc import Sequence

from opconform import commands


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="opconform", description="Tools around case files. `pytest` runs the cases themselves."
    )
    parser.add_argument(
        "--version", action="version", version=importlib.metadata.version("opconform")
    )
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        if found.name.startswith("_"):
            continue
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        summary = (module.__doc__ or "").splitlines()[0]
        name = found.name.rstrip("_").replace("_", "-")
        subparser = subparsers.add_parser(name, help=summary, description=module.__doc__)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # users' names, on any terminal
    try:
        status: int = options.run(options)
    except BrokenPipeError:  # as in `opconform list | head`
        sys.stdout = None  # or Python would flush it again, and complain
        return 0
    except (commands.UsageError, OSError) as error:
        print(f"opconform: {error}", file=sys.stderr)
        return 2
    return status
