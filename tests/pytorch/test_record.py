"""The record follows whatever a reference does with memory and with Python's values."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F
import torch.utils.checkpoint

import opconform
from opconform_torch.recording import record


def check(kernel, reference, *args):
    return opconform.check(kernel, reference, args, vary=False)


def example(dtype=torch.float32, grad=False):
    x = torch.randn(6, 8, generator=torch.Generator().manual_seed(0))
    return x.to(dtype).requires_grad_(grad)


def views(x):
    return x.T[1::2, None].expand(-1, 3, -1).flip(0) + x.diagonal(1) * x.unfold(1, 2, 2)[0, 0, 1]


def writes_through_views(x):
    y = x * 3
    row, column = y[1], y[:, 2]
    row.mul_(0.3)
    y.T[2].add_(x[:, 0])
    return y + column[:, None]


def reads_before_a_write(x):
    y = x.exp().clone()
    y[0] = 0
    before = y[1] + 0.5
    y[1] = 7
    return before * y


def fills_a_buffer(x):
    out = torch.empty_like(x)
    for n, row in enumerate(x):
        out[n] = row.sin() + (out[n - 1] if n else 0)
    return out


def fills_by_index(x):
    out = torch.empty_like(x)
    out[torch.tensor([1, 3, 5])], out[torch.tensor([0, 2, 4])] = x[:3] / 3, x[3:].exp()
    return out


def fills_by_mask(x):
    y = x * 0.3
    y[y > 0] = 0.1
    y[x < -1] *= 1.7
    return y


def mixes_dtypes_in_a_buffer(x):
    out = torch.zeros(2, *x.shape)
    out[0], out[1] = x, x * x
    return out.sum(0)


def item(x):
    return x / x.square().sum().sqrt().item()


def item_as_a_limit(x):
    return x.clamp(max=(x.abs().mean() / 3).item())


def branches(x):
    return x.exp() if x.square().sum() > 1 else x


def tolist(x):
    return torch.stack([row * total for row, total in zip(x, x.sum(1).tolist(), strict=True)])


def numpy(x):
    return x * torch.from_numpy(np.tanh((x / 3).detach().float().numpy())).to(x.dtype)


def shape_from_data(x):
    return x[x > 0.25].cumsum(0) * len((x < 0).nonzero())


def sign_bits(x):
    whole = torch.int32 if x.dtype == torch.float32 else torch.int16
    return (x.detach().view(whole) & torch.iinfo(whole).max).view(x.dtype) * x


def power_of_two_from_bits(x):
    scale = x.detach().float().abs().amax(1, keepdim=True) / 6
    return x / (scale.view(torch.int32) >> 23 << 23).view(torch.float32)


def out_argument(x):
    out, x = torch.empty(0, dtype=x.dtype), x.detach()
    torch.mm(x, x.T, out=out)
    torch.add(x[0, :6], 0.3, out=out[2])
    return out


def foreach(x):
    parts = [x[:2].detach().clone(), x[2:].detach().clone()]
    torch._foreach_mul_(parts, 0.3)
    torch._foreach_addcmul_(parts, parts, [x[:2].detach(), x[2:].detach()], value=0.1)
    return torch.cat(torch._foreach_div(parts, torch._foreach_norm(parts)))


def dropout_that_is_off(x):
    return F.dropout(x, 0.5, training=False) / 3


def checkpointed(x):
    return torch.utils.checkpoint.checkpoint(lambda y: y.tanh() * y, x, use_reentrant=False)


def autocast(x):
    with torch.autocast("cpu", torch.bfloat16):
        return (x.float() @ x.float().T).float()


def mapped(x):
    return torch.vmap(lambda row: row.dot(row) * row)(x)


FUNCTIONS = [
    *(views, writes_through_views, reads_before_a_write, fills_a_buffer, fills_by_index),
    *(fills_by_mask, mixes_dtypes_in_a_buffer, item, item_as_a_limit, branches, tolist, numpy),
    *(shape_from_data, sign_bits, power_of_two_from_bits, out_argument, foreach),
    *(dropout_that_is_off, checkpointed, autocast, mapped),
]


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_function_passes_against_itself(function, dtype):
    assert check(lambda x: function(x), function, example(dtype, grad=True)).passed == 1


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_slightly_wrong_result_fails(function):
    factor = 1.1 if function is autocast else 1.001
    with pytest.raises(AssertionError, match="is wrong"):
        check(lambda x: function(x) * factor, function, example())


@pytest.mark.parametrize("function", [item, tolist, numpy])
def test_numbers_that_pass_through_python_make_an_estimate(function):
    assert check(lambda x: function(x), function, example()).estimates


def test_elements_that_the_reference_never_writes_may_be_anything():
    def half_filled(x, rest=None):
        out = torch.empty_like(x) if rest is None else torch.full_like(x, rest)
        out[:3] = x[:3] / 3
        return out

    assert check(lambda x: half_filled(x, torch.nan), half_filled, example()).passed == 1
    with pytest.raises(AssertionError):
        check(lambda x: half_filled(x * 1.01, 0.0), half_filled, example())


def test_a_write_to_part_of_an_argument_is_expected_of_the_kernel():
    def reference(x):
        x[1:3, ::2] /= 3

    def kernel(x, rows):
        x[rows, ::2] *= 1 / 3

    assert check(lambda x: kernel(x, slice(1, 3)), reference, example()).passed == 1
    with pytest.raises(AssertionError):
        check(lambda x: kernel(x, slice(1, 4)), reference, example())


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (lambda x: x + torch.randn_like(x), "aten.randn_like"),
        (lambda x: F.dropout(x, 0.5), "aten.bernoulli_"),
        (lambda x: x.abs().multinomial(1), "aten.multinomial"),
    ],
)
def test_a_random_operator_is_named(function, name):
    with pytest.raises(opconform.CannotJudge, match=f"random operator {name}"):
        check(lambda x: x, function, example())


@torch.library.custom_op("opconform_tests::single", mutates_args=())
def single(x: torch.Tensor) -> torch.Tensor:
    return x.float() / 3


@torch.library.custom_op("opconform_tests::third", mutates_args=())
def third(x: torch.Tensor) -> torch.Tensor:
    return x / 3


def test_a_custom_operator_without_float64_is_named():
    with pytest.raises(opconform.CannotJudge, match=r"opconform_tests\.single.*no float64 form"):
        check(lambda x: x / 3, lambda x: single(x), example())


def test_a_custom_operator_with_float64_gets_an_estimate():
    [why] = check(lambda x: x * (1 / 3), lambda x: third(x), example()).estimates
    assert "opconform_tests.third" in why
    with pytest.raises(AssertionError):
        check(lambda x: x * 0.333, lambda x: third(x), example())


def test_a_sparse_tensor_is_refused():
    with pytest.raises(opconform.CannotJudge, match="sparse"):
        check(lambda x: x, lambda x: x.to_sparse().to_dense(), example())


def test_too_many_steps_are_refused(monkeypatch):
    monkeypatch.setattr(record, "MOST_STEPS", 10)
    with pytest.raises(opconform.CannotJudge, match="limit of 10 steps"):
        check(lambda x: x, fills_a_buffer, example())


def test_the_sign_of_a_difference_of_inputs_is_exact():
    def one_sided(p, q):
        return torch.where(p > q, p - q, q - p)

    p, q = torch.tensor([0.5, 0.25], requires_grad=True), torch.tensor([0.5, 0.75])
    with pytest.raises(AssertionError, match="gradient of p: 1 of 2"):
        opconform.check(one_sided, lambda p, q: (p - q).abs(), (p, q), vary=False)


def test_a_compiled_reference_is_recorded_as_it_was_written(capfd):
    reference = torch.compile(lambda x: x.exp() + 1, backend="eager")
    assert opconform.check(lambda x: 1 + x.exp(), reference, (torch.randn(5),), samples=4).passed
    assert not capfd.readouterr().err
