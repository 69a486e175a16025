"""What the bundled cases can't show of the references for language models."""

import typing

import numpy as np
import pytest

from opconform.compare.outputs import Mismatch, compare
from opconform.expected.outputs import expected_outputs
from opconform.expected.step_reference import step_of
from opconform.model.program import Program
from opconform_reference.core.call import FULL_PRECISION
from opconform_reference.ops.llm.block_formats import FORMATS
from opconform_reference.ops.llm.dequantize_packed import FormatName


@pytest.mark.parametrize("name", typing.get_args(FormatName))
def test_each_block_format_decodes_as_onnx_does(name):
    onnx = pytest.importorskip("onnx")
    if not onnx.defs.has("DequantizePacked"):
        pytest.skip("this onnx has no DequantizePacked")
    from onnx.reference import ReferenceEvaluator

    form = FORMATS[name.removeprefix("gguf:")]
    blocks = np.random.default_rng(0).integers(0, 256, (256, form.size), np.uint8)
    blocks[:, 0] = np.arange(256)  # every scale of the formats that have one byte for it
    attrs = {"format": name, "shape": (256, form.elements)}
    node = onnx.helper.make_node("DequantizePacked", ["x"], ["y"], **attrs)
    with np.errstate(all="ignore"):
        [theirs] = ReferenceEvaluator(node).run(None, {"x": blocks.ravel()})
    [ours] = step_of("DequantizePacked", ["x"], "y", **attrs).call([blocks.ravel()]).result()
    np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize("rule", ["gated", "delta", "gated_delta"])
def test_the_bound_of_a_recurrence_that_forgets_does_not_grow(rule):
    rng, shape = np.random.default_rng(0), (1, 2048, 32)
    q, k, v = rng.normal(size=(3, *shape))
    k /= np.linalg.norm(k, axis=-1, keepdims=True)
    decay = rng.uniform(-0.05, 0, (1, 2048, 1)) if "gated" in rule else None
    beta = rng.uniform(0, 1, (1, 2048, 1)) if "delta" in rule else None
    operands = [None if x is None else x.astype(np.float32) for x in (q, k, v, None, decay, beta)]
    step = step_of(
        "LinearAttention", list("qkvsgb"), "y", q_num_heads=1, kv_num_heads=1, update_rule=rule
    )
    y = step.call(operands).expected()[0]
    middle, end = np.median(y.error[0, 512:768]), np.median(y.error[0, -256:])
    assert end < 1.25 * middle
    assert end < 2e-3 * y.value.std()


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
def test_errors_pass_through_experts_and_their_gate_by_rule(dtype):
    rng = np.random.default_rng(0)
    x, up, weights = (rng.normal(size=s).astype(dtype) for s in ((9, 8), (9, 8), (3, 8, 5)))
    groups = rng.integers(0, 3, (9, 2))
    steps = (
        step_of("Tanh", ["x"], "gate"),
        step_of("SwiGLU", ["gate", "up"], "hidden"),
        step_of("GroupedMatMul", ["hidden", "weights", "groups"], "y"),
    )
    inputs = {"x": x, "up": up, "weights": weights, "groups": groups}
    expected = expected_outputs(Program(steps, ("y",)), inputs, FULL_PRECISION, "seed")

    def kernel(alpha):
        gate = np.tanh(x.astype(np.float32)).astype(dtype).astype(np.float32)
        hidden = (gate / (1 + np.exp(-alpha * gate)) * up).astype(dtype).astype(np.float32)
        return np.einsum("mk,mskn->msn", hidden, weights[groups]).astype(dtype)

    assert "no rule" not in expected[0].estimate
    compare([kernel(1)], expected)
    with pytest.raises(Mismatch):
        compare([kernel(1.1 if dtype is np.float16 else 1.001)], expected)


def decayed(decay, past):
    """Return the expected output of one token that only decays a state of one element."""
    q, k, v, decay = np.float32([1, 0, 0, decay]).reshape(4, 1, 1, 1)
    step = step_of(
        "LinearAttention", list("qkvsg"), "y", q_num_heads=1, kv_num_heads=1, update_rule="gated"
    )
    return step.call([q, k, v, np.float32([[[[past]]]]), decay]).expected()[:1]


def test_a_decay_that_underflows_may_be_flushed():
    zero = np.zeros((1, 1, 1), np.float32)
    compare([zero], decayed(-100, 1e30))
    with pytest.raises(Mismatch):
        compare([zero], decayed(-80, 1e30))


@pytest.mark.parametrize(("decay", "is_open"), [(-np.inf, True), (-1000, False)])
def test_a_chunked_kernel_may_make_nan_of_an_infinite_decay(decay, is_open):
    with pytest.raises(Mismatch) as raised:
        compare([np.float32([[[np.nan]]])], decayed(decay, 1))
    assert raised.value.advisory == is_open
