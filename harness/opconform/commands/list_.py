"""List the bundled ops and the targets; or, given paths, the samples of those case files."""

import argparse
from collections.abc import Iterator

from opconform.commands._project import add_loading_arguments, open_project, samples_of
from opconform.model.mistakes import FileError
from opconform.model.registry import default_registry
from opconform.target.loading import installed_targets
from opconform.trial.verdict import describe_sample
from opconform.wording import show
from opconform_reference.core.op import Op


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="case files, or folders of them")
    add_loading_arguments(parser)


def run(options: argparse.Namespace) -> int:
    files = open_project(options.paths, options)
    status = 0
    for path in files:
        try:
            for sample in samples_of(path, options):
                # Only the reference can tell a variation's own shapes, and listing does not run it.
                about = "a variation of " * bool(sample.variation) + describe_sample(sample)
                print(f"{sample.id}  {about}")
        except FileError as error:
            print(error)
            status = 1
    if not files:
        print(*_ops(), sep="\n")
        print(f"\ntargets: {', '.join(sorted(installed_targets()))}")
    return status


def _ops() -> Iterator[str]:
    registry = default_registry()
    for name in registry.names():
        versions = registry.versions(name)
        since = ", ".join(str(op.since) for op in versions)
        yield f"{name}({signature(versions[-1])})  versions {since}"


def signature(op: Op) -> str:
    """Return the parameters of a kernel that takes all that the op can be given."""
    operands = ["*" * x.variadic + x.name + "=None" * x.optional for x in op.operands]
    attrs = [x.name if x.required else f"{x.name}={show(x.default)}" for x in op.attrs.values()]
    star = ["*"] if attrs and not any(each.variadic for each in op.operands) else []
    return ", ".join([*operands, *star, *attrs])
