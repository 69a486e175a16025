"""The target API: what a kernel is given, when it is passed over, and how it is judged."""

import functools
import math

import numpy as np
import pytest

import opconform
from opconform import Bounded, Target, Unsupported
from opconform.trial.materialized import MaterializedSample


def target_with(op, kernel, **declaration):
    target = Target("mine")
    target.kernel(op, **declaration)(kernel)
    return target


def one(op, rest="shapes: [[2, 3]]"):
    return f"cases: [{{name: a, op: {op}, {rest}}}]"


def verdicts(results):
    return [(result.status, result.kind) for result in results]


def softmax(x, axis=-1):
    weights = np.exp(x - x.max(axis, keepdims=True))
    return weights / weights.sum(axis, keepdims=True)


def test_attrs_arrive_by_name_with_their_defaults_and_types(results):
    seen = {}

    def reduce_sum(x, keepdims, *, axes, noop_with_empty_axes):
        seen.update(axes=axes, keepdims=keepdims, noop=noop_with_empty_axes)
        return x.sum(axes, keepdims=keepdims)

    text = one("ReduceSum", "opset: 11, shapes: [[2, 3]], attrs: {axes: [1], keepdims: 0}")
    assert verdicts(results(text, target_with("ReduceSum", reduce_sum))) == [("passed", None)]
    assert seen == {"axes": (1,), "keepdims": False, "noop": False}
    assert seen["keepdims"] is False


def test_dtype_attrs_and_bounds_arrive_typed(results):
    seen = {}

    def record(*inputs, **attrs):
        seen.update(attrs)

    results(one("Cast", "shapes: [[1]], attrs: {to: HALF}"), target_with("Cast", record))
    clip = one("Clip", "shapes: [[1]], dtypes: [float16], attrs: {min: 0.1}")
    results(clip, target_with("Clip", record))
    assert isinstance(seen["to"], np.dtype)
    assert seen["to"] == np.float16
    assert (seen["min"].dtype, seen["min"], seen["max"]) == (np.float16, np.float16(0.1), None)


def test_ufuncs_and_partial_functions_are_kernels(results):
    assert results(one("Add"), target_with("Add", np.add))[0].status == "passed"
    tuned = functools.partial(lambda x, *, block: -x, block=128)
    assert results(one("Neg"), target_with("Neg", tuned))[0].status == "passed"


def refuse(x):
    raise Unsupported("rows must be even")


@pytest.mark.parametrize(
    ("rest", "kernel", "declaration", "reason"),
    [
        ("dtypes: [float16]", softmax, {"dtypes": [np.float32]}, "no Softmax kernel for float16"),
        ("opset: 11", softmax, {}, "no Softmax kernel for opset 11"),
        ("opset: 13", softmax, {"until": 12}, "no Softmax kernel for opset 13"),
        ("opset: 13", softmax, {"since": 14}, "no Softmax kernel for opset 13"),
        ("attrs: {axis: 0}", lambda x: softmax(x), {}, "does not name the attr axis"),
        ("layouts: [strided]", softmax, {}, "needs layouts=True"),
        ("", lambda x, dim: x, {}, "takes (x, dim), not 1 input"),
        ("", refuse, {}, "rows must be even"),
        ("attrs: {axis: 5}, expect: error", lambda x, axis: refuse(x), {}, "rows must be even"),
        ("attrs: {axis: 5}, expect: error", lambda x, axis, out: None, {}, "`out`"),
    ],
)
def test_unsupported(results, rest, kernel, declaration, reason):
    text = one("Softmax", f"shapes: [[2, 3]], {rest}")
    [result] = results(text, target_with("Softmax", kernel, **declaration))
    assert result.status == "unsupported"
    assert reason in result.message


def test_a_kernel_covers_older_versions_that_mean_the_same(results):
    found = results(one("Add", "shapes: [[2]], opsets: [6, 7, 13, 24]"), target_with("Add", np.add))
    assert [result.status for result in found] == ["unsupported", "passed", "passed", "passed"]


def test_the_kernel_for_fewer_dtypes_is_chosen(results):
    target = target_with("Neg", lambda x: -x)
    target.kernel("Neg", dtypes="float16")(lambda x: x)
    found = results(one("Neg", "shapes: [[2]], dtypes: [float32, float16]"), target)
    assert [result.status for result in found] == ["passed", "failed"]


