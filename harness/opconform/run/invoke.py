"""Calls a kernel or a runtime, in this process, and says how it went."""

import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from opconform.program import Model
from opconform.run.kernel import Unsupported
from opconform.run.target import Target
from opconform.tensors.libraries import from_numpy, to_numpy
from opconform.wording import describe_exception
from opconform_reference import dtypes
from opconform_reference.dtypes import Array, Shape

_HARNESS = Path(__file__).parents[1]


class NotTheKernelsFault(Exception):
    """Raised inside a kernel, but by the harness."""


class KernelCall(NamedTuple):
    kernel: int  # its place among the target's
    inputs: tuple[Array | None, ...]  # never changed: the kernel gets copies
    layouts: tuple[str, ...]
    keywords: Mapping[str, Any]
    outs: tuple[tuple[Shape, str], ...] | None  # the shapes and dtypes of `out`, if it takes it


Request = KernelCall | Model


class Outcome(NamedTuple):
    """`kind` is `returned`, `unsupported`, `error` (ours), or a kind of failure."""

    kind: str
    outputs: tuple[Any, ...] = ()
    summary: str = ""
    details: tuple[str, ...] = ()
    spoils_process: bool = False


class Executor(Protocol):
    """Where a target's code runs."""

    target: Target

    def run(self, request: Request) -> Outcome: ...

    def close(self) -> None: ...


class InProcess:
    def __init__(self, target: Target, interruptible: bool = True) -> None:
        self.target = target

    def run(self, request: Request) -> Outcome:
        try:
            if isinstance(request, KernelCall):
                return _call_kernel(self.target, request)
            assert self.target.runtime
            run = self.target.runtime.prepare(request)
            return _attempt(lambda: tuple(run()))
        except Unsupported as why:
            return Outcome("unsupported", summary=str(why))
        except Exception as error:
            return Outcome("error", (), describe_exception(error), _frames(error))

    def close(self) -> None:
        pass


def _call_kernel(target: Target, call: KernelCall) -> Outcome:
    def hand_over(value: Any) -> Any:
        return from_numpy(value, target.arrays, target.device)

    inputs = [None if each is None else hand_over(each.copy()) for each in call.inputs]
    keywords = {name: hand_over(value) for name, value in call.keywords.items()}
    outs = tuple(hand_over(_poisoned(*each)) for each in call.outs or ())
    if outs:
        keywords["out"] = outs if len(outs) > 1 else outs[0]

    def run() -> tuple[Any, ...]:
        returned = target.kernels[call.kernel].call(inputs, keywords)
        return outs or (returned if isinstance(returned, tuple) else (returned,))

    outcome = _attempt(run)
    for index, (before, after) in enumerate(zip(call.inputs, inputs, strict=True)):
        if before is not None and before.tobytes() != to_numpy(after).tobytes():
            return Outcome("memory", summary=f"the kernel changed input {index}")
    return outcome


def _poisoned(shape: Shape, dtype: str) -> Array:
    array = np.empty(shape, dtypes.numpy_dtype(dtype))
    array.reshape(-1).view(np.uint8)[:] = 0xFF
    return array


def _attempt(run: Callable[[], tuple[Any, ...]]) -> Outcome:
    """Run the code under test. NumPy's warnings are no verdict, even where they are errors."""
    try:
        with np.errstate(all="ignore"):
            outputs = run()
    except (Unsupported, NotTheKernelsFault):
        raise
    except Exception as error:
        return Outcome("exception", (), describe_exception(error), _frames(error))
    return Outcome("returned", to_numpy(outputs))


def _frames(error: BaseException) -> tuple[str, ...]:
    """The first and the last few places in a traceback that are not the harness's."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [each for each in frames if not Path(each.filename).is_relative_to(_HARNESS)]
    shown = theirs[:1] + theirs[1:][-2:] or frames[-1:]
    return tuple(f"at {each.filename}:{each.lineno}: {each.line}" for each in shown)
