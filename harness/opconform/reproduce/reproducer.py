"""A reproducer: made where the sample ran, and saved where the report is written."""

import base64
import hashlib
import itertools
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from opconform.casefile.expand.naming import safe
from opconform.casefile.read.sample_builder import Settings
from opconform.execute.in_process import Executor
from opconform.reproduce.failure import failure_of
from opconform.reproduce.shrink import Progress, shrink
from opconform.reproduce.standalone import CASE_FILE, Standalone, standalone
from opconform.trial.materialized import MaterializedSample
from opconform.trial.specimen import Specimen
from opconform.trial.verdict import describe_sample
from opconform.wording import count

LARGEST = 64 << 20  # bytes of inputs


def make_reproducer(
    materialized: MaterializedSample, executor: Executor, settings: Settings, progress: Progress
) -> dict[str, Any]:
    """Return a result's `reproducer`, with its `files` as text that any channel can carry."""
    sample, target = materialized.sample, executor.target
    if sample.broken_structure:
        return {"summary": "none, as it is the case's own `structure` that does not hold"}
    if sample.model:
        return {"summary": "none, as no part of the model fails by itself"}
    start = Specimen(sample, materialized.inputs)
    failure = failure_of(materialized, executor)
    if not failure:
        return {"summary": "none, as the sample did not fail a second time"}
    about = f"{target.name} {target.version or ''}".strip()
    description = f"Fails on {about} with the kind {failure.way.kind}. Made from {sample.id}."
    smallest = shrink(start, failure, executor, progress)
    for specimen in [start] if smallest is start else [smallest, start]:
        if sum(array.nbytes for _, array in specimen.given) > LARGEST:
            return {"summary": f"none, as its inputs are still over {LARGEST >> 20} MiB"}
        if saved := standalone(specimen, failure.way, executor, settings, description):
            files = _files(specimen, saved, executor)
            return {
                "summary": _summary(start, specimen),
                "folder": _folder(sample.id, target.name),
                "case": files[CASE_FILE].decode(),
                "files": {name: base64.b64encode(x).decode() for name, x in files.items()},
            }
    return {"summary": "none, as it does not fail in the same way from a case file of its own"}


def save_reproducer(reproducer: Mapping[str, Any], under: Path) -> Path:
    """Return the case file. An earlier one may have been edited, so no file is ever replaced."""
    files = {name: base64.b64decode(content) for name, content in reproducer["files"].items()}
    return save_files(files, under / str(reproducer["folder"]))


def saved_for_report(reproducer: Mapping[str, Any], under: Path) -> tuple[dict[str, Any], Path]:
    """Save a reproducer. Return it as a report holds it, without its files, and its case file."""
    path = save_reproducer(reproducer, under)
    kept = {key: value for key, value in reproducer.items() if key != "files"}
    return {**kept, "folder": path.parent.name}, path


def save_files(files: Mapping[str, bytes], first: Path) -> Path:
    """Write into the folder `first`, or into a numbered one if that holds something else."""
    others = (first.with_name(f"{first.name}-{number}") for number in itertools.count(2))
    for folder in itertools.chain([first], others):
        if not os.path.lexists(folder):
            for name, content in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            break
        if all(_holds(folder / name, content) for name, content in files.items()):
            break
    return folder / CASE_FILE


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _files(specimen: Specimen, saved: Standalone, executor: Executor) -> dict[str, bytes]:
    target, failure = executor.target, saved.failure
    text = f"{describe_sample(specimen.sample)} on {target.name}: {failure.mismatch}\n"
    files = {**saved.files, "failure.txt": text.encode(errors="backslashreplace")}
    if failure.model and target.runtime:
        files |= target.runtime.export(failure.model, saved.outputs)
    return files


def _summary(start: Specimen, end: Specimen) -> str:
    sizes = [(start.size, end.size, "input element")]
    if (before := start.sample.graph) and (after := end.sample.graph):
        sizes.append((len(before.steps), len(after.steps), "node"))
    return ", ".join(count(new, noun) + f" (of {old:,})" * (new != old) for old, new, noun in sizes)


def _folder(sample_id: str, target: str) -> str:
    """One short name, which no other sample has even where letter case does not count."""
    digest = hashlib.sha256(f"{sample_id} {target}".encode(errors="replace")).hexdigest()[:8]
    name = f"{target}-{'-'.join(sample_id.split('/')[-2:])}"
    return f"{safe(name).lstrip('.')[:60]}-{digest}"
