"""A census stands for a set of names, and those of its parts add up to it.

So shards can prove that together they ran all that was selected, without listing it.
"""

import hashlib
from collections.abc import Iterable
from typing import TypedDict

from opconform.model.result import Result


class Census(TypedDict):
    count: int
    digest: str


def census(names: Iterable[str]) -> Census:
    hashes = [hashlib.sha256(name.encode(errors="backslashreplace")).digest() for name in names]
    return _census(len(hashes), sum(map(int.from_bytes, hashes)))


def total(parts: Iterable[Census]) -> Census:
    parts = list(parts)
    return _census(sum(x["count"] for x in parts), sum(int(x["digest"], 16) for x in parts))


def sample_name(sample_id: str, target: str) -> str:
    return f"{sample_id} on {target}"


def census_of_results(results: Iterable[Result]) -> Census:
    return census(sample_name(result.id, result.target) for result in results)


def _census(count: int, digest: int) -> Census:
    return {"count": count, "digest": f"{digest % 2**128:032x}"}
