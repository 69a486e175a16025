"""Bugs of matrix products and convolutions."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.audit.fault import fault, given, right_result, with_input
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, cast, widen

CONVOLUTIONS = ("Conv", "ConvTranspose")


def _wide_result(call: Call, *inputs: Array | None, **attrs: Any) -> Array:
    return widen(right_result(call, *inputs, **attrs)[0])


def _matrices(call: Call) -> tuple[Array, Array]:
    """A and B as they are multiplied."""
    a, b = given(call, 0), given(call, 1)
    return a.T if call.attrs.get("transA") else a, b.T if call.attrs.get("transB") else b


@fault("uses the first matrix of B for the whole batch", "MatMul")
def first_matrix_only(call: Call) -> Any:
    if given(call, 1).ndim < 3 or not given(call, 1).size:
        return None
    return with_input(call, 1, lambda b: np.broadcast_to(b[(0,) * (b.ndim - 2)], b.shape))


@fault("broadcasts batches by taking the flat index modulo their size", "MatMul")
def batches_by_modulo(call: Call) -> Any:
    a, b = _matrices(call)
    batch = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    if min(a.ndim, b.ndim) < 3:
        return None
    return right_result(call, *(np.resize(each, batch + each.shape[-2:]) for each in (a, b)))


@fault("does not clear the workspace of a split sum between the matrices of a batch", "MatMul")
def stale_workspace(call: Call) -> Any:
    a, b = _matrices(call)
    if min(a.ndim, b.ndim) < 3 or a.shape[-1] <= 512:
        return None
    return _wide_result(call).cumsum(-3)


@fault("loses one term where it splits a sum of 28,672 or more", "MatMul", "Gemm")
def loses_a_middle_term(call: Call) -> Any:
    terms = _matrices(call)[0].shape[-1]
    if terms < 28_672:
        return None
    kept = np.arange(terms) != terms // 2
    return with_input(call, 0, lambda a: a * (kept[:, None] if call.attrs.get("transA") else kept))


@fault("keeps the axis that it gave a vector", "MatMul")
def vector_axis_kept(call: Call) -> Any:
    a, b = _matrices(call)
    return right_result(call, np.atleast_2d(a), b[:, None] if b.ndim == 1 else b)


@fault("reads B in column-major order", "MatMul", "Gemm")
def column_major(call: Call) -> Any:
    if given(call, 1).ndim < 2:
        return None
    return with_input(call, 1, lambda b: b.swapaxes(-1, -2).reshape(b.shape))


@fault("skips zero factors, and so loses the NaN of zero times infinity", "MatMul")
def skips_zeros(call: Call) -> Any:
    a, b = map(widen, _matrices(call))
    if a.ndim != 2 or b.ndim != 2 or np.isfinite(b).all():
        return None
    return np.where(a[:, :, None] == 0, 0, a[:, :, None] * b).sum(1)


@fault("overwrites its sums at each block of 256 terms", "MatMul", "Gemm")
def last_block_only(call: Call) -> Any:
    terms = _matrices(call)[0].shape[-1]
    kept = np.arange(terms) >= (terms - 1) // 256 * 256
    return with_input(call, 0, lambda a: a * (kept[:, None] if call.attrs.get("transA") else kept))


@fault("keeps its sums in the output's half type between blocks of 32 terms", "MatMul")
def rounds_between_blocks(call: Call) -> Any:
    a, b = map(widen, _matrices(call))
    if call.dtype not in ("float16", "bfloat16") or min(a.ndim, b.ndim) < 2:
        return None
    y = a[..., :0] @ b[..., :0, :]
    for first in range(0, a.shape[-1], 32):
        y = widen(cast(y + a[..., first : first + 32] @ b[..., first : first + 32, :], call.dtype))
    return y


@fault("returns early from an empty sum, and leaves its output unwritten", "MatMul", "Gemm")
def empty_sum_unwritten(call: Call) -> Any:
    return None if _matrices(call)[0].shape[-1] else np.ones_like(call.result()[0])


@fault("leaves C out of an empty sum", "Gemm")
def empty_sum_without_c(call: Call) -> Any:
    return None if _matrices(call)[0].shape[-1] else right_result(call, beta=0.0)


@fault("multiplies C by alpha too", "Gemm")
def alpha_on_c(call: Call) -> Any:
    return right_result(call, beta=call.attrs["alpha"] * call.attrs["beta"])


@fault("takes any beta but zero for 1", "Gemm")
def beta_as_flag(call: Call) -> Any:
    return right_result(call, beta=float(call.attrs["beta"] != 0))


@fault("forgets alpha when there is no C", "Gemm")
def alpha_needs_c(call: Call) -> Any:
    return right_result(call, alpha=1.0) if given(call, 2) is None else None


@fault("forgets alpha in its path for a single row", "Gemm")
def single_row_unscaled(call: Call) -> Any:
    return right_result(call, alpha=1.0) if len(_matrices(call)[0]) == 1 else None


@fault("rounds alpha to the data's dtype", "Gemm")
def alpha_rounded(call: Call) -> Any:
    if not call.dtype.is_float:
        return None
    return right_result(call, alpha=float(cast(np.array(call.attrs["alpha"]), call.dtype)))


@fault("adds C once for each block of 256 terms", "Gemm")
def c_for_each_block(call: Call) -> Any:
    blocks = max(math.ceil(_matrices(call)[0].shape[-1] / 256), 1)
    return right_result(call, beta=call.attrs["beta"] * blocks)


@fault("takes a column of biases for a row", "Gemm")
def column_as_row(call: Call) -> Any:
    columns = _matrices(call)[1].shape[1]
    return with_input(call, 2, lambda c: np.resize(c, columns) if c.shape[1:] == (1,) else c)


@fault("adds only the first row of a whole C", "Gemm")
def first_row_of_c(call: Call) -> Any:
    return with_input(call, 2, lambda c: c[:1] if c.ndim == 2 else c)


def _implicit(call: Call, order: Callable[[list[str]], list[str]]) -> Any:
    left = call.attrs["equation"]
    if "->" in left or "." in left:
        return None
    once = [label for label in left if label.isalpha() and left.count(label) == 1]
    return right_result(call, equation=f"{left}->{''.join(order(once))}")


@fault("leaves an implicit output in the order in which its letters appear", "Einsum")
def unsorted_output(call: Call) -> Any:
    return _implicit(call, list)


@fault("sorts small letters before capitals", "Einsum")
def small_letters_first(call: Call) -> Any:
    return _implicit(call, lambda labels: sorted(labels, key=str.swapcase))


@fault("omits the last permutation", "Einsum")
def output_not_permuted(call: Call) -> Any:
    left, arrow, right = call.attrs["equation"].replace(" ", "").partition("->")
    if not arrow or "." in left:
        return None
    return right_result(call, equation=f"{left}->{''.join(sorted(right, key=left.index))}")


@fault("sums over a repeated letter's second axis, and takes no diagonal", "Einsum")
def no_diagonal(call: Call) -> Any:
    left, arrow, right = call.attrs["equation"].partition("->")
    if not arrow or "." in left or "," in left:
        return None
    spare = (label for label in "ZYXWVUTSRQ" if label not in left)
    distinct = [
        next(spare) if label in left[:at].strip() else label for at, label in enumerate(left)
    ]
    return right_result(call, equation=f"{''.join(distinct)}->{right}")


@fault("flips its filters", *CONVOLUTIONS)
def flipped_filters(call: Call) -> Any:
    return with_input(call, 1, lambda w: np.flip(w, tuple(range(2, w.ndim))))


@fault("reads its filters with the channels last", *CONVOLUTIONS)
def channels_last(call: Call) -> Any:
    return with_input(call, 1, lambda w: np.moveaxis(w, 1, -1).reshape(w.shape))


@fault("gives every group the first group's channels", *CONVOLUTIONS)
def first_group_only(call: Call) -> Any:
    group = call.attrs["group"]
    return with_input(call, 0, lambda x: np.concatenate(np.split(x, group, 1)[:1] * group, 1))


@fault("gives every group the first group's biases", *CONVOLUTIONS)
def first_biases_only(call: Call) -> Any:
    return with_input(call, 2, lambda b: np.resize(b[: len(b) // call.attrs["group"]], len(b)))


@fault("deals channels out to the groups in turn", *CONVOLUTIONS)
def groups_interleaved(call: Call) -> Any:
    order = np.argsort(np.arange(given(call, 0).shape[1]) % call.attrs["group"], kind="stable")
    return with_input(call, 0, lambda x: x[:, order])


@fault("drops the channels after the last whole block of 8", *CONVOLUTIONS)
def channel_tail_dropped(call: Call) -> Any:
    x = given(call, 0)
    kept = np.arange(x.shape[1]) < (x.shape[1] // 8 * 8 or 8)
    return with_input(
        call, 0, lambda x: np.where(kept.reshape(-1, *(1,) * (x.ndim - 2)), widen(x), 0)
    )


@fault("adds the bias to the first image only", *CONVOLUTIONS)
def bias_for_first_image(call: Call) -> Any:
    return np.concatenate([_wide_result(call)[:1], _wide_result(call, *call.inputs[:2])[1:]])


@fault("puts SAME's odd element of padding on the wrong side", *CONVOLUTIONS)
def same_sides_swapped(call: Call) -> Any:
    other = {"SAME_UPPER": "SAME_LOWER", "SAME_LOWER": "SAME_UPPER"}.get(call.attrs["auto_pad"])
    return other and right_result(call, auto_pad=other)


@fault("swaps the pads at the start and at the end", *CONVOLUTIONS)
def pads_swapped(call: Call) -> Any:
    pads = call.attrs["pads"] or ()
    return right_result(call, pads=pads[len(pads) // 2 :] + pads[: len(pads) // 2])


@fault("reads pads as a pair for each axis", *CONVOLUTIONS)
def pads_in_pairs(call: Call) -> Any:
    pads = call.attrs["pads"] or ()
    return right_result(call, pads=pads[::2] + pads[1::2])


@fault("uses the first axis's dilation on all", *CONVOLUTIONS)
def one_dilation(call: Call) -> Any:
    dilations = call.attrs["dilations"] or ()
    return right_result(call, dilations=dilations[:1] * len(dilations))


@fault("ignores dilations when it is depthwise", "Conv")
def depthwise_undilated(call: Call) -> Any:
    depthwise = call.attrs["group"] == given(call, 0).shape[1] > 1
    return right_result(call, dilations=None) if depthwise else None


@fault("ignores dilations in its path for 3 x 3 kernels over many channels", *CONVOLUTIONS)
def wide_3x3_undilated(call: Call) -> Any:
    shape = given(call, 1).shape
    return right_result(call, dilations=None) if shape[2:] == (3, 3) and shape[1] >= 16 else None


@fault("unfolds 4096 windows at a time, and drops the last part of a plane", *CONVOLUTIONS)
def last_chunk_dropped(call: Call) -> Any:
    y = _wide_result(call)
    places = np.arange(math.prod(y.shape[2:])).reshape(y.shape[2:])
    return np.where(places < (places.size // 4096 * 4096 or 4096), y, 0)


@fault("takes a 1 x 1 kernel for a matrix product, whatever its pads", *CONVOLUTIONS)
def pointwise_unpadded(call: Call) -> Any:
    return right_result(call, pads=None) if set(given(call, 1).shape[2:]) == {1} else None


@fault("works SAME's padding out without the dilations", "Conv")
def same_undilated(call: Call) -> Any:
    if call.attrs["auto_pad"] != "SAME_UPPER" or set(call.attrs["strides"] or (1,)) != {1}:
        return None
    totals = [size - 1 for size in given(call, 1).shape[2:]]
    pads = (*(total // 2 for total in totals), *(total - total // 2 for total in totals))
    return right_result(call, auto_pad="NOTSET", pads=pads)


@fault("clamps its indices at the border, and so pads with the edge", "Conv")
def pads_with_edge(call: Call) -> Any:
    x, pads = given(call, 0), call.attrs["pads"]
    if not pads or not x.size:
        return None
    widths = [(0, 0), (0, 0), *(pads[axis :: x.ndim - 2] for axis in range(x.ndim - 2))]
    return with_input(call, 0, lambda x: np.pad(x, widths, "edge"), pads=None)


@fault("fills `output_padding` with zeros", "ConvTranspose")
def output_padding_of_zeros(call: Call) -> Any:
    extra = call.attrs["output_padding"]
    if not extra or call.attrs["output_shape"] or call.attrs["auto_pad"].startswith("SAME"):
        return None
    widths = [(0, 0), (0, 0), *((0, each) for each in extra)]
    return np.pad(_wide_result(call, output_padding=None), widths)


@fault("crops to `output_shape` from the wrong side", "ConvTranspose")
def cropped_from_the_end(call: Call) -> Any:
    return call.attrs["output_shape"] and right_result(call, auto_pad="SAME_UPPER", pads=None)


@fault("adds the bias only where a window reaches", "ConvTranspose")
def bias_under_windows(call: Call) -> Any:
    ones = tuple(np.ones_like(given(call, index)) for index in (0, 1))
    return np.where(replace(call, inputs=ones).result()[0] == 0, 0, _wide_result(call))
