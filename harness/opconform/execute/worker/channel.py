"""Carries requests and outcomes between a process and its worker, over a socket."""

import io
import pickle
import socket
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.buffers.layouts import bytes_of
from opconform.model.registry import default_registry
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType, Shape
from opconform_reference.core.op import USERS, Op


class Channel(io.RawIOBase):
    """If the socket has a timeout, `on_silence` is called each time that passes; it may raise."""

    def __init__(self, link: socket.socket, on_silence: Callable[[], None] = lambda: None) -> None:
        self._link, self._on_silence = link, on_silence
        self._reader = io.BufferedReader(self, 1 << 16)
        self.sent = 0  # bytes of the latest message

    def send(self, message: Any) -> None:
        # A small message is one piece, and a big array is a piece of its own that is not copied.
        pieces = _Pieces()
        pickler = pickle.Pickler(pieces, protocol=5)
        pickler.dispatch_table = _REDUCERS
        pickler.dump(message)
        self.sent = 0
        for piece in pieces:
            rest = memoryview(piece)
            while rest:
                sent = self._patiently(self._link.send, rest)
                rest, self.sent = rest[sent:], self.sent + sent

    def receive(self) -> Any:
        return pickle.load(self._reader)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._patiently(self._link.recv_into, buffer):
            return size
        raise ConnectionResetError("the other side has gone")

    def close(self) -> None:
        self._link.close()
        super().close()

    def _patiently(self, transfer: Callable[[Any], int], buffer: Any) -> int:
        while True:
            try:
                return transfer(buffer)
            except TimeoutError:
                self._on_silence()


class _Pieces(list[Any]):
    write = list.append


def _reduce_array(array: Array) -> Any:
    """Pickle an array several times faster than NumPy does, by sending its dtype's name alone."""
    name = dtypes.name_of(array.dtype)
    if name not in dtypes.ALL or not array.dtype.isnative:
        return array.__reduce__()
    return _array, (array.shape, name, pickle.PickleBuffer(bytes_of(array).data))


def _array(shape: Shape, dtype: str, data: Any) -> Array:
    return np.ndarray(shape, DType(dtype).numpy, data)


def _reduce_op(op: Op) -> Any:
    if op.domain != USERS:
        return _op, (op.name, op.since, op.domain)
    # The worker may not have imported the user's reference, and needs only its signature.
    operands = tuple(replace(each, value_range=None) for each in op.operands)
    return Op, (op.name, op.since, op.domain, None, operands, op.attrs, op.dtypes)


def _op(name: str, since: int, domain: str) -> Op | None:
    return default_registry().lookup(name, since, domain)


_REDUCERS: dict[type, Callable[[Any], Any]] = {np.ndarray: _reduce_array, Op: _reduce_op}
