"""The random ops, from NumPy's generators. Each draws the same in every run."""

from typing import Any

import numpy as np
import numpy.typing as npt

import opconform

Array = npt.NDArray[Any]

target = opconform.Target("numpy")


def _generator(seed: float | None) -> np.random.Generator:
    return np.random.default_rng(int(np.float32(seed or 0).view(np.uint32)))


@target.kernel("RandomUniform")
def random_uniform(*, shape: Any, dtype: Any, low: float, high: float, seed: Any) -> Array:
    return np.asarray(_generator(seed).uniform(low, high, shape)).astype(dtype)


@target.kernel("RandomUniformLike")
def random_uniform_like(x: Array, *, dtype: Any, low: float, high: float, seed: Any) -> Array:
    dtype = x.dtype if dtype is None else dtype
    return random_uniform(shape=x.shape, dtype=dtype, low=low, high=high, seed=seed)


@target.kernel("RandomNormal")
def random_normal(*, shape: Any, dtype: Any, mean: float, scale: float, seed: Any) -> Array:
    return np.asarray(_generator(seed).normal(mean, scale, shape)).astype(dtype)


@target.kernel("RandomNormalLike")
def random_normal_like(x: Array, *, dtype: Any, mean: float, scale: float, seed: Any) -> Array:
    dtype = x.dtype if dtype is None else dtype
    return random_normal(shape=x.shape, dtype=dtype, mean=mean, scale=scale, seed=seed)


@target.kernel("Bernoulli")
def bernoulli(p: Array, *, dtype: Any, seed: Any) -> Array:
    ones = np.asarray(_generator(seed).binomial(1, p.astype(np.float64), p.shape))
    return ones.astype(p.dtype if dtype is None else dtype)
