"""Rules for the steps that follow a storage through views and writes."""

from dataclasses import replace

import torch
from torch import Tensor

from opconform_torch.arithmetic import stored
from opconform_torch.operation import Operation
from opconform_torch.rules.casts import converted
from opconform_torch.tracked import Tracked, spanning, wide


def lay_out(call: Operation) -> Tracked:
    """Return the flat storage that holds a step's result with the strides that PyTorch gave it."""
    (shape, strides, offset), length = call["geometry"], call["length"]

    def flat(tensor: Tensor) -> Tensor:
        if tensor.stride() == strides and tensor.numel() == length and 0 not in strides:
            return tensor.as_strided((length,), (1,))
        whole = tensor.new_zeros(length)
        whole.as_strided(shape, strides, offset).copy_(tensor)
        return whole

    return call.first.moved(flat)


def view(call: Operation) -> Tracked:
    shape, strides, offset = call["geometry"]

    def part(flat: Tensor) -> Tensor:
        flat = flat.contiguous()
        found = flat.as_strided(shape, strides, flat.storage_offset() + offset)
        return found.clone() if call["copy"] else found

    return call.first.moved(part).simplified()


def overwrite(call: Operation) -> Tracked:
    x = converted(call.first, call.dtypes[0])
    is_same = x.value.shape == call["shape"]
    return x if is_same else x.moved(lambda each: each.expand(call["shape"]))


def write(call: Operation) -> Tracked:
    """Return a flat storage with new values in one of its views.

    Only the first write copies the storage, so a loop that fills it row by row takes linear time.
    """
    whole, source = call.first, converted(call["source"], call.dtypes[0])

    def written(flat: Tensor, values: Tensor, is_private: bool) -> Tensor:
        if call["copy"] or not is_private:
            flat = flat.clone(memory_format=torch.contiguous_format)
        flat.as_strided(*call["geometry"]).copy_(values)
        return flat

    error = variance = ends = None
    if whole.ends or source.ends:
        low, high = (
            written(*pair, bool(whole.ends))
            for pair in zip(whole.limits(), source.limits(), strict=True)
        )
        ends = low, high
    if whole.error is not None or source.error is not None:
        variance = written(whole.variances(), source.variances(), whole.variance is not None)
        error = written(whole.errors(), source.errors(), whole.error is not None)
    choices = tuple(
        written(old, new, is_private=False) for old, new in _choices_in_step(whole, source)
    )
    value = written(whole.value, source.value, is_private=True)
    is_unrounded = whole.is_unrounded or source.is_unrounded
    return Tracked(value, error, variance, ends, choices=choices, is_unrounded=is_unrounded)


def _choices_in_step(a: Tracked, b: Tracked) -> list[tuple[Tensor, Tensor]]:
    """Pair the choices of two index tensors, unless one is uncertain without having any."""
    if any(not (x.choices or x.is_certain) for x in (a, b)):
        return []
    first, second = (x.choices or (x.value,) for x in (a, b))
    turns = range(max(len(a.choices), len(b.choices)))
    return [(first[turn % len(first)], second[turn % len(second)]) for turn in turns]


def reinterpret(call: Operation) -> Tracked:
    """Read a flat storage as another dtype: pairs of floats as complex numbers, or plain bits."""
    x, [dtype] = call.first, call.dtypes
    if dtype.is_complex and dtype.to_real() == x.dtype:
        pairs = x.moved(lambda each: each[: len(each) // 2 * 2].reshape(-1, 2).clone())
        found = Tracked(torch.view_as_complex(pairs.value), is_unrounded=x.is_unrounded)
        if x.error is None:
            return found
        return found.widened(pairs.errors().norm(dim=1), pairs.variances().sum(1))
    if x.dtype.is_complex and x.dtype.to_real() == dtype:
        found = Tracked(torch.view_as_real(x.value).flatten().clone(), is_unrounded=x.is_unrounded)
        if x.error is None:
            return found
        return found.widened(x.error.repeat_interleave(2), x.variances().repeat_interleave(2))

    def bits(values: Tensor) -> Tensor:
        return values.to(x.dtype).contiguous().view(dtype).to(wide(dtype), copy=True)

    x = stored(x)
    if x.is_certain:
        return Tracked(bits(x.value))
    others = tuple(map(bits, x.choices or x.limits()))
    found = spanning(bits(x.value), others)
    return found if found.is_float or found.is_certain else replace(found, choices=others)
