"""`Problem`: a reference with honest kernels and faulty ones, and the data to try them on."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field

import torch

DTYPES = (torch.float32, torch.float16, torch.bfloat16)
# Each turns normal values into a problem's main data.
DATA = {
    "normal": lambda x: x,
    "small": lambda x: x * 1e-3,
    "large": lambda x: x * 30,
    "offset": lambda x: x + 8,
    "sorted": lambda x: x.flatten().sort().values.reshape(x.shape),
    "constant": lambda x: torch.full_like(x, 0.7),
    "two values": lambda x: torch.where(x > 0, 1.1, -0.3),
}


class Draw:
    """Makes the arguments of an example."""

    def __init__(self, dtype, data, seed):
        self.dtype, self._change = dtype, DATA[data]
        self._generator = torch.Generator().manual_seed(seed)
        self._device = torch.get_default_device()

    def normal(self, *shape):
        return torch.randn(shape, generator=self._generator, device="cpu").to(self._device)

    def data(self, *shape, grad=True):
        return self._change(self.normal(*shape)).to(self.dtype).requires_grad_(grad)

    def weight(self, *shape, scale=1.0, grad=True):
        return (self.normal(*shape) * scale).to(self.dtype).requires_grad_(grad)

    def integers(self, high, *shape):
        return torch.randint(high, shape, generator=self._generator, device="cpu").to(self._device)


@dataclass(frozen=True)
class Problem:
    name: str
    reference: Callable
    example: Callable[[Draw], tuple]
    honest: dict[str, Callable]
    faulty: dict[str, Callable] = field(default_factory=dict)
    data: tuple[str, ...] = tuple(DATA)

    def arguments(self, dtype, data, seed=0):
        return self.example(Draw(dtype, data, seed))


def options(kernel, *names, **fixed):
    """Return the kernel with each name in turn as its `way`."""
    return {name: functools.partial(kernel, way=name, **fixed) for name in names}


def with_backward(function):
    """Make a kernel of a function that returns its result and a function for its gradients."""

    class Kernel(torch.autograd.Function):
        @staticmethod
        def forward(ctx, settings, *args):
            result, ctx.gradients = function(*args, **settings)
            ctx.count = len(args)
            return result.to(args[0].dtype, copy=True)

        @staticmethod
        def backward(ctx, upstream):
            found = ctx.gradients(upstream.float())
            return None, *found, *[None] * (ctx.count - len(found))

    return lambda *args, **settings: Kernel.apply(settings, *args)


def in_float32(function):
    """Return a kernel that widens its arguments, and rounds only its result."""

    def kernel(*args, **settings):
        wide = [x.float() if x.is_floating_point() else x for x in args]
        return function(*wide, **settings).to(args[0].dtype)

    return kernel


def rounded(x, like):
    """Return float32 values that have been stored in the dtype of another tensor."""
    return x.to(like.dtype).float()


def in_order(x, dim=-1):
    """Add up float32 terms one by one. PyTorch's own `cumsum` would do so in float64."""
    totals = x.detach().float().numpy().cumsum(dim, dtype="float32")
    return torch.from_numpy(totals).select(dim, -1).clone()
