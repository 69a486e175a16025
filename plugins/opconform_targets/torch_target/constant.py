"""ConstantOfShape, as torch's `full`."""

import torch

import opconform

target = opconform.Target("torch", arrays="torch")


@target.kernel("ConstantOfShape")
def constant_of_shape(shape: torch.Tensor, *, value: torch.Tensor | None) -> torch.Tensor:
    element = torch.zeros(1) if value is None else value
    return torch.full(shape.tolist(), element.item(), dtype=element.dtype, device=shape.device)
