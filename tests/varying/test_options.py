"""The options of `check` that steer variations, and what it says about them."""

import re
from pathlib import Path

import pytest
import torch
import torch.nn.functional as F
from torch import randn

import opconform
from opconform.casefile.loader import load_samples
from opconform.casefile.read.sample_builder import Settings
from opconform.execute.in_process import InProcess
from opconform.model.registry import default_registry
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample
from opconform.varying import sizes


def row_max(x):
    return x.amax(-1)


def padded_with_zeros(x):
    return F.pad(x, (0, -x.shape[-1] % 16)).amax(-1)


def whole_blocks_only(x):
    assert x.shape[-1] % 16 == 0, "whole blocks only"
    return x.amax(-1)


def failure(kernel, reference, *args, **options):
    with pytest.raises(AssertionError, match="is wrong") as raised:
        opconform.check(kernel, reference, args, **options)
    return str(raised.value)


def options_after(start, message):
    """The alternatives on a line of a message, each as keyword arguments."""
    line = re.search(f"{start}: (.*)", message)[1]
    return [eval(f"dict({each})") for each in line.split(", or ")]


def inputs_seen(x, **options):
    seen = []
    opconform.check(lambda x: seen.append(x.clone()) or row_max(x), row_max, (x,), **options)
    return seen


def test_a_failure_shrinks_to_one_element_and_shows_it():
    message = failure(padded_with_zeros, row_max, randn(8, 64))
    assert message.startswith("padded_with_zeros is wrong on x: float32[1, 1]\n")
    assert "input: x = [[-" in message


def test_shrinking_drops_the_changes_that_a_failure_does_not_need():
    message = failure(lambda x: x[:, :64].amax(-1), row_max, randn(8, 64))
    assert "varied: the sizes are not the example's\n" in message


@pytest.mark.parametrize("options", [{}, {"seed": 3}, {"vary": ["values", "sizes"]}], ids=str)
def test_the_repeat_line_repeats_the_failure(options):
    x = randn(8, 64)
    message = failure(padded_with_zeros, row_max, x, **options)
    [repeat] = options_after("repeat", message)
    assert failure(padded_with_zeros, row_max, x, **repeat) == message


def test_the_repeat_line_holds_for_a_kernel_that_refuses_the_smaller_example(monkeypatch):
    def kernel(x):
        assert x.shape == (64, 256)
        return x.abs().amax(-1) if x.max() < 0 else x.amax(-1)

    monkeypatch.setattr(sizes, "SMALL", 2**13)
    x = randn(64, 256)
    message = failure(kernel, row_max, x)
    assert failure(kernel, row_max, x, **options_after("repeat", message)[0]) == message


def test_each_piece_of_advice_rules_the_failure_out():
    def kernel(x, y, z):
        return x.clamp(max=10) * y * z

    def reference(x, y, z):
        return x * y * z

    arguments, options = tuple(randn(3, 8)), {"vary": ["values", "layouts"], "keep": ["y"]}
    advice = options_after("forbids this input", failure(kernel, reference, *arguments, **options))
    assert advice == [{"keep": ["y", "x"]}, {"vary": ["layouts"]}]
    for each in advice:
        assert opconform.check(kernel, reference, arguments, **options | each, samples=20).passed


@pytest.mark.parametrize("key", ["table", 1])
def test_a_kept_argument_has_the_examples_values(key):
    x, original = randn(4, 8), randn(8)

    def kernel(x, table):
        return x * original

    summary = opconform.check(
        kernel, lambda x, table: x * table, (x, original), keep=[key], samples=15
    )
    assert summary.tried["values"] and summary.tried["sizes"]


