"""Paged decode from one example. paged_decode.cases.yaml tests the same kernel from a case file."""

import pytest
import torch
from paged_decode import paged_decode, reference

import opconform


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16], ids=str)
def test_paged_decode(dtype):
    torch.manual_seed(0)
    q = torch.randn(3, 2, 32, dtype=dtype)
    k_cache, v_cache = torch.randn(2, 24, 16, 2, 32, dtype=dtype)
    block_table = torch.randperm(24, dtype=torch.int32)[:12].view(3, 4)
    lengths = torch.tensor([23, 50, 7], dtype=torch.int32)
    # The pages stay distinct and the lengths within them. Unused slots get NaN.
    opconform.check(paged_decode, reference, (q, k_cache, v_cache, block_table, lengths))
