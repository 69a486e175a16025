"""NumPy's Fourier transforms and windows."""

from collections.abc import Callable
from typing import Any

import numpy as np

import opconform
from opconform_targets.numpy_target.widening import in_float32

target = opconform.Target("numpy")


@target.kernel("DFT", until=17)
@target.kernel("DFT")
@in_float32
def dft(x: Any, *, dft_length: int | None, axis: int, inverse: bool, onesided: bool) -> Any:
    signal = x[..., 0] + 1j * x[..., 1] if x.shape[-1] == 2 else x[..., 0]
    if inverse and onesided:
        return np.fft.irfft(signal, dft_length, axis % x.ndim)[..., None]
    transform = np.fft.ifft if inverse else np.fft.rfft if onesided else np.fft.fft
    y = transform(signal, dft_length, axis % x.ndim)
    return np.stack([y.real, y.imag], -1)


def _add_window(op: str, symmetric: Callable[[int], Any]) -> None:
    @target.kernel(op)
    def window(*, size: int, periodic: bool, output_datatype: Any) -> Any:
        return symmetric(size + periodic)[:size].astype(output_datatype)


_add_window("HannWindow", np.hanning)
_add_window("BlackmanWindow", np.blackman)
