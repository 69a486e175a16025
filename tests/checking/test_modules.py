"""`opconform.check` on modules, whose parameters and buffers count as arguments."""

import copy
import functools

import pytest

import opconform

torch = pytest.importorskip("torch")
nn = torch.nn
check = functools.partial(opconform.check, vary=False)


@pytest.fixture
def x():
    torch.manual_seed(0)
    return torch.randn(6, 8, requires_grad=True)


class MyLinear(nn.Linear):
    def forward(self, x):
        return (x[:, None] * self.weight).sum(-1) + self.bias


def test_the_kernel_gets_the_references_parameters_and_keeps_its_own(x):
    kernel, reference = MyLinear(8, 4), nn.Linear(8, 4)
    before = copy.deepcopy(kernel.state_dict())
    assert check(kernel, reference, (x,)).passed == 1
    assert all(torch.equal(before[name], each) for name, each in kernel.state_dict().items())
    assert kernel.weight.grad is None
    assert reference.weight.grad is None


def test_a_parameters_gradient_is_judged_unless_it_is_frozen(x):
    class Wrong(nn.Linear):
        def forward(self, x):
            return x @ self.weight.T + 2 * self.bias - self.bias.detach()

    reference = nn.Linear(8, 4)
    with pytest.raises(AssertionError, match="gradient of bias"):
        check(Wrong(8, 4), reference, (x,))
    reference.bias.requires_grad_(False)
    assert check(Wrong(8, 4), reference, (x,)).passed == 1


def test_a_parameter_that_the_kernel_lacks_is_no_verdict(x):
    with pytest.raises(
        opconform.CannotJudge, match=r"no parameter bias .* It has: weight \[4, 8\]"
    ):
        check(nn.Linear(8, 4, bias=False), nn.Linear(8, 4), (x,))


class MyBatchNorm(nn.BatchNorm1d):
    correction = 1

    def forward(self, x):
        self.num_batches_tracked += 1
        self.running_mean = self.running_mean.lerp(x.mean(0).detach(), 0.1)
        self.running_var.lerp_(x.var(0, correction=self.correction).detach(), 0.1)
        return (x - x.mean(0)) / (
            x.var(0, correction=0) + self.eps
        ).sqrt() * self.weight + self.bias


def test_batch_norm_in_training_must_update_its_buffers(x):
    kernel, reference = MyBatchNorm(8), nn.BatchNorm1d(8)
    assert check(kernel, reference, (x,)).passed == 1
    kernel.correction = 0
    with pytest.raises(AssertionError, match="argument running_var"):
        check(kernel, reference, (x,))
    for module in (kernel, reference):
        assert not module.num_batches_tracked
        assert not module.running_mean.any()


def test_a_buffer_must_stay_as_it_is_in_eval_mode(x):
    with pytest.raises(AssertionError, match="changed argument running_mean"):
        check(MyBatchNorm(8), nn.BatchNorm1d(8).eval(), (x,))


class TwoLayers(nn.Module):
    def __init__(self, order, tied):
        super().__init__()
        for name in order:
            setattr(self, name, nn.Linear(8, 8, bias=False))
        if tied:
            self.a.weight = self.b.weight

    def forward(self, x):
        return self.a(x) * self.b(x).tanh()


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_tied_weights(x, order):
    assert check(TwoLayers(order, True), TwoLayers("ab", True), (x,)).passed == 1


@pytest.mark.parametrize("tied", [True, False])
def test_weights_that_only_one_side_ties_are_no_verdict(x, tied):
    with pytest.raises(opconform.CannotJudge, match=r"a\.weight and b\.weight are one tensor"):
        check(TwoLayers("ab", tied), TwoLayers("ab", not tied), (x,))


def test_a_module_and_a_function(x):
    module = nn.Linear(8, 4)
    assert check(lambda x: x @ module.weight.T + module.bias, module, (x,)).passed == 1
    assert check(nn.SiLU(), lambda x: x * x.sigmoid(), (x,)).passed == 1


def test_a_compiled_module(x):
    module = nn.Sequential(nn.Linear(8, 4), nn.LayerNorm(4))
    assert check(torch.compile(module, backend="aot_eager"), module, (x,)).passed == 1


@pytest.mark.filterwarnings("ignore:.*torch.jit")
def test_a_scripted_module_is_not_called_wrong(x):
    reference = nn.Linear(8, 4)
    kernel = torch.jit.script(copy.deepcopy(reference))
    with pytest.raises(opconform.CannotJudge, match="wrap it"):
        check(kernel, reference, (x,))
    assert check(lambda *args: kernel(*args), reference, (x,)).passed == 1
