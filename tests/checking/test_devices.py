"""What `check` does about devices, as far as a machine without a GPU can tell."""

import pytest

import opconform

torch = pytest.importorskip("torch")


def loss(x, labels):
    """Its operators have rules, estimates and rankings, and each of those makes tensors."""
    smooth = torch.special.i0(x).sum() + x.cummax(1).values.mean()
    return torch.nn.functional.cross_entropy(x.tanh() * 3, labels) + smooth


def example():
    generator = torch.Generator().manual_seed(0)
    x = torch.randn(4, 9, generator=generator, requires_grad=True)
    return x, torch.randint(9, (4,), generator=generator)


def test_the_default_device_changes_nothing():
    arguments = lambda *x: loss(*x), loss, example()
    usual = opconform.check(*arguments, samples=6)
    with torch.device("meta"):
        assert opconform.check(*arguments, samples=6) == usual
    assert usual.passed == 6


def test_it_warns_if_the_reference_allows_no_variation():
    def reference(x, labels):
        assert torch.is_grad_enabled()
        return loss(x, labels)

    with pytest.warns(UserWarning, match="only the example was tried"):
        assert opconform.check(loss, reference, example()).passed == 1


def test_a_probe_brings_over_what_the_reference_keeps_on_another_device():
    from opconform_torch.probes import _KeptOnTheCpu

    class Elsewhere(torch.Tensor):
        is_cpu = False

        def cpu(self):
            return torch.arange(5.0)

    table = torch.zeros(5).as_subclass(Elsewhere)
    with _KeptOnTheCpu():
        table[1] = 7
        assert table[torch.tensor([1, 3])].tolist() == [7, 3]
        assert torch.cat([table, table]).sum() == 32
    assert not table.any()
