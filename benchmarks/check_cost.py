"""What `opconform.check` costs, beside a hand-written test with a guessed tolerance.

That test runs the function in float32 and in float64, and calls `torch.testing.assert_close`.
"""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch.nn import functional

import opconform


def silu_mul(x: Any, gate: Any) -> Any:
    return functional.silu(x) * gate


def rms_norm(x: Any, weight: Any) -> Any:
    return x * torch.rsqrt(x.square().mean(-1, keepdim=True) + 1e-6) * weight


def attention(q: Any, k: Any, v: Any) -> Any:
    return torch.softmax(q @ k.transpose(-1, -2) / 8, -1) @ v


# The reference, a kernel that rounds in another way, and the shapes.
PROBLEMS: dict[str, tuple[Any, Any, list[tuple[int, ...]]]] = {
    "SiLU times a gate": (silu_mul, lambda x, g: x * g * x.sigmoid(), [(512, 4096)] * 2),
    "RMSNorm": (
        rms_norm,
        lambda x, w: functional.rms_norm(x, w.shape, w, 1e-6),
        [(512, 4096), (4096,)],
    ),
    "attention": (attention, functional.scaled_dot_product_attention, [(8, 512, 64)] * 3),
}


def by_hand(kernel: Any, reference: Any, inputs: Sequence[Any]) -> None:
    wide = [x.detach().double().requires_grad_(x.requires_grad) for x in inputs]
    got, expected = [kernel(*inputs)], [reference(*wide)]
    if inputs[0].requires_grad:
        upstream = torch.randn_like(got[0])
        got += torch.autograd.grad(got[0], inputs, upstream)
        expected += torch.autograd.grad(expected[0], wide, upstream.double())
    for x, y in zip(got, expected, strict=True):
        torch.testing.assert_close(x, y.float(), rtol=1e-3, atol=1e-3)


def rivals() -> Iterator[tuple[str, Callable[[], object], Callable[[], object]]]:
    torch.manual_seed(0)
    for with_backward in (False, True):
        for name, (reference, kernel, shapes) in PROBLEMS.items():
            inputs = [torch.randn(shape, requires_grad=with_backward) for shape in shapes]
            yield (
                name + ", with backward" * with_backward,
                functools.partial(opconform.check, kernel, reference, inputs, vary=False),
                functools.partial(by_hand, kernel, reference, inputs),
            )
