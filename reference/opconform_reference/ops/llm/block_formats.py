"""The GGUF block formats that need no codebook, as float32 arithmetic on rows of blocks."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from opconform_reference.core.dtypes import Array

_NONLINEAR = np.array([-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113])
_TWICE_FP4 = np.array([0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12])


class Format(NamedTuple):
    elements: int
    size: int  # in bytes
    decode: Callable[[Array], Array]  # from [block, byte] to [block, element]
    exponents: tuple[int, ...] = (1,)  # the bytes that hold the exponents of its scales


def _half(blocks: Array, start: int) -> Array:
    return blocks[:, start : start + 2].copy().view("<f2").astype(np.float32)


def _fields(data: Array, bits: int, run: int) -> Array:
    """Split bytes into fields. Each run of bytes gives all its lowest fields, then the next."""
    runs = data.reshape(len(data), data.shape[1] // run, 1, run)
    fields = runs >> np.arange(0, 8, bits, dtype=np.uint8)[:, None] & (2**bits - 1)
    return np.asarray(fields, np.int16).reshape(len(data), data.shape[1] * 8 // bits)


def _scaled(scales: Array, codes: Array, offsets: Array | None = None) -> Array:
    """Return scale * code + offset. The scales of a block share its codes out in equal parts."""
    parts = codes.astype(np.float32).reshape(*scales.shape, codes.shape[1] // scales.shape[1])
    y = scales[..., None] * parts
    if offsets is not None:
        y += offsets[..., None]
    return np.asarray(y.reshape(codes.shape))


def _five_bits(data: Array) -> Array:
    return np.asarray(_fields(data[:, :4], 1, 1) << 4 | _fields(data[:, 4:], 4, 16))


def _q2_k(blocks: Array) -> Array:
    scales, minima = (
        _half(blocks, 80) * (blocks[:, :16] & 15),
        _half(blocks, 82) * (blocks[:, :16] >> 4),
    )
    return _scaled(scales, _fields(blocks[:, 16:80], 2, 32), -minima)


def _q3_k(blocks: Array) -> Array:
    scales = (_fields(blocks[:, 104:108], 2, 4) << 4 | _fields(blocks[:, 96:104], 4, 8)) - 32
    codes = (_fields(blocks[:, :32], 1, 32) << 2 | _fields(blocks[:, 32:96], 2, 32)) - 4
    return _scaled(_half(blocks, 108) * scales, codes)


def _with_six_bit_scales(blocks: Array, codes: Array) -> Array:
    """Four scales and four minima lie in whole bytes, whose top bits complete the other four."""
    scales, minima = (
        np.hstack([first & 63, first >> 6 << 4 | blocks[:, 12:16] >> shift & 15])
        for first, shift in ((blocks[:, 4:8], 0), (blocks[:, 8:12], 4))
    )
    return _scaled(_half(blocks, 0) * scales, codes, -_half(blocks, 2) * minima)


def _q5_k(blocks: Array) -> Array:
    codes = _fields(blocks[:, 16:48], 1, 32) << 4 | _fields(blocks[:, 48:], 4, 32)
    return _with_six_bit_scales(blocks, codes)


def _q6_k(blocks: Array) -> Array:
    codes = (_fields(blocks[:, 128:192], 2, 32) << 4 | _fields(blocks[:, :128], 4, 64)) - 32
    return _scaled(_half(blocks, 208) * blocks[:, 192:208].view(np.int8), codes)


def _q8_k(blocks: Array) -> Array:
    return _scaled(blocks[:, :4].copy().view("<f4"), blocks[:, 4:260].view(np.int8))


def _iq4_xs(blocks: Array) -> Array:
    scales = (_fields(blocks[:, 2:4], 2, 1) << 4 | _fields(blocks[:, 4:8], 4, 1)) - 32
    return _scaled(_half(blocks, 0) * scales, _NONLINEAR[_fields(blocks[:, 8:], 4, 16)])


def _tq1_0(blocks: Array) -> Array:
    """A byte is a fraction of 256, whose first digits in base 3 are the codes."""
    runs = (blocks[:, :32], 5), (blocks[:, 32:48], 5), (blocks[:, 48:52], 4)
    shifted = [run.astype(np.int32) * 3**place % 256 for run, n in runs for place in range(n)]
    return _scaled(_half(blocks, 52), np.hstack(shifted) * 3 // 256 - 1)


def _mxfp4(blocks: Array) -> Array:
    scales = np.ldexp(np.float32(1), blocks[:, :1].astype(np.int32) - 128)
    return _scaled(scales, _TWICE_FP4[_fields(blocks[:, 1:], 4, 16)])


def _nvfp4(blocks: Array) -> Array:
    """A scale is an E4M3 number whose sign is ignored, and whose positive NaN stands for 0."""
    exponent, fraction = blocks[:, :4].astype(np.int32) >> 3 & 15, blocks[:, :4] & 7
    digits = np.where(blocks[:, :4] == 127, 0, fraction + 8 * (exponent > 0)).astype(np.float32)
    scales = np.ldexp(digits, np.maximum(exponent, 1) - 11)
    return _scaled(scales, _TWICE_FP4[_fields(blocks[:, 4:], 4, 8)])


FORMATS = {
    "q4_0": Format(32, 18, lambda x: _scaled(_half(x, 0), _fields(x[:, 2:], 4, 16) - 8)),
    "q4_1": Format(
        32, 20, lambda x: _scaled(_half(x, 0), _fields(x[:, 4:], 4, 16), _half(x, 2)), (1, 3)
    ),
    "q5_0": Format(32, 22, lambda x: _scaled(_half(x, 0), _five_bits(x[:, 2:]) - 16)),
    "q5_1": Format(
        32, 24, lambda x: _scaled(_half(x, 0), _five_bits(x[:, 4:]), _half(x, 2)), (1, 3)
    ),
    "q8_0": Format(32, 34, lambda x: _scaled(_half(x, 0), x[:, 2:].view(np.int8))),
    "q8_1": Format(32, 36, lambda x: _scaled(_half(x, 0), x[:, 4:].view(np.int8))),
    "q2_k": Format(256, 84, _q2_k, (81, 83)),
    "q3_k": Format(256, 110, _q3_k, (109,)),
    "q4_k": Format(256, 144, lambda x: _with_six_bit_scales(x, _fields(x[:, 16:], 4, 32)), (1, 3)),
    "q5_k": Format(256, 176, _q5_k, (1, 3)),
    "q6_k": Format(256, 210, _q6_k, (209,)),
    "q8_k": Format(256, 292, _q8_k, (3,)),
    "iq4_nl": Format(32, 18, lambda x: _scaled(_half(x, 0), _NONLINEAR[_fields(x[:, 2:], 4, 16)])),
    "iq4_xs": Format(256, 136, _iq4_xs),
    "tq1_0": Format(256, 54, _tq1_0, (53,)),
    "tq2_0": Format(256, 66, lambda x: _scaled(_half(x, 64), _fields(x[:, :64], 2, 32) - 1), (65,)),
    "mxfp4": Format(32, 17, _mxfp4, ()),
    "nvfp4": Format(64, 36, _nvfp4, ()),
    "q1_0": Format(128, 18, lambda x: _scaled(_half(x, 0), 2 * _fields(x[:, 2:], 1, 1) - 1)),
    "q2_0": Format(64, 18, lambda x: _scaled(_half(x, 0), _fields(x[:, 2:], 2, 1) - 1)),
}
