"""Case files as people write them, and the samples that they expand into."""

import json
import math

import jsonschema
import numpy as np
import pytest

from opconform.bundled import FOLDER
from opconform.casefile.syntax.schema import schema, schema_for_editors, words
from opconform.casefile.syntax.source import Source
from opconform.casefile.syntax.yaml_reader import read_yaml
from opconform.inputs import patterns
from opconform.inputs.generate import make_inputs

CLEAN = """\
op: ReduceSum
cases:
  - name: a
    dtypes: [float32]
    matrix: {n: [10], keep: [true, false]}
    inputs: [{shape: [2, $n], fill: {normal: [0, 0.00001]}}]
    attrs: {axes: [1], keepdims: $keep}
    tolerance: {atol: 0.00001}
  - name: b
    inputs: [{values: [.nan, -.inf, 10]}]
    advisory: true
"""


def meaning(samples):
    return [
        (x.id, x.attrs, x.tolerance, x.case.advisory, [a.tobytes() for a in make_inputs(x)])
        for x in samples
    ]


def names(samples):
    return [sample.name for sample in samples]


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("0.00001", "1e-5"),
        CLEAN.replace("0.00001", "1.E-05"),
        CLEAN.replace("0.00001", '"1e-5"'),
        CLEAN.replace("10", "010"),
        CLEAN.replace("10", "0xA"),
        CLEAN.replace("10", "1e1"),
        CLEAN.replace(".nan", "NaN").replace("-.inf", "-Infinity"),
        CLEAN.replace(".nan", "nan").replace("-.inf", "-INF"),
        CLEAN.replace("float32", "FP32"),
        CLEAN.replace("float32", "Float"),
        CLEAN.replace("true", "yes").replace("false", "No"),
        CLEAN.replace("true", "on").replace("false", "OFF"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        "%YAML 1.2\n---\n" + CLEAN + "...\n",
        "---\n" + CLEAN + "---\n",
        "format: 1\n" + CLEAN,
        CLEAN.removeprefix("op: ReduceSum\n") + "op: ReduceSum",
        CLEAN.replace("{n: [10], keep: [true, false]}", "{keep: [true, false], n: [10]}"),
        CLEAN.replace(
            "{axes: [1], keepdims: $keep}", "{keepdims: $keep, <<: {axes: [1], keepdims: 0}}"
        ),
        CLEAN.replace("[10]", "[&ten 10]").replace(", 10]", ", *ten]"),
    ],
    ids=lambda _: "",
)
def test_other_spellings_mean_the_same(load, typed):
    assert meaning(load(typed)) == meaning(load(CLEAN))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("010", "010"),
        ("1.10", "1.10"),
        ("no", "no"),
        ("gro\u0308ße", "größe"),
        ('"a b, c=1"', "a_b__c_1"),
    ],
)
def test_a_name_is_text_as_typed(load, typed, name):
    assert names(load(f"cases: [{{name: {typed}, op: Neg, inputs: [{{values: 1}}]}}]")) == [name]


def test_ids_give_shape_and_dtype_and_then_the_rest_alphabetically(load):
    [sample] = load("""
        op: Softmax
        cases:
          - name: tails
            matrix: {n: [17], b: [{y: 1, x: 2}]}
            opsets: [13]
            dtypes: [fp16]
            axes: [-1]
            shapes: [[3, 33]]
            tolerance: {ulp: $n, mismatch: $b.y}
    """)
    assert sample.id == "t/tails-3x33-float16-axes-1-b_x2_y1-n17-opset13"


def test_long_and_odd_values_keep_ids_short_and_distinct(load):
    samples = load(f"""
        op: Einsum
        inputs: [{{shape: [2, 2], fill: $f}}, {{values: $v}}]
        attrs: {{equation: $e}}
        matrix:
          e: ["ij,k->ijk", "ij, k->ijk"]
          f: [normal]
          v: [{list(range(99))}, {list(range(100))}]
        cases: [{{name: a}}]
    """)
    assert len(set(names(samples))) == 4
    assert all(len(name) < 120 and not set(name) & set("=, []") for name in names(samples))


def test_values_depend_on_the_seed_the_case_and_its_variables_alone(load):
    def values(text, seed=0):
        return {x.name: make_inputs(x)[0].tolist() for x in load(text, seed)}

    alone = values("{op: Neg, cases: [{name: a, shapes: [[4]]}]}")["a-4"]
    among = values("{op: Neg, shapes: [[3], [4]], cases: [{name: b}, {name: a}]}")
    assert among["a-4"] == alone != among["b-4"]
    assert values("{op: Neg, cases: [{name: a, shapes: [[4]]}]}", seed=1)["a-4"] != alone


