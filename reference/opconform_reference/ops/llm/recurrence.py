"""The recurrence of LinearAttention, with the error that a kernel's state may have at each token.

docs/bounds/llm.md derives the bounds. Arrays are [token, batch, head, ...] here.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array

# A chunked kernel takes differences of running sums of the decay, over up to this many tokens.
_CHUNK = 128
_TINY = np.finfo(np.float64).tiny


class Tokens(NamedTuple):
    queries: Array  # [..., query of this head, key size], already scaled
    keys: Array  # [..., key size]
    values: Array  # [..., value size]
    decay: Array | None  # [..., key size or 1], as logarithms
    beta: Array | None  # [..., 1]


class _Box:
    """A bound on each element's error. It is sharp if no step mixes the rows of the state."""

    def __init__(self, state: Array) -> None:
        self.bounds = np.zeros(state.shape)

    def decay(self, factors: Array) -> None:
        self.bounds *= factors[..., None]

    def add(self, errors: Array) -> None:
        self.bounds += errors

    def of_state(self) -> Array:
        return self.bounds.copy()

    def of_outputs(self, queries: Array) -> Array:
        return np.asarray(np.abs(queries) @ self.bounds)


class _Ellipsoid:
    """An ellipsoid that holds the error of each column of the state, in units of its own scale.

    The delta rule multiplies the error by I - beta k k^T. That shrinks it, but would make a box
    around it grow exponentially. With the matrix P, q^T error is at most sqrt(q^T P q).
    """

    def __init__(self, state: Array, values: Array) -> None:
        sizes = (np.abs(finite(x)).max(axis, initial=0) for x, axis in ((state, -2), (values, 0)))
        largest = np.maximum(*sizes)[..., None, :]
        self.scales = np.where(largest > 0, largest, _TINY)
        self.matrix = np.zeros((*state.shape[:-1], state.shape[-2]))

    def decay(self, factors: Array) -> None:
        self.matrix *= factors[..., None] * factors[..., None, :]

    def erase(self, key: Array, beta: Array) -> None:
        """Multiply by I - beta k k^T on both sides."""
        row, column = key[..., None, :], (beta * key)[..., None]
        self.matrix -= column * (row @ self.matrix)
        self.matrix -= (self.matrix @ column) * row

    def add(self, errors: Array, key: Array, along_key: Array) -> None:
        """Add a box of errors, and the key times an error for each column.

        Ellipsoids P_i add up to no more than sum(t_i) sum(P_i / t_i), for any positive t_i. The
        roots of their traces give the least trace.
        """
        box, factor = ((x / self.scales).max(-1) for x in (errors, along_key))
        length = np.linalg.norm(key, axis=-1, keepdims=True)
        diagonal = np.einsum("...ii->...i", self.matrix)  # a view
        radius = np.sqrt(np.abs(diagonal).sum(-1, keepdims=True))
        total = radius + box.sum(-1, keepdims=True) + factor * length
        self.matrix /= np.maximum(radius, _TINY)[..., None]
        self.matrix += (factor * (key / np.maximum(length, _TINY)))[..., None] * key[..., None, :]
        diagonal += box
        self.matrix *= total[..., None]

    def of_state(self) -> Array:
        return np.asarray(
            np.sqrt(np.abs(np.einsum("...ii->...i", self.matrix)))[..., None] * self.scales
        )

    def of_outputs(self, queries: Array) -> Array:
        squares = ((queries @ self.matrix) * queries).sum(-1, keepdims=True)
        return np.asarray(np.sqrt(np.abs(squares)) * self.scales)


class Step(NamedTuple):
    output: Array
    output_error: Array
    state: Array
    state_error: _Box | _Ellipsoid  # it changes with the next step


def run(tokens: Tokens, state: Array, ctx: Context) -> Iterator[Step]:
    """Yield what each token gives."""
    key_size = state.shape[-2]
    errors = _Box(state) if tokens.beta is None else _Ellipsoid(state, tokens.values)
    dot_error = key_size * ctx.u_sum + 4 * ctx.u
    # A chunked kernel multiplies keys by each other, and by queries, before it meets the values.
    update_error = math.sqrt(key_size) * ctx.u_sum + 4 * ctx.u
    decay_errors = None if tokens.decay is None else _decay_errors(tokens.decay, ctx)
    for time, (queries, key, value) in enumerate(zip(*tokens[:3], strict=True)):
        local = np.zeros(state.shape)
        if tokens.decay is not None and decay_errors is not None:
            factors = np.exp(tokens.decay[time])
            state = state * factors[..., None]
            errors.decay(factors)
            local = decay_errors[time][..., None] * np.abs(state)
        row, update = key[..., None, :], value[..., None, :]
        if tokens.beta is not None:
            beta = tokens.beta[time][..., None]
            misread = np.abs(row) @ (dot_error * np.abs(state) + local) + 4 * ctx.u * np.abs(update)
            update = beta * (update - row @ state)
        written = key[..., None] * update
        state = state + written
        size = np.abs(state)
        local += 2 * ctx.u_sum * size + update_error * np.abs(written)
        if isinstance(errors, _Box):
            errors.add(finite(local) + ctx.floor)
        else:
            errors.erase(key, beta[..., 0])
            errors.add(finite(local), key, finite(np.abs(beta) * misread))
        output_error = errors.of_outputs(queries) + dot_error * (np.abs(queries) @ size)
        yield Step(queries @ state, output_error, state, errors)


def _decay_errors(decay: Array, ctx: Context) -> Array:
    """Return the relative error of each token's decay: Exp's, plus a rounding of a running sum."""
    size = np.abs(finite(decay))
    running = np.cumsum(size, 0)
    running[_CHUNK:] -= running[:-_CHUNK].copy()
    is_lost = np.exp(decay) < ctx.floor  # a factor that underflows may keep none of its digits
    return np.asarray((8 + 2 * size) * ctx.u + np.abs(running) * ctx.u_sum + is_lost)
