"""An open element of an elementwise or quantizing op may be what honest formulas give, no more."""

from dataclasses import replace

import numpy as np
import pytest

from opconform import Target
from opconform.audit.probe import Probe
from opconform.bundled import bundled_files, load_bundled
from opconform.compare.elements import is_plausible
from opconform.execute.in_process import InProcess
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample
from opconform_reference.catalog import bundled_ops

FAMILIES = ["unary", "activation", "binary", "quantize"]
NAN, INF = np.nan, np.inf
LEAST, GREATEST = -(2**31), 2**31 - 1


def samples_of(family):
    names = {op.name for op in bundled_ops() if op.family == family}
    paths = bundled_files(names, graphs=False)
    return [x for path in paths for x in load_bundled(path) if not x.error]


def target_with(op, kernel, **options):
    target = Target("t")
    target.kernel(op, since=1, **options)(kernel)
    return target


def case(op, *inputs, dtype="float32", more=""):
    """Each input is a number, or the keys of an input."""
    listed = (x if isinstance(x, str) else f"values: [{x}]" for x in inputs)
    inputs = ", ".join(f"{{{keys}}}" for keys in listed)
    return op, f"{{op: {op}, cases: [{{name: a, dtypes: [{dtype}], inputs: [{inputs}], {more}}}]}}"


def cast(x, dtype, to):
    return case("Cast", x, dtype=dtype, more=f"attrs: {{to: {to}}}")


LEFT = "attrs: {direction: LEFT}"
ONE, FIVE = "values: 1", "values: 5"
CROSSED = "attrs: {min: 2, max: -1}"
# 33,100 products of 255 and 255 pass 2^31, and each level of the result stands for 2^25.
LONG_SUM = (
    *("shape: [1, 33100], values: 255", ONE, "values: 0"),
    *("shape: [33100], values: 255", ONE, "values: 0"),
    *("values: 33554432", "values: 128"),
)

# The case, the result's dtype, the true value, the other honest ones, and some wrong ones.
OPEN = [
    (case("Relu", NAN), "float32", NAN, [0], [7, -1, INF]),
    (case("Relu", -1e-40), "float32", 0, [-1e-40], [7, 1e-30]),
    (case("Log", 1e-40), "float32", -92.10341, [-INF, -87.33655], [12345, -88, NAN]),
    (case("Sqrt", 1e-40), "float32", 9.999973e-21, [0], [7, NAN, INF]),
    (case("Floor", -1e-40), "float32", -1, [0], [7, 1]),
    (case("Sign", NAN), "float32", NAN, [-1, 0, 1], [7, 0.5]),
    (case("Erf", 3, dtype="int32", more="opset: 11"), "int32", 1, [0], [-1, 3]),
    (case("Clip", NAN, more="attrs: {min: -1, max: 2}"), "float32", NAN, [-1, 2], [0, 7]),
    (case("Clip", 0, more=f"opset: 12, {CROSSED}"), "float32", -1, [2], [0]),
    (case("Clip", 0, more=f"opset: 13, {CROSSED}"), "float32", -1, [], [2]),
    (case("Celu", -1, more="attrs: {alpha: -1}"), "float32", -1.7182818, [-1], [0, 7]),
    (case("HardSigmoid", NAN), "float32", NAN, [0, 1], [0.5, 7]),
    (case("HardSwish", -INF), "float32", NAN, [0], [-INF, 7]),
    (case("Gelu", -INF), "float32", NAN, [0, -INF], [INF, 7]),
    (case("Softsign", -INF), "float32", NAN, [-1], [0, 1]),
    (case("Mul", 1e-40, 1e30), "float32", 9.999946e-11, [0], [7, 1e-11]),
    (case("Add", 120, 20, dtype="int8"), "int8", -116, [127], [0, 7]),
    (case("Sub", 3, 9, dtype="uint8"), "uint8", 250, [0], [6]),
    (case("Mul", -100, 2, dtype="int8"), "int8", 56, [-128], [127]),
    (case("Div", 3e38, 3e38), "float32", 1, [0], [0.5, INF]),
    (case("Div", LEAST, -1, dtype="int32"), "int32", LEAST, [GREATEST], [7]),
    (case("Max", 3, NAN), "float32", NAN, [3], [0, 7, -INF]),
    (case("Mean", 3e38, 3e38), "float32", 3e38, [INF], [0, -INF]),
    (case("Pow", 1, NAN), "float32", 1, [NAN], [0, 7]),
    (case("Pow", -INF, 0.5), "float32", INF, [NAN], [0, -INF]),
    (case("Pow", -1, "values: [16777217], dtype: int64"), "float32", -1, [1], [0, NAN]),
    (case("Pow", 2, -1, dtype="int32"), "int32", 0, [1], [2, -1]),
    (case("Pow", -1, -3, dtype="int32"), "int32", -1, [], [1, 7]),
    (case("BitShift", 5, 33, dtype="uint32", more=LEFT), "uint32", 0, [10], [5]),
    (cast(3e9, "float32", "int32"), "int32", GREATEST, [LEAST, -1294967296], [7]),
    (cast(2049.00000001, "float64", "float16"), "float16", 2050, [2048], [2052]),
    (cast(2**60 + 2**36 + 1, "int64", "float32"), "float32", 2**60 + 2**37, [2**60], [2**61]),
    (cast(17.0000000001, "float64", "float8_e4m3fn"), "float8_e4m3fn", 18, [], [16]),
    (case("QuantizeLinear", NAN, ONE, FIVE), "uint8", 5, [0, 255], [7, 128]),
    (case("QuantizeLinear", 0, "values: 1e-40", FIVE), "uint8", 5, [0, 255], [7]),
    (case("DequantizeLinear", 9, ONE, FIVE, dtype="int32"), "float32", 4, [9], [7, 14]),
    (case("QLinearMatMul", *LONG_SUM, dtype="uint8"), "uint8", 192, [64], [7, 128]),
]


