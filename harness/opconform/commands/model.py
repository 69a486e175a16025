"""Run an ONNX model on a target, judge each node by its own bound, and name the first wrong one.

It exits 0 if every node was judged and none is wrong, and 1 otherwise.
"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from opconform.casefile.expand.naming import safe
from opconform.commands import UsageError
from opconform.commands._project import add_loading_arguments
from opconform.commands.search import seconds
from opconform.inputs.written import array_of, open_npy
from opconform.model.mistakes import Location, Mistake, shortest_name
from opconform.model.result import Result
from opconform.model.sample import Case, Data, Input, Sample
from opconform.model.signature import ModelError, Signature, signature_of
from opconform.target.loading import TargetError, TargetSpec
from opconform.target.target import Target, read_precision

if TYPE_CHECKING:
    from opconform.runner import LoadedTarget, Runner


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL.onnx")
    add_loading_arguments(parser, target_help="a target, such as onnxruntime; it may be repeated")
    generated = "an input's values; the others are generated"
    add("--input", action="append", default=[], metavar="NAME=FILE.npy", help=generated)
    add("--dim", action="append", default=[], metavar="NAME=N", help="a dynamic dimension's size")
    add("--seed", type=int, default=0, metavar="N", help="another seed generates other inputs")
    add("--report", type=Path, metavar="FILE", help="write FILE.html or FILE.json, with each node")
    add("--reproduce", type=Path, metavar="DIR", help="save the wrong node as a small case here")
    lower = "declare a lower precision of %s, such as float16"
    add("--accumulate", metavar="P", help=lower % "running sums")
    add("--compute", metavar="P", help=lower % "all other arithmetic")
    add("--fast-math", action="store_true", help="declare a GPU's approximate instructions")
    add("--strict", action="store_true", help="also fail where ONNX leaves an element open")
    add("--timeout", type=seconds, default=300.0, metavar="N", help="for one run (300 seconds)")


def run(options: argparse.Namespace) -> int:
    from opconform.execute.worker.head_start import HeadStart
    from opconform.runner import Runner, RunOptions

    if not options.target:
        raise UsageError("name a target, such as --target onnxruntime")
    if options.report:
        _check_report(options.report)
    runner = Runner(
        RunOptions(
            isolate=True,
            timeout=options.timeout,
            compile_time=None,
            strict=options.strict,
            pictures=bool(options.report),
            progress=lambda line: print(line, file=sys.stderr),
        )
    )
    specs = [TargetSpec(text, Path.cwd()) for text in options.target]
    head_starts = list(map(HeadStart, specs))
    try:
        targets = list(map(runner.load, specs, head_starts))
        sample = _sample(options)  # after them, since their modules may register its ops
        for loaded in targets:
            _declare_precision(loaded.target, options)
        results = [_judge(sample, runner, loaded, options) for loaded in targets]
    except (ModelError, TargetError) as error:
        raise UsageError(str(error)) from None
    except Mistake as mistake:
        raise UsageError(mistake.args[-1]) from None
    finally:
        for head_start in head_starts:
            head_start.discard()
        deaths = runner.close()
    for death in deaths:
        print(f"the run fails: {death}")
    if options.report:
        _write_report(options.report, results, deaths, options.seed)
    return int(bool(deaths) or any(result.status != "passed" for result in results))


def _declare_precision(target: Target, options: argparse.Namespace) -> None:
    own = target.precision
    accumulate, compute = options.accumulate or own.accumulate, options.compute or own.compute
    try:
        target.precision = read_precision(accumulate, compute, options.fast_math or own.fast_math)
    except ValueError as error:
        raise UsageError(str(error)) from None


def _pairs(texts: list[str], form: str) -> dict[str, str]:
    pairs = {}
    for text in texts:
        name, _, value = text.partition("=")
        if not (name and value):
            raise UsageError(f"write {form}, not {text!r}")
        if name in pairs:
            raise UsageError(f"{name!r} is given twice")
        pairs[name] = value
    return pairs


def _sample(options: argparse.Namespace) -> Sample:
    signature = signature_of(options.model, options.max_bytes)
    dims = _pairs(options.dim, "--dim NAME=N")
    for name in (name for name, size in dims.items() if not size.isdecimal()):
        raise UsageError(f"the size of {name} must be a whole number, not {dims[name]!r}")
    nowhere = Location(options.model, str(options.model), 0, 0)
    files = _pairs(options.input, "--input NAME=FILE.npy")
    given = {name: _input(signature, name, Path(file), nowhere) for name, file in files.items()}
    shapes = {name: each.shape for name, each in given.items()}
    sizes = signature.sizes(shapes, {name: int(size) for name, size in dims.items()})
    name = safe(options.model.stem)
    case = Case(name, nowhere, frozenset(), "quick", False, "", ())
    return signature.sample(name, case, str(options.seed), given, sizes, options.max_bytes)


def _input(signature: Signature, name: str, file: Path, at: Location) -> Input:
    dtype = signature.input(name).dtype
    data = Data(at, open_npy(file, at).shape, file=file)
    array_of(data, dtype)  # each value must fit the model's dtype
    return Input(data.shape, dtype, data, name=name)


def _judge(
    sample: Sample, runner: "Runner", loaded: "LoadedTarget", options: argparse.Namespace
) -> Result:
    from opconform.casefile.read.sample_builder import Settings
    from opconform.model.registry import default_registry
    from opconform.reproduce.reproducer import make_reproducer, saved_for_report

    result, wrong = runner.run(sample, loaded)
    result = result._replace(message=result.message.partition("\n  case:  ")[0])
    print(f"{result.status}: {result.message}", flush=True)
    if result.status != "failed" or not options.reproduce:
        return result
    settings = Settings(default_registry(), options.seed, options.max_bytes)
    print("shrinking the wrong node's inputs", file=sys.stderr)
    reproducer = make_reproducer(wrong, loaded.executor, settings, lambda *_: None)
    where = ""
    if "files" in reproducer:
        reproducer, path = saved_for_report(reproducer, options.reproduce)
        where = f"{shortest_name(path)}: "
    print(f"reproducer: {where}{reproducer['summary']}")
    return result._replace(reproducer=reproducer)


def _check_report(path: Path) -> None:
    from opconform.results.files import check_writable
    from opconform.results.page import HTML_REPORT
    from opconform.results.report import JSON_REPORT

    kinds = {".html": HTML_REPORT, ".json": JSON_REPORT}
    if path.suffix.lower() not in kinds:
        raise UsageError(f"the report's name must end in .html or .json, not as {path} does")
    check_writable(path, kinds[path.suffix.lower()])


def _write_report(path: Path, results: list[Result], deaths: list[str], seed: int) -> None:
    from opconform.results.files import write_file
    from opconform.results.identity import this_platform
    from opconform.results.page import HTML_REPORT, as_html
    from opconform.results.report import Report, write_report

    report = Report(seed, (1, 1), True, results, [], deaths, platforms=[this_platform()])
    if path.suffix.lower() == ".json":
        write_report(path, report)
    else:
        write_file(path, as_html(report), HTML_REPORT)
