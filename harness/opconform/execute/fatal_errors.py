"""Recognizes the exceptions that stand for a crash, after which a process can't be trusted."""

import re
from collections.abc import Iterator

# torch ends every CUDA error with advice on "device-side assertions", so those words are too few.
_ASSERT = re.compile(r"device-side assert triggered|(cuda|hip)ErrorAssert|CUDA_ERROR_ASSERT")
_GPU = re.compile(r"CUDA|cuda[A-Z]|HIP|hip[A-Z]")
# CUDA's driver_types.h says of these that the process must be relaunched. Libraries give them in
# the runtime's words, or by the runtime's or the driver's name for them.
_STICKY = re.compile(
    r"illegal.?(memory access|address|instruction)|misaligned.?address|launch.?fail"
    r"|launch.?time(d )?out|hardware.?stack.?error|invalid.?(program counter|pc\b|address.?space)"
    r"|not supported on global/shared address space"
    r"|error_?(contained|tensor_?memory_?leak|mps_?client_?terminated|external_?device)",
    re.IGNORECASE,
)
# This is all that these libraries say when their kernel faults, or an earlier one has.
_FAILED_IN_A_LIBRARY = re.compile(r"(CU|HIP)(BLAS|DNN|SPARSE|SOLVER)_STATUS_EXECUTION_FAILED")
_WINDOWS_ERROR = 0xC000_0000  # the severity bits of a structured exception's code


def is_device_assert(error: BaseException) -> bool:
    return any(_ASSERT.search(str(each)) for each in _with_causes(error))


def ruins_the_device(error: BaseException) -> bool:
    """Return whether a GPU's context will fail every call until its process ends."""
    texts = [f"{type(each).__name__}: {each}" for each in _with_causes(error)]
    return is_device_assert(error) or any(
        _FAILED_IN_A_LIBRARY.search(text) or (_GPU.search(text) and _STICKY.search(text))
        for text in texts
    )


def is_caught_crash(error: BaseException) -> bool:
    """Return whether the error is a crash that ctypes caught, as it does on Windows.

    It has words of its own for some, as in "exception: access violation reading 0x10", and gives
    the code of the others.
    """
    return any(
        str(each).startswith("exception: ")
        or (getattr(each, "winerror", None) or 0) & _WINDOWS_ERROR == _WINDOWS_ERROR
        for each in _with_causes(error)
        if isinstance(each, OSError)
    )


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    """Yield an exception and its causes, since a wrapper may raise one of its own."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
