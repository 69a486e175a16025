"""The fills for integers that point into another input: indices, permutation and offsets."""

import jsonschema
import numpy as np
import pytest
import yaml

from opconform.casefile.syntax.schema import schema
from opconform.inputs.generate import make_inputs


def case(fill, shape=(4,), dtype="int32", more=""):
    """A file whose one input has this fill, which stands on line 5 and column 15."""
    tensor = f"      - fill: {fill}\n        shape: {list(shape)}\n        dtype: {dtype}\n"
    return f"cases:\n  - name: a\n    op: Identity\n    inputs:\n{tensor}    {more}"


@pytest.fixture
def draw(load):
    def draw(fill, shape, dtype="int32", seed=0):
        [sample] = load(case(fill, shape, dtype), seed)
        [values] = make_inputs(sample)
        assert (values.shape, values.dtype) == (shape, dtype)
        return values

    return draw


def test_indices_cover_the_range_without_its_end(draw):
    assert set(draw("{indices: 5}", (4, 50)).flat) == set(range(5))
    assert draw("{indices: 256}", (9999,), "uint8").max() == 255


def test_a_permutation_repeats_nothing_in_the_whole_tensor(draw):
    values = draw("{permutation: 24}", (4, 6)).ravel().tolist()
    assert values != sorted(values) == list(range(24))


def test_a_short_permutation_draws_from_the_whole_range(draw):
    values = draw(f"{{permutation: {2**62}}}", (50,), "int64").tolist()
    assert len(set(values)) == 50
    assert 2**61 < max(values) < 2**62


@pytest.mark.parametrize(
    ("total", "sequences"), [(100, 7), (9, 1), (8, 7), (7, 7), (3, 7), (0, 2), (2**31 - 1, 3)]
)
def test_offsets_leave_as_few_sequences_empty_as_they_can(draw, total, sequences):
    values = draw(f"{{offsets: {total}}}", (2, 9, sequences + 1))
    assert (values[..., 0] == 0).all()
    assert (values[..., -1] == total).all()
    assert (np.diff(values) >= 0).all()
    assert ((np.diff(values) > 0).sum(-1) == min(total, sequences)).all()


@pytest.mark.parametrize("name", ["indices", "permutation", "offsets"])
def test_values_follow_the_seed(draw, name):
    first, again, other = (draw(f"{{{name}: 999}}", (2, 9), seed=x).tolist() for x in (0, 0, 1))
    assert first == again != other
    assert first[0] != first[1]


@pytest.mark.parametrize(
    ("fill", "shape"),
    [
        ("{indices: 0}", (0,)),
        ("{permutation: 0}", (2, 0)),
        ("{offsets: 5}", (0, 3)),
        ("{indices: 1}", ()),
        ("{permutation: 1}", ()),
    ],
)
def test_empty_tensors_and_scalars(draw, fill, shape):
    assert not draw(fill, shape).any()


@pytest.mark.parametrize("name", ["indices", "permutation", "offsets"])
def test_the_size_may_be_an_expression(load, name):
    text = case(f"{{{name}: 2 * $n + 1}}", more="matrix: {n: [3, 50]}")
    assert [sample.inputs[0].content.arguments for sample in load(text)] == [(7,), (101,)]
    jsonschema.validate(yaml.safe_load(text), schema())


def test_the_op_does_not_change_the_values(load):
    inputs = "[{shape: [4]}, {shape: [9], fill: {permutation: 9}}]"
    [sample] = load(f"cases: [{{name: a, op: Gather, inputs: {inputs}}}]")
    assert sorted(make_inputs(sample)[1]) == list(range(9))


@pytest.mark.parametrize(
    ("fill", "dtype", "column", "message"),
    [
        ("offsets", "int32", 15, "`offsets` needs a size: write {offsets: 16}"),
        ("{indices: 4}", "float32", 16, "`indices` gives integers, not float32"),
        ("{indices: 2}", "bool", 16, "`indices` gives integers, not bool"),
        ("{indices: 129}", "int8", 25, "reach 128, which does not fit int8"),
        ("{offsets: 128}", "int8", 25, "reach 128, which does not fit int8"),
        (f"{{indices: {2**63}}}", "uint64", 25, "must be below 2^63"),
        ("{indices: -1}", "int32", 25, "expected a whole number, 0 or more"),
        ("{indices: 2.5}", "int32", 25, "expected a whole number"),
    ],
)
def test_mistakes(mistakes, fill, dtype, column, message):
    [found] = mistakes(case(fill, dtype=dtype))
    assert found.startswith(f"t.cases.yaml:5:{column}: ")
    assert message in found


@pytest.mark.parametrize(
    ("fill", "shape", "message"),
    [
        ("{permutation: 5}", (2, 3), "too few distinct integers below 5 for a tensor of size 6"),
        ("{offsets: 5}", (3, 1), "`offsets` needs at least 2 elements along the last axis"),
        ("{offsets: 5}", (), "`offsets` needs at least 2 elements along the last axis"),
        ("{indices: 0}", (1,), "there are no indices below 0"),
    ],
)
def test_shapes_that_a_fill_has_no_values_for(mistakes, fill, shape, message):
    [found] = mistakes(case(fill, shape))
    assert found.startswith("t.cases.yaml:5:15: ")
    assert message in found
