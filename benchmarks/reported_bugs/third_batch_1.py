"""Part 1 of the third batch of reported bugs."""

import torch
import torch.nn.functional as F

from .common import (
    BF16,
    F16,
    F32,
    INF,
    integers,
    load,
    normals,
    padded,
    problem,
    round_up,
    tiled_matmul,
    tiled_sum,
)


def linear_activation_reference(x, weight, bias):
    return F.linear(x, weight, bias).relu().square()


@problem(
    report="Dao-AILab/flash-attention#2789",
    cause="The store has no mask, so the last tile of columns runs over into the next row.",
    reference=linear_activation_reference,
    example=lambda: normals(F16, (64, 32), (128, 32), (128,)),
    trigger=lambda: normals(F16, (33, 32), (100, 32), (100,)),
)
def linear_unmasked_store(bug):
    def kernel(x, weight, bias):
        assert x.ndim == 2 and x.shape[1] == weight.shape[1] and bias.shape == weight.shape[:1]
        rows, columns = len(x), len(weight)
        cells = x.new_zeros(rows * columns + 64)
        for start in range(0, columns, 64):
            part = slice(start, start + 64)
            tile = padded(tiled_matmul(x, weight[part].T) + bias[part].float(), 64)
            tile = tile.clamp(min=0).square().to(x.dtype)
            width = 64 if bug else min(64, columns - start)
            for row in range(rows):
                cells[row * columns + start :][:width] = tile[row, :width]
        return cells[: rows * columns].reshape(rows, columns)

    return kernel


def decay_gradient_reference(x, dy, scores, log_decay):
    """Give each step the sum over the pairs of an input before it and an output from it on."""
    total = log_decay.cumsum(-1)
    decay = (total[:, :, None] - total[:, None]).tril(-1).exp()
    pairs = dy @ x.mT * scores * decay
    return torch.stack([pairs[:, t:, :t].sum((1, 2)) for t in range(x.shape[1])], -1)


def decay_gradient_arguments():
    *rest, gate = normals(F32, (2, 64, 16), (2, 64, 16), (2, 64, 64), (2, 64))
    return *rest, F.logsigmoid(gate) / 16


@problem(
    report="state-spaces/mamba#537",
    cause="A tile wider than it is tall overshoots, so the zeros after it land in the next row.",
    reference=decay_gradient_reference,
    example=decay_gradient_arguments,
    trigger=decay_gradient_arguments,
)
def decay_gradient_overshoot(bug):
    def kernel(x, dy, scores, log_decay):
        batch, length, _ = x.shape
        assert dy.shape == x.shape and scores.shape == (batch, length, length)
        assert log_decay.shape == (batch, length)
        total, steps = log_decay.float().cumsum(-1), torch.arange(length)
        blocks = round_up(length, 32) // 32
        cells = torch.zeros(batch, blocks * length + 64)
        # Blocks of rows run in no fixed order on a device. Here the last goes first.
        for block in reversed(range(blocks)):
            end, out = 32 * (block + 1), cells[:, block * length + 1 :]
            rows, carried = slice(end - 32, end), 0
            for start in range(0, end, 64):
                part = slice(start, start + 64)
                below = steps[rows, None] > steps[part]
                decay = (total[:, rows, None] - total[:, None, part]).exp()
                pairs = tiled_matmul(dy[:, rows], x[:, part].mT) * scores[:, rows, part] * decay
                running = carried + torch.where(below, pairs, 0).cumsum(-1)
                carried, width = running[..., -1:], min(64, length - 1 - start)
                out[:, start : start + width] = torch.where(below, running, 0).sum(1)[:, :width]
            at = round_up(end, 64) if bug else end
            out[:, at : at + max(length - 1 - end, 0)] = 0
        return cells[:, : blocks * length].reshape(batch, blocks, length).sum(1).to(x.dtype)

    return kernel


def eight_bit_blocks(x):
    blocks = x.float().unflatten(-1, (-1, 32))
    step = blocks.abs().amax(-1, keepdim=True).clamp(min=1e-30) / 127
    return (blocks / step).round(), step


def quantized_product_reference(x, codes, scales):
    """Round the activations to 8 bits in blocks of 32, and multiply by the quantized weights."""
    rounded, step = eight_bit_blocks(x)
    weight = codes * scales.repeat_interleave(32, -1)
    return (rounded.to(x.dtype) * step).flatten(-2).to(x.dtype) @ weight.to(x.dtype).T


