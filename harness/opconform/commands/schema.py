"""Print the JSON Schema of case files, for an editor's completion."""

import argparse

from opconform.casefile.syntax.schema import schema_for_editors


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(options: argparse.Namespace) -> int:
    print(schema_for_editors())
    return 0
