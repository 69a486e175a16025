"""Random numbers that depend on nothing but a text."""

import hashlib
from typing import Any

import numpy as np
from numpy.random.bit_generator import ISeedSequence


def generator(seed: str) -> np.random.Generator:
    return np.random.Generator(np.random.PCG64(_Hashed(seed)))  # type: ignore[arg-type]


class _Hashed(ISeedSequence):
    """A hash needs no further mixing, which is most of the cost of making a generator."""

    def __init__(self, seed: str) -> None:
        self._hash = hashlib.shake_128(seed.encode())

    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> Any:
        word = np.dtype(dtype)
        digest = self._hash.digest(n_words * word.itemsize)
        return np.frombuffer(digest, word.newbyteorder("<")).astype(word)
