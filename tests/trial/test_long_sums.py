"""At the sizes of real models, one lost term fails, and every honest way to add passes."""

import math

import numpy as np
import pytest

from honest import normalization, product, reduction
from honest.reduction import pairwise, sequential
from opconform import Target
from opconform.casefile.read.sample_builder import Settings
from opconform.execute.in_process import InProcess
from opconform.model.registry import default_registry
from opconform.reproduce.reproducer import make_reproducer
from opconform.trial.companions.recipes import companion_of
from opconform.trial.materialized import MaterializedSample
from opconform.trial.trial import Trial
from opconform.trial.verdict import run_sample, verdict
from opconform_reference.core.context import Precision

DTYPES = ["float32", "float16", "bfloat16"]


def split_k(rows, combine=np.add):
    parts = [sequential(part, combine) for part in np.array_split(rows, 7, -1)]
    return sequential(np.concatenate(parts, -1), combine)


def truncating(rows):
    """Like a tensor core: it cuts 8 terms and the total to the largest's 24 bits, and the sum."""
    blocks = np.pad(rows, [(0, 0)] * (rows.ndim - 1) + [(0, -rows.shape[-1] % 8)]).astype(float)
    blocks = blocks.reshape(-1, blocks.shape[-1] // 8, 8)
    return np.float32([_truncated_sum(row) for row in blocks]).reshape(*rows.shape[:-1], 1)


def _truncated_sum(blocks):
    def unit_of(size):
        return math.ldexp(1, math.frexp(size)[1] - 24)

    total = 0.0
    for terms, largest in zip(blocks.tolist(), np.abs(blocks).max(1).tolist(), strict=True):
        if largest:
            unit = unit_of(max(largest, abs(total)))
            total = sum([int(term / unit) for term in terms], int(total / unit)) * unit
            total = int(total / unit_of(total)) * unit_of(total)
    return total


def losing(share):
    """Return a sum without the term that lies this share of the way along."""

    def total(rows, combine=np.add):
        return pairwise(np.delete(rows, round(share * (rows.shape[-1] - 1)), -1), combine)

    return total


def target_for(op, total):
    """Return a target whose kernel for the op takes its long sums with `total`."""

    def dot(a, b, start=0):
        return total(product.terms_of(a, b))[..., 0] + start

    def attend(q, k, v, bias, scale, softcap, precision):
        scores = product.wide(q) @ product.wide(k).swapaxes(2, 3) * scale + bias
        weights = np.exp(scores - scores.max(-1, keepdims=True))
        return dot(weights, product.wide(v)) / total(weights), None

    if op.startswith("Reduce"):
        return reduction.in_order(total)
    if op.endswith(("max", "Normalization")):
        parts, moments = normalization.three_passes(total), normalization.two_passes(total)
        return normalization.make("long", parts, total, moments, False)
    return product.target_of(dot, False, product.einsum_at_once, attend, product.turn_at_once)


def text_of(op, case, dtypes=DTYPES):
    return f"cases: [{{name: a, op: {op}, dtypes: [{', '.join(dtypes)}], {case}}}]"


MILLION, VOCABULARY = "shapes: [[1024, 1024]]", "shapes: [[1, 262144]]"
INNER = "inputs: [{shape: [1, 28672]}, {shape: [28672, 2]}"
KEYS = "{shape: [1, 1, 32768, 2]}"
ANYWHERE = [
    ("ReduceSum", MILLION),
    ("ReduceMean", MILLION),
    ("ReduceMean", "shapes: [[2, 6000]], attrs: {axes: [1]}"),
    ("ReduceLogSum", "shapes: [[60000]]"),
    ("MatMul", INNER + "]"),
    ("MatMul", "inputs: [{shape: [262144]}, {shape: [262144]}]"),
    ("Gemm", INNER + ", {}]"),
    ("Conv", "inputs: [{shape: [1, 2048, 3, 3]}, {shape: [2, 2048, 3, 3]}, {}]"),
    ("ConvTranspose", "inputs: [{shape: [1, 16384, 1]}, {shape: [16384, 2, 1]}, {}]"),
]
AT_EITHER_END = [
    ("Softmax", VOCABULARY),
    ("LogSoftmax", VOCABULARY),
    ("ReduceLogSumExp", VOCABULARY),
    ("ReduceMean", "shapes: [[224, 224]]"),
    ("ReduceL1", "shapes: [[60000]]"),
    ("ReduceSumSquare", "shapes: [[60000]]"),
    ("ReduceL2", "shapes: [[60000]]"),
    ("Gemm", INNER + "], attrs: {alpha: 0.3}"),
    ("LayerNormalization", "inputs: [{shape: [1, 65536]}, {}, {}]"),
    ("RMSNormalization", "inputs: [{shape: [1, 65536]}, {}]"),
    ("GroupNormalization", "inputs: [{shape: [1, 4, 16384]}, {}, {}], attrs: {num_groups: 2}"),
    ("LpNormalization", "shapes: [[1, 65536]]"),
    ("Attention", f"inputs: [{{shape: [1, 2, 1, 2]}}, {KEYS}, {{}}]"),
    ("Attention", f"inputs: [{{shape: [1, 1, 1, 2]}}, {{}}, {{}}, null, {KEYS}, {{}}]"),
]


@pytest.mark.parametrize(
    ("op", "case", "places"),
    [(*each, (0, 0.37, 1)) for each in ANYWHERE] + [(*each, (0, 1)) for each in AT_EITHER_END],
    ids=[op for op, _ in ANYWHERE + AT_EITHER_END],
)
def test_honest_sums_pass_and_one_lost_term_fails(load, op, case, places):
    for sample in load(text_of(op, case)):
        materialized = MaterializedSample(sample)
        honest = [sequential, pairwise, split_k] + [truncating] * (sample.dtype == "float32")
        statuses = [
            run_sample(materialized, InProcess(target_for(op, total))).status
            for total in (*honest, *map(losing, places))
        ]
        assert statuses == ["passed"] * len(honest) + ["failed"] * len(places), sample.dtype


@pytest.mark.parametrize("fill", ["{uniform: [0, 1]}", "{normal: [0.01, 1]}", "{constant: 0.1}"])
def test_truncation_passes_where_it_is_all_in_one_direction(results, fill):
    text = text_of("ReduceSum", f"shapes: [[200000]], fills: [{fill}]", ["float32"])
    assert results(text, target_for("ReduceSum", truncating))[0].status == "passed"


def test_written_data_keeps_the_worst_case(load, results, tmp_path):
    [drawn] = load(text_of("ReduceSum", "shapes: [[65536]]", ["float32"]))
    np.save(tmp_path / "sorted.npy", np.sort(MaterializedSample(drawn).inputs[0]))
    text = "cases: [{name: a, op: ReduceSum, inputs: [{file: sorted.npy}]}]"
    [written] = load(text)
    assert companion_of(written) is None
    assert (
        MaterializedSample(written).reference_outputs()[0].error
        > 10 * MaterializedSample(drawn).reference_outputs()[0].error
    )
    [result] = results(text, target_for("ReduceSum", truncating))
    assert result.status == "inconclusive"  # within a limit that is larger than the sum


def running_mean(rows):
    mean = np.float32(0)
    for count, term in enumerate(rows.ravel(), 1):
        mean += (term - mean) / np.float32(count)
    return np.full((1,), mean)


@pytest.mark.parametrize("terms", [50176, 2**17])
@pytest.mark.parametrize(
    "mean", [running_mean, lambda rows: truncating(rows * np.float32(1 / rows.shape[-1]))]
)
def test_a_mean_may_scale_its_terms_before_it_adds_them(results, mean, terms):
    target = Target("t")
    reduction.reducing(target, "ReduceMean", lambda rows, _: mean(rows))
    text = text_of("ReduceMean", f"shapes: [[{terms}]]", ["float32"])
    assert results(text, target)[0].status == "passed"


@pytest.mark.parametrize("precision", [Precision(None, "tf32"), Precision("float16", "float16")])
def test_at_a_lower_precision_a_lost_last_term_still_fails(load, precision):
    def half_sum(rows):
        return sequential(rows.astype(precision.accumulate or "float32")).astype("float32")

    materialized = MaterializedSample(load(text_of("MatMul", INNER + "]", ["float16"]))[0])
    statuses = [
        run_sample(materialized, InProcess(target_for("MatMul", total)), precision=precision).status
        for total in (half_sum, losing(1))
    ]
    assert statuses == ["passed", "failed"]


@pytest.mark.parametrize("lengths", ["{}", "{values: [20001]}"])
def test_the_last_key_of_a_padded_cache_carries_weight(results, lengths):
    right = product.attention_by(product.attend_at_once)
    wrong = Target("t")
    wrong.kernel("Attention")(lambda *x, **attrs: right(*x[:6], x[6] - 1, **attrs))
    case = f"inputs: [{{shape: [1, 1, 1, 2]}}, {KEYS}, {{}}, null, null, null, {lengths}]"
    text = text_of("Attention", case, ["bfloat16"])
    statuses = [results(text, target)[0].status for target in (product.TARGETS[1], wrong)]
    assert statuses == ["passed", "failed"]


@pytest.mark.parametrize(
    "case",
    [
        "shapes: [[64, 1000]]",
        "shapes: [[1, 9000]], fills: [{uniform: [0, 1]}]",
        "shapes: [[1, 9000]], tolerance: {atol: 0.001}",
    ],
)
def test_short_sums_and_chosen_values_or_limits_get_no_companion(load, case):
    assert companion_of(load(text_of("Softmax", case, ["float32"]))[0]) is None


def test_the_message_and_the_reproducer_are_those_of_the_companion(load):
    def loses_the_last_of_many(rows):
        return pairwise(rows[..., :-1] if rows.shape[-1] > 4096 else rows)

    [sample] = load(text_of("Softmax", "shapes: [[2, 20000]]", ["float32"]))
    executor = InProcess(target_for("Softmax", loses_the_last_of_many))
    trial = Trial(MaterializedSample(sample), executor.target)
    result = verdict(sample, "t", lambda: trial.run(executor), strict=False)
    assert (result.id, result.status) == (sample.id, "failed")
    assert "companion" in result.message
    made = make_reproducer(
        trial.materialized, executor, Settings(default_registry()), lambda *_: None
    )
    assert made["summary"] == "4,097 input elements (of 40,000)"


def test_a_reproducer_of_the_sample_itself_is_shrunk_without_companions(load):
    def loses_the_last_of_many(rows):
        return pairwise(rows[..., :-1] if rows.shape[-1] > 2048 else rows)

    [sample] = load(text_of("MatMul", "inputs: [{shape: [8, 2100]}, {}]", ["float32"]))
    executor = InProcess(target_for("MatMul", loses_the_last_of_many))
    settings = Settings(default_registry())
    made = make_reproducer(MaterializedSample(sample), executor, settings, lambda *_: None)
    assert made["summary"] == "4,098 input elements (of 33,600)"


def test_the_fixture_gets_the_companion_as_a_test_of_its_own(pytester):
    pytester.makefile(".yaml", long=text_of("ReduceSum", MILLION, ["float32"]))
    pytester.makepyfile("""
        import pytest

        @pytest.mark.opconform(op="ReduceSum", cases="long.yaml")
        def test_sum(opconform_sample):
            [x] = opconform_sample.inputs
            opconform_sample.check(x.ravel()[:-1].sum().reshape(1, 1))
    """)
    run = pytester.runpytest_subprocess()
    run.stdout.fnmatch_lines(["FAILED *test_sum*+companion*"])
    assert run.parseoutcomes()["failed"] == 1


@pytest.mark.parametrize(("axis", "has_companion"), [(0, False), (1, True)])
def test_a_sum_along_a_broadcast_axis_gets_no_companion(load, axis, has_companion):
    case = f"shapes: [[3000, 3000]], layouts: [broadcast], attrs: {{axes: [{axis}]}}"
    sample = load(text_of("ReduceMean", case, ["float32"]))[0]
    assert bool(companion_of(sample)) == has_companion
