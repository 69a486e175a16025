"""PyTorch's Fourier transforms and windows."""

from typing import Any

import torch
from torch import Tensor

import opconform

target = opconform.Target("torch")

_WIDE = ["float32", "float64"]  # on a CPU, its transforms take no half type


def _as_numbers(x: Tensor) -> Tensor:
    return torch.complex(x[..., 0], x[..., 1]) if x.shape[-1] == 2 else x[..., 0]


@target.kernel("DFT", dtypes=_WIDE, until=17)
@target.kernel("DFT", dtypes=_WIDE)
def dft(x: Tensor, *, dft_length: int | None, axis: int, inverse: bool, onesided: bool) -> Any:
    if inverse and onesided:
        return torch.fft.irfft(_as_numbers(x), dft_length, axis % x.ndim)[..., None]
    transform = torch.fft.ifft if inverse else torch.fft.rfft if onesided else torch.fft.fft
    return torch.view_as_real(transform(_as_numbers(x), dft_length, axis % x.ndim).resolve_conj())


@target.kernel("STFT", dtypes=_WIDE)
def stft(
    x: Tensor,
    window: Tensor | None = None,
    *,
    frame_step: int,
    frame_length: int | None,
    onesided: bool,
) -> Tensor:
    x = x[..., None] if x.ndim == 2 else x
    window = x.new_ones(frame_length or x.shape[1]) if window is None else window
    y = torch.stft(
        *(_as_numbers(x), len(window), frame_step),
        window=window,
        center=False,
        onesided=onesided,
        return_complex=True,
    )
    return torch.view_as_real(y.transpose(1, 2))


_FLOATS = ["float16", "bfloat16", *_WIDE]


@target.kernel("HannWindow", dtypes=_FLOATS)
def hann(*, size: int, periodic: bool, output_datatype: Any) -> Tensor:
    return torch.hann_window(size, periodic, dtype=output_datatype)


@target.kernel("HammingWindow", dtypes=_FLOATS, since=29)
@target.kernel("HammingWindow", dtypes=_FLOATS)
def hamming(*, size: int, periodic: bool, output_datatype: Any, **attrs: float) -> Tensor:
    alpha, beta = attrs.get("alpha", 25 / 46), attrs.get("beta", 21 / 46)
    return torch.hamming_window(size, periodic, alpha, beta, dtype=output_datatype)


@target.kernel("BlackmanWindow", dtypes=_FLOATS)
def blackman(*, size: int, periodic: bool, output_datatype: Any) -> Tensor:
    return torch.blackman_window(size, periodic, dtype=output_datatype)
