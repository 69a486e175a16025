"""Integer expressions in case files: their values, their mistakes, and text that is none."""

import random
import re

import jsonschema
import pytest
import yaml

import opconform
from opconform.casefile.syntax.expressions import ExpressionError, evaluate, parse, variables_in
from opconform.casefile.syntax.schema import schema


def sized(size, matrix="{n: [5]}", more=""):
    """A file whose one input has this size, which stands on line 4 and column 23."""
    case = f"  - name: a\n    op: Neg\n    inputs: [{{shape: [{size}]}}]\n"
    return f"cases:\n{case}    matrix: {matrix}\n    {more}"


@pytest.mark.parametrize(
    ("size", "value"),
    [
        ("$n * 2 + 1", 11),
        ("1 + 2 * $n", 11),
        ("($n + 1) * 2", 12),
        ("$n - 2 - 1", 2),
        ("100 // $n // 2", 10),
        ("-$n // 2 + 9", 6),
        ("-7 % $n", 3),
        ("$n - -1", 6),
        ("010 + $n", 15),
        ("'min($n, 3)'", 3),
        ("'max(1, $n - 9, 2)'", 2),
        ("'$n * min(max($n, 7), 6)'", 30),
    ],
)
def test_values(load, size, value):
    [sample] = load(sized(size))
    assert (sample.id, sample.inputs[0].shape) == ("t/a-n5", (value,))
    jsonschema.validate(yaml.safe_load(sized(size)), schema())


def test_expressions_stand_wherever_variables_do(load):
    [sample] = load("""
        cases:
          - name: a
            op: ReduceSum
            matrix: {s: [{m: 2, k: 3}], r: [1]}
            inputs: [{shape: [$s.m * $s.k, 2], fill: {constant: $r + 1}}]
            axes: [[$r - 1]]
            attrs: {keepdims: 1 - $r}
            expect: [{shape: [$s.k - $r]}]
            tolerance: {ulp: 4 * $r}
    """)
    assert (sample.inputs[0].shape, sample.inputs[0].content.arguments) == ((6, 2), (2,))
    assert (sample.attrs["axes"], sample.attrs["keepdims"]) == ((0,), False)
    assert (sample.expect[0].shape, sample.tolerance.ulp) == ((2,), 4)


def test_an_expression_may_read_computed_axes(load):
    samples = load("""
        inputs: [{name: x, shape: [2, 3]}]
        graph: {nodes: [{op: Softmax, inputs: [x], outputs: [y], attrs: {axis: $axes - 2}}]}
        cases: [{name: a, axes: all}]
    """)
    assert [sample.program.steps[0].attrs["axis"] for sample in samples] == [-2, -1]


@pytest.mark.parametrize(
    ("size", "message"),
    [
        ("$n // 0", "can't evaluate '.n // 0': it divides by zero$"),
        ("7 % ($n - 5)", r"it divides by zero when \$n is 5$"),
        ("$n - 6", "expected a whole number, 0 or more, found '-1'"),
        ("$n-1", r"undefined variable '\$n-1': to subtract, write \$n - 1"),
        ("$n -1", "the operator - needs a space on each side"),
        ("2*$n", r"the operator \* needs a space on each side"),
        ("$n / 2", "write // to divide"),
        ("$n ** 2", r"found '\*\*'"),
        ("$n * 1.5", "expected a whole number, .* found '1.5'"),
        ("$n +", "found the end"),
        ("($n + 1", r"expected an operator or '\)', found the end"),
        ("$n + $nn", r"undefined variable '\$nn': did you mean '\$n'"),
        ("2 * $nn", r"undefined variable '\$nn': did you mean '\$n'"),
        ("$n + abs($n)", "found 'abs'"),
        ("$n + __import__('os')", "found '__import__'"),
        ("min($n)", "min needs two or more arguments"),
        ("min($n, 3)", "put an expression that has a comma in quotes"),
        ("$n.m + 1", "unknown key 'm'"),
        ("$", r"write \$\$ for a plain \$"),
        ("$n" + " + 1" * 64, "over the limit of 256 characters"),
        ("(" * 17 + "$n" + ")" * 17, "deeper than the limit of 16 levels"),
        (f"$n * {2**62} % 7", r"past the limit of 2\^64 when \$n is 5"),
    ],
)
def test_mistakes(mistakes, size, message):
    [found] = mistakes(sized(size))
    assert found.startswith("t.cases.yaml:4:23: ")
    assert re.search(message, found)


