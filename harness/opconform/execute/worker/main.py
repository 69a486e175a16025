"""The worker's side: loads one target, and answers requests until its parent has no more."""

import contextlib
import os
import socket
import sys
from typing import Any, NoReturn

from opconform.execute.in_process import InProcess
from opconform.execute.kernel_run import KernelCall
from opconform.execute.worker.channel import Channel
from opconform.target.kernel import NotTheKernelsFault
from opconform.target.loading import TargetError


def main(descriptor: str) -> None:
    if sys.platform == "win32":
        link = socket.fromshare(sys.stdin.buffer.read())
    else:
        link = socket.socket(fileno=int(descriptor))
    link.set_inheritable(False)
    link.setblocking(True)
    sys.breakpointhook = _no_debugger
    with contextlib.suppress(ConnectionError):
        _serve(Channel(link))


def _serve(channel: Channel) -> None:
    spec, sys.argv, sys.path[:] = channel.receive()
    try:
        executor = InProcess(spec.load(), stops=())
    except TargetError as error:
        channel.send(str(error))
        return
    channel.send([kernel.declaration for kernel in executor.target.kernels])
    pid = os.getpid()
    while True:
        request = channel.receive()
        response = executor.run(KernelCall(*request) if isinstance(request, tuple) else request)
        if os.getpid() != pid:  # a kernel forked, and both came back
            os._exit(0)
        channel.send(tuple(response))
        del request, response


def _no_debugger(*arguments: Any, **keywords: Any) -> NoReturn:
    raise NotTheKernelsFault("breakpoint() needs --pdb or --opconform-isolate=no")
