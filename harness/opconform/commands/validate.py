"""List every mistake in case files, and where written values disagree with the reference."""

import argparse
from collections.abc import Sequence

from opconform.commands._project import add_loading_arguments, open_project, samples_of
from opconform.compare.outputs import Mismatch
from opconform.inputs.written import array_of
from opconform.model.mistakes import FileError, Mistake
from opconform.model.sample import Data, Sample
from opconform.trial.materialized import MaterializedSample
from opconform.trial.reference_check import check_reference
from opconform.trial.verdict import describe_harness_error
from opconform.wording import count

# In elements. Larger inputs take too long to try, but pytest still reports one that is invalid.
_LARGEST_TRIED, _LARGEST_TRIED_ONCE = 2**18, 2**24


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="case files, or folders of them")
    add_loading_arguments(parser)


def run(options: argparse.Namespace) -> int:
    files = open_project(options.paths, options)
    total = found = untried = 0
    for path in files:
        mistakes: list[Mistake] = []
        try:
            samples = samples_of(path, options)
        except FileError as error:
            mistakes, samples = error.mistakes, error.readable
        too_large = _too_large(samples)
        mistakes = FileError([*mistakes, *_try_samples(samples, too_large)]).mistakes
        untried += len(too_large)
        for mistake in mistakes:
            print(mistake)
        total, found = total + len(samples), found + len(mistakes)
    verdict = count(found, "mistake") if found else f"{count(total, 'sample')}, no mistakes"
    print(f"{count(len(files), 'file')}: {verdict}")
    if untried:
        print(f"the reference was not run on {count(untried, 'large sample')}")
    return 1 if found else 0


def _too_large(samples: Sequence[Sample]) -> set[str]:
    """Return the names of the samples that are not tried. A case's smallest gets more room."""
    names, seen = set(), set()
    for sample in sorted(samples, key=lambda each: sum(each.sizes)):
        limit = _LARGEST_TRIED if sample.case.name in seen else _LARGEST_TRIED_ONCE
        seen.add(sample.case.name)
        if sum(sample.sizes) > limit and not (sample.expect or sample.variation):
            names.add(sample.name)
    return names


def _try_samples(samples: Sequence[Sample], too_large: set[str]) -> list[Mistake]:
    """Run the reference on the samples, and return the first mistake that it shows in each case."""
    mistakes: dict[str, Mistake] = {}
    for sample in samples:
        is_new = not (sample.variation or sample.case.name in mistakes)
        if is_new and (mistake := _try(sample, sample.name in too_large)):
            mistakes[sample.case.name] = mistake
    return list(mistakes.values())


def _try(sample: Sample, is_too_large: bool) -> Mistake | None:
    inputs = [each for each in sample.inputs if each]
    try:
        if sample.broken_structure:
            raise Mismatch("structure", "; ".join(sample.broken_structure))
        if not (sample.model or is_too_large):
            check_reference(MaterializedSample(sample))
        for each in inputs:
            if isinstance(each.content, Data):
                array_of(each.content, each.dtype)
    except Mistake as mistake:
        return mistake
    except Mismatch as mismatch:
        problem = "; ".join([mismatch.summary, *mismatch.details[:1]])
        if sample.expect and not sample.broken_structure:
            problem = f"the reference (got) disagrees with `expect`: {problem}"
        return sample.case.location.mistake(f"{sample.name}: {problem}")
    except Exception as error:
        problem = describe_harness_error(error).replace("\n ", "")
        return sample.case.location.mistake(f"{sample.name}: {problem}")
    return None