@pytest.mark.parametrize(
    ("kernel", "kind", "message"),
    [
        (lambda x: x, "value", "6 of 6 elements are wrong"),
        (lambda x: -x.T, "shape", "got shape [3, 2], expected [2, 3]"),
        (lambda x: -x.astype(float), "dtype", "got dtype float64, expected float32"),
        (lambda x: None, "structure", "returned nothing"),
        (lambda x: (-x, -x), "structure", "got 2 outputs, expected 1"),
        (lambda x: 1 / 0, "exception", "ZeroDivisionError: division by zero\n  at "),
        (lambda x: np.negative(x, out=x), "memory", "input 0"),
    ],
)
def test_each_kind_of_failure(results, kernel, kind, message):
    [result] = results(one("Neg"), target_with("Neg", kernel))
    assert (result.status, result.kind) == ("failed", kind)
    assert result.message.startswith("Neg-13 float32 [2, 3] on mine: ")
    assert message in result.message


@pytest.mark.parametrize(
    ("expect", "kernel", "verdict"),
    [
        ("error", softmax, ("passed", None)),
        ("{error: out of bounds}", softmax, ("passed", None)),
        ("{error: ^axis 5}", softmax, ("passed", None)),
        ("{error: too big}", softmax, ("failed", "exception")),
        ("error", lambda x, axis: x, ("failed", "accepted")),
        ("null", softmax, ("error", None)),
    ],
)
def test_invalid_input(results, expect, kernel, verdict):
    text = one("Softmax", f"shapes: [[2]], attrs: {{axis: 5}}, expect: {expect}")
    assert verdicts(results(text, target_with("Softmax", kernel))) == [verdict]


def test_every_returned_output_is_checked_and_a_missing_optional_one_is_unsupported(results):
    def run(extra, rest=""):
        def kernel(x, scale):
            centred = x - x.mean(-1, keepdims=True)
            y = centred / np.sqrt(centred.var(-1, keepdims=True) + 1e-5) * scale
            return y, *extra(x)

        text = one("LayerNormalization", f"inputs: [{{shape: [2, 8]}}, {{shape: [8]}}], {rest}")
        return verdicts(results(text, target_with("LayerNormalization", kernel)))

    assert run(lambda x: [x.mean(-1, keepdims=True)]) == [("passed", None)]
    assert run(lambda x: [x.max(-1, keepdims=True)]) == [("failed", "value")]
    assert run(lambda x: [], "outputs: 2") == [("unsupported", None)]


def test_a_missing_part_of_a_split_fails(results):
    text = one("Split", "shapes: [[4]], outputs: 2")
    half = target_with("Split", lambda x, num_outputs: x[:2])
    assert verdicts(results(text, half)) == [("failed", "structure")]


def test_advisory_differences_fail_only_a_strict_run(results):
    wrong = target_with("Neg", lambda x: x)
    text = one("Neg", "shapes: [[2]], advisory: yes")
    assert verdicts(results(text, wrong)) == [("differs", "value")]
    assert verdicts(results(text, wrong, strict=True)) == [("failed", "value")]


def test_the_shape_binds_where_all_values_are_left_open(results):
    target = opconform.Target("t")
    target.kernel("Relu")(lambda x: x[:1])
    [result] = results(one("Relu", "inputs: [{values: [nan, nan]}]"), target)
    assert (result.status, result.kind) == ("failed", "shape")


def test_only_the_elements_left_open_are_advisory(results):
    text = one("Relu", "inputs: [{values: [nan, -1, 2]}]")
    assert results(text, target_with("Relu", lambda x: np.fmax(x, 0)))[0].status == "differs"
    assert results(text, target_with("Relu", lambda x: np.fmax(x, 1)))[0].status == "failed"


@pytest.mark.parametrize(
    ("rest", "steps", "status"),
    [
        ("", 0, "passed"),
        ("", 1, "failed"),
        ("expect: [{values: [-1.5]}]", 0, "passed"),
        ("expect: [{values: [-1.5]}]", 1, "failed"),
        ("expect: [{values: [-1.4999999]}]", 0, "passed"),
        ("expect: [{values: [-1.4999999]}]", 2, "passed"),
        ("expect: [{values: [-1.4999999]}]", 3, "failed"),
        ("expect: [{values: [-1.5], tolerance: exact}], tolerance: {ulp: 9}", 1, "failed"),
        ("expect: [{values: [7]}]", 0, "failed"),
        ("expect: [{shape: [1], dtype: float32}]", 0, "passed"),
        ("expect: [{shape: [1]}]", 1, "failed"),
        ("expect: [{shape: [1, 1]}]", 0, "failed"),
        ("expect: [{dtype: float16}]", 0, "failed"),
        ("tolerance: {ulp: 2}", 2, "passed"),
        ("tolerance: {ulp: 2}", 3, "failed"),
        ("tolerance: {FP32: {ulp: 2}, default: exact}", 2, "passed"),
        ("tolerance: {float16: {ulp: 2}}", 2, "failed"),
    ],
)
def test_written_expectations_and_tolerances(results, rest, steps, status):
    target = target_with("Neg", lambda x: -x + np.float32(steps * 2**-23))
    assert results(one("Neg", f"inputs: [{{values: [1.5]}}], {rest}"), target)[0].status == status


