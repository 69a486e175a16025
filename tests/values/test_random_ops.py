"""The judging of random outputs, beyond what the audit and the honest kernels show."""

import numpy as np
import pytest

import opconform
from opconform.compare.outputs import Mismatch, compare
from opconform.trial.materialized import MaterializedSample
from opconform_reference.ops.random import laws


def drawing(kernel):
    target = opconform.Target("mine")
    target.kernel("RandomUniformLike")(kernel)
    return target


def uniform(x):
    return np.random.default_rng().random(x.shape, np.float32)


@pytest.mark.parametrize("test", [laws._other_distribution, laws._dependence])
def test_false_alarms_are_no_likelier_than_stated(monkeypatch, test):
    monkeypatch.setattr(laws, "CHANCE", 0.1)
    rng = np.random.default_rng(0)
    assert sum(bool(test(rng.random(400), 0.0)) for _ in range(1000)) <= 130


def test_a_repeat_is_named_by_its_distance():
    ranks = np.resize(np.random.default_rng(0).random(3001), 6000)
    assert "3,001 apart" in laws.unlikely(ranks, 0.0)


@pytest.mark.parametrize(
    "keys", ["tolerance: exact", "call: {repeat: true}", "expect: [{shape: [9]}]"]
)
def test_no_key_makes_the_draws_bind(results, keys):
    text = f"cases: [{{name: a, op: RandomUniformLike, shapes: [[9]], {keys}}}]"
    assert results(text, drawing(uniform))[0].status == "passed"
    [result] = results(text, drawing(lambda x: uniform(x) + 2))
    assert "9 of 9 elements lie outside" in result.message


@pytest.mark.parametrize(("low", "high"), [(1000.2, 1000.21), (0, 100000)])
def test_a_dtype_that_cannot_hold_the_distribution_raises_no_false_alarm(results, low, high):
    def rounded(x, *, low, high):
        return (low + (high - low) * uniform(x)).astype(x.dtype)

    keys = f"shapes: [[5000]], dtypes: [float16], attrs: {{low: {low}, high: {high}}}"
    [result] = results(f"cases: [{{name: a, op: RandomUniformLike, {keys}}}]", drawing(rounded))
    assert result.status == "passed", result.message


def test_what_follows_from_draws_in_a_graph_never_fails(load):
    [sample] = load("""
    cases:
      - name: a
        inputs: [{name: x, shape: [2, 50]}]
        graph:
          nodes:
            - {op: RandomNormalLike, inputs: [x], outputs: [noise]}
            - {op: LpNormalization, inputs: [noise], outputs: [y]}
          outputs: [noise, y]
    """)
    expected = MaterializedSample(sample).expected()
    noise, y = np.random.default_rng(0).normal(size=(2, 50)).astype("f4"), np.zeros((2, 50), "f4")
    with pytest.raises(Mismatch, match="lie outside") as raised:
        compare([noise + 20, y], expected)
    assert not raised.value.advisory
    try:
        compare([noise, y + 1], expected)
    except Mismatch as mismatch:
        assert mismatch.advisory
