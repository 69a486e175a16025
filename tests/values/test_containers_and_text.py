"""Tensor attrs, sequences, optionals and strings, from a case file to a verdict."""

import numpy as np
import pytest

import opconform
from opconform_reference.ops.text.regex import regex_full_match


def target_of(op, kernel, **declaration):
    target = opconform.Target("mine")
    target.kernel(op, **declaration)(kernel)
    return target


@pytest.mark.parametrize(
    ("case", "at", "cause"),
    [
        ("op: SequenceLength, inputs: [{shape: [2]}]", "[2]", "is not a sequence"),
        ("op: Relu, inputs: [{sequence: []}]", "[]", "is not a tensor"),
        ("op: Identity, opset: 13, inputs: [{sequence: []}]", "[]", "is not a tensor"),
        ("op: Identity, inputs: [{sequence: [], layout: strided}]", "strided", "has no `layout`"),
        ("op: Identity, inputs: [{sequence: [{shape: [1], dtype: f16}]}]", "dtype", "unknown key"),
        ("op: Identity, inputs: [{optional: empty, values: 77}]", "77", "has no `values`"),
        ("op: Identity, inputs: [{optional: emty}]", "emty", "did you mean 'empty'"),
        ("op: StringSplit, inputs: [{shape: [2], fill: normal}]", "normal", "fills of a string"),
        ("op: Relu, inputs: [{values: [x], dtype: string}]", "string", "does not allow string"),
        ("op: Cast, shapes: [[2]], attrs: {to: string}", "string", "makes no string"),
        ("op: Constant, attrs: {value: {values: [300], dtype: int8}}", "300", "does not fit"),
        ("op: Constant, attrs: {value: {shape: [99999, 9999]}}", "{shape", "over the limit"),
        (
            "op: Constant, opset: 12, attrs: {value: {values: 1, dtype: bf16}}",
            "{values",
            "not make",
        ),
    ],
)
def test_a_mistake_is_reported_where_it_is(mistakes, case, at, cause):
    text = f"cases: [{{name: a, {case}}}]"
    [message] = mistakes(text)
    assert f":1:{text.index(at) + 1}: " in message
    assert cause in message


def test_an_empty_optional_is_none_to_a_kernel(results):
    text = """
    op: Optional
    cases:
      - {name: empty, attrs: {type: float32}}
      - {name: present, inputs: [{shape: [2]}]}
    """
    right = results(text, target_of("Optional", lambda x=None, *, type: x))
    assert [each.status for each in right] == ["passed", "passed"]
    swapped = target_of("Optional", lambda x=None, *, type: np.ones(2) if x is None else None)
    empty, present = results(text, swapped)
    assert "got a tensor, expected None, for an empty optional" in empty.message
    assert "got None, expected a tensor" in present.message


def test_a_tensor_of_a_sequence_lies_between_canaries(results):
    def clearing(sequence):
        sequence[1][...] = 0
        return len(sequence)

    text = (
        "cases: [{name: a, op: SequenceLength, inputs: [{sequence: [{shape: [2]}, {shape: [3]}]}]}]"
    )
    [result] = results(text, target_of("SequenceLength", clearing))
    assert (result.status, result.kind) == ("failed", "memory")


def test_kernels_and_runtimes_of_numbers_get_nothing_else(results):
    class Copying(opconform.Runtime):
        def offers(self, op):
            return True

        def prepare(self, model):
            return lambda: [x + 0 for x in model.inputs.values()]

    text = """
    op: Identity
    cases:
      - {name: numbers, inputs: [{shape: [2]}]}
      - {name: text, inputs: [{shape: [2], dtype: string}]}
      - {name: list, inputs: [{sequence: [{shape: [2]}]}]}
    """
    for target in (
        target_of("Identity", lambda x: x + 0),
        opconform.Target("r", runtime=Copying()),
    ):
        assert [x.status for x in results(text, target)] == ["passed", *["unsupported"] * 2]


