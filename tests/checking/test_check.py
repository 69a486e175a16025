"""`opconform.check` on the example alone, with the arguments that people type first."""

import dataclasses
import functools
import subprocess
import sys

import numpy as np
import pytest

import opconform

torch = pytest.importorskip("torch")
check = functools.partial(opconform.check, vary=False)


def randn(*shape, dtype=torch.float32, grad=False):
    generator = torch.Generator().manual_seed(sum(shape))
    return torch.randn(shape, generator=generator).to(dtype).requires_grad_(grad)


def failure(*arguments, **options):
    with pytest.raises(AssertionError) as raised:
        check(*arguments, **options)
    return str(raised.value)


def rms_norm(x, weight, eps):
    h = x.float()
    h = (h * torch.rsqrt(h.pow(2).mean(-1, keepdim=True) + eps)).to(x.dtype)
    return h if weight is None else weight * h


def fused_rms_norm(x, weight, eps):
    weight = None if weight is None else weight.float()
    return torch.rms_norm(x.float(), x.shape[-1:], weight, eps).to(x.dtype)


def with_backward(backward):
    """Return a kernel for 2 x, with this backward pass."""

    class Double(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            return x + x

        @staticmethod
        def backward(ctx, upstream):
            return backward(upstream)

    return Double.apply


def double(x):
    return 2 * x


def test_importing_opconform_does_not_import_torch():
    code = (
        "import sys, numpy, opconform; opconform.record;"
        "opconform.reference('Same', arrays='torch')(lambda x: x);"
        "opconform.check(numpy.negative, lambda x: -x, (numpy.ones(3),), vary=False);"
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
@pytest.mark.parametrize("has_weight", [True, False])
def test_positional_scalars_and_none(dtype, has_weight):
    weight = randn(64, dtype=dtype, grad=True) if has_weight else None
    args = randn(4, 64, dtype=dtype, grad=True), weight, 1e-6
    summary = check(fused_rms_norm, rms_norm, args)
    assert (summary.passed, summary.refused) == (1, 0)
    assert 0 <= summary.tolerance_used <= 1
    assert "output 0" in failure(lambda x, w, eps: fused_rms_norm(x, w, 0.5), rms_norm, args)


def test_python_floats_reach_both_sides_unrounded():
    seen = []

    def scaled(x, a, *, b):
        seen.extend([a, b])
        return x * a * b

    check(lambda x, a, b: scaled(x, a, b=b), scaled, (randn(5, dtype=torch.half), 0.1), {"b": 0.1})
    assert {(type(each), each) for each in seen} == {(float, 0.1)}


def test_lists_and_dicts_go_in_and_come_out():
    def reference(parts, options):
        return {"sum": sum(parts) * options["scale"], "rest": [parts[0] * options["by"], None]}

    def wrong(parts, options):
        return {**reference(parts, options), "rest": [parts[0], None]}

    def no_gradient(parts, options):
        return reference([parts[0], parts[1].detach()], options)

    args = [randn(3, grad=True), randn(1, 3, grad=True)], {"scale": 0.5, "by": randn(2, 3)[0]}
    assert check(lambda *given: reference(*given), reference, args).passed == 1
    assert "key 'rest', item 0" in failure(wrong, reference, args)
    assert "no gradient of parts[1]" in failure(no_gradient, reference, args)


def test_integer_outputs_are_exact():
    def reference(x):
        return x.max(-1)

    x = randn(6, 9)
    assert check(lambda x: (x.amax(-1), x.argmax(-1)), reference, (x,)).passed == 1
    assert "output 1" in failure(lambda x: (x.amax(-1), x.argmax(-1) + 1), reference, (x,))
    assert "got dtype int32" in failure(lambda x: (x.amax(-1), x.argmax(-1).int()), reference, (x,))


def test_a_half_kernel_with_a_float32_side_output():
    def reference(x):
        return x.softmax(-1), x.float().logsumexp(-1)

    def kernel(x, error=0.0):
        total = x.float().exp().sum(-1, keepdim=True)
        return (x.float().exp() / total).half(), total.log()[:, 0] + error

    x = randn(4, 33, dtype=torch.half, grad=True)
    assert check(kernel, reference, (x,)).passed == 1
    assert "output 1" in failure(functools.partial(kernel, error=0.05), reference, (x,))


def test_a_wrong_or_missing_gradient_is_named():
    x = randn(4, 8, grad=True)
    assert check(with_backward(lambda g: g + g), double, (x,)).passed == 1
    assert "gradient of x: 32 of 32" in failure(with_backward(lambda g: 2.001 * g), double, (x,))
    assert "no gradient of x" in failure(with_backward(lambda g: None), double, (x,))
    assert "has no backward pass" in failure(lambda x: 2 * x.detach(), double, (x,))
    assert "ZeroDivisionError" in failure(with_backward(lambda g: 1 / 0), double, (x,))


def test_an_output_that_requires_grad_by_a_closure():
    weight = randn(8, grad=True)
    assert check(lambda x: weight * x, lambda x: x * weight, (randn(2, 8),)).passed == 1
    assert weight.grad is None


def test_an_argument_that_is_no_leaf():
    assert check(lambda x: x + x, double, (randn(8, grad=True).exp(),)).passed == 1


def store(cache, slots, values):
    cache[slots] = values


def test_a_kernel_that_returns_nothing():
    def kernel(cache, slots, values):
        cache.index_copy_(0, slots, values)

    def clearing(cache, slots, values):
        kernel(cache.zero_(), slots, values)

    args = randn(6, 4), torch.tensor([4, 1]), randn(2, 4)
    assert check(kernel, store, args).passed == 1
    assert check(lambda cache, *rest: cache.index_copy_(0, *rest), store, args).passed == 1
    assert "argument cache: 16 of 24" in failure(clearing, store, args)
    assert "argument cache: 8 of 24" in failure(lambda *given: None, store, args)


def test_an_in_place_function_that_returns_its_argument():
    def reference(x):
        return x.mul_(2)

    assert check(lambda x: x.add_(x), reference, (randn(5, grad=True),)).passed == 1
    assert check(lambda x: (x.add_(x), None)[1], reference, (randn(5),)).passed == 1
    assert "argument x" in failure(lambda x: x + x, reference, (randn(5),))


def test_an_argument_that_is_reshaped_in_place():
    def reference(x):
        x.unsqueeze_(0).mul_(2)

    assert check(lambda x: reference(x), reference, (randn(5),)).passed == 1


def test_the_gradient_through_an_argument_that_is_written_and_not_returned():
    def reference(x):
        x.mul_(2)

    def kernel(x):
        x.add_(x.detach())

    with pytest.raises(AssertionError, match="gradient of x"):
        check(kernel, reference, (randn(5, grad=True),))


def test_a_tensor_in_a_dataclass_is_not_the_kernels_to_change():
    state = dataclasses.make_dataclass("State", ["x"])(randn(5))
    with pytest.raises(AssertionError, match="changed"):
        check(lambda state: state.x.mul_(2), lambda state: 2 * state.x, (state,))
    assert torch.equal(state.x, randn(5))


@pytest.fixture(params=["host", "copied"])
def memory(request, monkeypatch):
    """`copied` takes a device's path, with the CPU for the device."""
    from opconform.buffers.libraries import Torch

    if request.param == "copied":
        monkeypatch.setattr(Torch, "tensor", Torch.copy_to_device)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize(
    "view",
    [lambda x: x.T, lambda x: x[:, 1:4], lambda x: x[::2], lambda x: x[:1].expand(4, 6)],
    ids=["transposed", "sliced", "strided", "broadcast"],
)
def test_arguments_keep_their_strides(memory, view, dtype):
    def ignoring_strides(x):
        return 2 * x.as_strided(x.shape, (x.shape[1], 1)) if x.stride(0) else 3 * x

    x, seen = view(randn(4, 6, dtype=dtype, grad=True)), []
    check(lambda x: seen.append(x.stride()) or x + x, double, (x,))
    assert seen == [x.stride()]
    if dtype == torch.float32 and x.stride() == (1, 6):
        assert "wrong" in failure(ignoring_strides, double, (x.detach(),))


def test_aliased_arguments_share_memory(memory):
    def reference(out, x):
        out.copy_(x.flip(0).clone())

    def overwriting(out, x):
        for index in range(len(x)):
            out[index] = x[-1 - index]

    x = randn(6)
    assert check(overwriting, reference, (torch.zeros(6), x)).passed == 1
    assert check(lambda out, x: reference(out, x), reference, (x, x)).passed == 1
    assert "argument out" in failure(overwriting, reference, (x, x))


def test_slices_of_one_tensor_get_a_gradient_each(memory):
    q, k = randn(4, 16, grad=True).chunk(2, -1)
    assert check(lambda q, k: (k @ q.T).T, lambda q, k: q @ k.T, (q, k)).passed == 1
    wrong = failure(lambda q, k: q @ (2 * k - k.detach()).T, lambda q, k: q @ k.T, (q, k))
    assert "gradient of k" in wrong


def test_the_callers_tensors_are_untouched():
    x, y = randn(5), randn(1, 5, grad=True)
    state = torch.get_rng_state()
    check(lambda x, y: x.add_(x) * y, lambda x, y: x.mul_(2) * y, (x, y))
    assert torch.equal(x, randn(5))
    assert (x._version, y.grad) == (0, None)
    assert torch.equal(state, torch.get_rng_state())


@pytest.mark.parametrize("scratch", [["x"], [0], "x"])
def test_scratch_allows_an_argument_to_be_overwritten(memory, scratch):
    def kernel(x):
        return x.mul_(2).clone()

    message = failure(kernel, double, (randn(5),))
    assert "changed argument x" in message
    assert "scratch=['x']" in message
    assert check(kernel, double, (randn(5),), scratch=scratch).passed == 1


def test_scratch_allows_the_upstream_gradient_to_be_overwritten(memory):
    kernel, args = with_backward(lambda g: g.mul_(2)), (randn(5, grad=True),)
    assert "scratch=['grad']" in failure(kernel, double, args)
    assert check(kernel, double, args, scratch=["grad"]).passed == 1


@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode])
def test_without_grad_mode_only_the_forward_pass_is_judged(mode):
    x = randn(4, 8, grad=True)
    with mode():
        assert check(lambda x: 2 * x.detach(), double, (x,)).passed == 1
        assert check(fused_rms_norm, rms_norm, (randn(4, 8), randn(8), 1e-6)).passed == 1
        assert "wrong" in failure(lambda x: 2.01 * x, double, (x,))
        assert not torch.is_grad_enabled()