def quantized_product_arguments(batch):
    x, scales = normals(F32, (batch, 8, 128), (16, 4))
    return x, integers(-8, 8, 16, 128, dtype=torch.int8), scales


@problem(
    report="ggml-org/llama.cpp#6710",
    cause="A batch's offset in the quantized workspace ignores that a block holds 32 elements.",
    reference=quantized_product_reference,
    example=lambda: quantized_product_arguments(1),
    trigger=lambda: quantized_product_arguments(3),
)
def quantized_workspace_offset(bug):
    def kernel(x, codes, scales):
        assert x.ndim == 3 and x.shape[2] == codes.shape[1] == 32 * scales.shape[1]
        workspace = torch.cat(eight_bit_blocks(x), -1).contiguous()
        _, rows, blocks, _ = workspace.shape
        stride = rows * blocks * 33 * (32 if bug else 1)
        stored = load(workspace, workspace.shape, (stride, blocks * 33, 33, 1))
        out = 0
        for block, weight in enumerate(codes.float().split(32, -1)):
            rounded, step = stored[:, :, block].split(32, -1)
            out = out + rounded @ weight.T * (step * scales[:, block].float())
        return out.to(x.dtype)

    return kernel


def linear_cross_entropy_reference(x, weight, target, *, label_smoothing=0.0):
    return F.cross_entropy(x @ weight.T, target.long(), label_smoothing=label_smoothing)


def linear_cross_entropy_arguments():
    return *normals(F32, (16, 32), (64, 32)), integers(0, 64, 16)


@problem(
    report="linkedin/Liger-Kernel#243",
    cause="The loss accepts label smoothing, and does not pass it on to the fused kernel.",
    reference=linear_cross_entropy_reference,
    example=linear_cross_entropy_arguments,
    trigger=linear_cross_entropy_arguments,
    trigger_settings={"label_smoothing": 0.1},
    backward=True,
)
def linear_cross_entropy_smoothing(bug):
    class LinearCrossEntropy(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, weight, target, smoothing):
            kept, classes = target != -100, len(weight)
            loss, dx, dw = 0, [], 0
            for rows, labels, keep in zip(x.split(8), target.split(8), kept.split(8), strict=True):
                logits = tiled_matmul(rows, weight.T)
                logits = logits - logits.amax(-1, keepdim=True)
                logs = logits - tiled_sum(logits.exp()).log()
                wanted = F.one_hot(labels.long() * keep, classes) * (1 - smoothing)
                wanted = wanted + smoothing / classes
                loss = loss - (wanted * logs)[keep].sum()
                grad = torch.where(keep[:, None], (logs.exp() - wanted) / kept.sum(), 0)
                dx.append(tiled_matmul(grad, weight))
                dw = dw + grad.T @ rows.float()
            ctx.save_for_backward(torch.cat(dx), dw)
            return (loss / kept.sum()).to(x.dtype)

        @staticmethod
        def backward(ctx, dy):
            return *((grad * dy).to(dy.dtype) for grad in ctx.saved_tensors), None, None

    def kernel(x, weight, target, *, label_smoothing=0.0):
        assert x.ndim == 2 and target.shape == x.shape[:1] and 0 <= label_smoothing <= 1
        return LinearCrossEntropy.apply(x, weight, target, 0.0 if bug else label_smoothing)

    return kernel


def causal_convolution_reference(x, weight, state):
    """x is [batch, dim, time], and the state holds the latest input for each tap."""
    whole = torch.cat([state, x], -1)
    out = F.conv1d(whole[..., 1:], weight[:, None], groups=len(weight))
    return out, whole[..., -weight.shape[1] :]


