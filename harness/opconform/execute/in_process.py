"""Calls a kernel or a runtime, in this process, and says how it went."""

import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from opconform.buffers.guarded import GuardedOutput, never_written
from opconform.buffers.libraries import CannotHold, to_numpy
from opconform.execute.effects import WrongStructure
from opconform.execute.fatal_errors import is_caught_crash, is_device_assert, ruins_the_device
from opconform.execute.kernel_run import KernelCall, KernelRun
from opconform.execute.returned import plain
from opconform.model.program import Model, OnnxBytes
from opconform.target.kernel import NotTheKernelsFault, Unsupported
from opconform.target.target import Target
from opconform.wording import describe_exception

_HARNESS = Path(__file__).parents[1]


Request = KernelCall | Model | OnnxBytes


class Response(NamedTuple):
    """`kind` is `returned`, `unsupported`, `error` (ours), or a kind of failure."""

    kind: str
    outputs: tuple[Any, ...] = ()
    summary: str = ""
    details: tuple[str, ...] = ()
    spoils_process: bool = False  # later calls in it can't be trusted


class Executor(Protocol):
    """Where a target's code runs."""

    target: Target

    def run(self, request: Request) -> Response: ...

    def close(self) -> None: ...


class InProcess:
    """An exception among `stops` is the user's wish to end the run, wherever it is raised."""

    def __init__(
        self, target: Target, stops: tuple[type[BaseException], ...] = (KeyboardInterrupt,)
    ) -> None:
        self.target, self._stops = target, stops
        self.raised: BaseException | None = None  # by the latest request, for a debugger
        self._has_asserted = False

    def run(self, request: Request) -> Response:
        response = self._run(request)
        if response.kind == "exception" and response.spoils_process:
            # A device repeats its assert to every later call, which has refused nothing.
            if self._has_asserted:
                problem = "a device-side assert in an earlier sample has ruined this process"
                return Response("error", (), f"{problem}: run with --opconform-isolate=yes")
            self._has_asserted = True
        return response

    def _run(self, request: Request) -> Response:
        self.raised = None
        try:
            if isinstance(request, KernelCall):
                return self._call_kernel(request)
            runtime: Any = self.target.runtime
            if isinstance(request, OnnxBytes):
                run = runtime.prepare_onnx(request.model, request.feeds)
            else:
                run = runtime.prepare(request)
            return self._attempt(lambda: tuple(run()))
        except (Unsupported, CannotHold) as why:
            return Response("unsupported", summary=str(why))
        except Exception as error:
            return Response("error", (), describe_exception(error), _frames(error))

    def close(self) -> None:
        self.raised = None

    def _call_kernel(self, call: KernelCall) -> Response:
        if call.outs == () and not self.target.kernels[call.kernel].can_refuse:
            raise Unsupported("invalid input has no output shape to give a kernel with `out`")
        response, outs = self._call_once(call, again=False)
        if response.kind != "returned" or not any(out.poisoned().any() for out in outs):
            return response
        # The poison may be the right value: an element that is written loses the other poison too.
        second, others = self._call_once(call, again=True)
        if second.kind != "returned":
            return second
        faults = [
            fault for pair in zip(outs, others, strict=True) for fault in never_written(*pair)
        ]
        return _memory_failure(faults) if faults else response

    def _call_once(self, call: KernelCall, again: bool) -> tuple[Response, list[GuardedOutput]]:
        run = KernelRun(self.target, call, again)
        response = self._attempt(run)
        try:
            # The device itself may know better than the kernel's exception what went wrong.
            run.library.synchronize()
            if response.spoils_process:
                return response, run.outs
            run.library.bring_back()
        except Exception as error:
            return _ruined(error), run.outs
        faults, overrun = run.faults()
        return _memory_failure(faults, overrun) if faults else response, run.outs

    def _attempt(self, run: Callable[[], tuple[Any, ...]]) -> Response:
        """Run the code under test. NumPy's warnings are no verdict, even where they are errors."""
        try:
            with np.errstate(all="ignore"):
                return _read(run())
        except self._stops as stop:
            raise KeyboardInterrupt(*stop.args) from None
        except WrongStructure as error:
            return Response("structure", (), str(error))
        except NotTheKernelsFault as error:
            return Response("error", (), str(error), _frames(error.__cause__ or error))
        except BaseException as error:
            is_fatal = ruins_the_device(error) or is_caught_crash(error)
            if _is_a_skip(error) and not is_fatal:
                return Response("unsupported", summary=str(error))
            self.raised, summary = error, describe_exception(error)
            if isinstance(error, SystemExit):
                return Response(
                    "crash", (), f"the kernel called exit({error.code!r})", _frames(error)
                )
            if is_caught_crash(error):
                return Response("crash", (), summary, _frames(error), spoils_process=True)
            if is_fatal:
                return _ruined(error)
            return Response("exception", (), summary, _frames(error))


def _is_a_skip(error: BaseException) -> bool:
    """Return whether the error is `Unsupported` or from `pytest.skip`.

    Neither counts as a refusal of invalid input.
    """
    if isinstance(error, Unsupported):
        return True
    pytest = sys.modules.get("pytest")  # a worker process does not import it
    return pytest is not None and isinstance(error, pytest.skip.Exception)


def _read(outputs: tuple[Any, ...]) -> Response:
    try:
        return Response("returned", plain(to_numpy(outputs)))
    except (TypeError, BufferError, RecursionError) as error:
        return Response("structure", (), f"the result can't be read: {describe_exception(error)}")


def _memory_failure(faults: Sequence[str], overrun: bool = False) -> Response:
    return Response("memory", (), faults[0], tuple(faults[1:]), overrun)


def _ruined(error: BaseException) -> Response:
    """Return the response for an error that has ruined a GPU's context.

    An assert is the only way for a GPU kernel to refuse its input, so it is not a crash.
    """
    summary = describe_exception(error)
    if is_device_assert(error):
        return Response("exception", (), summary, _frames(error), spoils_process=True)
    summary = f"the device's context is lost: {summary}"
    return Response("crash", (), summary, _frames(error), spoils_process=True)


def _frames(error: BaseException) -> tuple[str, ...]:
    """Return the first and the last few places in a traceback that are not the harness's."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [each for each in frames if not Path(each.filename).is_relative_to(_HARNESS)]
    shown = theirs[:1] + theirs[1:][-2:]
    return tuple(f"at {each.filename}:{each.lineno}: {each.line}" for each in shown)
