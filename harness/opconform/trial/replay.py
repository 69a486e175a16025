"""Keeps a target's responses, so that they can be judged again without calling it again."""

from opconform.execute.in_process import Executor, Request, Response


class Replay:
    """An executor that gives the kept responses in order, and then runs and keeps new ones."""

    def __init__(self, executor: Executor, responses: list[Response]) -> None:
        self.target, self._executor = executor.target, executor
        self._responses, self._given = responses, 0

    def run(self, request: Request) -> Response:
        if self._given == len(self._responses):
            self._responses.append(self._executor.run(request))
        self._given += 1
        return self._responses[self._given - 1]

    def close(self) -> None:
        self._executor.close()
