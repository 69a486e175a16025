"""PyTorch's recurrent layers."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils import rnn as packing

import opconform

target = opconform.Target("torch")


def _require(condition: object, lacking: str) -> None:
    if not condition:
        raise opconform.Unsupported(f"torch's recurrent layers have no {lacking}")


def _run(
    kind: Any,
    order: Sequence[int],
    inputs: Sequence[Any],
    states: Sequence[Tensor | None],
    attrs: Any,
) -> tuple[Tensor, ...]:
    """`order` has ONNX's number for each of torch's gates."""
    x, w, r, b, lengths = inputs
    _require(attrs["direction"] != "reverse", "reverse direction on its own")
    _require(attrs["clip"] is None, "clip")
    _require(lengths is None or lengths.all(), "empty sequence")
    layout, count, hidden = attrs["layout"], len(w), r.shape[2]
    layer = kind(x.shape[2], hidden, bias=b is not None, bidirectional=count == 2).to(x)
    parts = [w, r, *(() if b is None else b.chunk(2, 1))]
    for direction, parameters in enumerate(layer.all_weights):
        for parameter, part in zip(parameters, parts, strict=True):
            gates = part[direction].chunk(len(order))
            parameter.requires_grad_(False).copy_(torch.cat([gates[n] for n in order]))
    x = x.transpose(0, layout)
    zeros = x.new_zeros(count, x.shape[1], hidden)
    start = tuple(zeros if h is None else h.transpose(0, layout).contiguous() for h in states)
    given = x if lengths is None else packing.pack_padded_sequence(x, lengths.cpu(), False, False)
    y, last = layer(given, start if len(start) > 1 else start[0])
    y = y if lengths is None else packing.pad_packed_sequence(y, total_length=len(x))[0]
    y = y.unflatten(2, (count, hidden))
    last = last if len(start) > 1 else [last]
    return y.transpose(0, 1) if layout else y.transpose(1, 2), *(
        h.transpose(0, layout) for h in last
    )


@target.kernel("RNN")
def rnn(
    x: Tensor,
    w: Tensor,
    r: Tensor,
    b: Tensor | None = None,
    lengths: Tensor | None = None,
    h: Tensor | None = None,
    **attrs: Any,
) -> tuple[Tensor, ...]:
    _require({*attrs["activations"]} in ({"Tanh"}, {"Relu"}), "other activations")

    def kind(*sizes: int, **settings: Any) -> Any:
        return torch.nn.RNN(*sizes, nonlinearity=attrs["activations"][0].lower(), **settings)

    return _run(kind, [0], (x, w, r, b, lengths), [h], attrs)


@target.kernel("GRU")
def gru(
    x: Tensor,
    w: Tensor,
    r: Tensor,
    b: Tensor | None = None,
    lengths: Tensor | None = None,
    h: Tensor | None = None,
    **attrs: Any,
) -> tuple[Tensor, ...]:
    _require(not attrs["activations"], "other activations")
    _require(attrs["linear_before_reset"], "reset before the product")
    return _run(torch.nn.GRU, [1, 0, 2], (x, w, r, b, lengths), [h], attrs)


@target.kernel("LSTM")
def lstm(
    x: Tensor,
    w: Tensor,
    r: Tensor,
    b: Tensor | None = None,
    lengths: Tensor | None = None,
    h: Tensor | None = None,
    c: Tensor | None = None,
    p: Tensor | None = None,
    **attrs: Any,
) -> tuple[Tensor, ...]:
    _require(not attrs["activations"], "other activations")
    _require(p is None and not attrs["input_forget"], "peepholes or coupled gates")
    return _run(torch.nn.LSTM, [0, 2, 3, 1], (x, w, r, b, lengths), [h, c], attrs)
