"""Draft known-failure entries for a report's failures, one for each cause.

Each excuses only samples that failed in that report. Find the cause, and write it as the reason.
"""

import argparse
import sys
from pathlib import Path

from opconform.commands import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("report", type=Path, metavar="REPORT")
    parser.add_argument("-o", "--output", type=Path, metavar="NEW.yaml", help="default: print them")


def run(options: argparse.Namespace) -> int:
    from opconform.casefile.write.writer import dump_yaml
    from opconform.results.draft import draft_entries
    from opconform.results.files import check_writable, write_file
    from opconform.results.report import ReportError, read_report
    from opconform.wording import count

    if options.output:
        check_writable(options.output, None)
    try:
        report = read_report(options.report)
    except ReportError as error:
        raise UsageError(str(error)) from None
    text = dump_yaml({"known": draft_entries(report)}, lists_in_line=False)
    if options.output:
        write_file(options.output, text, None)
    else:
        print(text, end="")
    if errors := sum(result.status == "error" for result in report.results):
        why = "the case or the reference is at fault, and no entry excuses that"
        print(f"opconform: {count(errors, 'sample')} had an error: {why}", file=sys.stderr)
    if report.shard[1] > 1 or not report.complete:
        print("opconform: this is part of a run, so a glob may cover too much", file=sys.stderr)
    return 0