def test_tensors_that_were_made_in_inference_mode():
    with torch.inference_mode():
        x = randn(5)
    assert check(lambda x: x.add_(x), lambda x: x.mul_(2), (x,)).passed == 1


def test_autocast_applies_to_both_sides():
    args = randn(8, 32, grad=True), randn(16, 32, grad=True)
    linear = torch.nn.functional.linear
    with torch.autocast("cpu", torch.bfloat16):
        assert check(lambda x, w: x.bfloat16() @ w.bfloat16().T, linear, args).passed == 1
        assert "wrong" in failure(lambda x, w: 1.2 * x @ w.T, linear, args)


def test_a_failure_names_the_declaration_that_would_excuse_it():
    def tf32(a, b):
        a, b = ((x.view(torch.int32) & -8192).view(torch.float32) for x in (a, b))
        return a @ b

    def rough_tanh(x):
        return x.tanh() * (1 - 2**-12)

    args = randn(8, 32), randn(32, 9)
    assert "it would pass with compute='tf32'" in failure(tf32, torch.matmul, args)
    assert check(tf32, torch.matmul, args, compute="tf32").passed == 1
    assert "it would pass with fast_math=True" in failure(rough_tanh, torch.tanh, args[:1])
    assert check(rough_tanh, torch.tanh, args[:1], fast_math=True).passed == 1
    message = failure(lambda a, b: 2 * a @ b, torch.matmul, args)
    assert "no declaration of lower precision" in message
    assert "reference: run as it is" in message