def test_a_cases_key_replaces_the_default_whole(load):
    first, second, third = load("""
        op: ReduceSum
        attrs: {axes: [0], keepdims: false}
        shapes: [[2, 3]]
        cases: [{name: a}, {name: b, attrs: {axes: []}}, {name: c, attrs: {axes: null}}]
    """)
    assert (first.attrs["axes"], first.attrs["keepdims"]) == ((0,), False)
    assert (second.attrs["axes"], second.attrs["keepdims"]) == ((), True)
    assert third.attrs["axes"] is None


def test_inherited_variables_without_effect_are_dropped(load):
    samples = load("""
        op: Neg
        shapes: [[1], [2]]
        fills: [normal, uniform]
        opsets: [11, 13]
        axes: all
        matrix: {n: [1, 2]}
        exclude: [{n: 1}]
        cases: [{name: a, opset: 13, inputs: [{values: [1]}]}]
    """)
    assert names(samples) == ["a"]


@pytest.mark.parametrize(
    ("op", "axes", "expected"),
    [
        ("ReduceSum", "all", [(0,), (1,), (2,), (0, 1), (0, 2), (1, 2), (0, 1, 2)]),
        ("ReduceSum", "[[0, -1], [], null]", [(0, -1), (), None]),
        ("ReduceSum", "[1]", [(1,)]),
        ("Softmax", "all", [0, 1, 2]),
        ("Softmax", "[0, [-1]]", [0, -1]),
    ],
)
def test_axes(load, op, axes, expected):
    samples = load(f"cases: [{{name: a, op: {op}, shapes: [[2, 3, 4]], axes: {axes}}}]")
    assert [sample.attrs[sample.op.axes_attr] for sample in samples] == expected


def test_random_axes_follow_the_seed_and_keep_their_names(load):
    text = """
        shapes: [[2, 3, 4, 5]]
        axes: {random: 2, negative: true}
        cases: [{name: a, op: Reverse}, {name: b, op: Softmax}]
    """
    drawn = set()
    for seed in range(8):
        both, one, other = samples = load(text, seed)
        assert names(samples) == names(load(text))
        assert len(set(both.attrs["axes"]) & {-4, -3, -2, -1}) == 2
        assert one.attrs["axis"] != other.attrs["axis"]
        drawn.add(both.attrs["axes"])
    assert len(drawn) > 2


def test_exclusions_match_aliases_and_parts_of_mappings(load):
    samples = load("""
        op: Neg
        dtypes: [float16, float32]
        matrix: {size: [{m: 1, k: 2}, {m: 3, k: 4}]}
        inputs: [{shape: [$size.m, $size.k]}]
        exclude: [{dtype: half, size: {m: 1}}]
        cases: [{name: a}]
    """)
    assert names(samples) == [
        "a-float16-size_k4_m3",
        "a-float32-size_k2_m1",
        "a-float32-size_k4_m3",
    ]


def test_a_doubled_dollar_is_a_plain_one(load):
    [sample] = load("""
        cases:
          - {name: a, op: ZipMap, shapes: [[1, 3]], attrs: {classlabels_strings: [$$x, 010, no]}}
    """)
    assert sample.attrs["classlabels_strings"] == ("$x", "010", "no")


@pytest.mark.parametrize(
    ("tensor", "expected"),
    [
        ("{values: [9007199254740993], dtype: int64}", np.array([2**53 + 1])),
        ("{values: [9007199254740993.0], dtype: int64}", np.array([2**53 + 1])),
        ("{values: [18446744073709551615], dtype: uint64}", np.array([2**64 - 1], np.uint64)),
        ("{values: [1152921573326323713], dtype: f32}", np.float32([2**60 + 2**37])),
        ("{values: [1, 2, 3, 4], shape: [2, 2]}", np.float32([[1, 2], [3, 4]])),
        ("{values: 7, shape: [2]}", np.float32([7, 7])),
        ("{values: [], shape: [2, 0]}", np.zeros((2, 0), np.float32)),
        ("{values: 0.1, dtype: half}", np.array(0.1, np.float16)),
        ("{values: [yes, false, 1], dtype: bool}", np.array([True, False, True])),
        ("{shape: [2], fill: {constant: -inf}}", np.float32([-math.inf] * 2)),
        ("{shape: [2, 2], fill: arange, dtype: int8}", np.int8([[0, 1], [2, 3]])),
        ("{file: x.npy}", np.float32([[0, 1], [2, 3]])),
        ("{file: x.npy, dtype: uint8}", np.uint8([[0, 1], [2, 3]])),
    ],
)
def test_tensors(load, tmp_path, tensor, expected):
    np.save(tmp_path / "x.npy", np.asfortranarray(np.arange(4, dtype=">f8").reshape(2, 2)))
    [sample] = load(f"cases: [{{name: a, op: Reverse, inputs: [{tensor}]}}]")
    np.testing.assert_array_equal(make_inputs(sample)[0], expected, strict=True)


