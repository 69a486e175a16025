"""Damaged case files give samples or located mistakes, and never another exception.

Each file is a bundled case, split between a case file and a shared file, and then damaged. For a
longer run, which also lists slow files, give a range of seeds: `python THIS_FILE 0 100000`.
"""

import copy
import functools
import json
import random
import re
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

import pytest

from opconform.bundled import FOLDER
from opconform.casefile.loader import load_samples
from opconform.casefile.syntax.schema import words
from opconform.casefile.syntax.source import Source
from opconform.casefile.syntax.yaml_reader import read_yaml
from opconform.model.mistakes import FileError

FILES = sorted(FOLDER.glob("*/*.cases.yaml"))
KEYS = sorted(words("case") | words("tensor") | words("written_output") | {"<<", "random", "n"})
ODD_VALUES = [
    *(None, True, 0, 1, -1, 2, 33, -33, 0.5, 1e308, 2**31, 2**63, -(2**63), 10**30, 10**299),
    *("", "nan", "-inf", "1e999", "1e-999999999", "0e999999999", "all", "error", "exact", "bool"),
    *("float16", "int64", "Split", "Einsum", "(((", "\0", "\N{SUPERSCRIPT TWO}", "x" * 300),
    *("$", "$$", "$n", "$n.m", "$shape", "$axes", "$dtype", "$opset", "$size.shape", "$n-1"),
    *("$n * 2", "$n // 0", "$n - 9", "-$n", "min($n, $axes)", "$shape + 1", "2*$n", "$n * $n * $n"),
    *("shared.yaml", "t.cases.yaml", ".", "..", "x.npy", "empty.npy"),
    *([], [[]], [None], [{}], [0, 0], [-1], [1] * 40, [[1] * 17], [2**40, 2**40], [2**62]),
    *({}, {"n": [0, 3]}, {"random": 1}, {"uniform": [0, 1]}, {"error": "("}, {"map": {"a": 1}}),
]
ODD_SIZES = [0, 0, 1, 2, 3, 5, -1, -2, -9, 64, 10**6, 2**31, 2**40, 2**63 - 1, -(2**63), "$n - 1"]
ODD_BYTES = [
    *(bytes([each]) for each in b"[]{}:,\"'#&*!|>%?-\t\n\r \0\xff"),
    *(b"&a ", b"*a", b"<<: ", b"\n---\n", b"%YAML 9.9\n", b"!!int ", b"!%ff ", b"\xef\xbb\xbf"),
    *(b"\\ud800", b"\\U7fffffff", b"9" * 5000, b"[" * 200, b"\xff\xfe"),
]


@functools.cache
def cases_of(path):
    """The file's cases that are written out in it, each with the file's defaults."""
    document = json.loads(json.dumps(read_yaml(Source(path)).plain()))
    cases = document.pop("cases")
    return [document | case for case in cases if "from" not in case and "tier" not in case]


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def shortened(value):
    """Keep two values of each variable, so that a file has few samples."""
    if isinstance(value, dict):
        return {key: shortened(each) for key, each in value.items()}
    return value[:2] if isinstance(value, list) else value


def damage_a_value(document, rng):
    places = list(places_in(document))
    (parent, key), (other, other_key) = rng.choice(places), rng.choice(places)
    value = copy.deepcopy(rng.choice([rng.choice(ODD_VALUES)] * 3 + [other[other_key]]))
    how = rng.random()
    # Most damage stops the reader early, whereas another number gets as far as the op's own rules.
    if how > 0.6 and (numbers := [(x, key) for x, key in places if type(x[key]) is int]):
        (parent, key), value = rng.choice(numbers), rng.choice(ODD_SIZES)
    if how < 0.1:
        del parent[key]
    elif how < 0.3 and isinstance(parent, dict):
        parent[rng.choice(KEYS)] = value
    elif how < 0.4:
        parent[key] = [parent[key]]
    else:
        parent[key] = value


