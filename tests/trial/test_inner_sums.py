"""A lost term shows in the long sums inside a graph or a NumPy reference, as it does in an op."""

import numpy as np
import pytest

import opconform

pytestmark = pytest.mark.usefixtures("own_ops")


def linear(x, w, kept=slice(None)):
    return np.tanh((x[:, kept] @ w.T[kept]) / 64)


def rms_norm(x, w, kept=slice(None)):
    return x / np.sqrt((x * x)[:, kept].sum(-1, keepdims=True) / x.shape[-1] + 1e-6) * w[0]


def softmax(x, w, kept=slice(None)):
    weights = np.exp(x - x.max(-1, keepdims=True))
    return weights / weights[:, kept].sum(-1, keepdims=True)


GRAPH = """
    graph:
      nodes:
        - {op: Transpose, inputs: [w], outputs: [u]}
        - {op: MatMul, inputs: [x, u], outputs: [t]}
        - {op: Add, inputs: [t, t], outputs: [y]}
"""


def doubled(x, w, kept=slice(None)):
    return 2 * (x[:, kept] @ w.T[kept])


@pytest.mark.parametrize(
    ("function", "reference", "terms"),
    [
        (linear, lambda x, w: np.tanh(x @ w.T / 64), 28672),
        (rms_norm, lambda x, w: x / np.sqrt(np.mean(x**2, -1, keepdims=True) + 1e-6) * w[0], 28672),
        (softmax, lambda x, w: (e := np.exp(x - 1)) / e.sum(-1, keepdims=True), 2**17),
        (doubled, None, 28672),
    ],
)
def test_a_lost_end_fails_and_the_whole_sum_passes(results, function, reference, terms):
    case = f"""
cases:
  - name: a
    op: Mine
    dtypes: [float32, float16, bfloat16]
    inputs: [{{name: x, shape: [2, {terms}]}}, {{name: w, shape: [3, {terms}]}}]"""
    if reference:
        opconform.reference("Mine")(reference)
    for kept, status in [
        (slice(None), "passed"),
        (slice(1, None), "failed"),
        (slice(-1), "failed"),
    ]:

        def kernel(x, w, kept=kept):
            return function(x.astype(np.float32), w.astype(np.float32), kept).astype(x.dtype)

        target = opconform.Target("mine")
        target.kernel("Mine")(lambda x, w, kernel=kernel: kernel(x, w))
        found = results(case + ("" if reference else GRAPH), target)
        assert [each.status for each in found] == [status] * 3, [each.message for each in found]


TINY_TERMS = """
cases:
  - name: a
    op: Mine
    inputs: [{name: x, shape: [65536], values: -17}]
    graph:
      nodes:
        - {op: Sigmoid, inputs: [x], outputs: [s]}
        - {op: ReduceSum, inputs: [s], outputs: [y]}
"""


@pytest.mark.parametrize(
    ("kept", "status"), [(slice(None), "passed"), (slice(-1), "failed"), (slice(0), "failed")]
)
def test_a_companion_decides_where_zeros_would_pass_a_repeated_value(results, kept, status):
    target = opconform.Target("mine")
    target.kernel("Mine")(lambda x: (1 + np.tanh(x[kept] / 2)).sum(keepdims=True) / 2)
    assert [each.status for each in results(TINY_TERMS, target)] == [status]