def test_text_is_read_as_it_is_typed_and_quoted_in_a_failure(results):
    text = r"""
    op: StringConcat
    cases: [{name: a, inputs: [{values: [1.50, no, $$x, "\e[0m"]}, {values: ""}]}]
    """
    assert results(text, target_of("StringConcat", lambda x, y: [*x]))[0].status == "passed"
    [result] = results(text, target_of("StringConcat", lambda x, y: ["1.50", "no", "$x", ""]))
    assert r"1 of 4 elements is wrong" in result.message
    assert r"got '', expected '\x1b[0m'" in result.message
    [result] = results(text, target_of("StringConcat", lambda x, y: np.zeros(4)))
    assert result.kind == "dtype"


@pytest.mark.parametrize(
    ("pattern", "matches", "others"),
    [
        (r"(?i)\W", "-", "skiI"),
        (r"(?i)[^\W\d]", "skiI", "-1"),
        ("(?i)[[:^lower:]]", "1", "aA"),
        (r"[\d-k]", "1-k", "a"),
        ("[+--]", "+,-", "a"),
        ("a{01}", ["a{01}"], "a"),
    ],
)
def test_a_pattern_means_what_it_does_in_re2(pattern, matches, others):
    y = regex_full_match(np.array([*matches, *others], object), pattern=pattern)
    assert y.value.tolist() == [True] * len(matches) + [False] * len(others)


def test_the_cases_of_a_turkish_i_are_left_open():
    y = regex_full_match(np.array(["I", "\u0131"], object), pattern="(?i)i")
    assert y.advisory.mask((2,)).tolist() == [False, True]


KERNELS = """
import numpy as np
import opconform

target = opconform.Target("mine")
target.kernel("StringConcat")(lambda x, y: y + x)
target.kernel("ConstantOfShape")(lambda shape, *, value: np.zeros(shape, value.dtype))
target.kernel("ConcatFromSequence")(lambda xs, *, axis: np.concatenate(xs[::-1], axis))
target.kernel("OptionalGetElement")(lambda xs: xs[1:])
target.kernel("If")(lambda cond, *, then_branch, else_branch: tuple(then_branch()))
target.kernel("RandomUniform")(lambda *, shape: np.full(shape, 0.5, np.float32))
"""
CASES = """
cases:
  - {name: text, op: StringConcat, shapes: [[9, 7]], vary: true}
  - {name: attr, op: ConstantOfShape, inputs: [{values: [3]}], attrs: {value: {values: [2]}}}
  - name: list
    op: ConcatFromSequence
    inputs: [{sequence: [{shape: [8]}, {shape: [8]}, {shape: [8]}, {shape: [8]}]}]
    attrs: {axis: 0}
    vary: true
  - {name: maybe, op: OptionalGetElement, inputs: [{optional: present, sequence: [{shape: [4]}]}]}
  - name: branch
    inputs: [{name: x, shape: [4]}, {name: c, values: false, dtype: bool}]
    graph:
      nodes:
        - op: If
          inputs: [c]
          outputs: [y]
          attrs:
            then_branch: {outputs: [x]}
            else_branch: {nodes: [{op: Neg, inputs: [x], outputs: [n]}]}
  - {name: draws, op: RandomUniform, attrs: {shape: [500]}}
"""


def test_each_kind_of_value_reaches_a_worker_and_has_a_reproducer(pytester, run_pytest):
    pytester.makepyfile(kernels=KERNELS)
    (pytester.path / "t.cases.yaml").write_text(CASES)
    options = "--opconform-target=kernels.py:target", "--opconform-isolate=yes"
    run = run_pytest(*options, "--opconform-reproduce=saved", "t.cases.yaml")
    assert {x["status"] for x in run.results if "+v" in x["id"]} == {"unsupported"}
    own = {x["case"]: x for x in run.results if "+v" not in x["id"]}
    assert [x["status"] for x in own.values()] == ["failed"] * 6
    assert own["text"]["reproducer"]["summary"].startswith("2 input elements")
    assert own["list"]["reproducer"]["summary"].startswith("2 input elements")
    again = run_pytest(*options, *map(str, pytester.path.glob("saved/*/*.cases.yaml")))
    assert {x["case"]: x["kind"] for x in again.results} == {k: x["kind"] for k, x in own.items()}
