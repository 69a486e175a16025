"""Part 2 of the third batch of reported bugs."""

import math

import torch
import torch.nn.functional as F

from .common import (
    BF16,
    F16,
    F32,
    INF,
    dense_strides,
    integers,
    normals,
    online_softmax_product,
    problem,
    tiled_matmul,
)


def running_maximum_reference(x):
    return tuple(x.cummax(-1))


def running_maximum_trigger():
    (x,) = normals(F32, (4, 16))
    x[1, 5] = math.nan
    return (x,)


@problem(
    report="flagos-ai/FlagGems#790",
    cause="The scan's comparison makes no case of NaN, so a NaN is not carried forward.",
    reference=running_maximum_reference,
    example=lambda: normals(F32, (16, 64)),
    trigger=running_maximum_trigger,
)
def running_maximum_nan(bug):
    def kernel(x):
        length = x.shape[-1]
        best, winner = x.clone(), torch.arange(length).expand(x.shape).clone()
        for shift in (2**level for level in range((length - 1).bit_length())):
            earlier, later = best[..., :-shift], best[..., shift:]
            stays = earlier > later
            if not bug:
                stays |= earlier.isnan() & ~later.isnan()
            for scanned in (best, winner):
                scanned[..., shift:] = torch.where(
                    stays, scanned[..., :-shift], scanned[..., shift:]
                )
        return best, winner

    return kernel


def largest(x, count):
    """Mark the largest entries along the last axis. Of equal ones, the first wins."""
    order = x.argsort(dim=-1, descending=True, stable=True)
    return torch.zeros_like(x, dtype=torch.bool).scatter(-1, order[..., :count], True)


def grouped_routing_reference(logits, bias, *, groups=4, top_groups=2, top_k=4):
    """Return each token's weight for every expert, which is 0 for those that are not chosen."""
    scores = logits.float().sigmoid()
    biased = (scores + bias.float()).unflatten(1, (groups, -1))
    allowed = largest(biased.topk(2).values.sum(-1), top_groups)
    weights = scores * largest(biased.masked_fill(~allowed[..., None], -INF).flatten(1), top_k)
    return weights / weights.sum(-1, keepdim=True)


def grouped_routing_arguments(shift):
    logits, bias = normals(F32, (16, 32), (32,))
    return logits, bias + shift


@problem(
    report="vllm-project/vllm#13474",
    cause="Experts outside the chosen groups get the score 0, which beats a negative score within.",
    reference=grouped_routing_reference,
    example=lambda: grouped_routing_arguments(0),
    trigger=lambda: grouped_routing_arguments(-3),
)
def grouped_routing_zero_mask(bug):
    def pick(x, count):
        chosen = torch.zeros_like(x, dtype=torch.bool)
        for _ in range(count):
            chosen.scatter_(-1, x.masked_fill(chosen, -INF).argmax(-1, keepdim=True), True)
        return chosen

    def kernel(logits, bias, *, groups=4, top_groups=2, top_k=4):
        size = len(bias) // groups
        assert logits.shape[1] == len(bias) == groups * size and size >= 2
        assert 0 < top_groups <= groups and 0 < top_k <= top_groups * size
        scores = logits.float().sigmoid()
        biased = scores + bias.float()
        merits = [torch.where(pick(part, 2), part, 0).sum(-1) for part in biased.split(size, 1)]
        allowed = pick(torch.stack(merits, 1), top_groups).repeat_interleave(size, 1)
        weights = scores * pick(torch.where(allowed, biased, 0 if bug else -INF), top_k)
        return weights * (1 / weights.sum(-1, keepdim=True))

    return kernel


def expert_sum_reference(outputs, experts):
    """Sum each token's slots. The expert -1 marks a slot that nothing was written to."""
    return outputs.masked_fill(experts[..., None] == -1, 0).sum(1)


def expert_sum_arguments(lowest):
    return *normals(BF16, (16, 4, 64)), integers(lowest, 8, 16, 4, dtype=torch.int32)


