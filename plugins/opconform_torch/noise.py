"""Narrows limits that have grown too wide, by replaying the program with noise.

The rules can't see that errors cancel, as they do in a norm or a recurrence, so after many layers
their limits say little. In a run with noise, each step's result is moved by its own error alone,
and the later steps carry that forward as they would a kernel's.
"""

import contextlib
import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from opconform.model.program import Program, Step
from opconform_reference.core.context import Precision
from opconform_torch.arithmetic import coarsest, unit_of
from opconform_torch.operation import leaves
from opconform_torch.recording.record import kind_of_step
from opconform_torch.replay import Replay, has_many_sums
from opconform_torch.rules import ESTIMATE, SOFTMAX
from opconform_torch.tracked import Tracked, distance, magnitude

RANDOM_RUNS, BIASED_RUNS = 12, 2
# The noise is twice each step's deviation, and so about five times a real rounding error. That
# makes some run take each decision the other way, if a kernel might.
_AMPLITUDE = 2
_RMS_FACTOR, _FARTHEST_FACTOR = 2.5, 1.5
# A limit is too wide if it is over this share of a typical value, and over so many roundings.
_WIDE_SHARE, _WIDE_ROUNDINGS = 2.0**-10, 32
_WORTHWHILE_GAIN = 2
_MOST_KEPT = 2**24  # elements whose own errors are kept between runs


def narrowed_by_noise(
    program: Program,
    inputs: Mapping[str, Tracked],
    precision: Precision,
    outputs: Mapping[str, Tracked],
) -> dict[str, Tracked]:
    """Return the outputs, with an estimate in place of each limit that is far wider than that."""
    wide = {name: x for name, x in outputs.items() if has_many_sums(program) and _is_too_wide(x)}
    if not wide:
        return dict(outputs)
    squares, farthest = ({n: torch.zeros_like(x.size) for n, x in wide.items()} for _ in range(2))
    completed = 0
    for run, results in _NoisyRuns(program, inputs, precision):
        completed += 1
        for name, x in wide.items():
            moved = distance(results[name].value, x.value)
            squares[name] += moved.square() * (run < RANDOM_RUNS)
            farthest[name] = torch.maximum(farthest[name], moved)
    if completed < RANDOM_RUNS + BIASED_RUNS:
        return dict(outputs)
    narrowed = {
        n: _narrowed(x, (squares[n] / RANDOM_RUNS).sqrt(), farthest[n]) for n, x in wide.items()
    }
    return {**outputs, **narrowed}


def _is_too_wide(x: Tracked) -> bool:
    if x.error is None or not x.value.numel():
        return False
    typical, error = x.size.square().mean().sqrt(), x.error.median()
    share = max(_WIDE_SHARE, _WIDE_ROUNDINGS * unit_of(coarsest(x.held)))
    # A result that is zero but for float64's own errors can't be told from zero by any limit.
    return bool(error > share * typical and (error.isinf() or typical > error * 2.0**-24))


def _narrowed(x: Tracked, rms: Tensor, farthest: Tensor) -> Tracked:
    # By chance, so few runs can leave an element almost still. The median guards against that.
    rms = torch.maximum(rms, rms.median())
    error = torch.maximum(_RMS_FACTOR * rms, _FARTHEST_FACTOR * farthest).minimum(x.errors())
    if not _WORTHWHILE_GAIN * error.median() < x.errors().median():
        return x
    why = x.estimate or "the function is too deep for the rules, so runs with noise set it"
    return replace(x, error=error, variance=None, ends=None, estimate=why)


class _NoisyRuns:
    """A step's own error hardly changes with the noise, so later runs take it from the first."""

    def __init__(
        self, program: Program, inputs: Mapping[str, Tracked], precision: Precision
    ) -> None:
        self._program, self._inputs = program, inputs
        self._replay = Replay(program, inputs, precision, with_all_statistics=True)
        self._known: dict[tuple[str, ...], list[tuple[Tracked, Tensor | None]]] = {}
        self._room = _MOST_KEPT

    def __iter__(self) -> Iterator[tuple[int, dict[str, Tracked]]]:
        for run in range(RANDOM_RUNS + BIASED_RUNS):
            apply = functools.partial(self._apply, run, torch.Generator().manual_seed(run))
            # Noise can change a decision on which the shapes of later steps depend.
            with contextlib.suppress(RuntimeError, IndexError):
                yield run, self._program.run(self._inputs, apply)

    def _apply(
        self, run: int, generator: Any, step: Step, operands: Sequence[Any]
    ) -> list[Tracked]:
        return [
            x
            if noise is None
            else replace(x, value=x.value + noise * _signs(x.value, run, generator))
            for x, noise in self._with_amplitudes(step, operands)
        ]

    def _with_amplitudes(
        self, step: Step, operands: Sequence[Any]
    ) -> list[tuple[Tracked, Tensor | None]]:
        if known := self._known.get(step.outputs):
            values = leaves(Tensor, self._replay.operation(step, operands).run(half_to_float=False))
            return [(replace(x, value=y), size) for (x, size), y in zip(known, values, strict=True)]
        undecided = replace(step, attrs={**step.attrs, "decisions": {}})
        kind, results = kind_of_step(step), self._replay.apply(undecided, operands)
        # A backward kernel works a softmax out again, so each step that reads it adds new noise.
        found = [(x if kind is SOFTMAX else x.as_certain(x.value), _amplitude(x)) for x in results]
        size = sum(x.value.numel() for x in results)
        are_floats = all(x.is_float for x in (*operands, *results))
        if kind.computes and kind is not ESTIMATE and are_floats and size <= self._room:
            self._known[step.outputs], self._room = found, self._room - size
        return found


def _amplitude(x: Tracked) -> Tensor | None:
    return None if x.error is None else _AMPLITUDE * magnitude(x.deviations())


def _signs(values: Tensor, run: int, generator: Any) -> Tensor:
    """Return the way in which each element moves.

    Equal values round alike, so in every other run they move alike. In the last two runs, all
    elements move towards zero and then away from it, as they would for a wrong common factor.
    """
    if run >= RANDOM_RUNS:
        return values.sgn().nan_to_num(0.0) * (run % 2 - 0.5) / _AMPLITUDE
    if run % 2:
        return torch.randint(2, values.shape, generator=generator).to(values.device) * 2 - 1
    bits = values.real.float().view(torch.int32).long()
    for _ in range(2):
        bits = (bits ^ (bits >> 29)) * int(torch.randint(2**62, (), generator=generator) | 1)
    return (bits > 0) * 2 - 1
