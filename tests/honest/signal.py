"""Right transforms in float32: a direct sum, radix 2 with Bluestein's algorithm, and windows."""

import numpy as np

import opconform


def wide(x):
    return x.astype(np.float64 if x.dtype == np.float64 else np.float32)


def roots(numerators, denominator, like):
    """Return exp(-2 pi i numerators / denominator), from angles in the kernel's own precision."""
    real = like.real.dtype.type
    angles = (numerators % denominator).astype(real) * real(-2 * np.pi / denominator)
    return np.cos(angles) + 1j * np.sin(angles)


def direct(x):
    n, y = x.shape[-1], np.zeros_like(x)
    for time in range(n):
        y += x[..., time, None] * roots(np.arange(n) * time, n, x)
    return y


def radix_2(x):
    n, y = x.shape[-1], x[..., None, :]
    while y.shape[-2] < n:
        even, odd = np.split(y, 2, -1)
        odd = odd * roots(np.arange(y.shape[-2]), 2 * y.shape[-2], x)[:, None]
        y = np.concatenate([even + odd, even - odd], -2)
    return y[..., 0]


def bluestein(x):
    n = x.shape[-1]
    if not n & (n - 1):
        return radix_2(x)
    size, chirp = 1 << (2 * n - 1).bit_length(), roots(np.arange(n) ** 2, 2 * n, x)
    kernel = np.zeros(size, x.dtype)
    kernel[:n], kernel[size - n + 1 :] = chirp.conj(), chirp[:0:-1].conj()
    product = radix_2(resized(x * chirp, size)) * radix_2(kernel)
    return radix_2(product.conj()).conj()[..., :n] / size * chirp


def resized(x, length):
    return np.pad(x[..., :length], [(0, 0)] * (x.ndim - 1) + [(0, max(length - x.shape[-1], 0))])


def as_complex(x):
    return wide(x)[..., 0] + 1j * (wide(x)[..., 1] if x.shape[-1] == 2 else 0)


def transforms(name, forward):
    target = opconform.Target(f"signal-{name}")

    @target.kernel("DFT", until=17)
    @target.kernel("DFT")
    def dft(x, *, dft_length, axis, inverse, onesided):
        axis %= x.ndim
        signal = np.moveaxis(as_complex(x), axis, -1)
        n = dft_length or (2 * x.shape[axis] - 2 if inverse and onesided else x.shape[axis])
        if inverse and onesided:
            half = resized(signal, n // 2 + 1)
            signal = np.concatenate([half, half[..., 1 : (n + 1) // 2][..., ::-1].conj()], -1)
        signal = resized(signal, n)
        y = forward(signal.conj()).conj() / n if inverse else forward(signal)
        y = np.moveaxis(y[..., : n // 2 + 1] if onesided and not inverse else y, -1, axis)
        return np.stack([y.real] if inverse and onesided else [y.real, y.imag], -1).astype(x.dtype)

    @target.kernel("STFT")
    def stft(x, window=None, *, frame_step, frame_length, onesided):
        x = x[..., None] if x.ndim == 2 else x
        n = frame_length or (x.shape[1] if window is None else len(window))
        frames = np.lib.stride_tricks.sliding_window_view(as_complex(x), n, 1)[:, ::frame_step]
        y = forward(frames * (1 if window is None else wide(window)))
        y = y[..., : n // 2 + 1] if onesided else y
        return np.stack([y.real, y.imag], -1).astype(x.dtype)

    return target


def windows():
    target = opconform.Target("signal-windows")

    def angles(size, periodic):
        return np.arange(size, dtype=np.float32) * (np.float32(6.2831853) / (size + periodic - 1))

    @target.kernel("HannWindow")
    def hann(*, size, periodic, output_datatype):
        return np.square(np.sin(angles(size, periodic) / 2)).astype(output_datatype)

    @target.kernel("HammingWindow", since=29)
    @target.kernel("HammingWindow")
    def hamming(*, size, periodic, output_datatype, **attrs):
        alpha, beta = attrs.get("alpha", 25 / 46), attrs.get("beta", 21 / 46)
        return (alpha - beta * np.cos(angles(size, periodic))).astype(output_datatype)

    @target.kernel("BlackmanWindow")
    def blackman(*, size, periodic, output_datatype):
        cosine = np.cos(angles(size, periodic))
        return (0.34 + cosine * (0.16 * cosine - 0.5)).astype(output_datatype)

    @target.kernel("MelWeightMatrix")
    def mel(lower, upper, *, num_mel_bins, dft_length, sample_rate, output_datatype):
        low, high = (2595 * np.log10(1 + wide(each) / 700) for each in (lower, upper))
        mels = low + np.arange(num_mel_bins + 2, dtype=low.dtype) * (
            (high - low) / (num_mel_bins + 2)
        )
        corners = ((dft_length + 1) * 700 * (10 ** (mels / 2595) - 1) // sample_rate).astype(int)
        y = np.zeros((num_mel_bins, dft_length // 2 + 1), np.float32)
        for row, left, peak, right in zip(y, corners, corners[1:], corners[2:], strict=False):
            row[left:peak] = np.arange(peak - left) * (1 / np.float32(peak - left))
            row[peak:right] = np.arange(right - peak, 0, -1) * (1 / np.float32(right - peak))
            row[peak] = 1
        return y.T.astype(output_datatype)

    return target


TARGETS = [transforms("direct", direct), transforms("bluestein", bluestein), windows()]