@pytest.mark.parametrize(("case", "dtype", "true", "honest", "wrong"), OPEN)
def test_only_the_honest_values_differ(results, case, dtype, true, honest, wrong):
    op, text = case

    def status(value):
        kernel = target_with(op, lambda *inputs, **attrs: np.array([value], dtype))
        return results(text, kernel)[0].status

    assert status(true) == "passed"
    assert [status(each) for each in honest] == ["differs"] * len(honest)
    assert [status(each) for each in wrong] == ["failed"] * len(wrong)


@pytest.mark.parametrize("family", FAMILIES)
def test_junk_in_the_open_elements_of_a_bundled_sample_fails(family):
    tried = 0
    for probe in map(Probe, samples_of(family)):
        for index, true in enumerate(probe.call.expected()):
            if not getattr(true, "advisory", None) or true.dtype == "bool":
                continue
            is_open, right = true.advisory.mask(true.value.shape), true.rounded()
            junk = (3, 2) if true.dtype.bits < 8 else (7, 96)
            one, other = (np.where(is_open, np.array(x, right.dtype), right) for x in junk)
            # One of them may happen to be an honest value, but not both.
            assert not (is_plausible(one, true) & is_plausible(other, true)).any()
            if is_open.any():
                outputs = probe.call.result()
                outputs[index] = one
                assert probe.fails(outputs), probe.sample.id
                tried += 1
    assert tried >= 10


def is_subnormal(x):
    return (x != 0) & (np.abs(x) < np.finfo(x.dtype).tiny)


