"""`opconform search`."""

import itertools
from pathlib import Path

import pytest

from opconform.casefile.loader import load_samples
from opconform.cli import main
from opconform.searching.rotation import Seat, rotation
from opconform.searching.search import Search

KERNELS = """
import os
import numpy as np
import opconform

def target_of(kernel):
    target = opconform.Target("mine")
    target.kernel("Neg", dtypes=["float32"])(kernel)
    return target

def even_only(x):
    if x.size % 2:
        raise ValueError(f"the size {x.size} is odd")
    return -x

picky = target_of(even_only)
clamping = target_of(lambda x: even_only(x.clip(-50, 50)))
no_nan = target_of(lambda x: np.where(np.isnan(x), np.float32(0), -x))
no_nan_and_clamping = target_of(lambda x: np.nan_to_num(-x).clip(-50, 50))
crashing = target_of(lambda x: os._exit(9) if x.size > 1000 else -x)
"""
CASES = """
op: Neg
cases:
  - {name: plain, shapes: [[16]]}
  - {name: odd, tier: full, shapes: [[3]]}
  - {name: nan, tier: full, inputs: [{values: [1, nan]}]}
"""


@pytest.fixture
def search(pytester, capsys, monkeypatch):
    """Runs the command. It stops at a number of samples, so that no test depends on the clock."""
    (pytester.path / "searched.py").write_text(KERNELS)
    (pytester.path / "t.cases.yaml").write_text(CASES)
    run = Search.run
    monkeypatch.setattr(Search, "run", lambda *given: itertools.islice(run(*given), 65))

    def search(target, *arguments, known=None):
        if known:
            Path("known.yaml").write_text(f"known: [{{{known}, reason: Old.}}]")
            arguments += ("--known", "known.yaml")
        if target:
            arguments += ("t.cases.yaml", "--target", f"searched.py:{target}")
        status = main(["search", *arguments])
        captured = capsys.readouterr()
        return status, captured.out or captured.err

    return search


def test_wrong_values_and_refusals_are_apart_and_each_has_a_reproducer(search):
    arguments = "clamping", "--vary=values,sizes", "--reproduce=found"
    status, output = search(*arguments)
    assert status == 1
    pytest.LineMatcher(output.splitlines()).fnmatch_lines(
        [
            "New failures, 1 cause:",
            "  * samples: Neg: wrong values",
            "      varied: *",
            "      reproducer: found/*",
            "Refusals of variations, 1 cause:",
            "  * samples: Neg: ValueError: the size * is odd",
            "Ran 1 of 1 example, and judged * variations: * passed, * failed, * refused*",
        ]
    )
    files = sorted(Path("found").glob("*/*.cases.yaml"))
    assert sorted(load_samples(path)[0].sizes for path in files) == [[1], [2]]
    files[0].write_text("edited")
    search(*arguments)
    assert files[0].read_text() == "edited"
    assert len(list(Path("found").iterdir())) == 3


def test_a_refusal_fails_only_a_strict_search_and_may_be_known_by_its_words(search):
    assert search("picky", "--vary=sizes")[0] == 0
    assert search("picky", "--vary=sizes", "--strict")[0] == 1
    known = "match: t/odd-*, kind: exception, raises: is odd"
    status, output = search("picky", "--vary=sizes", "--strict", known=known)
    assert (status, output.splitlines()[0]) == (0, "Known failures, 1 cause:")


def test_a_known_failure_of_another_sample_hides_no_new_one(search):
    known = "match: t/nan, kind: value"
    status, output = search("no_nan", "--vary=special", known=known)
    assert (status, output.splitlines()[0]) == (0, "Failures that look like known ones, 1 cause:")
    status, output = search("no_nan_and_clamping", "--vary=values", known=known)
    assert (status, output.splitlines()[0]) == (1, "New failures, 1 cause:")


def test_a_crash_is_a_failure_and_the_search_goes_on(search):
    status, output = search("crashing", "--vary=sizes")
    assert status == 1
    assert "Neg: the process exited" in output
    assert "judged 64 variations" in output


def test_the_bundled_cases_until_the_time_is_up(capsys):
    assert main(["search", "--target=numpy", "--op=Relu,Add", "--seconds=1e-9"]) == 2
    assert "No variation was judged" in capsys.readouterr().out


def test_the_bundled_cases_raise_no_false_alarm(search):
    status, output = search(None, "--target=numpy", "--op=Elu,Softmax")
    assert status == 0, output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "name one target"),
        (("--target=numpy", "--op=Rellu"), "unknown op 'Rellu'"),
        (("--target=numpy", "--vary=size"), "unknown kind of variation 'size'"),
        (("--target=numpy", "--known=searched.py"), "searched.py:"),
        (("--target=numpy", "none.cases.yaml"), "there is no file"),
        (("--target=searched.py:picky", "--op=Add"), "nothing to search"),
        (("--target=numpy", "t.cases.yaml", "--reproduce=searched.py"), "searched.py"),
    ],
)
def test_bad_usage(search, arguments, message):
    status, output = search(None, *arguments)
    assert status == 2
    assert message in output


def test_ops_take_turns_and_no_number_comes_twice(load):
    samples = load(
        "cases: [{name: a, op: Neg, shapes: [[1], [2]]}, {name: b, op: Abs, shapes: [[1]]}]"
    )
    seats = list(itertools.islice(rotation(samples, 0), 4))
    assert sorted(seat.example.name for seat in seats) == ["a-1", "a-2", "b-1", "b-1"]
    seat = Seat(samples[0])
    numbers = [number for _ in range(6) for number in seat.numbers()]
    assert sorted(numbers) == list(range(1, len(numbers) + 1))
