"""Attention of one query for each sequence, over a cache of pages: [page, slot, head, size]."""

import math

import torch

import opconform

target = opconform.Target("paged", arrays="torch")


@opconform.reference("PagedDecode", arrays="torch")
def reference(q, k_cache, v_cache, block_table, lengths):
    out = []
    for query, pages, length in zip(q, block_table, lengths.tolist(), strict=True):
        k, v = (cache[pages].flatten(0, 1)[:length] for cache in (k_cache, v_cache))
        scores = torch.einsum("hd,nhd->hn", query, k) / math.sqrt(q.shape[-1])
        out.append(torch.einsum("hn,nhd->hd", scores.softmax(-1), v))
    return torch.stack(out)


@target.kernel("PagedDecode")
def paged_decode(q, k_cache, v_cache, block_table, lengths):
    """Take a page of every sequence at a time, and mask the slots that lie past its length."""
    page_size = k_cache.shape[1]
    top, total, out = torch.tensor(torch.finfo(torch.float32).min), 0.0, 0.0
    for number in range(math.ceil(lengths.max() / page_size)):
        is_used = (number * page_size + torch.arange(page_size) < lengths[:, None])[..., None]
        k, v = (cache[block_table[:, number]].float() for cache in (k_cache, v_cache))
        scores = (q[:, None].float() * k).sum(-1) / math.sqrt(q.shape[-1])
        scores = scores.where(is_used, -math.inf)
        old, top = top, torch.maximum(top, scores.amax(1))
        weights, decay = (scores - top[:, None]).exp(), (old - top).exp()
        total = total * decay + weights.sum(1)
        # An unused slot may hold NaN, which a weight of 0 would not remove.
        out = out * decay[..., None] + (weights[..., None] * v.where(is_used[..., None], 0)).sum(1)
    return (out / total[..., None]).to(q.dtype)
