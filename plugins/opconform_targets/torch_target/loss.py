"""PyTorch's loss functions."""

import torch
from torch import Tensor
from torch.nn import functional

import opconform

target = opconform.Target("torch")

_NO_LABEL = torch.iinfo(torch.int64).min  # torch always ignores some label


@target.kernel("NegativeLogLikelihoodLoss")
def nll_loss(
    x: Tensor,
    labels: Tensor,
    weight: Tensor | None = None,
    *,
    ignore_index: int | None,
    reduction: str,
) -> Tensor:
    ignored = _NO_LABEL if ignore_index is None else ignore_index
    return functional.nll_loss(x, labels.long(), weight, ignore_index=ignored, reduction=reduction)


@target.kernel("SoftmaxCrossEntropyLoss")
def cross_entropy(
    x: Tensor,
    labels: Tensor,
    weight: Tensor | None = None,
    *,
    ignore_index: int | None,
    reduction: str,
) -> tuple[Tensor, Tensor]:
    ignored = _NO_LABEL if ignore_index is None else ignore_index
    loss = functional.cross_entropy(
        x, labels.long(), weight, ignore_index=ignored, reduction=reduction
    )
    return loss, functional.log_softmax(x, 1)
