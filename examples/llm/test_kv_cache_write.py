"""Writes each token's key and value to its slot of a paged cache. Slot -1 marks padding."""

import pytest
import torch

import opconform


def reference(key, value, k_cache, v_cache, slots):
    is_token = slots >= 0
    for new, cache in ((key, k_cache), (value, v_cache)):
        page_size = cache.shape[1]
        cache[slots[is_token] // page_size, slots[is_token] % page_size] = new[is_token]


def write_cache(key, value, k_cache, v_cache, slots):
    # Programs run in any order, so this one would differ if a slot were repeated.
    for token, slot in reversed(list(enumerate(slots.tolist()))):
        if slot >= 0:
            place = divmod(slot, k_cache.shape[1])
            k_cache[place], v_cache[place] = key[token], value[token]


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
def test_kv_cache_write(dtype):
    torch.manual_seed(0)
    key, value = (torch.randn(6, 2, 32, dtype=dtype) for _ in range(2))
    k_cache, v_cache = (torch.randn(4, 16, 2, 32, dtype=dtype) for _ in range(2))
    # The reference writes to the caches, so they are outputs. The variations add slots of -1.
    opconform.check(write_cache, reference, (key, value, k_cache, v_cache, torch.randperm(64)[:6]))
