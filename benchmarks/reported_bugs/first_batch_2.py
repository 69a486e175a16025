"""Part 2 of the first batch of reported bugs."""

import math

import torch
import torch.nn.functional as F

from .common import (
    BF16,
    F16,
    F32,
    dense_strides,
    four_bit_kernel,
    four_bit_reference,
    integers,
    load,
    memory,
    nibble_pairs,
    normalized,
    normalized_backward,
    normals,
    padded,
    problem,
    shuffled,
    tiled_matmul,
    tiled_sum,
)


@problem(
    report="bitsandbytes-foundation/bitsandbytes#1721",
    cause="A thread packs two bytes in blocks over 512, and does not clear the first in between.",
    reference=four_bit_reference,
    example=lambda: normals(F16, (64, 64)),
    trigger=lambda: normals(F16, (64, 64)),
    trigger_settings={"blocksize": 1024},
)
def four_bit_stale_byte(bug):
    def pack(scaled):
        packed = nibble_pairs(scaled)
        if bug and scaled.shape[1] > 512:
            packed[:, 1::2] |= packed[:, ::2]
        return packed

    return four_bit_kernel(pack)


def block_scaled_reference(x, codes, exponents):
    weight = codes * (exponents.float() - 127).exp2().repeat_interleave(32, 1)
    return (x.float() @ weight.T).to(x.dtype)


def block_scaled_arguments(inner):
    exponents = integers(122, 128, 16, inner // 32, dtype=torch.uint8)
    return *normals(BF16, (8, inner)), integers(-4, 5, 16, inner, dtype=torch.int8), exponents


@problem(
    report="vllm-project/vllm#47303",
    cause="The last tile loads its scales without a mask, and a stray byte of 0xff means NaN.",
    reference=block_scaled_reference,
    example=lambda: block_scaled_arguments(256),
    trigger=lambda: block_scaled_arguments(160),
)
def block_scales_past_the_end(bug):
    def kernel(x, codes, exponents):
        assert x.shape[1] == codes.shape[1] == 32 * exponents.shape[1]
        raw = padded(exponents, 4)
        if bug:
            raw = load(exponents, raw.shape, exponents.stride(), beyond=255)
        scales = (raw.float() - 127).exp2().masked_fill(raw == 255, math.nan)
        weight = (padded(codes, 128).unflatten(1, (-1, 32)) * scales[..., None]).flatten(1)
        return tiled_matmul(padded(x, 128), weight.T, 128).to(x.dtype)

    return kernel


def scale_reference(x, factor):
    return x * factor


@problem(
    report="pytorch/pytorch#191929",
    cause="A scalar tensor is read from the start of its memory, without its offset.",
    reference=scale_reference,
    example=lambda: normals(F32, (16, 16), ()),
    trigger=lambda: (*normals(F32, (2, 2)), torch.tensor([9.0, 2.0, 7.0])[1]),
)
def scalar_storage_offset(bug):
    def kernel(x, factor):
        assert factor.ndim == 0
        value = memory(factor)[0 if bug else factor.storage_offset()].float()
        blocks = [block.float() * value for block in x.flatten().split(64)]
        return torch.cat(blocks).reshape(x.shape).to(x.dtype)

    return kernel


@problem(
    report="bitsandbytes-foundation/bitsandbytes#1160",
    cause="For blocks of 4096, the launch names the 8-bit variant of the kernel.",
    reference=four_bit_reference,
    example=lambda: normals(F16, (64, 64)),
    trigger=lambda: normals(F16, (64, 64)),
    trigger_settings={"blocksize": 4096},
)
def four_bit_wrong_variant(bug):
    def pack(scaled):
        if bug and scaled.shape[1] == 4096:
            return (scaled[:, :2048] * (127 / 7) + 128).round().to(torch.uint8)
        return nibble_pairs(scaled)

    return four_bit_kernel(pack)


def group_norm_reference(x, weight, bias, *, groups=4, eps=1e-6):
    return F.group_norm(x, groups, weight, bias, eps)


@problem(
    report="linkedin/Liger-Kernel#1375",
    cause="The backward sizes a channel by the last axis alone, overruns its buffer, and raises.",
    reference=group_norm_reference,
    example=lambda: normals(F32, (2, 8, 32), (8,), (8,)),
    trigger=lambda: normals(F32, (2, 8, 4, 4), (8,), (8,)),
    backward=True,
)
def group_norm_backward_rank(bug):
    class GroupNorm(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, weight, bias, groups, eps):
            unit, factor = normalized(x.reshape(len(x), groups, -1), eps)
            unit = unit.reshape(*x.shape[:2], -1)
            ctx.save_for_backward(unit, factor, weight)
            return (unit * weight[:, None] + bias[:, None]).reshape(x.shape).to(x, copy=True)

        @staticmethod
        def backward(ctx, dy):
            unit, factor, weight = ctx.saved_tensors
            size = dy.shape[-1] if bug else unit.shape[-1]
            grad, unit = dy.float().reshape(unit.shape)[..., :size], unit[..., :size]
            grouped = (x.reshape(*factor.shape[:2], -1) for x in (grad * weight[:, None], unit))
            dx = normalized_backward(*grouped, factor).reshape(dy.shape)
            dw, db = (tiled_sum(x).sum((0, 2)).to(weight.dtype) for x in (grad * unit, grad))
            return dx.to(dy.dtype), dw, db, None, None

    def kernel(x, weight, bias, *, groups=4, eps=1e-6):
        assert x.ndim >= 3 and x.shape[1] % groups == 0
        return GroupNorm.apply(x, weight, bias, groups, eps)

    return kernel


def gather_rows_reference(pool, indices):
    return pool[indices.long()]


@problem(
    report="sgl-project/sglang#33967",
    cause="The kernel reads its indices as int64, and the caller passes int32.",
    reference=gather_rows_reference,
    example=lambda: (*normals(F16, (32, 64)), shuffled(32)[:8].clone()),
    trigger=lambda: (*normals(F16, (32, 64)), shuffled(32)[:8].int()),
)
def gather_index_width(bug):
    def kernel(pool, indices):
        assert indices.ndim == 1
        if bug:
            raw = indices.clone(memory_format=torch.contiguous_format).view(torch.uint8)
            indices = F.pad(raw, (0, 8 * len(indices) - len(raw))).view(torch.int64)
        unmapped = torch.zeros_like(pool[0])
        return torch.stack([pool[i] if i < len(pool) else unmapped for i in indices.tolist()])

    return kernel


def negate_reference(x, out):
    out.copy_(-x)


@problem(
    report="pytorch/pytorch#100764",
    cause="The kernel writes its result in dense order, whatever the strides of the output.",
    reference=negate_reference,
    example=lambda: (*normals(F32, (16, 16)), torch.zeros(16, 16)),
    trigger=lambda: (*normals(F32, (2, 2)), torch.zeros(2, 2).T),
)
def unary_output_strides(bug):
    def kernel(x, out):
        assert x.shape == out.shape
        result = torch.cat([block.neg() for block in x.flatten().split(64)])
        target = out.as_strided(out.shape, dense_strides(out.shape)) if bug else out
        target.copy_(result.reshape(x.shape))

    return kernel


PROBLEMS = [
    four_bit_stale_byte,
    block_scales_past_the_end,
    scalar_storage_offset,
    four_bit_wrong_variant,
    group_norm_backward_rank,
    gather_index_width,
    unary_output_strides,
]
