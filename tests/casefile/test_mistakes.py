"""Every mistake gets a place and a cause, and nothing in a file gets a traceback."""

import itertools
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from opconform.model.mistakes import FileError


def case(*lines):
    """A file whose case has these lines, from line 3 and column 5."""
    return "cases:\n  - name: a\n" + "".join(f"    {line}\n" for line in lines)


def neg(*lines):
    return case(*lines, "op: Neg", "shapes: [[2]]")


def tensor(text):
    return case(f"inputs: [{text}]", "op: Reverse")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1:1: the file is empty"),
        ("# nothing\n", "1:1: the file is empty"),
        ("- a", "1:1: expected a mapping with the key `cases`, found a list"),
        ("op: Neg", "1:1: the file has no `cases`"),
        ("cases: []", "1:8: the list of cases is empty"),
        ("format: 2\nsuites: []", "1:9: format 2 needs a newer opconform"),
        ("cases:\n\t- name: a", "2:1: not valid YAML: .*indent with spaces"),
        ("```yaml\ncases: []\n```", "1:1: not valid YAML: .*Markdown fence"),
        ("op:\xa0Neg\ncases: []", "2:6: not valid YAML: .*no-break space"),
        (case("op: Revers", "axes: {random: 1}", "shapes: [[2]]"), "3:9: unknown op 'Revers'"),
        ("cases: [a\nb: c", "2:2: not valid YAML: .*starts on line 1"),
        ("cases:\n- name: caf\xe9".encode("latin-1"), "2:.*save the file as UTF-8"),
        (neg() + "---\nop: Add", "6:1: a second YAML document"),
        (neg("description: !!python/name:os.system x"), "3:18: the tag .* is not allowed"),
        (neg("tags: *missing"), r"3:11: the alias \*missing has no anchor"),
        (neg("tags: &loop [*loop]"), r"3:18: the alias \*loop has no anchor"),
        (neg("tolerence: exact"), "3:5: unknown key 'tolerence': did you mean 'tolerance'"),
        (neg("op: Neg"), "4:5: duplicate key 'op': it is also on line 3"),
        (neg() + neg()[7:], "5:11: duplicate name: the case on line 2"),
        ("cases: [{op: Neg, shapes: [[1]]}]", "1:9: a case needs a `name`"),
        (case("shapes: [[2]]"), "2:5: a case needs an `op` or a `graph`"),
        (case("op: SoftMax", "shapes: [[2]]"), "3:9: unknown op 'SoftMax': did you mean 'Softmax'"),
        (case("op: Trilu", "opset: 13", "shapes: [[2, 2]]"), "3:9: Trilu has no version at opset"),
        (neg("opset: 30"), "3:12: opset 30 is newer"),
        (neg("dtypes: [flaot32]"), "3:14: unknown dtype 'flaot32': did you mean 'float32'"),
        (neg("dtypes: [bfloat16]", "opset: 12"), "3:14: Neg-6 does not allow bfloat16"),
        (neg("dtypes: [half, float16]"), r"3:20: \$dtype has the value float16 twice"),
        (neg("dtypes: []"), "3:13: the list of values for .dtype is empty"),
        (neg("tier: ful"), "3:11: unknown tier 'ful': did you mean 'full'"),
        (neg("advisory: maybe"), "3:15: expected true or false, found 'maybe'"),
        (neg("matrix: {n: [1]}"), r"3:17: the variable \$n has no effect"),
        (neg("axes: [0]"), r"3:11: the variable \$axes has no effect"),
        (neg("exclude: [{shape: [2]}]"), "3:14: the case 'a' is left without samples"),
        (neg("exclude: [{shap: [2]}]"), "3:16: unknown variable 'shap': did you mean 'shape'"),
        (neg("tolerance: {atol: .nan}"), "3:23: atol must be finite and not negative, not nan"),
        (neg("tolerance: {rtol: -1}"), "3:23: rtol must be finite and not negative"),
        (neg("tolerance: {ulp: 1, atol: 1}"), "3:16: give ulp, or atol and rtol, not both"),
        (neg("tolerance: 1e-3"), "3:16: expected auto, exact, or a mapping"),
        (neg("expect: {values: [1]}"), "3:13: expected a list of outputs"),
        (neg("expect: {error: '('}"), "3:21: not a regular expression"),
        (neg("outputs: 2"), "3:14: the case asks for 2 outputs, and Neg-13 gives at most 1"),
        (neg("inputs: [{}, {}]"), "3:13: 2 inputs for Neg-13, which takes x"),
        (neg("structure: {nodes: 1}"), "3:16: `structure` describes a `graph`"),
        (case("shapes: [2, 3]", "op: Neg"), r"3:13: expected a list of shapes, such as \[\[2, 3"),
        (case("op: Neg"), "2:5: an input has no shape"),
        (
            case("attrs: {axes: 0}", "op: Softmax", "shapes: [[2]]"),
            "3:13: unknown Softmax attr 'axes': did you mean 'axis'",
        ),
        (
            case("attrs: {noop_with_empty_axes: 1}", "op: ReduceSum", "opset: 11", "shapes: [[2]]"),
            "3:35: ReduceSum-11 has no attr 'noop_with_empty_axes'",
        ),
        (
            case("axes: [0, 1]", "op: ReduceSum", "shapes: [[2, 3]]"),
            r"3:11: \[0, 1\] is ambiguous: write \[\[0, 1\]\] .* or \[\[0\], \[1\]\]",
        ),
        (
            case("axes: {random: 3}", "op: Reverse", "shapes: [[2, 3]]"),
            "3:20: can't draw 3 distinct axes from 2",
        ),
        (
            case("attrs: {min: 300}", "op: Clip", "dtypes: [uint8]", "shapes: [[2]]"),
            "3:18: 300 does not fit uint8",
        ),
        (case("op: Concat", "shapes: [[2]]"), "2:5: Concat needs the attr 'axis'"),
        (
            case("inputs: [{values: 1, dtype: f32}, {values: 1, dtype: f16}]", "op: Add"),
            "3:58: inputs 0 and 1 of Add-14 must have one dtype",
        ),
        (tensor("{values: [[1, 2], [3]]}"), "3:32: ragged values"),
        (tensor("{values: [1, [3]]}"), "3:27: ragged values"),
        (tensor("{values: [1, 300], dtype: uint8}"), "3:27: 300 does not fit uint8"),
        (tensor("{values: [1.5], dtype: int32}"), "3:24: 1.5 does not fit int32"),
        (tensor("{values: [nan], dtype: int32}"), "3:24: nan does not fit int32"),
        (tensor("{values: [70000], dtype: half}"), "3:24: 70000 does not fit float16"),
        (tensor("{values: [inf], dtype: float8_e4m3fn}"), "3:24: inf does not fit"),
        (tensor("{values: [1e999]}"), "3:24: 1e999 is too large"),
        (tensor("{values: [1 2]}"), "3:24: expected a number, found '1 2'"),
        (tensor("{values: [1, 2, 3], shape: [2, 2]}"), "3:23: 3 values can't fill the shape"),
        (tensor("{shape: [-1]}"), "3:23: expected a whole number, 0 or more"),
        (tensor("{shape: [$n]}"), r"3:23: undefined variable '\$n'"),
        (tensor("{shape: [$n+1]}"), "3:23: .*the operator . needs a space on each side"),
        (
            tensor("{shape: [1], fill: nromal}"),
            "3:33: unknown fill 'nromal': did you mean 'normal'",
        ),
        (tensor("{shape: [1], fill: {uniform: [1, 1]}}"), "3:43: low must be below high"),
        (tensor("{fill: exhaustive}"), "3:21: `exhaustive` is for dtypes of up to 16 bits"),
        (tensor("{file: y.npy}"), "3:21: there is no file 'y.npy'.*did you mean 'x.npy'"),
        (tensor("{file: x.npy}"), "3:21: x.npy is not a .npy file of numbers"),
        (tensor("{file: t.cases.yaml}"), "3:21: t.cases.yaml is not a .npy file"),
    ],
    ids=lambda _: "",
)
def test_one_mistake_gets_one_located_message(mistakes, tmp_path, text, message):
    np.save(tmp_path / "x.npy", np.array([{}], object))
    [found] = mistakes(text)
    assert re.match("t.cases.yaml:" + message, found), found


