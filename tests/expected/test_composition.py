"""The law of graphs: kernels that pass step by step pass when they are composed."""

import numpy as np
import pytest

from opconform.compare.outputs import Mismatch, compare
from opconform.expected.outputs import expected_of_call, expected_outputs
from opconform_reference.core import dtypes
from opconform_reference.core.call import FULL_PRECISION
from random_graphs import RandomGraph

DTYPES = ["float32", "float16", "bfloat16", "float64"]
GRAPHS = 60


def worst_kernels(way, rng):
    """Returns a function that runs a step, with every element as far off as its bound allows."""

    def apply(step, operands):
        truth = expected_of_call(step.call(operands), FULL_PRECISION)[: len(step.outputs)]
        results = []
        for true in truth:
            error = 0 if true.error is None else true.error
            # The error allowed for underflow is for flushing to zero, and not for leaving it.
            error = np.where((true.value == 0) & (error < 2.0**-100), 0, error)
            if true.dtype == "float64":
                error = error / 2  # the other half of the bound is the reference's own error
            low, high = true.between or (true.value - error, true.value + error)
            upwards = {
                "up": True,
                "down": False,
                "inwards": true.value < 0,
                "by step": rng.random() < 0.5,
                "random": rng.random(true.value.shape) < 0.5,
            }[way]
            results.append(dtypes.cast(np.where(upwards, high, low), true.dtype))
        compare(results, truth)
        return results

    return apply


def failure(outputs, expected):
    try:
        compare(outputs, expected)
    except Mismatch as mismatch:
        return None if mismatch.advisory else mismatch
    return None


def expected_of(graph):
    return expected_outputs(graph.program, graph.inputs, FULL_PRECISION, "seed")


@pytest.mark.parametrize("dtype", DTYPES)
def test_the_worst_kernels_that_pass_step_by_step_pass_composed(dtype):
    for seed in range(GRAPHS):
        graph = RandomGraph(seed, dtype)
        expected = expected_of(graph)
        for way in ("up", "down", "inwards", "by step", "random"):
            with np.errstate(all="ignore"):
                outputs = graph.program.run(graph.inputs, worst_kernels(way, graph.rng))
            found = failure(list(outputs.values()), expected)
            assert found is None, (seed, way, [step.op.name for step in graph.steps], str(found))


def test_the_limits_still_catch_a_small_error():
    caught = tried = 0
    for seed in range(GRAPHS):
        graph = RandomGraph(seed, "float32")
        first, *others = (
            graph.program.right_tensors(graph.inputs)[x] for x in graph.program.outputs
        )
        if (np.isfinite(first) & (first != 0)).any():
            tried += 1
            caught += bool(failure([first * np.float32(1.001), *others], expected_of(graph)))
    assert caught >= 0.9 * tried > GRAPHS / 2
