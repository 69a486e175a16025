"""Reads `expect` and `tolerance`."""

import functools
import re
from dataclasses import replace

from opconform.casefile.read.values import read_data, read_number, read_shape
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.schema import words
from opconform.model.sample import WrittenOutput, WrittenTensor
from opconform_reference.core import dtypes
from opconform_reference.core.containers import Option
from opconform_reference.core.tolerance import (
    AUTO,
    EXACT,
    Tolerance,
    check_limit,
    written_tolerance,
)

_LIMITS = ("atol", "rtol", "ulp")


@functools.lru_cache(maxsize=256)
def read_tolerance(node: Node) -> Tolerance:
    if isinstance(node.value, str) and not node.is_number():
        return AUTO if node.choice(("auto", "exact"), "tolerance") == "auto" else EXACT
    keys = words("limits") | {str(key) for key in node.keys or () if _names_a_dtype(key)}
    fields = node.fields(keys, "auto, exact, or a mapping such as {atol: 1e-6, rtol: 1e-3}")
    if not node.value:
        raise node.mistake("the tolerance is empty: write auto or exact")
    limits = {}
    for name in (*_LIMITS, "mismatch"):
        if name in fields:
            with node.source:
                limits[name] = _read_limit(name, fields.pop(name))
    if fields and limits.keys() & _LIMITS:
        raise node.mistake("beside dtypes, atol, rtol and ulp go under `default`")
    if limits.keys() & _LIMITS:
        try:
            return written_tolerance(**limits)
        except ValueError as error:
            raise node.mistake(str(error)) from None
    return _read_by_dtype(fields, limits.get("mismatch", 0.0))


def _names_a_dtype(key: int | str) -> bool:
    return dtypes.parse_dtype(str(key)) is not None


def _read_limit(name: str, node: Node) -> float:
    try:
        return check_limit(name, node.number())
    except ValueError as error:
        raise node.mistake(str(error)) from None


def _read_by_dtype(fields: dict[str, Node], mismatch: float) -> Tolerance:
    each: dict[str, Tolerance] = {}
    for key, node in fields.items():
        with node.source:
            name = dtypes.parse_dtype(key) or key
            if name in each:
                raise node.mistake(f"{name} has two tolerances")
            tolerance = read_tolerance(node)
            if tolerance.by_dtype:
                raise node.mistake("tolerances by dtype don't nest")
            each[name] = replace(tolerance, mismatch=tolerance.mismatch or mismatch)
    default = each.pop("default", replace(AUTO, mismatch=mismatch))
    return replace(default, by_dtype=tuple(sorted(each.items())))


@functools.lru_cache(maxsize=256)
def read_expect(node: Node) -> tuple[tuple[WrittenOutput, ...], re.Pattern[str] | None]:
    """Return the written outputs, or else a pattern for the message of the expected error."""
    if isinstance(node.value, str) and not node.variables:
        node.choice(["error"], "expectation")
        return (), re.compile("")
    what = "a list of outputs such as [{values: [1, 2]}], `error`, or {error: REGEX}"
    if isinstance(node.value, dict) and not node.value.keys() & words("written_output"):
        if pattern := node.fields(words("error"), what).get("error"):
            try:
                return (), re.compile(pattern.text("a regular expression"))
            except (re.error, ValueError, OverflowError, RecursionError) as error:
                raise pattern.mistake(f"not a regular expression: {error}") from None
    if not node.items(what):
        raise node.mistake("`expect` lists no outputs")
    return tuple(_read_outputs(node, None)), None


def _read_outputs(node: Node, tolerance: Tolerance | None) -> list[WrittenOutput]:
    outputs = []
    for item in node.items("a list of outputs"):
        output: WrittenOutput = []
        with node.source:
            output = _read_output(item, tolerance)
        outputs.append(output)
    return outputs


def _read_output(node: Node, tolerance: Tolerance | None) -> WrittenOutput:
    fields = node.fields(words("written_output"), "an output, such as {values: [1, 2]}")
    if "tolerance" in fields:
        with node.source:
            tolerance = read_tolerance(fields.pop("tolerance"))
    if "optional" in fields:
        if fields["optional"].spelling != "empty" or len(fields) > 1:
            raise node.mistake("write {optional: empty} alone, or else the optional's element")
        return Option([], dtypes.DType.FLOAT32)
    for container in fields.keys() & {"sequence", "map"}:
        if len(fields.keys() - {container, "dtype" if container == "map" else "", "tolerance"}):
            raise node.mistake(f"a {container} has no shape, values or other content beside it")
    if "sequence" in fields:
        return _read_outputs(fields["sequence"], tolerance)
    dtype = fields["dtype"].dtype() if "dtype" in fields else None
    if "map" in fields:
        fields["map"].entries("a mapping from keys to numbers")
        return {
            key: WrittenTensor((), dtype, read_number(number, dtype), tolerance)
            for key, number in fields["map"].value.items()
        }
    shape = read_shape(fields["shape"]) if "shape" in fields else None
    data = read_data(fields, shape, dtype)
    return WrittenTensor(data.shape if data else shape, dtype, data, tolerance)
