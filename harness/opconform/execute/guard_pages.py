"""Catches stray reads: calls a kernel again with its arrays against pages that fault."""

from opconform.buffers.memory import Edge
from opconform.execute.in_process import Executor, Request, Response
from opconform.execute.kernel_run import KernelCall
from opconform.wording import count


class GuardPages:
    """Values and stray writes are judged on the first call, which is as without guard pages."""

    def __init__(self, executor: Executor) -> None:
        self.target, self._executor = executor.target, executor
        self._need_alignment: set[int] = set()  # kernels

    def run(self, request: Request) -> Response:
        response = self._executor.run(request)
        if isinstance(request, KernelCall) and response.kind in ("returned", "exception"):
            return self._probe(request, "end") or self._probe(request, "start") or response
        return response

    def close(self) -> None:
        self._executor.close()

    def _probe(self, call: KernelCall, side: str) -> Response | None:
        """Call the kernel against guard pages on one side, and return its failure if it has one.

        Further calls find out which array the fault was beside.
        """
        names = [f"input {index}" for index, x in enumerate(call.inputs) if x is not None]
        names += [f"output {index}" for index in range(len(call.outs or ()))]
        slack = self.target.kernels[call.kernel].over_read
        aligned = call.kernel in self._need_alignment

        def run(*guarded: str) -> Response:
            edges = {name: Edge(side, name in guarded, slack, aligned) for name in names}
            return self._executor.run(call._replace(edges=edges))

        response = run(*names)
        if response.kind != "crash":
            return response if response.kind in ("memory", "timeout", "error") else None
        if run().kind == "crash":  # so no guard page was the cause
            if aligned or side == "start":
                return response
            self._need_alignment.add(call.kernel)
            return self._probe(call, side)
        name = next((each for each in names[:-1] if run(each).kind == "crash"), names[-1])
        where = "past the end" if side == "end" else "before the start"
        if slack and side == "end":
            where = f"more than {count(slack, 'byte')} {where}"
        summary = f"the kernel read {where} of {name}"
        return Response("memory", (), summary, (f"at a guard page, {response.summary}",))