def test_a_setting_that_only_the_kernel_takes():
    def kernel(x, block=16):
        return x[:, : x.shape[1] // block * block].amax(-1)

    message = failure(kernel, row_max, randn(8, 64), vary=False, settings={"block": [32, 48]})
    assert "varied: block is 48" in message
    with pytest.raises(ValueError, match="no number, flag or text named 'blok'"):
        opconform.check(kernel, row_max, (randn(8, 64),), settings={"blok": [32]})


def test_refusals_are_listed_in_a_warning_and_are_no_passes():
    with pytest.warns(UserWarning, match="(?s)refused .* with 'AssertionError: whole blocks only'"):
        summary = opconform.check(whole_blocks_only, row_max, (randn(8, 64),), samples=20)
    assert summary.refused and summary.passed + summary.refused <= 20


def test_a_refusal_fails_if_strict():
    assert "whole blocks only" in failure(whole_blocks_only, row_max, randn(8, 64), strict=True)


def test_an_index_error_is_no_refusal():
    assert "IndexError" in failure(lambda x: x.amax(-1) + 0 * x[:, 63], row_max, randn(8, 64))


def test_a_refused_size_does_not_hide_the_values_that_came_with_it():
    kinds = ["values", "sizes"]
    message = failure(lambda x: whole_blocks_only(x).relu(), row_max, randn(8, 64), vary=kinds)
    assert "varied: x is negative throughout\n" in message


@pytest.mark.parametrize("samples", [1, 2, 10])
@pytest.mark.parametrize("small", [sizes.SMALL, 2**13], ids=["small", "large"])
def test_samples_is_the_most_that_run_and_the_example_is_one(samples, small, monkeypatch):
    monkeypatch.setattr(sizes, "SMALL", small)
    x = randn(64, 256)
    seen = inputs_seen(x, vary=["values", "sizes"], samples=samples)
    assert len(seen) == samples
    assert any(torch.equal(each, x) for each in seen)


def test_the_seed_decides_the_variations():
    x = randn(4, 8)
    first, again, other = (inputs_seen(x, samples=2, seed=seed)[-1] for seed in (0, 0, 1))
    assert torch.equal(first, again) and not torch.equal(first, other)


def test_a_large_example_is_tried_at_small_sizes_first():
    seen = []

    def kernel(x):
        seen.append(x.numel())
        return padded_with_zeros(x)

    failure(kernel, row_max, randn(2048, 2048))
    assert max(seen) <= 2**18


def test_a_saved_failure_loads_and_fails(tmp_path, own_ops):
    message = failure(padded_with_zeros, row_max, randn(8, 64), save=tmp_path)
    opconform.reference("RowMax", arrays="torch")(row_max)
    path = Path(re.search("saved: (.*)", message)[1])
    [sample] = load_samples(path, settings=Settings(default_registry(), 0))
    for kernel, status in ((padded_with_zeros, "failed"), (row_max, "passed")):
        target = opconform.Target("mine", arrays="torch")
        target.kernel("RowMax")(kernel)
        assert run_sample(MaterializedSample(sample), InProcess(target), False).status == status


def test_an_unknown_kind_is_named():
    with pytest.raises(ValueError, match=r"vary: .*'size'.*sizes"):
        opconform.check(padded_with_zeros, row_max, (randn(8, 64),), vary=["size"])


def test_settings_without_vary_tries_only_those_that_it_lists():
    def reference(x, scale=1, negates=False):
        return x * scale * (-1 if negates else 1)

    def kernel(x, scale=1, negates=False):
        return x * min(scale, 4)

    options = {"args": (randn(4, 8),), "vary": False}
    assert opconform.check(kernel, reference, settings={"scale": [3]}, **options).passed == 2
    with pytest.raises(AssertionError, match="scale is 5") as failure:
        opconform.check(kernel, reference, settings={"scale": [5]}, **options)
    assert "repeat:" not in str(failure.value)


def test_a_dtype_that_cannot_be_tried_is_named():
    weight = randn(8, 4)
    arguments = lambda x: x.mm(weight), lambda x: x @ weight, (randn(4, 8),)
    with pytest.warns(UserWarning, match="when the dtype of x is float16"):
        opconform.check(*arguments, vary=False, dtypes=["float16"])
    with pytest.raises(ValueError, match="not to int32"):
        opconform.check(*arguments, dtypes=["int32"])


def test_a_saved_failure_has_its_inputs_where_the_reference_takes_them(tmp_path, own_ops):
    @opconform.reference("Affine", arrays="torch")
    def affine(x, weight=None, bias=None, mask=None):
        return x + bias

    kwargs = {"bias": randn(8), "x": randn(4, 8)}
    with pytest.raises(AssertionError):
        opconform.check(lambda x, bias: x - bias, affine, (), kwargs, save=tmp_path)
    [sample] = load_samples(next(tmp_path.glob("*/*.cases.yaml")))
    assert [each and each.shape for each in sample.inputs] == [(4, 8), None, (8,)]


def test_an_id_counts_only_its_own_variation_of_a_large_example(monkeypatch):
    monkeypatch.setattr(sizes, "SMALL", 0)
    assert opconform.check(lambda x: x.amax(-1), row_max, (randn(64, 256),), vary="v1").passed == 1
