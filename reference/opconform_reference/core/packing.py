"""Packs the types of under 8 bits as ONNX does: in row-major order, from each byte's lowest bit."""

import math

import numpy as np

from opconform_reference.core.dtypes import SUB_BYTE, Array, DType, Shape, dtype_of


def packed_shape(shape: Shape, dtype: DType) -> Shape:
    """Return the shape of the bytes. They keep the leading axes if each row fills whole bytes."""
    if shape and shape[-1] * dtype.bits % 8 == 0:
        return (*shape[:-1], shape[-1] * dtype.bits // 8)
    return (-(-math.prod(shape) * dtype.bits // 8),)


def pack(values: Array) -> Array:
    """Return an array of a sub-byte type as uint8. Unused bits of the last byte are 0."""
    dtype = dtype_of(values)
    codes = np.ascontiguousarray(values).view(np.uint8).reshape(-1, 1)
    bits = np.unpackbits(codes, 1, dtype.bits, "little")
    return np.packbits(bits, bitorder="little").reshape(packed_shape(values.shape, dtype))


def unpack(data: Array, shape: Shape, dtype: DType) -> Array:
    """Return the tensor that `pack` made these bytes of."""
    bits = np.unpackbits(data, None, math.prod(shape) * dtype.bits, "little")
    codes = np.packbits(bits.reshape(-1, dtype.bits), 1, "little")
    return codes.view(dtype.numpy).reshape(shape)


def to_bytes(values: Array) -> bytes:
    """Return any tensor as a runtime holds it."""
    return (pack(values) if dtype_of(values) in SUB_BYTE else values).tobytes()


def from_bytes(data: bytes, shape: Shape, dtype: DType) -> Array:
    if dtype in SUB_BYTE:
        return unpack(np.frombuffer(data, np.uint8), shape, dtype)
    return np.frombuffer(data, dtype.numpy).reshape(shape)