def test_operands_default_to_the_types_that_the_op_requires(load):
    def types(op, rest="dtypes: [float16]"):
        [sample] = load(f"cases: [{{name: a, op: {op}, shapes: [[2, 2]], {rest}}}]")
        return sample.dtype, [each.dtype for each in sample.inputs]

    assert types("Where") == ("float16", ["bool", "float16", "float16"])
    assert types("Gather") == ("float16", ["float16", "int64"])
    assert types("Max") == ("float16", ["float16", "float16"])
    assert types("And", "") == ("bool", ["bool", "bool"])
    assert types("Add", "inputs: [{dtype: int32}, {}]") == ("int32", ["int32", "int32"])


def test_float_attrs_are_rounded_to_float32(load):
    [sample] = load("cases: [{name: a, op: LeakyRelu, shapes: [[1]], attrs: {alpha: 0.1}}]")
    assert sample.attrs["alpha"] == float(np.float32(0.1))


def described_keys(part):
    if isinstance(part, dict):
        for key, inner in part.get("properties", {}).items():
            yield key, inner.get("description")
    for inner in part.values() if isinstance(part, dict) else part:
        if isinstance(inner, dict | list):
            yield from described_keys(inner)


def test_the_schema_describes_every_key_and_names_every_fill():
    keys = list(described_keys(schema()))
    assert len(keys) > 80
    assert [key for key, description in keys if not description] == []
    assert words("fill_name") > patterns.SIMPLE.keys()


def test_the_schema_accepts_every_file_that_we_ship(request):
    for_editors = json.loads(schema_for_editors())
    jsonschema.Draft7Validator.check_schema(for_editors)
    validator = jsonschema.Draft7Validator(for_editors)
    for path in [*FOLDER.glob("*/*.yaml"), *(request.path.parent / "acceptance").glob("*.yaml")]:
        document = json.loads(json.dumps(read_yaml(Source(path)).plain()))
        assert [error.message[:200] for error in validator.iter_errors(document)] == [], path
    for wrong in ({"tolerence": "auto"}, {"dtypes": ["float61"]}, {"inputs": [{"fill": "nromal"}]}):
        assert not validator.is_valid({"cases": [{"name": "a", **wrong}]})


def test_a_null_variable_leaves_out_expect_and_tolerance(load):
    plain, invalid = load("""
        op: Softmax
        shapes: [[2]]
        matrix: {v: [{expect: null, limit: exact}, {expect: error, limit: null}]}
        cases: [{name: a, expect: $v.expect, tolerance: $v.limit}]
    """)
    assert (plain.error, plain.tolerance.kind) == (None, "exact")
    assert (bool(invalid.error), invalid.tolerance.kind) == (True, "auto")


@pytest.mark.parametrize("axes", ["all", "[[0], [1]]", "{random: 2}"])
def test_axes_serve_a_nodes_axis(load, axes):
    samples = load(f"""
        inputs: [{{name: x, shape: [2, 3]}}]
        graph: {{nodes: [{{op: Softmax, inputs: [x], outputs: [y], attrs: {{axis: $axes}}}}]}}
        cases: [{{name: a, axes: {axes}}}]
    """)
    assert sorted(sample.graph.steps[0].attrs["axis"] for sample in samples) == [0, 1]


def test_minus_zero_keeps_its_sign(load):
    [sample] = load("cases: [{name: a, op: Neg, inputs: [{values: [-0, 0, -0.0]}]}]")
    assert np.signbit(make_inputs(sample)[0]).tolist() == [True, False, True]


def test_the_schema_lets_null_remove_any_inherited_key():
    nulls = dict.fromkeys(words("case") - {"name"})
    jsonschema.validate({"cases": [{"name": "a", **nulls}]}, schema())
