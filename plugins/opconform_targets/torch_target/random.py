"""The random ops, from torch's generators."""

from typing import Any

import torch
from torch import Tensor

import opconform

target = opconform.Target("torch", arrays="torch")


def _generator(seed: float | None, like: Tensor) -> torch.Generator | None:
    return None if seed is None else torch.Generator(like.device).manual_seed(int(seed))


@target.kernel("RandomUniformLike")
def random_uniform_like(x: Tensor, *, dtype: Any, low: float, high: float, seed: Any) -> Tensor:
    return torch.empty_like(x, dtype=dtype).uniform_(low, high, generator=_generator(seed, x))


@target.kernel("RandomNormalLike")
def random_normal_like(x: Tensor, *, dtype: Any, mean: float, scale: float, seed: Any) -> Tensor:
    return torch.empty_like(x, dtype=dtype).normal_(mean, scale, generator=_generator(seed, x))


@target.kernel("Bernoulli")
def bernoulli(p: Tensor, *, dtype: Any, seed: Any) -> Tensor:
    return torch.empty_like(p, dtype=dtype).bernoulli_(p, generator=_generator(seed, p))


@target.kernel("Multinomial")
def multinomial(logits: Tensor, *, dtype: Any, sample_size: int, seed: Any) -> Tensor:
    chances, generator = logits.softmax(1), _generator(seed, logits)
    return torch.multinomial(chances, sample_size, True, generator=generator).to(dtype)


@target.kernel("Dropout")
def dropout(x: Tensor, ratio: Any = None, training_mode: Any = None) -> Any:
    return torch.native_dropout(x, 0.5 if ratio is None else ratio.item(), bool(training_mode))