def test_a_written_maximum_is_not_met_by_infinity(results):
    text = one("Neg", "inputs: [{values: [-65504], dtype: half}], expect: [{values: [65504]}]")
    assert results(text, target_with("Neg", lambda x: x * -2))[0].status == "failed"


def test_a_failure_in_a_map_names_its_path(results):
    text = one("ZipMap", "shapes: [[4, 2]], attrs: {classlabels_strings: [dog, cat]}")

    def zipmap(x, classlabels_strings):
        maps = [dict(zip(classlabels_strings, row, strict=True)) for row in x.tolist()]
        maps[3]["cat"] = 9.0
        return maps

    assert "output 0, item 3, key 'cat'" in results(text, target_with("ZipMap", zipmap))[0].message


def test_exact_sums_are_held_to_the_last_bit(results):
    """A written range has no companion, and the bound of so long a sum hides a dropped element."""
    target = target_with("ReduceSum", lambda x: x[:-1].sum(keepdims=True))
    fills = "fills: [{uniform: [0, 1]}, exact]"
    found = results(one("ReduceSum", f"shapes: [[20000]], {fills}"), target)
    assert [result.status for result in found] == ["passed", "failed"]


@pytest.mark.parametrize(
    ("value", "alpha", "status"), [(200, 2**-7, "differs"), (1e-4, 2**14, "inconclusive")]
)
def test_a_declared_accumulator_may_leave_its_range_before_alpha(results, value, alpha, status):
    def gemm(a, b, alpha):
        with np.errstate(over="ignore"):
            return (a @ b).astype(np.float16).astype(np.float32) * np.float32(alpha)

    operands = ", ".join(f"{{shape: {x}, values: {value}}}" for x in ([1, 2], [2, 1]))
    text = one("Gemm", f"inputs: [{operands}], attrs: {{alpha: {alpha}}}")
    assert results(text, target_with("Gemm", gemm))[0].status == "failed"
    assert results(text, target_with("Gemm", gemm, accumulate="half"))[0].status == status


@pytest.mark.parametrize("declared", ["accumulate", "compute"])
def test_declared_precision_widens_the_bound(results, declared):
    def matmul(a, b):
        if declared == "compute":
            return a.astype(np.float16).astype(np.float32) @ b.astype(np.float16)
        total = np.zeros((4, 4), np.float16)
        for k in range(9):
            total = (total + a[:, k, None] * b[k]).astype(np.float16)
        return total.astype(np.float32)

    text = one("MatMul", "inputs: [{shape: [4, 9]}, {shape: [9, 4]}]")
    assert results(text, target_with("MatMul", matmul))[0].status == "failed"
    assert results(text, target_with("MatMul", matmul, **{declared: "half"}))[0].status == "passed"
    whole = Target("mine", **{declared: np.float16})
    whole.kernel("MatMul")(matmul)
    assert results(text, whole)[0].status == "passed"


def test_float64_is_held_to_float64(results):
    text = one("Tanh", "shapes: [[50]], dtypes: [float64]")
    narrow = target_with("Tanh", lambda x: np.tanh(x.astype(np.float32)).astype(float))
    assert results(text, narrow)[0].status == "failed"
    assert (
        results(text, target_with("Tanh", lambda x: np.sinh(x) / np.cosh(x)))[0].status == "passed"
    )