def test_all_of_a_files_mistakes_are_listed_at_once(mistakes):
    found = mistakes("""\
        cases:
          - name: a
            op: Sofmax
            tolerance: {atol: nan}
            inputs: [{values: [[1], [2, 3]]}]
          - name: b
            op: Add
            teir: full
            attrs: {alpha: 1}
            inputs:
              - {values: [300], dtype: int8}
              - {shape: [1], fill: gauss}
    """)
    assert [int(message.split(":")[1]) for message in found] == [3, 4, 5, 8, 9, 11, 12]


def test_a_misspelt_variable_is_not_also_called_unused(mistakes):
    [found] = mistakes(case("matrix: {size: [1]}", "inputs: [{shape: [$szie]}]", "op: Neg"))
    assert found.endswith("undefined variable '$szie': did you mean '$size'?")


def aliases(levels):
    lines = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, levels)]
    return "\n".join(["a0: &a0 [0]", *lines])


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("#" * (16 * 2**20 + 1), "16 MiB"),
        ("cases: " + "[" * 100_000, "64 levels"),
        (
            "a0: &a0 [0]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)),
            "64 levels",
        ),
        (aliases(12), "1,000,000 values"),
        (
            case(
                f"matrix: {{v: [{[0] * 2000}]}}",
                "inputs: [{values: [" + "$v, " * 999 + "]}]",
                "op: Neg",
            ),
            "1,000,000 values",
        ),
        (
            case(
                f"matrix: {{a: &n {list(range(999))}, b: *n, c: *n}}",
                "inputs: [{shape: [$a, $b, $c]}]",
                "op: Neg",
            ),
            "250,000",
        ),
        (case(f"shapes: [{[1] * 30}]", "axes: all", "op: Reverse"), "250,000"),
        (tensor(f"{{shape: {[1] * 33}}}"), "32"),
        (tensor("{shape: [100000, 100000]}"), "1,073,741,824"),
        (case("inputs: [{shape: [100000, 1]}, {shape: [1, 100000]}]", "op: Add"), "1,073,741,824"),
        (
            case("inputs: [{shape: [100000, 1]}, {shape: [1, 100000]}]", "op: MatMul"),
            "1,073,741,824",
        ),
        (case("attrs: {repeats: [9999999999]}", "shapes: [[2]]", "op: Tile"), "1,073,741,824"),
    ],
    ids=lambda _: "",
)
def test_limits(mistakes, text, limit):
    [found] = mistakes(text)
    assert f"limit of {limit}" in found


