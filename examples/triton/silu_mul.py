"""A fused Triton kernel, silu(gate) * up. Its reference is the graph in silu_mul.cases.yaml."""

import os

import torch

import opconform

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
if DEVICE == "cpu":
    os.environ["TRITON_INTERPRET"] = "1"  # read when Triton is imported

import triton  # noqa: E402
import triton.language as tl  # noqa: E402

BLOCK = 256
target = opconform.Target("triton", arrays="torch", device=DEVICE, version=triton.__version__)


@triton.jit
def silu_mul_block(gate_pointer, up_pointer, out_pointer, size, BLOCK: tl.constexpr):
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = offsets < size
    gate = tl.load(gate_pointer + offsets, mask=inside).to(tl.float32)
    up = tl.load(up_pointer + offsets, mask=inside).to(tl.float32)
    tl.store(out_pointer + offsets, gate * tl.sigmoid(gate) * up, mask=inside)


# No bfloat16: Triton's interpreter truncates to it, where a GPU rounds.
@target.kernel("SiluMul", dtypes=["float32", "float16"])
def silu_mul(gate, up, *, out):
    silu_mul_block[(triton.cdiv(out.numel(), BLOCK),)](gate, up, out, out.numel(), BLOCK)
