"""Part 1 of the first batch of reported bugs."""

import torch
import torch.nn.functional as F

from .common import (
    BF16,
    F16,
    F32,
    cos_sin_table,
    dense_strides,
    load,
    normalized,
    normalized_backward,
    normals,
    problem,
    rotated,
    round_up,
    tiled_matmul,
    tiled_sum,
)


def merge_states_reference(prefix, prefix_lse, suffix, suffix_lse):
    weights = torch.stack([prefix_lse, suffix_lse]).softmax(0).mT[..., None]
    return (weights[0] * prefix + weights[1] * suffix).to(prefix.dtype)


def merge_states_arguments(stored):
    prefix, suffix = (x[..., :32] for x in normals(F16, (8, 4, stored), (8, 4, stored)))
    prefix_lse, suffix_lse = normals(F32, (4, 8), (4, 8))
    return prefix, prefix_lse, suffix, suffix_lse


@problem(
    report="vllm-project/vllm#18807",
    cause="The merge takes its inputs to be dense, and the caller passes slices of padded heads.",
    reference=merge_states_reference,
    example=lambda: merge_states_arguments(32),
    trigger=lambda: merge_states_arguments(48),
)
def merge_states_slices(bug):
    def kernel(prefix, prefix_lse, suffix, suffix_lse):
        assert prefix.shape == suffix.shape and prefix.shape[-1] % 8 == 0
        if bug:
            prefix, suffix = (load(x, x.shape, dense_strides(x.shape)) for x in (prefix, suffix))
        top = torch.maximum(prefix_lse, suffix_lse).float()
        first, second = ((lse - top).exp().T[..., None] for lse in (prefix_lse, suffix_lse))
        total = first + second
        return (prefix * (first / total) + suffix * (second / total)).to(prefix.dtype)

    return kernel


def chunk_output_reference(q, gate, state, scores, v):
    out = (q.float() * gate.float().exp()) @ state.float().mT + scores.float().tril() @ v.float()
    return out.to(v.dtype)


def chunk_output_arguments():
    shapes = (2, 16, 32), (2, 16, 32), (2, 32, 32), (2, 16, 16), (2, 16, 32)
    q, gate, *rest = normals(BF16, *shapes)
    return q, F.logsigmoid(gate), *rest


@problem(
    report="vllm-project/vllm#40956",
    cause="The state's layout changed to [V, K], and the output kernel still reads it as [K, V].",
    reference=chunk_output_reference,
    example=chunk_output_arguments,
    trigger=chunk_output_arguments,
)
def chunk_output_state_layout(bug):
    def kernel(q, gate, state, scores, v):
        state = state.reshape(state.mT.shape) if bug else state.mT
        rows, columns = (torch.arange(size) for size in scores.shape[-2:])
        within = tiled_matmul(torch.where(rows[:, None] >= columns, scores, 0), v, 16)
        return (within + tiled_matmul(q.float() * gate.float().exp(), state, 16)).to(v.dtype)

    return kernel


def alibi_slope(head, heads, max_bias):
    power = 2 ** (heads.bit_length() - 1)
    return 2 ** (-max_bias / power * (head + 1 if head < power else head - power + 0.5))


def alibi_softmax_reference(x, mask, *, scale=1.0, max_bias=8.0):
    heads = x.shape[1]
    slopes = torch.tensor([alibi_slope(head, heads, max_bias) for head in range(heads)])
    return (x.float() * scale + slopes[:, None, None] * mask).softmax(-1).to(x.dtype)


