"""An AdamW step that updates a parameter and its two moments in place, in one pass."""

import math

import pytest
import torch

import opconform


def reference(param, grad, m, v, step, lr=0.01, beta1=0.9, beta2=0.999, eps=1e-8, decay=0.0):
    param.mul_(1 - lr * decay)
    m.lerp_(grad.float(), 1 - beta1)
    v.mul_(beta2).addcmul_(grad.float(), grad.float(), value=1 - beta2)
    param.sub_(lr * (m / (1 - beta1**step)) / ((v / (1 - beta2**step)).sqrt() + eps))


def fused_adamw(param, grad, m, v, step, lr=0.01, beta1=0.9, beta2=0.999, eps=1e-8, decay=0.0):
    """Fold both bias corrections into the step size and `eps`, and round the parameter once."""
    root, p, g = math.sqrt(1 - beta2**step), param.float(), grad.float()
    m.copy_(beta1 * m + (1 - beta1) * g)
    v.copy_(beta2 * v + (1 - beta2) * g * g)
    param.copy_(p - lr * (decay * p + root / (1 - beta1**step) * m / (v.sqrt() + eps * root)))


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
def test_optimizer_step(dtype):
    torch.manual_seed(0)
    param, grad = (torch.randn(32, 64, dtype=dtype) for _ in range(2))
    m, v = torch.zeros(32, 64), torch.zeros(32, 64)
    # The variations move the moments and `decay` off zero, and keep `v` positive.
    opconform.check(fused_adamw, reference, (param, grad, m, v, 3))
