"""The limits that are derived for a NumPy reference that returns plain arrays."""

import math

import numpy as np
import pytest

import opconform
from opconform.trial.materialized import MaterializedSample

pytestmark = pytest.mark.usefixtures("own_ops")


def layer_norm(x, w):
    return (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5) * w[0]


def rms_norm(x, w):
    return x * (np.mean(np.square(x), axis=-1, keepdims=True) + 1e-6) ** -0.5 * (1 + w)


def softmax(x, w=None):
    weights = np.exp(x - np.max(x, axis=-1, keepdims=True))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def attention(x, w):
    scores = np.einsum("qd,kd->qk", x, w) / math.sqrt(x.shape[-1])
    return softmax(np.where(np.tri(len(x), dtype=bool), scores, -np.inf)) @ w


def swiglu(x, w):
    return x / (1 + np.exp(-x)) * w


def gelu(x, w):
    return 0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))


def rope(x, w):
    half = x.shape[-1] // 2
    rates = (10000 ** (-np.arange(half) / half)).astype(x.dtype)
    angles = np.arange(100, 100 + len(x), dtype=x.dtype)[:, None] * rates
    a, b = np.split(x, 2, axis=-1)
    cos, sin = np.cos(angles), np.sin(angles)
    return np.concatenate([a * cos - b * sin, a * sin + b * cos], axis=-1)


def scan(x, w):
    y, state = np.zeros_like(x), 0
    for step, row in enumerate(x):
        state = 0.9 * state + row * w[step]
        y[step] = state
    return y


def mlp(x, w):
    return np.maximum(x.dot(w.T), 0) @ w


def log_loss(x, w):
    return np.log1p(np.exp(-np.abs(x))).clip(0, 0.6) - np.linalg.norm(w, axis=1, keepdims=True)


def written_through_a_view(x, w):
    y = x * w
    view = y[0]
    view += 1
    return y


def with_erf(x, w):
    return (x * (1 + np.vectorize(math.erf)(x / math.sqrt(2))) / 2).astype(x.dtype)


def by_rows(x, w):
    y = np.empty(x.shape, x.dtype)
    for row in range(len(x)):
        y[row] = np.cumsum(x[row] * w[row])
    return y


def one_less_cos(x, w):
    return 1 - np.cos(np.asarray(x) / 8)


RECORDED = [layer_norm, rms_norm, softmax, attention, swiglu, gelu, rope, scan, mlp, log_loss]
ESCAPING = [written_through_a_view, with_erf, by_rows, one_less_cos]
CASE = """
cases:
  - name: a
    op: Mine
    dtypes: [{dtypes}]
    fills: [{fills}]
    inputs: [{{shape: [12, 96]}}, {{shape: [12, 96]}}]
"""


def in_float32(function, scale=1.0):
    def kernel(*arrays):
        return (function(*(x.astype(np.float32) for x in arrays)) * scale).astype(arrays[0].dtype)

    return kernel


@pytest.fixture
def judged(results):
    def judged(reference, kernel, case=None, dtypes="float32", fills="uniform, normal"):
        opconform.reference("Mine")(reference)
        target = opconform.Target("mine")
        target.kernel("Mine")(kernel)
        return results(case or CASE.format(dtypes=dtypes, fills=fills), target)

    return judged


def statuses(results):
    return {result.status for result in results}


@pytest.mark.parametrize("function", RECORDED + ESCAPING)
def test_a_right_kernel_passes_and_a_slightly_wrong_one_fails(judged, function):
    right = judged(function, in_float32(function), dtypes="float32, float16, bfloat16")
    assert statuses(right) == {"passed"}, [each.message for each in right]
    wrong = judged(function, in_float32(function, 1.001))
    assert statuses(wrong) == {"failed"}
    if function is not rope:
        said = {"could not be recorded" in result.message for result in wrong}
        assert said == {function in ESCAPING}, wrong[0].message
    assert statuses(judged(function, in_float32(function, 1.05), dtypes="float16")) == {"failed"}


@pytest.mark.parametrize("function", [layer_norm, rms_norm, softmax, swiglu, gelu, scan, mlp])
def test_a_kernel_that_rounds_every_step_to_float16_passes(judged, function):
    assert statuses(judged(function, function, dtypes="float16")) == {"passed"}


def test_a_sigmoid_may_be_computed_from_tanh(judged):
    found = judged(swiglu, lambda x, w: x * (np.tanh(x / 2) + 1) / 2 * w, fills="{normal: [0, 6]}")
    assert statuses(found) == {"passed"}


@pytest.mark.parametrize("wrap", [lambda x: x, np.asarray], ids=["recorded", "escaping"])
class TestEitherWay:
    def test_cancellation_widens_the_limit(self, judged, wrap):
        def norm(x, w):
            return (wrap(x) - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)

        def one_pass(x, w):
            mean = x.mean(-1, keepdims=True)
            return (x - mean) / np.sqrt((x * x).mean(-1, keepdims=True) - mean * mean)

        assert statuses(judged(norm, norm, fills="{normal: [1000, 1]}")) == {"passed"}
        assert statuses(judged(norm, one_pass, fills="{normal: [1000, 1]}")) == {"failed"}

    def test_a_mask_value_widens_no_other_limit(self, judged, wrap):
        def masked(x, w):
            return np.where(np.tri(*x.shape, dtype=bool), wrap(x) * 0.125, -1e9)

        assert statuses(judged(masked, in_float32(masked))) == {"passed"}
        off = in_float32(lambda x, w: masked(x + 1e-3, w))
        assert statuses(judged(masked, off)) == {"failed"}

    def test_a_jump_widens_no_limit(self, judged, wrap):
        found = judged(lambda x, w: np.floor(wrap(x)), lambda x, w: x - 1, fills="exact")
        assert statuses(found) == {"failed"}


def test_a_quantized_result_may_be_either_neighbour_at_a_tie_only(judged):
    def quantize(x, w):
        return np.clip(np.rint(x / 0.01), -128, 127).astype(np.int8)

    case = "cases: [{name: a, op: Mine, inputs: [{values: [0.125, 0.333]}, {values: 0}]}]"
    for levels, status in [([12, 33], "passed"), ([13, 33], "passed"), ([12, 34], "failed")]:
        assert statuses(judged(quantize, lambda x, w, y=levels: np.int8(y), case)) == {status}


def test_a_bound_that_the_reference_gives_stands(load):
    opconform.reference("Mine")(lambda x, w: (opconform.Bounded(2 * x, 0.5), x + w))
    [sample] = load(CASE.format(dtypes="float32", fills="uniform"))
    bounded, plain = MaterializedSample(sample).reference_outputs()
    assert (bounded.error == 0.5).all()
    assert plain.error.max() < 1e-5


def test_a_users_op_is_a_node_like_any_other(results):
    case = """
    cases:
      - name: a
        op: Fused
        inputs: [{name: x, shape: [4, 9]}]
        graph:
          nodes: [{op: Exp, inputs: [x], outputs: [t]}, {op: Mine, inputs: [t], outputs: [y]}]
    """
    opconform.reference("Mine")(softmax)
    for scale, status in [(1, "passed"), (1.001, "failed")]:
        target = opconform.Target("mine")
        target.kernel("Fused")(in_float32(lambda x: softmax(np.exp(x)), scale))
        assert statuses(results(case, target)) == {status}
