import pytest
import torch
from rms_norm import RmsNorm

import opconform

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
SAMPLES = None if DEVICE == "cuda" else 8  # the interpreter takes minutes for the default of 100


def reference(x, weight, eps):
    h = x.float()
    return weight * (h * torch.rsqrt(h.pow(2).mean(-1, keepdim=True) + eps)).to(x.dtype)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16], ids=str)
def test_rms_norm(dtype):
    torch.manual_seed(0)
    x = torch.randn(4, 1000, dtype=dtype, device=DEVICE, requires_grad=True)
    weight = torch.randn(1000, dtype=dtype, device=DEVICE, requires_grad=True)
    opconform.check(RmsNorm.apply, reference, (x, weight, 1e-6), samples=SAMPLES)