VALID = [path.read_text() for path in sorted(Path(__file__).parents[1].glob("acceptance/*.yaml"))]
TOKEN = re.compile(r"[\w.$-]+|\[[^\[\]]*\]|\{[^{}]*\}")
ODD = [
    *(
        "null",
        "[]",
        "{}",
        "[[]]",
        "[null]",
        "[{}]",
        "{a: 1}",
        "{1: 2}",
        "''",
        "-1",
        "0",
        "1.5",
        "nan",
    ),
    *("1e99", "9" * 400, "true", "x", "$x", "$shape", "$axes", "$n.m", "all", "error", "*a", "<<"),
]


@settings(
    derandomize=True,
    max_examples=1000,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.data())
def test_any_edit_gives_samples_or_located_messages(load, data):
    text = data.draw(st.sampled_from(VALID))
    for _ in range(data.draw(st.integers(1, 3))):
        tokens = [found.span() for found in TOKEN.finditer(text)]
        tokens += [found.span() for found in re.finditer(r"[\w.$-]+|.+\n|\W", text)]
        start, end = data.draw(st.sampled_from(tokens))
        other = text[slice(*data.draw(st.sampled_from(tokens)))]
        text = text[:start] + data.draw(st.sampled_from(["", other, other, *ODD])) + text[end:]
    try:
        assert load(text.encode())
    except FileError as error:
        assert all(re.match(r"t.cases.yaml:\d+:\d+: \S", str(x)) for x in error.mistakes)


@settings(
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(st.sets(st.integers(1, 30), min_size=2, max_size=4), min_size=1, max_size=4))
def test_expansion_is_the_product_less_what_is_excluded(load, lists):
    matrix = {f"v{index}": sorted(values) for index, values in enumerate(lists)}
    shape = ", ".join(f"${name}" for name in matrix)
    left_out = matrix["v0"][0]
    text = case(f"matrix: {matrix}", f"inputs: [{{shape: [{shape}]}}]", "op: Neg")
    samples = load(text + f"    exclude: [{{v0: {left_out}}}]")
    wanted = [x for x in itertools.product(*matrix.values()) if x[0] != left_out]
    assert sorted(sample.inputs[0].shape for sample in samples) == wanted
    assert len({sample.id for sample in samples}) == len(wanted)


def test_a_variable_where_none_is_replaced_is_one_mistake(mistakes):
    [message] = mistakes(case("op: $o", "matrix: {o: [Neg]}", "shapes: [[2]]"))
    assert "variables such as $o are not replaced here" in message
