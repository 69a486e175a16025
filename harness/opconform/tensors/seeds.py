"""Random numbers that depend on nothing but a text."""

import hashlib

import numpy as np


def generator(seed: str) -> "np.random.Generator":
    digest = hashlib.blake2b(seed.encode(), digest_size=16).digest()
    return np.random.Generator(np.random.PCG64(np.frombuffer(digest, "<u4").astype(np.uint32)))