@problem(
    report="vllm-project/vllm#46408",
    cause="The sum over a token's experts takes in the unwritten slots, whose expert is -1.",
    reference=expert_sum_reference,
    example=lambda: expert_sum_arguments(0),
    trigger=lambda: expert_sum_arguments(-1),
)
def expert_sum_invalid_slots(bug):
    def kernel(outputs, experts):
        assert outputs.ndim == 3 and experts.shape == outputs.shape[:2]
        total = torch.zeros(len(outputs), outputs.shape[2])
        for slot in range(experts.shape[1]):
            part = outputs[:, slot].float()
            total += part if bug else torch.where(experts[:, slot, None] != -1, part, 0)
        return total.to(outputs.dtype)

    return kernel


def window_decode_reference(q, k, v, lengths, *, radius=31):
    """Attend from the last token of each sequence to itself and the `radius` keys before it."""
    out = []
    for index, length in enumerate(lengths.tolist()):
        keys, values = (x[index, :, :length][:, -radius - 1 :] for x in (k, v))
        scores = q[index, :, None] @ keys.mT * q.shape[-1] ** -0.5
        out.append((scores.softmax(-1) @ values)[:, 0])
    return torch.stack(out)


def window_decode_arguments():
    return *normals(F16, (2, 4, 32), (2, 4, 64, 32), (2, 4, 64, 32)), torch.tensor([64, 48])


def window_decode_kernel(tiles):
    """Make that attention from `tiles`, which yields one sequence's scores and values."""

    def kernel(q, k, v, lengths, *, radius=31):
        assert k.shape == v.shape and q.shape == (*k.shape[:2], k.shape[3]) and radius > 0
        assert lengths.shape == q.shape[:1] and ((lengths > 0) & (lengths <= k.shape[2])).all()
        queries, out = q.float()[:, :, None] * q.shape[-1] ** -0.5, []
        for index, length in enumerate(lengths.tolist()):
            keys, values = (x[index, :, :length].float() for x in (k, v))
            out.append(online_softmax_product(tiles(queries[index], keys, values, radius))[:, 0])
        return torch.stack(out).to(q.dtype)

    return kernel


def freed_values_trigger():
    q, k, v, lengths = window_decode_arguments()
    v[1, :, :16] = math.nan
    return q, k, v, lengths


