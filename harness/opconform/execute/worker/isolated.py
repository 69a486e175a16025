"""Runs a target in a worker process, so that a crash or a hang costs one sample."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from opconform.execute.in_process import Request, Response
from opconform.execute.kernel_run import KernelCall
from opconform.execute.worker.head_start import HeadStart
from opconform.execute.worker.process import Overdue, WorkerProcess, describe_end
from opconform.target.loading import TargetSpec
from opconform.target.target import Target
from opconform.wording import count, describe_exception, shorten

COMPILE_TIMEOUTS = 4  # the default allowance for a first call, in timeouts
_LOAD_SECONDS = 300.0
_START_ATTEMPTS = 2
_LAST_LINES = 5
_SAMPLES_NAMED = 20


class _End(NamedTuple):
    status: int | None  # None if we had to kill it
    output: tuple[str, ...]  # its last, as lines of a message
    samples: list[str]  # the ids of those that it ran, in order

    @property
    def how(self) -> str:
        return describe_end(self.status)


class Isolated:
    """`target` is what `spec` loads. The worker starts at the first request, and after a crash.

    `meanwhile` is called while the worker is busy. A `head_start` may supply the first worker.
    Its owner sets `sample` to the id that the next requests are for. A death during a request is
    that request's outcome. Any other goes to `deaths`, for which the owner must fail the run.
    """

    def __init__(
        self,
        target: Target,
        spec: TargetSpec,
        timeout: float = 60.0,
        compile_time: float | None = None,
        meanwhile: Callable[[], None] | None = None,
        head_start: HeadStart | None = None,
    ) -> None:
        self._meanwhile, self._head_start = meanwhile, head_start
        self.target, self._spec, self._timeout = target, spec, timeout
        self._compile_time = COMPILE_TIMEOUTS * timeout if compile_time is None else compile_time
        self._folder = Path.cwd()
        self._process: WorkerProcess | None = None
        self._places: dict[Any, int] = {}  # of the worker's kernels, by declaration
        self._compiled: set[int | None] = set()  # None stands for the runtime
        self._failed_starts: list[Response] = []
        self._ran: dict[str, None] = {}  # the samples that this worker has had, in order
        self.sample: str | None = None
        self.deaths: list[str] = []

    def run(self, request: Request) -> Response:
        try:
            return self._run(request)
        except BaseException:
            self._stop(at_once=True)  # or its late answer would be taken for the next request's
            raise

    def close(self) -> None:
        if death := self.retire():
            self.deaths.append(f"the worker of {self.target.name} {death}")

    def retire(self) -> str | None:
        """Let the worker exit. If it dies instead, or has died already, return how.

        The C library often notices a corrupted heap only when the process frees its memory.
        """
        if not self._process:
            return None
        was_idle = self._process.has_ended
        end = self._stop(at_once=False)
        if not (was_idle or end.status):
            return None
        when = "between samples" if was_idle else "as it exited"
        lines = [f"{end.how} {when}", *end.output]
        if end.samples:
            lines.append(f"one of the samples that it ran may be the cause: {_name(end.samples)}")
        return "\n  ".join(lines)

    def _run(self, request: Request) -> Response:
        if self._process and self._process.has_ended:
            self.close()
        if not self._process and (failure := self._start()):
            return failure
        process = self._process
        assert process
        message: Any = request
        place = None
        if isinstance(request, KernelCall):
            kernel = self.target.kernels[request.kernel]
            if (place := self._places.get(kernel.declaration)) is None:
                problem = f"a worker that loads {self._spec.text} finds no such {kernel.op} kernel"
                advice = "register it where the target is made, or use --opconform-isolate=no"
                return Response("error", (), f"{problem}: {advice}")
            message = (place, *request[1:])
        allowance = 0.0 if place in self._compiled else self._compile_time
        self._compiled.add(place)
        if self.sample:
            self._ran[self.sample] = None
        try:
            response = Response(*process.ask(message, self._timeout + allowance, self._meanwhile))
        except Overdue:
            extra = f", and {allowance:g} s more for a first call" if allowance else ""
            summary = f"no result within the timeout of {self._timeout:g} s{extra}"
            return Response("timeout", (), summary, self._stop(at_once=True).output)
        except ConnectionError:
            end = self._stop(at_once=False)
            details = end.output
            if earlier := [each for each in end.samples if each != self.sample]:
                details += (f"if it passes alone, suspect what ran before it: {_name(earlier)}",)
            if not process.channel.sent:
                return Response("error", (), f"the worker {end.how} between samples", details)
            return Response("crash", (), f"the process {end.how}", details)
        _show(process.take_output())
        if response.spoils_process:
            self._stop(at_once=True)
        return response

    def _start(self) -> Response | None:
        """Start a worker, and return an `error` response if that fails."""
        while len(self._failed_starts) < _START_ATTEMPTS:
            if (problem := self._try_to_start()) is None:
                # A worker that dies at one start in two has a fault too.
                self.deaths += [
                    "\n  ".join([f"{self.target.name}: {each.summary}", *each.details])
                    for each in self._failed_starts
                    if each.spoils_process
                ]
                self._failed_starts.clear()
                return None
            self._failed_starts.append(problem)
        return self._failed_starts[-1]

    def _try_to_start(self) -> Response | None:
        def failure(problem: str, output: tuple[str, ...], died: bool = False) -> Response:
            return Response("error", (), f"the worker process {problem}", output, died)

        seconds = max(_LOAD_SECONDS, self._timeout + self._compile_time)
        try:
            early = self._head_start.take() if self._head_start else None
            self._process = early or WorkerProcess(self._spec, self._folder)
            answer = self._process.load(seconds)
        except Overdue:
            return failure(f"did not load in {seconds:g} s", self._stop(at_once=True).output)
        except ConnectionError:
            end = self._stop(at_once=False)
            return failure(f"{end.how} while it loaded the target", end.output, died=True)
        except OSError as error:
            return failure(f"can't start: {describe_exception(error)}", ())
        if isinstance(answer, str):
            return failure(answer, self._stop(at_once=False).output)
        self._process.take_output()  # the parent's own load has printed the same
        # A module may register its kernels in another order each time, as from a set.
        self._places = {declaration: place for place, declaration in enumerate(answer)}
        self._compiled.clear()
        return None

    def _stop(self, at_once: bool) -> _End:
        process, self._process = self._process, None
        samples, self._ran = list(self._ran), {}
        if not process:
            return _End(None, (), samples)
        status, output = process.stop(at_once)
        _show(output)
        lines = [line for line in output.splitlines() if line.strip()][-_LAST_LINES:]
        return _End(status, tuple(f"output: {shorten(line, 300)}" for line in lines), samples)


def _name(samples: Sequence[str]) -> str:
    """Name the latest samples one by one, and any before them by their case files."""
    earlier, latest = samples[:-_SAMPLES_NAMED], samples[-_SAMPLES_NAMED:]
    files = Counter(each.rpartition("/")[0] for each in earlier)
    by_file = [f"{count(number, 'sample')} of {file}" for file, number in files.items()]
    return ", ".join([*by_file, *latest])


def _show(output: str) -> None:
    if output:
        print(output, end="")
