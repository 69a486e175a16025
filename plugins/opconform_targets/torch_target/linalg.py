"""PyTorch's factorizations."""

from typing import Any

import torch

import opconform

target = opconform.Target("torch")


@target.kernel("Det", dtypes=["float32", "float64"])
def det(x: torch.Tensor) -> Any:
    return torch.linalg.det(x)