@pytest.mark.parametrize(
    ("op", "function"), [("Sqrt", np.sqrt), ("Floor", np.floor), ("Mul", np.multiply)]
)
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_the_quick_tier_shows_junk_for_subnormal_inputs(op, function, dtype):
    def failures(junk):
        def kernel(*inputs):
            with np.errstate(all="ignore"):
                y = np.asarray(function(*inputs))
            return np.where(is_subnormal(inputs[0]), junk, y) if junk else y

        executor = InProcess(target_with(op, kernel, dtypes=[dtype]))
        [path] = bundled_files([op], graphs=False)
        found = (run_sample(MaterializedSample(x), executor) for x in load_bundled(path))
        return [x.case for x in found if x.status == "failed"]

    assert failures(junk=None) == []
    assert "subnormal-inputs" in failures(junk=7)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_device_that_flushes_subnormal_inputs_does_not_fail(family):
    def flushed(x):
        return np.where(is_subnormal(x), x * 0, x) if x.dtype.kind == "f" else x

    # These move or class their input, without arithmetic that could flush it.
    samples = [x for x in samples_of(family) if x.op_name not in ("Identity", "Where")]
    probes = [Probe(x) for x in samples if x.case.name == "subnormal-inputs"]
    assert probes
    for probe in probes:
        call = replace(probe.call, inputs=tuple(map(flushed, probe.call.inputs)))
        assert not probe.fails(call.result()), probe.sample.id


@pytest.mark.parametrize("op", ["Exp", "Sin", "Cos", "Tan"])
@pytest.mark.parametrize(
    ("kept", "added", "status"),
    [(0xFFFFE000, 0, "passed"), (0xFFFFE000, 0x1000, "passed"), (0xFFFF0000, 0, "failed")],
    ids=["truncated", "rounded", "bfloat16"],
)
def test_a_kernel_that_declares_tf32_may_truncate_or_round_its_input(
    results, op, kept, added, status
):
    def kernel(x):
        bits = (x.view(np.uint32) + np.uint32(added)) & np.uint32(kept)
        return getattr(np, op.lower())(bits.view(np.float32))

    text = f"{{op: {op}, cases: [{{name: a, shapes: [[4099]], fills: [{{uniform: [1, 80]}}]}}]}}"
    assert results(text, target_with(op, kernel, compute="tf32"))[0].status == status


@pytest.mark.parametrize(
    ("case", "values", "statuses"),
    [
        (case("Exp", 12), [INF, 65504, 7], ["differs", "differs", "failed"]),
        (case("Log", 1e6), [INF, 11.089866, 7], ["differs", "differs", "failed"]),
        (case("Atanh", 0.99999), [INF, -INF], ["differs", "failed"]),
    ],
)
def test_what_overflows_a_declared_precision_is_named_too(results, case, values, statuses):
    op, text = case

    def status(y):
        kernel = target_with(op, lambda x: np.float32([y]), compute="float16")
        return results(text, kernel)[0].status

    assert list(map(status, values)) == statuses


@pytest.mark.parametrize(
    ("x", "outputs", "status"),
    [
        ("[-3e38, 3e38]", ([0, 0], INF, 0), "differs"),
        ("[-3e38, 3e38]", ([7, 7], INF, 0), "failed"),
        ("[0, 1e-37]", ([0, 0], 1, 0), "differs"),
        ("[0, 1e-37]", ([0, 255], 7, 0), "failed"),
        ("[nan, 255]", ([0, 255], 1, 0), "differs"),
        ("[nan, 255]", ([0, 255], 7, 0), "failed"),
    ],
)
def test_a_dynamic_scale_that_is_no_normal_number(results, x, outputs, status):
    op, text = case("DynamicQuantizeLinear", f"values: {x}")
    y, scale, zero_point = outputs
    target = target_with(op, lambda x: (np.uint8(y), np.float32(scale), np.uint8(zero_point)))
    assert results(text, target)[0].status == status


@pytest.mark.parametrize(
    ("y", "status"), [([1, 5], "passed"), ([2, 6], "differs"), ([7, 7], "failed")]
)
def test_an_integer_convolution_may_crop_where_same_padding_is_negative(results, y, status):
    inputs = "values: [[[1, 2, 3, 4, 5, 6, 7, 8]]]", "values: [[[1]]]"
    attrs = "attrs: {auto_pad: SAME_UPPER, strides: [4]}"
    op, text = case("ConvInteger", *inputs, dtype="uint8", more=attrs)
    target = target_with(op, lambda x, w, **attrs: np.int32([[y]]))
    assert results(text, target)[0].status == status
