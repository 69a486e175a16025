"""The `xnnpack` target: XNNPACK's reduction normalization and softmax, through ctypes."""

import ctypes
import importlib.metadata
import math
from ctypes import byref, c_size_t, c_uint32, c_void_p
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

import opconform
from opconform.target.loading import TargetError

HOW_TO_GET = (
    "on x86-64 Linux, `pip install --no-deps executorch==1.6.0` brings a build of XNNPACK; "
    "for a build of your own, write xnnpack,library=PATH"
)
MAX_RANK = 6
EXTRA_BYTES = 128  # XNNPACK's kernels may read this far past the end of an input
UNSUPPORTED_HARDWARE = 5  # an xnn_status

Ints = tuple[int, ...]


def make_target(library: str | None = None) -> opconform.Target:
    """Return a target for what an XNNPACK library exports. The default one is executorch's."""
    path = library or _in_executorch()
    try:
        xnn = ctypes.CDLL(path)
    except OSError as error:
        raise TargetError(f"{error}: {HOW_TO_GET}") from None
    target = opconform.Target("xnnpack")
    if hasattr(xnn, "xnn_normalize_reduction"):
        _add_normalize_reduction(target, xnn)
    if hasattr(xnn, "xnn_create_softmax_nc_f32"):
        _check(xnn.xnn_initialize(None))
        _add_softmax(target, xnn)
    if not target.kernels:
        raise TargetError(f"{path} exports none of XNNPACK's functions: {HOW_TO_GET}")
    return target


def _in_executorch() -> str:
    """Find the library in executorch's wheel without importing it, which would need torch."""
    try:
        wheel = importlib.metadata.distribution("executorch")
    except importlib.metadata.PackageNotFoundError:
        raise TargetError(f"no XNNPACK library was found: {HOW_TO_GET}") from None
    return str(wheel.locate_file("executorch/lib/libexecutorch_backend_xnnpack.so"))


def _add_normalize_reduction(target: opconform.Target, xnn: ctypes.CDLL) -> None:
    @target.kernel("NormalizeReduction")
    def normalize_reduction(*, shape: Ints, axes: Ints) -> tuple[list[int], list[int]]:
        if len(shape) > MAX_RANK:
            raise opconform.Unsupported(f"XNNPACK's tensors have at most {MAX_RANK} dimensions")
        # The C function checks nothing, and crashes on unsorted, repeated or out-of-range axes.
        if any(size < 0 for size in shape):
            raise ValueError("a dimension is negative")
        in_order = sorted(normalize_axis_tuple(axes, len(shape)))
        dims, reduced = (c_size_t * MAX_RANK)(*shape), (c_size_t * MAX_RANK)(*in_order)
        rank, count = c_size_t(len(shape)), c_size_t(len(in_order))
        xnn.xnn_normalize_reduction(byref(count), reduced, byref(rank), dims)
        return dims[: rank.value], reduced[: count.value]


def _add_softmax(target: opconform.Target, xnn: ctypes.CDLL) -> None:
    @target.kernel("Softmax", dtypes=["float32"], until=12)
    def flattened(x: Any, *, axis: int) -> Any:
        axis = normalize_axis_index(axis, x.ndim)
        return _softmax(xnn, x, math.prod(x.shape[:axis]), math.prod(x.shape[axis:]))

    @target.kernel("Softmax", dtypes=["float32"], since=13)
    def last_axis(x: Any, *, axis: int) -> Any:
        if normalize_axis_index(axis, x.ndim) != x.ndim - 1:
            raise opconform.Unsupported("XNNPACK's softmax runs along the last axis only")
        return flattened(x, axis=axis)


def _softmax(xnn: ctypes.CDLL, x: Any, rows: int, channels: int) -> Any:
    if channels == 0:
        raise opconform.Unsupported("XNNPACK's softmax needs at least one channel")
    padded = np.pad(x.ravel(), (0, EXTRA_BYTES // x.itemsize))
    y = np.full(x.shape, np.nan, x.dtype)
    buffers = c_void_p(padded.ctypes.data), c_void_p(y.ctypes.data)
    sizes = [c_size_t(channels)] * 3  # with the strides of the input and the output
    operator, flags, no_threads = c_void_p(), c_uint32(0), None
    try:
        if hasattr(xnn, "xnn_reshape_softmax_nc_f32"):
            _check(xnn.xnn_create_softmax_nc_f32(flags, byref(operator)))
            _check(xnn.xnn_reshape_softmax_nc_f32(operator, *sizes, c_size_t(rows), no_threads))
            _check(xnn.xnn_setup_softmax_nc_f32(operator, *buffers))
        else:  # the interface of 2022, which Debian ships
            _check(xnn.xnn_create_softmax_nc_f32(*sizes, flags, byref(operator)))
            _check(xnn.xnn_setup_softmax_nc_f32(operator, c_size_t(rows), *buffers, no_threads))
        _check(xnn.xnn_run_operator(operator, no_threads))
    finally:
        if operator:
            xnn.xnn_delete_operator(operator)
    return y


def _check(status: int) -> None:
    if status == UNSUPPORTED_HARDWARE:
        raise opconform.Unsupported("XNNPACK has no kernel for this processor")
    if status:
        raise RuntimeError(f"XNNPACK returned status {status}")