def test_a_written_tolerance_replaces_the_derived_one():
    def kernel(x):
        return 2.001 * x

    args = (randn(9, grad=True),)
    assert check(kernel, double, args, tolerance={"rtol": 1e-3}).passed == 1
    assert "wrong" in failure(kernel, double, args, tolerance={"ulp": 4})
    assert "wrong" in failure(
        lambda x: x.double().exp().float() + 2e-7, torch.exp, args, tolerance="exact"
    )
    with pytest.raises(opconform.CannotJudge, match="all zeros"):
        check(kernel, double, args, tolerance={"atol": 100})


def test_numpy_arguments():
    def reference(x, scale, *, axis):
        return (x * scale).sum(axis), x.argmax(axis)

    def kernel(x, scale, axis):
        assert not x.flags.c_contiguous
        return x.sum(axis) * np.float32(scale), x.argmax(axis)

    x = np.random.default_rng(0).standard_normal((4, 9), np.float32)[::-1].T
    assert check(kernel, reference, (x, 0.1), {"axis": 0}).passed == 1
    wrong = failure(lambda x, s, axis: kernel(x, 0.1001, axis), reference, (x, 0.1), {"axis": 0})
    assert "output 0" in wrong


def test_numpy_arguments_that_are_updated_in_place():
    def reference(y, x):
        y += 3 * x

    y, x = np.random.default_rng(0).standard_normal((2, 9), np.float32).copy()
    before = y.copy()
    assert check(lambda y, x: np.add(y, x + x + x, out=y), reference, (y, x)).passed == 1
    assert "argument y" in failure(lambda y, x: np.add(y, x, out=y), reference, (y, x))
    assert (y == before).all()