@problem(
    report="fla-org/flash-linear-attention#1140",
    cause="A clamped start sends the last state's gradient to the wrong tokens of a short chunk.",
    reference=causal_convolution_reference,
    example=lambda: normals(F32, (2, 16, 32), (16, 4), (2, 16, 4)),
    trigger=lambda: normals(F32, (2, 16, 2), (16, 4), (2, 16, 4)),
    backward=True,
)
def convolution_short_chunk(bug):
    class Convolution(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, weight, state):
            whole, taps = torch.cat([state, x], -1).float(), weight.shape[1]
            ctx.save_for_backward(whole, weight)
            windows = whole.unfold(-1, x.shape[-1], 1)
            out = sum(windows[:, :, tap + 1] * weight[:, tap, None] for tap in range(taps))
            return out.to(x.dtype), whole[..., -taps:].to(x.dtype, copy=True)

        @staticmethod
        def backward(ctx, dy, dlast):
            whole, weight = ctx.saved_tensors
            taps, length = weight.shape[1], dy.shape[-1]
            grad, dw = torch.zeros_like(whole), torch.zeros(weight.shape)
            for tap in range(taps):
                part = slice(tap + 1, tap + 1 + length)
                grad[..., part] += dy.float() * weight[:, tap, None]
                dw[:, tap] = tiled_sum(dy * whole[..., part]).sum((0, 2))
            dstate, dx = grad[..., :taps], grad[..., taps:]
            dstate[..., length:] += dlast[..., : max(taps - length, 0)]
            start = max(length - taps + 1, 0) if bug else length - taps + 1
            for token in range(max(length - taps, 0), length):
                dx[..., token] += dlast[..., token - start + 1]
            return dx.to(dy.dtype), dw.to(weight.dtype), dstate.to(dy.dtype)

    def kernel(x, weight, state):
        assert x.ndim == 3 and state.shape == (len(x), *weight.shape) and len(weight) == x.shape[1]
        return Convolution.apply(x, weight, state)

    return kernel


def argmin_reference(x):
    return x.argmin(1)


@problem(
    report="flagos-ai/FlagGems#6447",
    cause="The lanes past a row whose width is no power of two are not masked, and can win.",
    reference=argmin_reference,
    example=lambda: normals(F32, (32, 64)),
    trigger=lambda: normals(F32, (32, 20)),
)
def argmin_unmasked_tail(bug):
    def kernel(x):
        assert x.ndim == 2
        x, width = x.contiguous(), x.shape[1]
        tile = min(1 << (width - 1).bit_length(), 1024)
        lanes = load(x, (len(x), round_up(width, tile)), (width, 1)).float()
        if not bug:
            lanes[:, width:] = INF
        best, winner = lanes[:, 0], torch.zeros(len(x), dtype=torch.int64)
        for number, part in enumerate(lanes.split(tile, 1)):
            value, index = part.min(1)
            wins = (value < best) | (value.isnan() & ~best.isnan())
            best = torch.where(wins, value, best)
            winner = torch.where(wins, index + number * tile, winner)
        return winner

    return kernel


def cross_entropy_reference(logits, target):
    return F.cross_entropy(logits.float(), target.long(), reduction="none")


def cross_entropy_arguments():
    return *normals(BF16, (16, 128)), integers(0, 128, 16)


@problem(
    report="unslothai/unsloth#5002",
    cause="The backward stores the gradient over the logits, which the caller may still need.",
    reference=cross_entropy_reference,
    example=cross_entropy_arguments,
    trigger=cross_entropy_arguments,
    backward=True,
)
def cross_entropy_overwrites_logits(bug):
    class CrossEntropy(torch.autograd.Function):
        @staticmethod
        def forward(ctx, logits, target):
            top = logits.float().amax(-1, keepdim=True)
            lse = top + tiled_sum((logits.float() - top).exp()).log()
            ctx.save_for_backward(logits, lse, target)
            picked = logits.gather(1, (target * (target != -100))[:, None])
            return torch.where(target != -100, (lse - picked)[:, 0], 0)

        @staticmethod
        def backward(ctx, dy):
            logits, lse, target = ctx.saved_tensors
            hit = torch.arange(logits.shape[1]) == target[:, None]
            scale = torch.where(target != -100, dy, 0)[:, None]
            grad = ((logits.float() - lse).exp() - hit.float()) * scale
            # A store through a raw pointer goes unnoticed by autograd, as does one through `data`.
            out = logits.data if bug else torch.empty_like(logits)
            return out.copy_(grad), None

    def kernel(logits, target):
        assert logits.ndim == 2 and target.shape == logits.shape[:1]
        return CrossEntropy.apply(logits, target.long())

    return kernel


PROBLEMS = [
    linear_unmasked_store,
    decay_gradient_overshoot,
    quantized_workspace_offset,
    linear_cross_entropy_smoothing,
    convolution_short_chunk,
    argmin_unmasked_tail,
    cross_entropy_overwrites_logits,
]
