"""The types of under 8 bits, and the rarer float8 types."""

import ml_dtypes
import numpy as np
import pytest

import opconform
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core import dtypes
from opconform_reference.core.packing import pack, packed_shape, unpack

SMALL = sorted(dtypes.NARROW - dtypes.BF16)
FLOATS = [each for each in SMALL if each.is_float]


def every_code(dtype):
    return np.arange(2**dtype.bits, dtype=np.uint8).view(dtype.numpy)


@pytest.mark.parametrize("dtype", SMALL)
def test_the_facts_are_those_of_the_codes(dtype):
    values = dtypes.widen(every_code(dtype))
    finite = values[np.isfinite(values)]
    assert dtype.limits == (finite.min(), finite.max())
    assert (dtype.has_nan, dtype.has_infinity) == (np.isnan(values).any(), np.isinf(values).any())
    assert np.array_equal(dtypes.widen(dtypes.cast(values, dtype)), values, equal_nan=True)
    if dtype.is_float:
        assert dtype.min_subnormal == finite[finite > 0].min()


@pytest.mark.parametrize("dtype", FLOATS)
def test_rounding_agrees_with_ml_dtypes_on_every_float16_in_range(dtype):
    x = np.arange(2**16, dtype=np.uint16).view(np.float16).astype(np.float32)
    x = x[(x >= dtype.limits[0]) & (x <= dtype.max)]
    assert np.array_equal(dtypes.round_to(x, dtype), x.astype(dtype.numpy).astype(np.float64))


@pytest.mark.parametrize("shape", [(), (0, 3), (7,), (3, 5), (3, 8)])
@pytest.mark.parametrize("dtype", sorted(dtypes.SUB_BYTE))
def test_unpacking_undoes_packing(dtype, shape):
    values = np.asarray(np.random.default_rng(0).choice(every_code(dtype), shape))
    data = pack(values)
    assert (data.dtype, data.shape) == (np.uint8, packed_shape(shape, dtype))
    assert unpack(data, shape, dtype).tobytes() == values.tobytes()


def test_the_first_element_is_in_the_low_bits():
    assert pack(np.array([1, -2, 7], ml_dtypes.int4)).tolist() == [0xE1, 0x07]
    assert pack(np.array([[0, 1, 2, 3]], ml_dtypes.uint2)).tolist() == [[0b11100100]]


@pytest.mark.parametrize("dtype", sorted(dtypes.INT4 | dtypes.FP4))
def test_packing_agrees_with_onnx(dtype):
    helper = pytest.importorskip("onnx.numpy_helper")
    values = every_code(dtype)[1:].reshape(3, 5)
    assert pack(values).tobytes() == helper.from_array(values).raw_data


def drawn(load, tensor, op="Reverse"):
    [sample] = load(f"cases: [{{name: a, op: {op}, inputs: [{tensor}]}}]")
    return MaterializedSample(sample).inputs[0]


@pytest.mark.parametrize("dtype", sorted(dtypes.SUB_BYTE))
def test_the_default_fill_reaches_every_code(load, dtype):
    codes = drawn(load, f"{{shape: [1000], dtype: {dtype}}}").view(np.uint8)
    assert set(codes.tolist()) == set(range(2**dtype.bits))


def test_the_default_fill_reaches_every_bit_of_a_scale_and_of_a_users_bytes(load, own_ops):
    opconform.reference("Unpack")(lambda x: x >> 4)
    for dtype, op in (("float8_e8m0fnu", "Reverse"), ("uint8", "Unpack")):
        codes = drawn(load, f"{{shape: [200], dtype: {dtype}}}", op).view(np.uint8)
        assert (np.bitwise_or.reduce(codes), np.bitwise_and.reduce(codes)) == (255, 0)


@pytest.mark.parametrize(("dtype", "zero", "least"), [("float4_e2m1fn", 0, 6), ("uint4", 8, 7)])
def test_quantized_weights_fill_the_type_in_each_block(load, dtype, zero, least):
    codes = drawn(load, f"{{shape: [50, 40], dtype: {dtype}, fill: {{quantized: 32}}}}")
    sizes = np.abs(codes.astype(np.float32) - zero)
    assert sizes[:, :32].max(1).min() >= least <= sizes[:, 32:].max(1).min()
    assert np.median(sizes) < least / 2


@pytest.mark.parametrize(
    ("tensor", "words"),
    [
        ("{values: [7, 8], dtype: int4}", "8 does not fit int4"),
        ("{values: [-1], dtype: uint2}", "-1 does not fit uint2"),
        ("{values: [7], dtype: float4_e2m1fn}", "7 does not fit float4_e2m1fn"),
        ("{values: [nan], dtype: float4_e2m1fn}", "does not fit float4_e2m1fn"),
        ("{values: [0], dtype: float8_e8m0fnu}", "0 does not fit float8_e8m0fnu"),
        ("{values: [-2], dtype: float8_e8m0fnu}", "-2 does not fit float8_e8m0fnu"),
        ("{shape: [4], fill: {quantized: 2}}", "codes of up to 8 bits, not float32"),
        ("{shape: [4], dtype: int4, fill: quantized}", "`quantized` needs a size"),
    ],
)
def test_what_a_type_cannot_hold_is_a_located_mistake(mistakes, tensor, words):
    [message] = mistakes(f"cases: [{{name: a, op: Reverse, inputs: [{tensor}]}}]")
    assert words in message and "t.cases.yaml:1:" in message


def test_scales_that_do_not_fit_the_blocks_are_named(results):
    inputs = "{shape: [2, 64], dtype: int4}, {shape: [2, 3]}, {shape: [4, 64]}, {}"
    target = opconform.Target("mine")
    target.kernel("BlockScaledMatMul")(lambda *inputs: None)
    [result] = results(f"cases: [{{name: a, op: BlockScaledMatMul, inputs: [{inputs}]}}]", target)
    assert result.status == "error"
    assert "need scales of shape [2, 2], not [2, 3]" in result.message
