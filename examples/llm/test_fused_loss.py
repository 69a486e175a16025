"""Cross-entropy that makes its gradient in the forward pass, a block of classes at a time."""

import pytest
import torch
import torch.nn.functional as F

import opconform


def reference(logits, targets, ignore_index=-100):
    return F.cross_entropy(logits.float(), targets, ignore_index=ignore_index, reduction="none")


class FusedLoss(torch.autograd.Function):
    @staticmethod
    def forward(ctx, logits, targets, ignore_index):
        top, total = torch.full(targets.shape, torch.finfo(torch.float32).min), 0.0
        for block in logits.float().split(512, -1):
            old, top = top, torch.maximum(top, block.amax(-1))
            total = total * (old - top).exp() + (block - top[:, None]).exp().sum(-1)
        shifted, counts = logits.float() - top[:, None], targets != ignore_index
        is_target = torch.arange(logits.shape[-1]) == targets[:, None]
        gradient = shifted.exp() / total[:, None] - is_target.float()
        ctx.save_for_backward(gradient.where(counts[:, None], 0))
        return (total.log() - shifted.where(is_target, 0).sum(-1)).where(counts, 0)

    @staticmethod
    def backward(ctx, upstream):
        return ctx.saved_tensors[0] * upstream[:, None], None, None


def fused_loss(logits, targets, ignore_index=-100):
    return FusedLoss.apply(logits, targets, ignore_index)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
def test_fused_loss(dtype):
    torch.manual_seed(0)
    logits = torch.randn(8, 1024, dtype=dtype, requires_grad=True)
    # No target is -100 here. The variations put it in, because the reference compares with it.
    opconform.check(fused_loss, reference, (logits, torch.randint(1024, (8,))))
