"""Right determinants in float32: several eliminations, and the formula of cofactors."""

import numpy as np

import opconform


def pivots(x, complete=False):
    """Return the pivots of a batch of matrices, with the signs of the swaps."""
    each, found = np.arange(len(x)), np.ones(x.shape[:2], x.dtype)
    for step in range(x.shape[1]):
        x = x.copy()
        sizes = np.abs(x if complete else x[:, :, :1])
        row, column = np.divmod(
            sizes.reshape(len(x), sizes.shape[1] * sizes.shape[2]).argmax(1), sizes.shape[2]
        )
        x[each, 0], x[each, row] = x[each, row], x[each, 0]
        x[each, :, 0], x[each, :, column] = x[each, :, column], x[each, :, 0]
        pivot = x[:, :1, :1]
        found[:, step] = np.where((row > 0) != (column > 0), -1, 1) * pivot[:, 0, 0]
        x = x[:, 1:, 1:] - x[:, 1:, :1] * (1 / np.where(pivot == 0, 1, pivot)) * x[:, :1, 1:]
    return found


def by_rows(x):
    return pivots(x).prod(1)


def by_columns(x):
    return pivots(x.swapaxes(1, 2)).prod(1)


def complete_pivoting(x):
    return pivots(x, complete=True).prod(1)


def by_logarithms(x):
    found = pivots(x)
    return np.sign(found).prod(1) * np.exp(np.log(np.abs(found)).sum(1))


def by_cofactors(x):
    size = x.shape[1]
    if not 0 < size <= 4:
        return by_rows(x)
    minors = (by_cofactors(np.delete(x[:, 1:], column, 2)) for column in range(size))
    return sum((-1) ** column * x[:, 0, column] * minor for column, minor in enumerate(minors))


def determinants(way):
    target = opconform.Target(f"linalg-{way.__name__.replace('_', '-')}")

    @target.kernel("Det")
    def det(x):
        batch = x.shape[:-2]
        matrices = x.astype(np.float64 if x.dtype == np.float64 else np.float32)
        matrices = matrices.reshape(np.prod(batch, dtype=int), *x.shape[-2:])
        return way(matrices).reshape(batch).astype(x.dtype)

    return target


_WAYS = (by_rows, by_columns, complete_pivoting, by_logarithms, by_cofactors)
TARGETS = [determinants(way) for way in _WAYS]
