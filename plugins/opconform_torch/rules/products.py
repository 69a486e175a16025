"""Rules for matrix products and convolutions, which are linear in each of two operands."""

import functools
import math
from collections.abc import Callable
from dataclasses import replace

import torch
from torch import Tensor

from opconform_torch.arithmetic import stored, unit_of
from opconform_torch.operation import Operation
from opconform_torch.rules.elementwise import added, product, with_scalars
from opconform_torch.rules.sums import Inherited, Terms, bias_of, reducing, with_own_error
from opconform_torch.tracked import Tracked, is_float, spanning

aten = torch.ops.aten
Bilinear = Callable[[Tensor, Tensor], Tensor]
# With fewer terms or products, converting costs more than it saves. More terms cost digits.
_FLOAT32_TERMS, _FLOAT32_PRODUCTS = range(16, 2**14 + 1), 2**22


def bilinear(call: Operation, multiply: Bilinear, a: Tracked, b: Tracked, terms: int) -> Tracked:
    """Return `multiply(a, b)`, each element of which is a sum of at most `terms` products."""
    arithmetic = call.arithmetic
    # A kernel may fold a factor from elsewhere in the chain into an operand, and round that.
    is_folded = call.has_company and not (a.is_unrounded and b.is_unrounded)
    term_unit = 3 * arithmetic.factor_unit + arithmetic.half_unit * is_folded
    found = Tracked(multiply(a.value, b.value))
    roughly = _for_errors(multiply, a, b, terms, found.value)
    a, b = (stored(x, arithmetic.held) for x in (a, b))
    a_squares, b_squares = a.size.square(), b.size.square()
    parts = []
    if a.error is not None:
        worst = roughly(a.error, b.size + b.errors())
        variance = roughly(a.variances(), b_squares + b.variances())
        other = b.value.nan_to_num(0.0, 0.0, 0.0)
        parts.append((worst, variance, bias_of(lambda pick: roughly(pick(a), other), [a])))
    if b.error is not None:
        worst, variance = roughly(a.size, b.error), roughly(a_squares, b.variances())
        first = a.value.nan_to_num(0.0, 0.0, 0.0)
        parts.append((worst, variance, bias_of(lambda pick: roughly(first, pick(b)), [b])))
    if parts:
        totals = (functools.reduce(torch.add, each).abs() for each in zip(*parts, strict=True))
        found = Inherited(*totals).limit(found.value)
    sizes, squares = roughly(a.size, b.size), roughly(a_squares, b_squares)
    if found.value.is_complex():
        terms *= 4
    # Only operands below float32 go to tensor cores.
    may_truncate = max(arithmetic.half_unit, arithmetic.factor_unit) > unit_of(torch.float32)
    summed = Terms(
        terms,
        sizes,
        squares,
        a.is_varied or b.is_varied,
        term_unit,
        arithmetic.sum_unit,
        may_truncate,
    )
    return with_own_error(found, summed, arithmetic.underflow)


def _for_errors(multiply: Bilinear, a: Tracked, b: Tracked, terms: int, value: Tensor) -> Bilinear:
    """Return `multiply` for the operands' errors, sizes and squares, which need few digits.

    It tries float32 first, where that is quicker and its range is enough.
    """
    is_worthwhile = terms in _FLOAT32_TERMS and terms * value.numel() >= _FLOAT32_PRODUCTS
    if not (is_worthwhile and value.is_cpu and value.is_floating_point() and _is_float32_whole()):
        return multiply
    info, reach = torch.finfo(torch.float32), 2 * (1 + a.reach + b.reach)
    if not reach < (info.max / terms) ** 0.25:
        return multiply
    # Underflow costs each term at most the least number times the other factor.
    least = terms * info.tiny * reach**2 / info.eps

    def roughly(x: Tensor, y: Tensor) -> Tensor:
        found = multiply(x.float(), y.float())
        is_clear = found.amin() >= least or found.abs().amin() >= least
        return found.double() if is_clear else multiply(x, y)

    return roughly


