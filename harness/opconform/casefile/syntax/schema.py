"""The JSON Schema of case files. The readers take their keys and words from it."""

import functools
import json
from pathlib import Path
from typing import Any

from opconform.model.registry import default_registry


def schema() -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads(Path(__file__).with_name("schema.json").read_bytes())
    return loaded


def schema_for_editors() -> str:
    """Return the schema with the ops' names as examples, which editors offer but do not enforce."""
    whole = schema()
    whole["definitions"]["op"]["examples"] = default_registry().names()
    return json.dumps(whole, indent=2)


@functools.cache
def _definitions() -> dict[str, Any]:
    whole = schema()
    return {**whole["definitions"], "file": whole}


@functools.cache
def words(definition: str) -> frozenset[str]:
    """Return the keys of a mapping that the schema defines, or the values of an enumeration."""
    defined = _definitions()[definition]
    return frozenset(defined.get("properties") or defined["enum"])
