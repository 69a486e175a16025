"""Show a report as one self-contained HTML page, or as Markdown."""

import argparse
import sys
from pathlib import Path

from opconform.commands import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("report", type=Path, metavar="REPORT")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="OUT.html or OUT.md (Markdown, printed)"
    )
    parser.add_argument(
        "--baseline", type=Path, metavar="OLD.json", help="show what newly fails, and what is fixed"
    )


def run(options: argparse.Namespace) -> int:
    from opconform.results.baseline import compare
    from opconform.results.files import check_writable, write_file
    from opconform.results.markdown import MARKDOWN_REPORT, as_markdown
    from opconform.results.page import HTML_REPORT, as_html
    from opconform.results.report import ReportError, read_report

    page, markdown = (as_html, HTML_REPORT), (as_markdown, MARKDOWN_REPORT)
    forms = {".html": page, ".htm": page, ".md": markdown}
    suffix = options.output.suffix.lower() if options.output else ".md"
    if suffix not in forms:
        raise UsageError(
            f"the output's name must end in .html or .md, not as {options.output} does"
        )
    render, kind = forms[suffix]
    if options.output:
        check_writable(options.output, kind)
    try:
        report = read_report(options.report)
        baseline = read_report(options.baseline) if options.baseline else None
    except ReportError as error:
        raise UsageError(str(error)) from None
    text = render(report, compare(report, baseline, str(options.baseline)) if baseline else None)
    if options.output:
        write_file(options.output, text, kind)
    else:
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
    return 0
