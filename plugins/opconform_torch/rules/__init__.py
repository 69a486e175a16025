"""The error rule of each ATen operator. One without a rule is decomposed, or gets an estimate."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import torch

from opconform_torch.operation import Operation, Rule, leaves
from opconform_torch.rules import (
    casts,
    elementwise,
    functions,
    jumps,
    memory,
    moves,
    products,
    ranking,
    softmax,
    sums,
)
from opconform_torch.rules.elementwise import REFINED
from opconform_torch.rules.estimate import estimated
from opconform_torch.rules.functions import function


class Kind(NamedTuple):
    rule: Rule
    computes: bool = True  # it does arithmetic, and does not only move, pick or convert elements
    reads_values: bool = True  # its results depend on more than the shapes of its operands
    takes_ranges: bool = False  # its rule deals with integer data that is uncertain
    sums: bool = False  # many elements meet in each of its results
    # How a large call can be split: anywhere, along the axes other than `dim`, or by its batch.
    splits: Literal["elements", "rows", "batch"] | None = None


def _relative(roundings: float, **options: Any) -> Kind:
    return _elementwise(function(lambda y: roundings * y, **options))


def _absolute_below_one(roundings: float, **options: Any) -> Kind:
    """For functions that kernels compute by way of 1 + x or 1 - x, which loses a small result."""
    return _elementwise(function(lambda y: roundings * y.clamp(min=1), **options))


def _elementwise(rule: Rule, computes: bool = True) -> Kind:
    return Kind(rule, computes, takes_ranges=True, splits="elements" if computes else None)


def _near_zero(call: Operation) -> Any:
    """Inside a longer formula, log(1 + x) and exp(x) - 1 are honest. Alone, they miss the point."""
    return (_absolute_below_one(16) if call.has_company else _relative(16)).rule(call)


def _saturating(call: Operation) -> Any:
    """NVIDIA's approximate tanh errs by 2^-11, and kernels build the sigmoid from it."""
    roundings = 2.0**-11 / call.arithmetic.unit * call.arithmetic.fast_math + 16
    return _absolute_below_one(roundings, half_roundings=call.name == "sigmoid").rule(call)


def _division(call: Operation) -> Any:
    return jumps.stepping(call) if call["rounding_mode"] else elementwise.div(call)


COPY = Kind(casts.copy, computes=False, takes_ranges=True)
STEPPING = _elementwise(jumps.stepping, computes=False)
SOFTMAX = Kind(softmax.softmax, sums=True, splits="rows")
_MOVES = Kind(moves.moving, computes=False, takes_ranges=True)
_CONSTANT = Kind(casts.constant, computes=False, reads_values=False)
_SCATTERS = Kind(sums.scattering, takes_ranges=True)

