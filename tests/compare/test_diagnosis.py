from pathlib import Path

import numpy as np
import pytest

import opconform
from opconform.casefile.loader import load_samples
from opconform.execute.in_process import InProcess
from opconform.target.loading import import_file
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample
from opconform_reference.core import dtypes

ACCEPTANCE = Path(__file__).parents[1] / "acceptance"


def pattern(actual, expected, **tolerance):
    with pytest.raises(AssertionError) as raised:
        opconform.assert_close(actual, expected, **(tolerance or {"rtol": 1e-6}))
    return str(raised.value).partition("pattern: ")[2]


def right(*shape, seed=0):
    return np.random.default_rng(seed).normal(0, 1, shape).astype(np.float32)


def spoiled(x, where):
    wrong = x.copy()
    wrong[where] += right(*wrong[where].shape, seed=1) + 0.01
    return wrong


@pytest.mark.parametrize(
    ("shape", "where", "text"),
    [
        (
            (3, 33),
            np.s_[:, 32:],
            "only the last element of axis 1 (33 = 2 x 16 + 1): an unhandled vector tail?",
        ),
        ((2, 3, 29), np.s_[..., 24:], "only the last 5 elements of axis 2 (29 = 3 x 8 + 5)"),
        ((300,), np.s_[256:], "only the last 44 elements of axis 0 (300 = 4 x 64 + 44)"),
        ((7, 11), np.s_[6:, 6:], "only the last 5 elements in memory (77 = 9 x 8 + 5)"),
        ((19, 8), np.s_[16:], "only the last 3 rows of axis 0 (19 = 1 x 16 + 3)"),
        ((6, 8), np.s_[2:3], "only the row [2, :]"),
        ((2, 6, 8), np.s_[1:], "only the rows [1, :, :]"),
        ((8, 8), np.s_[:, 3:4], "only the column [:, 3]"),
        ((32, 32), np.s_[8:16, 16:24], "only the tile [8:16, 16:24]"),
        ((4, 32), np.s_[:, 3::4], "only elements 3, 7 and so on of axis 1"),
    ],
)
def test_places(shape, where, text):
    x = right(*shape)
    assert pattern(spoiled(x, where), x).startswith(text)


def test_a_block_that_crosses_rows():
    x = right(20, 100)
    wrong = spoiled(x.ravel(), np.s_[256:320]).reshape(x.shape)
    assert pattern(wrong, x) == "only elements 256 to 319 in memory: a skipped block?"


def test_a_zeroed_tail_of_one_row():
    x = right(33)
    assert "vector tail" in pattern(np.where(np.arange(33) < 32, x, 0), x)


def test_a_tail_that_also_skews_the_rest():
    x = right(4, 35)
    wrong = spoiled(x * (1 + 1e-4 * right(4, 1, seed=2)), np.s_[:, 32:])
    assert pattern(wrong, x).startswith(
        "the gross errors are only in the last 3 elements of axis 1"
    )


@pytest.mark.parametrize(
    ("change", "text"),
    [
        (np.zeros_like, "every element is 0: never written?"),
        (lambda x: np.full_like(x, -7), "every element is -7: never written?"),
        (lambda x: x * 2, "2 times the right value: a constant factor"),
        (lambda x: -x, "-1 times the right value"),
        (lambda x: x * np.float32(1.0001), "1.0001 times the right value"),
        (lambda x: x + np.float32(0.25), "off by +0.25: a constant offset"),
        (lambda x: x.T.reshape(x.shape), "transposed"),
        (lambda x: x.reshape(x.shape[::-1]).T, "transposed"),
        (lambda x: x[:, ::-1], "reversed along axis 1"),
        (lambda x: np.roll(x, 1), "shifted by one place"),
        (lambda x: x.astype(np.float16).astype(x.dtype), "size of float16 or TF32 arithmetic"),
        (lambda x: dtypes.round_to(x, "bfloat16").astype(x.dtype), "size of bfloat16 arithmetic"),
        (lambda x: x * np.nan, "come out as NaN: an overflow"),
        (lambda x: np.where(abs(x) > 1.2, np.inf, x), "come out infinite: an overflow"),
    ],
)
def test_values(change, text):
    x = right(12, 20)
    assert text in pattern(change(x), x)


def test_a_place_and_a_value_together():
    x = right(6, 8)
    wrong = x.copy()
    wrong[2] = 0
    assert pattern(wrong, x) == "only the row [2, :], where every element is 0: never written?"


def test_products_of_rounded_operands():
    a, b = right(16, 64), right(64, 16, seed=1)
    short = a.astype(np.float16).astype(np.float32) @ b.astype(np.float16).astype(np.float32)
    assert "float16 or TF32" in pattern(short, a @ b, atol=1e-4)
    wide = a.astype(np.float64) @ b
    assert "size of float32" in pattern((a @ b).astype(np.float64), wide, atol=1e-12)


def test_truncation():
    x = right(200)
    truncated = (x.view(np.uint32) & 0xFFFF0000).view(np.float32)
    found = pattern(dtypes.cast(truncated, "bfloat16"), dtypes.cast(x, "bfloat16"), ulp=0)
    assert "truncation to bfloat16" in found


def test_swallowed_nan():
    x = np.where(right(40, seed=3) > 1, np.nan, right(40))
    assert "where NaN or an infinity is due" in pattern(np.nan_to_num(x), x)


DAMAGES = {
    "noise": lambda x, rng: x + rng.normal(0, 10 ** rng.uniform(-1, 2), x.shape),
    "any size": lambda x, rng: x + rng.normal(0, 1, x.shape) * 10 ** rng.uniform(-4, 4, x.shape),
    "one more": lambda x, rng: x + 1,
    "doubled": lambda x, rng: x * 2,
    "NaN": lambda x, rng: x * np.nan,
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_silent_on_random_damage(damage):
    rng = np.random.default_rng(0)
    shapes = [(257,), (3, 33), (9, 17), (16, 16), (2, 5, 19), (2, 3, 4, 5)]
    shares = (0.04, 0.1, 0.4, 0.9, 1) if damage in ("noise", "any size") else (0.04, 0.1, 0.4)
    for seed in range(300):
        x = right(*shapes[seed % len(shapes)], seed=seed)
        number = round(x.size * rng.choice(shares)) if seed % 7 else 1
        hit = (rng.permutation(x.size) < number).reshape(x.shape)
        wrong = np.where(hit, DAMAGES[damage](x, rng), x).astype(np.float32)
        assert pattern(wrong, x) == "", seed


def test_every_failure_of_the_buggy_softmax_is_explained():
    executor = InProcess(import_file(ACCEPTANCE / "kernels.py").buggy)
    samples = load_samples(ACCEPTANCE / "softmax.cases.yaml")
    results = [run_sample(MaterializedSample(sample), executor) for sample in samples]
    failed = {x.id.rpartition("/")[2]: x.message for x in results if x.status == "failed"}
    assert "come out as NaN: an overflow" in failed.pop("large-logits")
    assert len(failed) == 4
    for message in failed.values():
        assert "the last element of axis 1" in message
        assert "x 16 + 1): an unhandled vector tail?" in message