def test_numpy_functions_that_return_dicts_none_and_numbers():
    def reference(x):
        return {"mean": x.astype(np.float32).mean(0), "none": None}, (x + x, x[0]), None, x.size

    x = np.random.default_rng(0).standard_normal((4, 9)).astype(np.float16)
    assert check(lambda x: reference(x), reference, (x,)).passed == 1
    assert "key 'mean'" in failure(lambda x: reference(x + 0.1), reference, (x,))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"args": randn(3)}, TypeError, r"such as \(x,\)"),
        ({"kernel": double}, ValueError, "is the reference"),
        ({"scratch": ["y"]}, ValueError, "unknown argument 'y'"),
        ({"scratch": [1]}, ValueError, "no argument at position 1"),
        ({"compute": "float12"}, ValueError, "unknown dtype"),
        ({"tolerance": 1e-3}, ValueError, "tolerance must be"),
        ({"reference": lambda x: x @ x.T[:2]}, opconform.CannotJudge, "the reference raised"),
        ({"reference": lambda x, y: x}, opconform.CannotJudge, "missing 1 required"),
        ({"reference": torch.rand_like}, opconform.CannotJudge, "random operator"),
        ({"reference": lambda x: None}, opconform.CannotJudge, "returns nothing"),
    ],
)
def test_bad_arguments_are_no_verdict(options, error, words):
    given = {"kernel": lambda x: x + x, "reference": double, "args": (randn(3, 3),), **options}
    with pytest.raises(error, match=words):
        check(**given)


def test_a_gradient_that_is_not_judged_gives_a_warning():
    args = torch.randn(4), torch.randn(4, dtype=torch.complex64, requires_grad=True)
    with pytest.warns(UserWarning, match="gradient of z is not judged"):
        opconform.check(lambda x, z: z.abs() * x, lambda x, z: x * z.abs(), args, vary=False)


def test_an_empty_complex_result_has_a_backward_pass():
    def both(a, b):
        return torch.complex(a[:0], b[:0]), a * b

    assert check(lambda a, b: both(a, b), both, [randn(3, grad=True)] * 2).passed == 1