def write_damaged_files(folder, seed):
    rng = random.Random(seed)
    case = copy.deepcopy(rng.choice(cases_of(rng.choice(FILES))))
    case |= {key: shortened(case[key]) for key in ("shapes", "dtypes", "matrix") if key in case}
    case["name"] = case["description"] = "a"
    for _ in range(rng.randint(1, 2)):
        damage_a_value(case, rng)
    own, taken = {"name": "a", "from": "shared.yaml"}, {"name": "a"}
    documents = {"t.cases.yaml": {"cases": [own]}, "shared.yaml": {"cases": [taken]}}
    for key, value in case.items():
        rng.choice([own, taken] + [*documents.values()] * (key != "name"))[key] = value
    for name, document in documents.items():
        if rng.random() < 0.05:
            damage_a_value(document, rng)
        content = json.dumps(document, indent=1).encode()
        if rng.random() < 0.1:
            at = rng.randrange(len(content))
            content = content[:at] + rng.choice(ODD_BYTES) + content[at + rng.randrange(3) :]
        (folder / name).write_bytes(content)
    (folder / "empty.npy").write_bytes(b"")
    (folder / "x.npy").write_bytes((FOLDER / "product" / "padding_mask.npy").read_bytes())


def loads(folder):
    """Return whether the files have samples. If they do not, each mistake must have a place."""
    try:
        assert load_samples(folder / "t.cases.yaml", label="t.cases.yaml")
    except FileError as error:
        assert error.mistakes
        for mistake in error.mistakes:
            name, line, column, cause = mistake.args
            assert 1 <= line <= len((folder / name).read_bytes().splitlines()) + 1
            assert column >= 1
            assert bool(re.search(r"\(taken by t.cases.yaml:\d+\)$", cause)) == (
                name != "t.cases.yaml"
            )
        return False
    return True


@pytest.mark.filterwarnings("error")
def test_damaged_files_give_samples_or_located_mistakes(tmp_path):
    loaded = 0
    for seed in range(1000):
        write_damaged_files(tmp_path, seed)
        loaded += loads(tmp_path)
    assert 50 < loaded < 950


def many(pattern, count):
    return ", ".join(pattern.format(number) for number in range(1, count + 1))


# The long ones would take minutes if the time grew with the square of their length.
@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("op: Einsum, shapes: [[2]]", "Einsum needs the attr 'equation'"),
        ("op: Split, shapes: [[2]], outputs: 1e9", "limit of 1,000,000 outputs"),
        ("shapes: [[2]], expect: {error: '(?a)(?u)'}", "not a regular expression"),
        (f"shapes: [[{'1' * 200_000}x]]", "expected a number"),
        (
            f"matrix: {{{many('v{}: [1]', 2000)}}}, inputs: [{{values: [{many('$w{}', 2000)}]}}]",
            "undefined variable",
        ),
        (
            f"matrix: {{{many('v{}: [1, 2]', 15000)}}}, "
            f"inputs: [{{values: [{many('$v{}', 15000)}]}}]",
            "more than 10^18 samples",
        ),
        (
            f"matrix: {{a: [{many('{}', 200)}], b: [{many('{}', 200)}]}}, "
            "inputs: [{shape: [$a, $b]}], "
            f"exclude: [{many('{{a: -{}}}', 5000)}, {many('{{b: {}}}', 200)}]",
            "left without samples",
        ),
    ],
    ids=lambda _: "",
)
def test_hostile_cases_get_a_located_mistake(mistakes, keys, message):
    assert message in mistakes(f"op: Neg\ncases: [{{name: a, {keys}}}]")[0]


def main(first, end):
    warnings.simplefilter("error")
    loaded, slowest = 0, 0.0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, end):
            write_damaged_files(Path(folder), seed)
            start = time.process_time()
            try:
                loaded += loads(Path(folder))
            except Exception:
                print(f"seed {seed}: {traceback.format_exc(-2)}", flush=True)
            slowest = max(slowest, seconds := time.process_time() - start)
            if seconds > 1:
                print(f"seed {seed}: took {seconds:.1f} s", flush=True)
    print(f"{loaded} of {end - first} loaded, and the slowest took {slowest:.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