# The constants of the functions are those of the bundled ops, which docs/bounds.md derives.
_KINDS = {
    "clone lift_fresh_copy alias_copy detach_copy _lazy_clone": Kind(
        moves.identity, computes=False, takes_ranges=True
    ),
    "_to_copy": Kind(casts.cast, computes=False, takes_ranges=True),
    "copy": COPY,
    "zeros ones full eye arange linspace range scalar_tensor zeros_like ones_like full_like "
    "new_zeros new_ones new_full zero fill tril_indices triu_indices "
    "_efficientzerotensor": _CONSTANT,
    "empty empty_like empty_strided empty_permuted new_empty new_empty_strided": Kind(
        casts.uninitialized, computes=False, reads_values=False
    ),
    "cat stack flip roll repeat tril triu diag_embed index index_select gather take embedding "
    "masked_select masked_scatter index_copy index_fill slice_scatter select_scatter "
    "diagonal_scatter as_strided_scatter slice_backward select_backward diagonal_backward "
    "constant_pad_nd reflection_pad1d reflection_pad2d reflection_pad3d replication_pad1d "
    "replication_pad2d replication_pad3d im2col pixel_shuffle pixel_unshuffle channel_shuffle "
    "upsample_nearest1d upsample_nearest2d upsample_nearest3d _upsample_nearest_exact1d "
    "_upsample_nearest_exact2d _upsample_nearest_exact3d _unsafe_index max_unpool2d "
    "max_unpool3d masked_scatter_backward": _MOVES,
    "add sub rsub": _elementwise(elementwise.add),
    "mul": _elementwise(elementwise.mul),
    "div": _elementwise(_division),
    "where masked_fill maximum minimum fmax fmin clamp clamp_min clamp_max relu hardtanh abs neg "
    "conj_physical _conj_physical nan_to_num copysign": _elementwise(jumps.selecting, False),
    "gt ge lt le floor ceil round trunc sign signbit isnan isinf isposinf isneginf floor_divide "
    "heaviside logical_not logical_and logical_or logical_xor bitwise_not bitwise_and bitwise_or "
    "bitwise_xor": STEPPING,
    "eq ne": _elementwise(jumps.equality, computes=False),
    "remainder fmod frac": _elementwise(jumps.wrapping),
    "sqrt hypot": _relative(REFINED),
    "reciprocal": _relative(REFINED, has_pole=True),
    "rsqrt": _relative(2 * REFINED, has_pole=True, half_roundings=1),
    "pow": _relative(16, has_pole=True, half_roundings=1),
    "exp exp2": _relative(8),
    "cosh atan atan2 erfinv": _relative(16),
    "log log2 log10": _absolute_below_one(8, has_pole=True),
    "erf erfc sinh asin acos asinh acosh atanh": _absolute_below_one(16),
    "log1p expm1": _elementwise(_near_zero),
    "tanh sigmoid": _elementwise(_saturating),
    "sin cos": _elementwise(functions.periodic),
    "tan": _elementwise(functions.tangent),
    "sum mean trace": Kind(sums.reducing, takes_ranges=True, sums=True, splits="rows"),
    "cumsum": Kind(sums.scanning, takes_ranges=True, sums=True),
    "prod cumprod": Kind(sums.multiplying, takes_ranges=True),
    "index_add index_put _index_put_impl _unsafe_index_put put scatter scatter_add scatter_reduce "
    "index_reduce col2im unfold_backward max_pool2d_with_indices_backward "
    "max_pool3d_with_indices_backward adaptive_max_pool2d_backward adaptive_max_pool3d_backward "
    "reflection_pad1d_backward reflection_pad2d_backward reflection_pad3d_backward "
    "replication_pad1d_backward replication_pad2d_backward replication_pad3d_backward "
    "upsample_nearest1d_backward upsample_nearest2d_backward upsample_nearest3d_backward "
    "_upsample_nearest_exact1d_backward _upsample_nearest_exact2d_backward "
    "_upsample_nearest_exact3d_backward": _SCATTERS,
    "avg_pool2d avg_pool3d _adaptive_avg_pool2d _adaptive_avg_pool3d avg_pool2d_backward "
    "avg_pool3d_backward _adaptive_avg_pool2d_backward _adaptive_avg_pool3d_backward": Kind(
        sums.averaging
    ),
    "upsample_linear1d upsample_bilinear2d upsample_trilinear3d upsample_linear1d_backward "
    "upsample_bilinear2d_backward upsample_trilinear3d_backward": Kind(sums.interpolating),
    "mm bmm mv dot _int_mm": Kind(
        products.matrix_product, takes_ranges=True, sums=True, splits="batch"
    ),
    "addmm addmv baddbmm": Kind(products.scaled_product, sums=True),
    "convolution": Kind(products.convolution, sums=True),
    "convolution_backward": Kind(products.convolution_backward, sums=True),
    "_softmax _log_softmax _safe_softmax": SOFTMAX,
    "logsumexp": Kind(softmax.logsumexp),
    "logcumsumexp _logcumsumexp": Kind(softmax.running_logsumexp),
    "amax amin aminmax": Kind(moves.increasing, computes=False),
    "max min argmax argmin topk sort": Kind(ranking.ranking, computes=False),
    "max_pool2d_with_indices max_pool3d_with_indices adaptive_max_pool2d adaptive_max_pool3d "
    "fractional_max_pool2d fractional_max_pool3d cummax cummin median nanmedian kthvalue": Kind(
        ranking.choosing, computes=False
    ),
}
_ATEN = {name: kind for names, kind in _KINDS.items() for name in names.split()}
_OWN_STEPPING = {
    step.__name__: Kind(step, computes=False, takes_ranges=True)
    for step in (memory.lay_out, memory.view, memory.overwrite, memory.write, memory.reinterpret)
}
ESTIMATE = Kind(estimated)


def kind_of(domain: str, name: str, arguments: Mapping[str, Any], tensor: type) -> Kind:
    """Return how to treat a call, among whose arguments tensors are instances of `tensor`."""
    if domain == "record":
        return _OWN_STEPPING.get(name, _MOVES)
    if domain != "aten" or arguments.get("reduce") in ("prod", "multiply"):
        return ESTIMATE
    if name == "scatter" and "reduce" in arguments and "value" in arguments:
        return ESTIMATE
    if name == "fill" and any(True for _ in leaves(tensor, arguments["value"])):
        return COPY
    return _ATEN.get(name, ESTIMATE)


def has_rule(operator: Any, arguments: Mapping[str, Any]) -> bool:
    if operator._can_decompose() or operator._schema.is_mutable:
        return False
    name = operator.overloadpacket.__name__
    return kind_of(operator.namespace, name, arguments, torch.Tensor) is not ESTIMATE
