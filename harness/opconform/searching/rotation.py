"""The order in which a search takes its samples and their variations."""

import collections
import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from opconform.model.sample import Sample

# The first numbers try each change once, so a sample that gets few turns takes them at random.
_SHUFFLED = 64
# Working out how a sample can vary costs more than a variation, so each turn has several.
_FIRST_TURN, _LONGEST_TURN = 8, 64


@dataclass
class Seat:
    """An example's place in the rotation."""

    example: Sample
    drawn: int = 0
    is_retired: bool = False

    def numbers(self) -> list[int]:
        """Return the numbers of its next variations, none of which it has had before."""
        first = random.Random(self.example.seed).sample(range(1, _SHUFFLED + 1), _SHUFFLED)
        start = self.drawn
        self.drawn += min(max(start, _FIRST_TURN), _LONGEST_TURN)
        return [first[n] if n < _SHUFFLED else n + 1 for n in range(start, self.drawn)]


def rotation(examples: Iterable[Sample], seed: int) -> Iterator[Seat]:
    """Yield seats until all are retired: the ops in turn, each op's cases, each case's samples.

    So an op or a case with many samples gets no more time than one with few.
    """
    seats = [Seat(example) for example in examples]
    random.Random(seed).shuffle(seats)
    ops = _grouped(seats, lambda x: "a graph" if x.graph and not x.op else x.op_name)
    return _in_turn(
        _in_turn(_in_turn(map(_turns, case)) for case in _grouped(op, lambda x: x.case.location))
        for op in ops
    )


def _grouped(seats: Iterable[Seat], key: Callable[[Sample], object]) -> Iterable[list[Seat]]:
    groups: dict[object, list[Seat]] = {}
    for seat in seats:
        groups.setdefault(key(seat.example), []).append(seat)
    return groups.values()


def _turns(seat: Seat) -> Iterator[Seat]:
    return itertools.takewhile(lambda _: not seat.is_retired, itertools.repeat(seat))


def _in_turn(sources: Iterable[Iterator[Seat]]) -> Iterator[Seat]:
    queue = collections.deque(sources)
    while queue:
        source = queue.popleft()
        if seat := next(source, None):
            yield seat
            queue.append(source)
