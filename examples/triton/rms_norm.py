"""RMSNorm in Triton, forward and backward. Each program takes one row."""

import torch
import triton
import triton.language as tl


@triton.jit
def forward_row(X, W, Y, R, n, eps, BLOCK: tl.constexpr):
    row, columns = tl.program_id(0).to(tl.int64), tl.arange(0, BLOCK)
    inside = columns < n
    x = tl.load(X + row * n + columns, mask=inside, other=0).to(tl.float32)
    w = tl.load(W + columns, mask=inside, other=0).to(tl.float32)
    r = tl.rsqrt(tl.sum(x * x) / n + eps)
    tl.store(R + row, r)
    tl.store(Y + row * n + columns, x * r * w, mask=inside)


@triton.jit
def backward_row(DY, X, W, R, DX, DW, n, BLOCK: tl.constexpr):
    row, columns = tl.program_id(0).to(tl.int64), tl.arange(0, BLOCK)
    inside, r = columns < n, tl.load(R + row)
    h = tl.load(X + row * n + columns, mask=inside, other=0).to(tl.float32) * r
    w = tl.load(W + columns, mask=inside, other=0).to(tl.float32)
    dy = tl.load(DY + row * n + columns, mask=inside, other=0).to(tl.float32)
    mean = tl.sum(dy * w * h) / n
    tl.store(DX + row * n + columns, (dy * w - h * mean) * r, mask=inside)
    tl.store(DW + row * n + columns, dy * h, mask=inside)


class RmsNorm(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, weight, eps):
        x, weight, n = x.contiguous(), weight.contiguous(), x.shape[-1]
        y, r = torch.empty_like(x), x.new_empty(x.numel() // n, dtype=torch.float32)
        forward_row[(len(r),)](x, weight, y, r, n, eps, triton.next_power_of_2(n))
        ctx.save_for_backward(x, weight, r)
        return y

    @staticmethod
    def backward(ctx, dy):
        x, weight, r = ctx.saved_tensors
        dy, n = dy.contiguous(), x.shape[-1]
        dx, dw = torch.empty_like(x), r.new_empty(len(r), n)
        backward_row[(len(r),)](dy, x, weight, r, dx, dw, n, triton.next_power_of_2(n))
        return dx, dw.sum(0).to(weight.dtype), None