@problem(
    report="vllm-project/vllm#30887",
    cause="Values before the window get weight 0 but are still loaded, and may hold NaN.",
    reference=window_decode_reference,
    example=window_decode_arguments,
    trigger=freed_values_trigger,
)
def window_freed_values(bug):
    def tiles(query, keys, values, radius):
        first = max(keys.shape[1] - 1 - radius, 0)
        for start in range(first // 32 * 32, keys.shape[1], 32):
            key, value = (x[:, start : start + 32] for x in (keys, values))
            before = start + torch.arange(key.shape[1]) < first
            scores = tiled_matmul(query, key.mT).masked_fill(before, -INF)
            yield scores, value if bug else value.masked_fill(before[:, None], 0)

    return window_decode_kernel(tiles)


@problem(
    report="sgl-project/sglang#32087",
    cause="The window's radius is taken for its count of keys, so the oldest key is dropped.",
    reference=window_decode_reference,
    example=window_decode_arguments,
    trigger=window_decode_arguments,
)
def window_one_key_short(bug):
    def tiles(query, keys, values, radius):
        count = min(keys.shape[1], radius if bug else radius + 1)
        for indices in torch.arange(keys.shape[1] - count, keys.shape[1]).split(32):
            yield tiled_matmul(query, keys[:, indices].mT), values[:, indices]

    return window_decode_kernel(tiles)


def top_k_mask_reference(logits, *, k=8):
    logits.masked_fill_(logits < logits.topk(k).values[:, -1:], -INF)


@problem(
    report="vllm-project/vllm#42684",
    cause="Rows are taken to lie a vocabulary apart, and the caller passes a slice of padded ones.",
    reference=top_k_mask_reference,
    example=lambda: normals(F32, (8, 256)),
    trigger=lambda: (normals(F32, (8, 256))[0][:, :246],),
)
def top_k_mask_row_stride(bug):
    def kernel(logits, *, k=8):
        assert logits.ndim == 2 and 0 < k <= logits.shape[1]
        rows = logits.as_strided(logits.shape, dense_strides(logits.shape)) if bug else logits
        best = rows[:, :0]
        for tile in rows.split(128, 1):
            best = torch.cat([best, tile], 1).sort(descending=True).values[:, :k]
        for tile in rows.split(128, 1):
            tile.copy_(torch.where(tile < best[:, -1:], -INF, tile))

    return kernel


def lion_reference(param, grad, momentum, *, lr=1e-4, beta1=0.9, beta2=0.99, weight_decay=0.0):
    direction = (beta1 * momentum.float() + (1 - beta1) * grad.float()).sign()
    param.copy_(param.float() * (1 - lr * weight_decay) - lr * direction)
    momentum.copy_(beta2 * momentum.float() + (1 - beta2) * grad.float())


@problem(
    report="bitsandbytes-foundation/bitsandbytes#1992",
    cause="Lion's weight decay is added to the gradient, where it should shrink the parameter.",
    reference=lion_reference,
    example=lambda: normals(F32, (32, 32), (32, 32), (32, 32)),
    trigger=lambda: normals(F32, (32, 32), (32, 32), (32, 32)),
    trigger_settings={"weight_decay": 0.1},
)
def lion_coupled_decay(bug):
    def kernel(param, grad, momentum, *, lr=1e-4, beta1=0.9, beta2=0.99, weight_decay=0.0):
        assert param.shape == grad.shape == momentum.shape
        assert param.is_contiguous() and momentum.is_contiguous()
        for blocks in zip(
            *(x.reshape(-1).split(256) for x in (param, grad, momentum)), strict=True
        ):
            p, g, m = (block.float() for block in blocks)
            if bug:
                g = g + weight_decay * p
            else:
                p = p * (1 - lr * weight_decay)
            blocks[0].copy_(p - lr * (m * beta1 + g * (1 - beta1)).sign())
            blocks[2].copy_(m * beta2 + g * (1 - beta2))

    return kernel


def patches_reference(x, *, size=2, stride=2):
    return F.unfold(x, size, stride=stride).mT


@problem(
    report="ggml-org/llama.cpp#18180",
    cause="One workgroup for each channel of each image overflows the limit of 65535 workgroups.",
    reference=patches_reference,
    example=lambda: normals(F32, (2, 4, 16, 16)),
    trigger=lambda: normals(F32, (48, 1536, 2, 2)),
)
def patches_workgroup_count(bug):
    def kernel(x, *, size=2, stride=2):
        assert x.ndim == 4 and 0 < size <= min(x.shape[2:]) and stride > 0
        planes = x.flatten(0, 1)
        height, width = ((side - size) // stride + 1 for side in x.shape[2:])
        out = x.new_zeros(len(planes), height, width, size, size)
        # The first wrong element in the report is where a count that wraps at 16 bits would end.
        launched = len(planes) % 65536 if bug else len(planes)
        for i in range(size):
            for j in range(size):
                tap = planes[:launched, i::stride, j::stride]
                out[:launched, :, :, i, j] = tap[:, :height, :width]
        return out.reshape(*x.shape[:2], height * width, size * size).transpose(1, 2).flatten(2)

    return kernel


PROBLEMS = [
    running_maximum_nan,
    grouped_routing_zero_mask,
    expert_sum_invalid_slots,
    window_freed_values,
    window_one_key_short,
    top_k_mask_row_stride,
    lion_coupled_decay,
    patches_workgroup_count,
]
