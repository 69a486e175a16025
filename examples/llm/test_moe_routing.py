"""Routes each token to its best experts, and gives their weights, which add up to 1."""

import math

import pytest
import torch

import opconform


def reference(logits, top_k):
    weights, experts = logits.float().softmax(-1).topk(top_k)
    return weights / weights.sum(-1, keepdim=True), experts


def route(logits, top_k):
    """Pick the experts by their logits, the last of equals first, and take a softmax of those."""
    experts = logits.argsort(dim=-1, stable=True).flip(-1)[..., :top_k]
    chosen = logits.gather(-1, experts).float()
    weights = torch.exp2((chosen - chosen[..., :1]) * math.log2(math.e))
    return weights / weights.sum(-1, keepdim=True), experts


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
def test_moe_routing(dtype):
    torch.manual_seed(0)
    # Where experts tie, or rounding could change their order, each such choice passes.
    opconform.check(route, reference, (torch.randn(16, 64, dtype=dtype), 4))
