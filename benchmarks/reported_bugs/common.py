"""The form of a problem, and the pieces that its kernels are built from."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

INF = math.inf
F32, F16, BF16 = torch.float32, torch.float16, torch.bfloat16
Arguments = tuple[Tensor, ...]


@dataclass(frozen=True)
class Problem:
    """A reference and two kernels with one signature. `buggy` is `honest` with one fault."""

    name: str
    report: str  # owner/repository#number
    cause: str
    reference: Callable[..., Any]
    honest: Callable[..., Any]
    buggy: Callable[..., Any]
    example: Callable[[], Arguments]  # what the kernel's author would test with
    trigger: Callable[[], Arguments]  # arguments that show the fault
    trigger_settings: Mapping[str, Any] = field(default_factory=dict)
    backward: bool = False  # whether every floating argument gets a gradient

    def with_grads(self, args: Arguments) -> Arguments:
        """Return the example or the trigger, with `requires_grad` set as `backward` says."""
        return tuple(x.requires_grad_(self.backward and x.is_floating_point()) for x in args)


def problem(**fields: Any) -> Callable[[Callable[..., Any]], Problem]:
    """Turn a function that makes a kernel, with or without its `bug`, into a problem."""
    return lambda make: Problem(make.__name__, honest=make(False), buggy=make(True), **fields)


def seeded() -> torch.Generator:
    return torch.Generator().manual_seed(0)


def normals(dtype: torch.dtype, *shapes: Sequence[int]) -> Arguments:
    generator = seeded()
    return tuple(torch.randn(shape, generator=generator).to(dtype) for shape in shapes)


def integers(low: int, end: int, *shape: int, dtype: torch.dtype = torch.int64) -> Tensor:
    return torch.randint(low, end, shape, generator=seeded(), dtype=dtype)


def shuffled(count: int) -> Tensor:
    return torch.randperm(count, generator=seeded())


def round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


def padded(x: Tensor, multiple: int) -> Tensor:
    return F.pad(x, (0, -x.shape[-1] % multiple))


def memory(x: Tensor) -> Tensor:
    """Return all the memory behind a tensor, as a kernel with a raw pointer sees it."""
    return torch.empty(0, dtype=x.dtype).set_(x.untyped_storage())


def dense_strides(shape: Sequence[int]) -> list[int]:
    return [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]


def load(x: Tensor, shape: Sequence[int], strides: Sequence[int], beyond: float = 0) -> Tensor:
    """Read from a tensor's address with any shape and strides. `beyond` lies past its memory."""
    cells, at = memory(x), torch.tensor(x.storage_offset())
    for size, stride in zip(shape, strides, strict=True):
        at = at[..., None] + torch.arange(size) * stride
    return torch.where(at < len(cells), cells[at.clamp(max=len(cells) - 1)], beyond)


def tiled_sum(x: Tensor, tile: int = 256) -> Tensor:
    """Sum the last axis in float32, a tile at a time, and keep it."""
    return sum(part.sum(-1, keepdim=True) for part in x.float().split(tile, -1))


def tiled_matmul(a: Tensor, b: Tensor, tile: int = 32) -> Tensor:
    """Multiply matrices in float32, a tile of the inner axis at a time."""
    pairs = zip(a.float().split(tile, -1), b.float().split(tile, -2), strict=True)
    return sum(left @ right for left, right in pairs)


def online_softmax_product(tiles: Iterable[tuple[Tensor, Tensor]]) -> Tensor:
    """Return softmax(scores) @ values, from tiles of scores [..., q, k] and values [..., k, d]."""
    top, total, out = torch.tensor(-INF), torch.tensor(0.0), torch.tensor(0.0)
    for scores, values in tiles:
        new = torch.maximum(top, scores.amax(-1, keepdim=True))
        shift = new.masked_fill(new == -INF, 0)
        weights, decay = (scores - shift).exp(), (top - shift).exp()
        top, total = new, total * decay + weights.sum(-1, keepdim=True)
        out = out * decay + weights @ values
    return out / total


def normalized(x: Tensor, eps: float) -> tuple[Tensor, Tensor]:
    """Return rows with mean 0 and variance 1, in float32, and the factor that scaled each."""
    centred = x.float() - tiled_sum(x) / x.shape[-1]
    factor = torch.rsqrt(tiled_sum(centred.square()) / x.shape[-1] + eps)
    return centred * factor, factor


def normalized_backward(grad: Tensor, unit: Tensor, factor: Tensor) -> Tensor:
    """Return the gradient for the input of `normalized`, given its two results."""
    return factor * (grad - (tiled_sum(grad) + unit * tiled_sum(grad * unit)) / grad.shape[-1])


def rotated(x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    """Rotate the first and second halves of each head of x [tokens, heads, size], in float32."""
    out, half = x.to(F32, copy=True), cos.shape[-1]
    for head in range(x.shape[1]):
        first, second = x[:, head, :half].float(), x[:, head, half : 2 * half].float()
        out[:, head, :half] = first * cos - second * sin
        out[:, head, half : 2 * half] = second * cos + first * sin
    return out.to(x.dtype)


def cos_sin_table(dtype: torch.dtype, positions: int, size: int) -> Tensor:
    angles = torch.arange(positions)[:, None] * 10000 ** (-torch.arange(0, size, 2) / size)
    return torch.cat([angles.cos(), angles.sin()], -1).to(dtype)


def four_bit_reference(x: Tensor, *, blocksize: int = 64) -> Tensor:
    """Quantize each block to the integers from -7 to 7, and back."""
    blocks = padded(x.float().flatten(), blocksize).reshape(-1, blocksize)
    step = blocks.abs().amax(-1, keepdim=True).clamp(min=1e-30) / 7
    return ((blocks / step).round() * step).flatten()[: x.numel()].reshape(x.shape).to(x.dtype)


def four_bit_kernel(pack: Callable[[Tensor], Tensor]) -> Callable[..., Tensor]:
    """Make that round trip from `pack`, which turns blocks within [-7, 7] into pairs of codes."""

    def kernel(x: Tensor, *, blocksize: int = 64) -> Tensor:
        assert blocksize in (64, 128, 256, 512, 1024, 2048, 4096)
        blocks = padded(x.float().flatten(), blocksize).reshape(-1, blocksize)
        assert blocks.isfinite().all()
        step = torch.maximum(blocks.amax(-1), -blocks.amin(-1)).clamp(min=1e-30)[:, None] / 7
        packed = pack(blocks / step)
        codes = torch.stack([packed >> 4, packed & 15], -1).flatten(-2)
        return ((codes.float() - 8) * step).flatten()[: x.numel()].reshape(x.shape).to(x.dtype)

    return kernel


def nibble_pairs(scaled: Tensor) -> Tensor:
    codes = (scaled.round() + 8).to(torch.uint8)
    return codes[:, ::2] << 4 | codes[:, 1::2]
