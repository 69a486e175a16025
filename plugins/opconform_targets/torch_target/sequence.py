"""ConcatFromSequence, as torch's `cat` and `stack` of a list."""

import torch

import opconform

target = opconform.Target("torch", arrays="torch")


@target.kernel("ConcatFromSequence")
def concat_from_sequence(
    sequence: list[torch.Tensor], *, axis: int, new_axis: bool
) -> torch.Tensor:
    return torch.stack(sequence, axis) if new_axis else torch.cat(sequence, axis)