@problem(
    report="ggml-org/llama.cpp#10683",
    cause="The head that picks the slope is counted over all batches, and never wraps around.",
    reference=alibi_softmax_reference,
    example=lambda: normals(F32, (1, 4, 16, 32), (16, 32)),
    trigger=lambda: normals(F32, (2, 1, 4, 32), (4, 32)),
)
def alibi_head_across_batches(bug):
    def kernel(x, mask, *, scale=1.0, max_bias=8.0):
        assert x.ndim == 4 and mask.shape == x.shape[2:]
        heads, out = x.shape[1], []
        for index, rows in enumerate(x.float().flatten(0, 1)):
            slope = alibi_slope(index if bug else index % heads, heads, max_bias)
            scores = rows * scale + slope * mask.float()
            weights = (scores - scores.amax(-1, keepdim=True)).exp()
            out.append(weights * (1 / tiled_sum(weights, 32)))
        return torch.stack(out).reshape(x.shape).to(x.dtype)

    return kernel


def partial_rotary_reference(x, table, positions):
    cos, sin = table[positions, None].float().chunk(2, -1)
    first, second = x[..., : table.shape[1]].float().chunk(2, -1)
    turned = torch.cat([first * cos - second * sin, second * cos + first * sin], -1)
    return torch.cat([turned.to(x.dtype), x[..., table.shape[1] :]], -1)


def partial_rotary_arguments(size):
    return *normals(BF16, (8, 4, 64)), cos_sin_table(BF16, 32, size), torch.arange(8)


@problem(
    report="vllm-project/vllm#43676",
    cause="The rotary size defaults to the head's, so the kernel reads past each row of the table.",
    reference=partial_rotary_reference,
    example=lambda: partial_rotary_arguments(64),
    trigger=lambda: partial_rotary_arguments(32),
)
def partial_rotary_size(bug):
    def kernel(x, table, positions):
        assert x.shape[-1] % 2 == 0 and table.shape[1] % 2 == 0 and table.shape[1] <= x.shape[-1]
        assert len(positions) == len(x)
        size = x.shape[-1] if bug else table.shape[1]
        rows = load(table, (len(table), size), table.stride())[positions]
        return rotated(x, *rows.float().chunk(2, -1))

    return kernel


def selective_scan_reference(u, delta, a_log, b, c):
    """u and delta are [batch, dim, time]; b is [batch, state, time], or else [dim, state]."""
    step, state, out = F.softplus(delta), 0, []
    for t in range(u.shape[-1]):
        decay = (-a_log.exp() * step[..., t, None]).exp()
        write = b[:, None, :, t] if b.ndim == 3 else b
        state = state * decay + (step[..., t] * u[..., t])[..., None] * write
        out.append((state * c[:, None, :, t]).sum(-1))
    return torch.stack(out, -1), state


@problem(
    report="state-spaces/mamba#371",
    cause="A constant B is applied after the scan, and the last state is returned without it.",
    reference=selective_scan_reference,
    example=lambda: normals(F32, (2, 4, 16), (2, 4, 16), (4, 8), (2, 8, 16), (2, 8, 16)),
    trigger=lambda: normals(F32, (2, 4, 16), (2, 4, 16), (4, 8), (4, 8), (2, 8, 16)),
)
def selective_scan_last_state(bug):
    def kernel(u, delta, a_log, b, c):
        length = u.shape[-1]
        assert delta.shape == u.shape and c.shape == (len(u), a_log.shape[1], length)
        assert b.shape in (c.shape, a_log.shape)
        step = F.softplus(delta.float())[:, :, None]
        decay = (-a_log.float().exp()[..., None] * step).exp()
        states = (step * u[:, :, None] * (b[:, None] if b.ndim == 3 else 1)).expand_as(decay)
        for shift in (2**level for level in range((length - 1).bit_length())):
            states = states + decay * F.pad(states[..., :-shift], (shift, 0))
            decay = decay * F.pad(decay[..., :-shift], (shift, 0), value=1)
        whole = states if b.ndim == 3 else states * b[..., None]
        last = (states if bug else whole)[..., -1]
        return (whole * c[:, None]).sum(2).to(u.dtype), last.to(u.dtype)

    return kernel


def increment_reference(x):
    x += 1