@pytest.mark.parametrize("value", ["1.5", "true", "word", "null", "[1]", "{a: 1}", "nan"])
def test_a_variable_must_be_a_whole_number(mistakes, value):
    [found] = mistakes(sized("$n + 1", f"{{n: [{value}]}}"))
    assert re.fullmatch(r"t.cases.yaml:4:23: .*: \$n is .*, not a whole number", found)


@pytest.mark.parametrize("size", ["$n + 1", "1 + $n", "min($n)"])
def test_a_list_of_shapes_takes_no_expression(mistakes, size):
    found = mistakes(f"cases: [{{name: a, op: Neg, matrix: {{n: [1]}}, shapes: [[{size}]]}}]")
    assert any(re.search("1:56: .* not replaced here", each) for each in found)


def test_an_excluded_combination_is_not_evaluated(load):
    text = sized("8 // $n", "{n: [0, 2]}", "exclude: [{n: 0}]\n    axes: all")
    [sample] = load(text.replace("Neg", "Softmax"))
    assert sample.inputs[0].shape == (4,)


@pytest.mark.parametrize(
    ("size", "matrix"),
    [("$n-1", "{n-1: [3]}"), ("$n-1 + 1", "{n-1: [2]}"), ("$s.m + 1", "{s: [{m: 7, m + 1: 3}]}")],
)
def test_a_name_that_looks_like_arithmetic_is_still_a_name(load, size, matrix):
    [sample] = load(sized(size, matrix))
    assert sample.inputs[0].shape == (3,)


@pytest.mark.usefixtures("own_ops")
def test_text_stays_text(load):
    @opconform.reference("Labelled")
    def labelled(x, *, block, escaped, formula, label="none"):
        return x

    [sample] = load("""
        cases:
          - name: 2 * $n
            description: 2 * $n
            op: Labelled
            matrix: {n: [3]}
            inputs: [{shape: [$n], name: 1 + $n}]
            attrs: {block: 2 * $n, label: 2 * $n, escaped: $$n + 1, formula: 2 * $x}
            expect: {error: 2 * $n}
    """)
    assert sample.case.name == sample.case.description == sample.error.pattern == "2 * $n"
    assert sample.inputs[0].name == "1 + $n"
    assert sample.attrs == {"block": 6, "label": "2 * $n", "escaped": "$n + 1", "formula": "2 * $x"}


def random_expression(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(["", "", "-"]) + rng.choice(["$a", "$b", str(rng.randrange(10))])
    left, right = random_expression(rng, depth - 1), random_expression(rng, depth - 1)
    joined = f"{left} {rng.choice(['+', '-', '*', '//', '%'])} {right}"
    return rng.choice(
        [joined, joined, f"({joined})", f"min({left}, {right})", f"max({left},{right})"]
    )


def test_random_expressions_have_the_value_that_python_gives_them():
    rng = random.Random(0)
    for _ in range(2000):
        text, a, b = random_expression(rng, 4), rng.randint(-9, 9), rng.randint(-9, 9)
        try:
            wanted = eval(text.replace("$", ""), {"a": a, "b": b})
        except ZeroDivisionError:
            with pytest.raises(ExpressionError, match="divides by zero"):
                evaluate(parse(text), {"$a": a, "$b": b})
        else:
            assert evaluate(parse(text), {"$a": a, "$b": b}) == wanted, text


def test_any_text_is_refused_or_has_a_value():
    rng = random.Random(0)
    pieces = [*"()()-+*/%,.$ \t\n0\N{SUPERSCRIPT TWO}\N{ARABIC-INDIC DIGIT ONE}", "min", "9" * 30]
    values = 0
    for _ in range(5000):
        text = random_expression(rng, 2)
        at = rng.randrange(len(text))
        text = (
            text[:at] + rng.choice(pieces) * rng.choice([1, 1, 200]) + text[at + rng.randrange(2) :]
        )
        try:
            expression = parse(text)
            value = evaluate(expression, dict.fromkeys(variables_in(expression), 3))
        except ExpressionError:
            continue
        assert abs(value) <= 2**64, text
        values += 1
    assert 250 < values < 4750