def test_results_say_how_much_of_the_tolerance_they_used(results):
    text = one("Tanh", "inputs: [{values: [0, 0]}]")
    drifting = target_with("Tanh", lambda x: x + np.float32([2**-23, 2**-21]))
    assert results(text, drifting)[0].tolerance_used == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("rest", "vacuous"),
    [
        ("inputs: [{values: [0.5]}]", False),
        ("inputs: [{values: [0]}]", False),
        ("inputs: [{values: [1e-9]}]", True),
        ("inputs: [{values: [0.5]}], tolerance: {atol: 1}", True),
    ],
)
def test_a_sample_that_zeros_would_pass_is_inconclusive(results, rest, vacuous):
    [result] = results(one("Tanh", rest), target_with("Tanh", np.tanh))
    assert result.status == ("inconclusive" if vacuous else "passed")


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda t: t.kernel("Softmax")(lambda x, *, axsi: x), "'axsi': did you mean 'axis'"),
        (lambda t: t.kernel("Neg", dtypes=["flaot32"]), "dtypes: .*did you mean 'float32'"),
        (lambda t: t.kernel("Neg", since=13, until=12), "no opset is from"),
        (lambda t: t.kernel("Neg", compute="int8"), "compute: unknown dtype"),
        (lambda t: t.kernel(np.negative), "takes the op's name"),
        (lambda t: [t.kernel("Neg")(lambda x: x) for _ in range(2)], "would never run"),
        (lambda t: Target("t", arrays="troch"), "did you mean 'torch'"),
        (lambda t: opconform.reference("Add")(np.add), "Add is a bundled op"),
    ],
)
def test_a_bad_declaration_names_its_cause(declare, message):
    with pytest.raises((TypeError, ValueError), match=message):
        declare(Target("mine"))


@pytest.mark.usefixtures("own_ops")
class TestOwnOps:
    def test_a_derived_limit_passes_rounding_and_never_zeros(self, results):
        @opconform.reference("Tiny")
        def tiny(x, *, scale=1.0):
            assert x.dtype == np.float64
            return np.sin(x) * scale

        text = one("Tiny", "shapes: [[99]], dtypes: [f32, f16, bf16], attrs: {scale: 1e-4}")
        right = target_with(
            "Tiny", lambda x, scale: (np.sin(x.astype("f")) * scale).astype(x.dtype)
        )
        assert {result.status for result in results(text, right)} == {"passed"}
        for result in results(text, target_with("Tiny", lambda x, scale: np.zeros_like(x))):
            assert result.status == "failed"

    def test_generated_inputs_stay_in_the_ranges_that_the_reference_gives(self, load):
        ranges = {"table": (0.5, 40), "ids": lambda shapes: (0, shapes["table"][0] - 1)}
        opconform.reference("Lookup", ranges=ranges)(lambda table, ids: np.log(table)[ids])
        inputs = "inputs: [{shape: [50, 9]}, {shape: [999], dtype: int64}]"
        samples = load(one("Lookup", f"{inputs}, fills: [uniform, normal, extremes]"))
        for table, ids in (MaterializedSample(sample).inputs for sample in samples):
            assert 0.5 <= table.min() <= table.max() <= 40
            assert 0 <= ids.min() <= ids.max() <= 49
        assert set(MaterializedSample(samples[0]).inputs[1]) == set(range(50))

    @pytest.mark.parametrize(
        ("ranges", "message"),
        [({"y": (0, 1)}, "unknown operand 'y'"), ({"x": (1, 0)}, "the least and the greatest")],
    )
    def test_a_range_that_makes_no_sense_is_refused(self, ranges, message):
        with pytest.raises(ValueError, match=message):
            opconform.reference("Mine", ranges=ranges)(lambda x: x)

    def test_a_range_that_raises_is_the_cases_error(self, results):
        opconform.reference("Mine", ranges={"x": lambda shapes: shapes["y"]})(lambda x: x)
        [result] = results(one("Mine", "shapes: [[3]]"), target_with("Mine", lambda x: x))
        assert result.status == "error"
        assert "the range of x in Mine can't be worked out: KeyError('y')" in result.message

    def test_a_reference_declares_input_invalid(self, results):
        @opconform.reference("Halves")
        def halves(x):
            if len(x) % 2:
                raise opconform.InvalidInput("the length must be even")
            return x.reshape(2, -1)

        target = target_with("Halves", lambda x: x.reshape(2, -1))
        assert results(one("Halves", "shapes: [[3]], expect: error"), target)[0].status == "passed"
        [result] = results(one("Halves", "shapes: [[3]]"), target)
        assert result.status == "error"
        assert "the length must be even" in result.message

    def test_bounded_outputs_have_their_own_error_and_dtype(self, results):
        @opconform.reference("Pair")
        def pair(x):
            return Bounded(x, 0.01, "float16"), x.argmax()

        def run(shift):
            kernel = target_with("Pair", lambda x: (np.float16(x + shift), int(x.argmax())))
            return results(one("Pair"), kernel)[0].status

        assert (run(0.009), run(0.012)) == ("passed", "failed")

    def test_every_output_of_the_reference_is_required(self, results):
        opconform.reference("Pair")(lambda x: (-x, x > 0))

        def both(x, out):
            out[0][...], out[1][...] = -x, x > 0

        first = target_with("Pair", np.negative)
        assert verdicts(results(one("Pair"), first)) == [("failed", "structure")]
        assert results(one("Pair", "shapes: [[3]], outputs: 1"), first)[0].status == "passed"
        assert results(one("Pair"), target_with("Pair", both))[0].status == "passed"

    def test_yes_and_no_are_flags_unless_the_attr_is_text(self, load):
        opconform.reference("Words")(lambda x, *, a, b=None, c="off": x)
        [sample] = load(one("Words", "shapes: [[3]], attrs: {a: no, b: 'no', c: on}"))
        assert sample.attrs == {"a": False, "b": "no", "c": "on"}

    def test_attrs_that_are_not_keyword_only_are_explained(self, mistakes):
        opconform.reference("Scaled")(lambda x, alpha=2: x * alpha)
        [message] = mistakes(one("Scaled", "shapes: [[3]], attrs: {alpha: 3}"))
        assert "keyword-only" in message

    @pytest.mark.parametrize(
        "broken", [lambda x: 1 / 0, lambda x: Bounded(x, math.nan), lambda x: None]
    )
    def test_a_broken_reference_is_not_the_kernels_fault(self, results, broken):
        opconform.reference("Broken")(broken)
        assert results(one("Broken"), target_with("Broken", lambda x: x))[0].status == "error"


