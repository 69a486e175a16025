"""Join the reports of shards into one, if they prove to be a whole run.

The exit status is that run's; it is also 1 if the shards are refused, and nothing is written then.
"""

import argparse
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reports", nargs="+", type=Path, metavar="REPORT")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.json", help="the merged report")


def run(options: argparse.Namespace) -> int:
    from opconform.results.files import check_writable
    from opconform.results.merge import MergeError, merge
    from opconform.results.report import JSON_REPORT, write_report
    from opconform.results.summary import all_notes, passes, summarize

    if options.output:
        check_writable(options.output, JSON_REPORT)
    try:
        report = merge(options.reports)
    except MergeError as error:
        print(f"{error}\nopconform: these are not one whole run", file=sys.stderr)
        return 1
    if options.output:
        write_report(options.output, report)
    for line in [*summarize(report.results), *(note.text for note in all_notes(report))]:
        print(line)
    return 0 if passes(report) else 1