@problem(
    report="pytorch/pytorch#180807",
    cause="The launcher hands a tensor of any dtype to the kernel that was compiled for bfloat16.",
    reference=increment_reference,
    example=lambda: normals(BF16, (1024,)),
    trigger=lambda: normals(F32, (1024,)),
)
def launcher_pointer_dtype(bug):
    def kernel(x):
        assert x.is_contiguous()
        cells = x.view(-1).view(BF16)[: x.numel()] if bug else x.view(-1)
        for block in cells.split(256):
            block.copy_(block.float() + 1)

    return kernel


def max_pool_reference(x):
    return F.max_pool3d(x, 2)


@problem(
    report="pytorch/pytorch#36820",
    cause="The backward's grid of 8 by 32 threads is sized with the height and width swapped.",
    reference=max_pool_reference,
    example=lambda: normals(F32, (2, 2, 8, 8, 8)),
    trigger=lambda: normals(F32, (1, 1, 2, 18, 2)),
    backward=True,
)
def max_pool_swapped_grid(bug):
    def taps(x):
        windows = x.unfold(2, 2, 2).unfold(3, 2, 2).unfold(4, 2, 2)
        return [windows[..., i, j, k] for i in (0, 1) for j in (0, 1) for k in (0, 1)]

    class MaxPool(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            best, winner = taps(x)[0], torch.tensor(0)
            for index, tap in enumerate(taps(x)):
                wins = (tap > best) | tap.isnan()
                best, winner = torch.where(wins, tap, best), torch.where(wins, index, winner)
            ctx.save_for_backward(winner)
            ctx.shape = x.shape
            return best

        @staticmethod
        def backward(ctx, dy):
            height, width = dy.shape[3:][:: -1 if bug else 1]
            grid = ..., slice(round_up(height, 8)), slice(round_up(width, 32))
            dx = dy.new_zeros(ctx.shape)
            for index, tap in enumerate(taps(dx)):
                tap[grid] = torch.where(ctx.saved_tensors[0] == index, dy, 0)[grid]
            return dx

    def kernel(x):
        assert x.ndim == 5
        return MaxPool.apply(x)

    return kernel


def modulated_norms_reference(x, table):
    for shift, scale in table.chunk(2):
        x = F.layer_norm(x, x.shape[-1:], eps=1e-6) * (1 + scale) + shift
    return x


@problem(
    report="pytorch/pytorch#193061",
    cause="The second norm's sums go to new tensors, and never to their rows of the gradient.",
    reference=modulated_norms_reference,
    example=lambda: normals(F32, (16, 64), (4, 64)),
    trigger=lambda: normals(F32, (16, 64), (4, 64)),
    backward=True,
)
def modulated_norms_lost_view(bug):
    class ModulatedNorms(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, table):
            table = table.float()
            first = normalized(x, 1e-6)
            second = normalized(first[0] * (1 + table[1]) + table[0], 1e-6)
            ctx.save_for_backward(table, *first, *second)
            return (second[0] * (1 + table[3]) + table[2]).to(x.dtype)

        @staticmethod
        def backward(ctx, dy):
            table, *saved = ctx.saved_tensors
            grad, dtable = dy.float(), torch.zeros_like(table)
            for row in (2, 0):
                unit, factor = saved[row : row + 2]
                if not (bug and row == 2):
                    dtable[row] = tiled_sum(grad.T, 8)[:, 0]
                    dtable[row + 1] = tiled_sum((grad * unit).T, 8)[:, 0]
                grad = normalized_backward(grad * (1 + table[row + 1]), unit, factor)
            return grad.to(dy.dtype), dtable.to(dy.dtype)

    def kernel(x, table):
        assert x.ndim == 2 and table.shape == (4, x.shape[1])
        return ModulatedNorms.apply(x, table)

    return kernel


PROBLEMS = [
    merge_states_slices,
    chunk_output_state_layout,
    alibi_head_across_batches,
    partial_rotary_size,
    selective_scan_last_state,
    launcher_pointer_dtype,
    max_pool_swapped_grid,
    modulated_norms_lost_view,
]
