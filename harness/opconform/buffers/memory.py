"""Blocks of memory with room either side of an array, and perhaps a page that faults."""

import ctypes
import mmap
import sys
from typing import NamedTuple

import numpy as np

from opconform_reference.core.dtypes import Array

ALIGNMENT = 64
ZONE = 4096  # bytes either side; a multiple of every device's alignment


class Edge(NamedTuple):
    """Asks that one side of an array lie at the edge of a page."""

    side: str  # "start" or "end"
    faults: bool  # whether touching the page beyond is a fault
    slack: int = 0  # bytes that may be read past the end
    aligned: bool = False  # whether the start must stay aligned, at the price of more slack


def allocate(span: int, skew: int, filler: int) -> tuple[Array, int]:
    """Return aligned memory filled with `filler`, and the array's offset in it."""
    size = ZONE + skew + span + ZONE
    raw = np.empty(size + ALIGNMENT, np.uint8)
    raw.fill(filler)
    start = -_address(raw.data) % ALIGNMENT
    return raw[start : start + size], ZONE + skew


def allocate_at_edge(span: int, itemsize: int, filler: int, edge: Edge) -> tuple[Array, int]:
    """Allocate as `allocate` does, against a page that faults. The memory excludes that page."""
    page = mmap.PAGESIZE
    needed = _round_up(span + edge.slack, ALIGNMENT if edge.aligned else itemsize)
    size = _round_up(needed + ZONE, page)
    raw = mmap.mmap(-1, size + page)
    whole = np.frombuffer(raw, np.uint8)
    whole[:] = filler
    if edge.faults:
        _forbid(_address(raw) + (size if edge.side == "end" else 0), page)
    return (whole[:size], size - needed) if edge.side == "end" else (whole[page:], 0)


def _address(raw: memoryview | mmap.mmap) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(raw))


def _round_up(size: int, unit: int) -> int:
    return size + -size % unit


def _forbid(address: int, size: int) -> None:
    region = ctypes.c_void_p(address), ctypes.c_size_t(size)
    if sys.platform == "win32":
        no_access, old = 1, ctypes.byref(ctypes.c_ulong())
        failed = not ctypes.windll.kernel32.VirtualProtect(*region, no_access, old)
    else:
        failed = ctypes.CDLL(None).mprotect(*region, 0)
    if failed:
        raise OSError("a guard page can't be set")