def test_the_reference_target_never_compares_a_thing_with_itself(results):
    from opconform_targets.reference_target import target

    text = """
        op: Neg
        inputs: [{values: [1]}]
        cases:
          - {name: nothing-written}
          - {name: only-a-shape, expect: [{shape: [1]}]}
          - {name: right, expect: [{values: [-1]}]}
          - {name: wrong, expect: [{values: [1]}]}
          - {name: valid, expect: error}
    """
    statuses = [result.status for result in results(text, target)]
    assert statuses == ["unsupported", "unsupported", "passed", "failed", "failed"]


def test_what_only_a_later_version_settles_is_advisory_before_it(results):
    """Until opset 22, ONNX did not say that a window which starts in the padding is dropped."""
    attrs = "{kernel_shape: [1], strides: [2], ceil_mode: true}"
    text = one("MaxPool", f"shapes: [[1, 1, 2]], opsets: [18, 22], attrs: {attrs}")
    found = results(text, target_with("MaxPool", lambda x, **attrs: x))
    assert verdicts(found) == [("differs", "shape"), ("failed", "shape")]


def test_a_list_need_not_show_the_dimensions_after_an_empty_one(results):
    text = one("Neg", "shapes: [[0, 3], [2, 0, 3], [2, 3]]")
    right = target_with("Neg", lambda x: (-x).tolist(), dtypes=np.float32)
    assert verdicts(results(text, right)) == [("passed", None)] * 3
    empty = verdicts(results(text, target_with("Neg", lambda x: [])))
    assert empty == [("passed", None), ("failed", "shape"), ("failed", "shape")]


@pytest.mark.parametrize("expect", ["null", "[{values: [3, 4]}, {values: [2, 1]}]"])
def test_any_right_order_passes_as_lists_and_against_written_values(results, expect):
    case = f"inputs: [{{values: [1, 4, 3, 2]}}], attrs: {{k: 2, sorted: 0}}, expect: {expect}"

    def status(*outputs):
        kernel = target_with("TopK", lambda x, k, sorted: outputs)
        return results(one("TopK", case), kernel)[0].status

    assert status([3, 4], [2, 1]) == status([4, 3], [1, 2]) == "passed"
    assert status([3, 4], [1, 2]) == status([3, 4], [2, 1.5]) == "failed"


@pytest.mark.parametrize("rest", ["attrs: {axis: 0}", "attrs: {axis: 5}, expect: error"])
def test_a_kernel_that_skips_is_unsupported(results, rest):
    target = target_with("Softmax", lambda x, axis: pytest.skip("no device"))
    [result] = results(one("Softmax", f"shapes: [[2]], {rest}"), target)
    assert (result.status, result.message) == ("unsupported", "no device")