def _is_float32_whole() -> bool:
    """Autocast, or a setting of PyTorch or oneDNN, can make float32 products in a half type."""
    x = torch.full((32, 32), 1 + 2**-16, dtype=torch.float32)
    return bool((x @ x)[0, 0] > 32)


def _of_integers(call: Operation) -> Tracked:
    """Integers that may have been rounded either way move a product by at most their widths."""
    a, b = call.data
    value = call.run()
    widths = [(x.limits()[1].double() - x.limits()[0].double()) for x in (a, b)]
    sizes = [x.value.double().abs() for x in (a, b)]
    reach = (widths[0] @ (sizes[1] + widths[1]) + sizes[0] @ widths[1]).to(value.dtype)
    return spanning(value, [value - reach, value + reach])


def matrix_product(call: Operation) -> Tracked:
    if not is_float(call.dtypes[0]):
        return _of_integers(call)
    a, b = call.data
    return bilinear(call, torch.matmul, a, b, a.value.shape[-1])


def scaled_product(call: Operation) -> Tracked:
    """`addmm` and its kin: beta * start + alpha * (a @ b)."""
    call = with_scalars(call, call.dtypes[0])
    start, a, b = (call.arguments[each.name] for each in call.operator._schema.arguments[:3])
    alpha, beta = call.arguments.get("alpha"), call.arguments.get("beta")
    is_scaled = bool(alpha and alpha.value != 1)
    inner = replace(call, has_company=call.has_company or is_scaled)
    found = bilinear(inner, torch.matmul, a, b, a.value.shape[-1])
    found = replace(found, dtype=call.dtypes[0], held=call.arithmetic.held)
    if alpha and is_scaled:
        found = replace(product(call, found, alpha), held=found.held)
    if beta and beta.value == 0:  # then even a NaN in `start` is ignored
        return found
    if beta and beta.value != 1:
        start = replace(product(call, start, beta), held=found.held)
    return added(call, found, start)


def convolution(call: Operation) -> Tracked:
    x, weight, bias = call["input"], call["weight"], call["bias"]
    shape = weight.value.shape
    channels = shape[0] // call["groups"] if call["transposed"] else shape[1]

    def multiply(a: Tensor, b: Tensor) -> Tensor:
        return call.run(input=a, weight=b, bias=None)

    found = bilinear(call, multiply, x, weight, channels * math.prod(shape[2:]))
    if not bias:
        return found
    along_channels = bias.moved(lambda each: each.reshape(-1, *[1] * (len(shape) - 2)))
    return added(call, replace(found, held=call.arithmetic.held), along_channels)


def convolution_backward(call: Operation) -> list[Tracked]:
    upstream, x, weight = call["grad_output"], call["input"], call["weight"]
    shape, wanted = weight.value.shape, call["output_mask"]

    def to_input(grad: Tensor, filters: Tensor) -> Tensor:
        given = {"grad_output": grad, "weight": filters, "output_mask": [True, False, False]}
        return call.run(**given, input=x.value.to(grad.dtype))[0]

    def to_weight(grad: Tensor, data: Tensor) -> Tensor:
        given = {"grad_output": grad, "input": data, "output_mask": [False, True, False]}
        return call.run(**given, weight=weight.value.to(grad.dtype))[1]

    found = []
    if wanted[0]:
        channels = shape[1] if call["transposed"] else shape[0] // call["groups"]
        found.append(bilinear(call, to_input, upstream, weight, channels * math.prod(shape[2:])))
    if wanted[1]:
        places = (x if call["transposed"] else upstream).value[:, :1].numel()
        found.append(bilinear(call, to_weight, upstream, x, places))
    if wanted[2]:
        given = {"self": upstream, "dim": [0, *range(2, len(shape))]}
        total = replace(call, operator=aten.sum.dim_IntList, name="sum", arguments=given)
        found.append(reducing(replace(total, dtypes=call.dtypes[-1:])))
    return found
