"""Right scatters, which combine an element's updates in different orders and precisions."""

import numpy as np

import opconform

STEPS = {"add": np.add, "mul": np.multiply, "max": np.maximum, "min": np.minimum}


def backwards_in_place(x, index, updates, step):
    """As ONNX defines it, with the output rounded after each update."""
    y = x.copy()
    step.at(y, tuple(each[::-1] for each in index), updates[::-1])
    return y


def in_float32(x, index, updates, step):
    y = x.astype(np.float64 if x.dtype == np.float64 else np.float32)
    step.at(y, index, updates.astype(y.dtype))
    return y.astype(x.dtype)


def skipping_nan(x, index, updates, step):
    return in_float32(x, index, updates, {np.maximum: np.fmax, np.minimum: np.fmin}.get(step, step))


def updates_first(x, index, updates, step):
    """The updates are reduced by themselves, and meet the data last."""
    identity = {np.maximum: -np.inf, np.minimum: np.inf}.get(step, step.identity)
    reduced = np.full_like(x, identity)
    step.at(reduced, index, updates)
    return step(x, reduced)


def scatters(combine):
    target = opconform.Target(f"layout-{combine.__name__.replace('_', '-')}")
    floats = ["float16", "bfloat16", "float32", "float64"]

    def scatter(x, index, updates, reduction):
        if reduction == "none":
            raise opconform.Unsupported("reductions only")
        if reduction == "mean":
            return averaged(x, tuple(index), updates)
        return combine(x, tuple(index), updates, STEPS[reduction])

    def averaged(x, index, updates):
        wide = np.float64 if x.dtype == np.float64 else np.float32
        counts = np.ones(x.shape, wide)
        np.add.at(counts, index, 1)
        total = combine(x.astype(wide), index, updates.astype(wide), np.add)
        return (total * (1 / counts)).astype(x.dtype)

    @target.kernel("ScatterElements", dtypes=floats)
    @target.kernel("ScatterElements", dtypes=floats, since=29)
    def scatter_elements(x, indices, updates, *, axis, reduction):
        index = np.indices(indices.shape)
        index[axis] = indices
        return scatter(x, index, updates, reduction)

    @target.kernel("ScatterND", dtypes=floats)
    @target.kernel("ScatterND", dtypes=floats, since=29)
    def scatter_nd(x, indices, updates, *, reduction):
        return scatter(x, np.moveaxis(np.atleast_2d(indices), -1, 0), updates, reduction)

    return target


TARGETS = [scatters(each) for each in (backwards_in_place, in_float32, skipping_nan, updates_first)]
