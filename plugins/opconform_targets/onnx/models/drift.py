"""Compares the outputs of the untouched model with those of the run in which each node was judged.

Both runs round in their own ways, and no bound survives a whole model. So the limit is an estimate:
a multiple of how far the outputs move when every node is off by its own bound.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform.compare.outputs import Mismatch
from opconform.expected.interval import UNDERFLOW_ONLY
from opconform.expected.outputs import expected_of_call
from opconform.inputs.seeds import generator
from opconform.wording import show
from opconform_reference.core import dtypes
from opconform_reference.core.context import Precision
from opconform_reference.core.dtypes import Array
from opconform_reference.core.outputs import Expected, map_tensors
from opconform_targets.onnx.models.graph import ModelGraph
from opconform_targets.onnx.models.tensors import Tensors

_MARGIN = 4
_SIGNS = (
    None,
    1.0,
    -1.0,
    None,
    None,
    None,
    None,
    None,
)  # of the errors in each run; None is random
_FEW_ROUNDINGS, _FEW_IN_FLOAT32 = 8, 64


def has_drifted(whole: Mapping[str, Any], judged: Mapping[str, Any]) -> bool:
    """Return whether any output has moved by more than a few roundings of its largest element."""
    return any(_distance(x, judged[name]) > _slack(judged[name]) for name, x in whole.items())


def judge_drift(
    graph: ModelGraph,
    inputs: Mapping[str, Array],
    whole: Mapping[str, Any],
    judged: Mapping[str, Any],
    precision: Precision,
) -> None:
    """Raise `Mismatch` if the outputs differ by more than the nodes' bounds can explain."""
    distances = {name: _distance(x, judged[name]) for name, x in whole.items()}
    limits = {name: _slack(judged[name]) for name in whole}
    for number, sign in enumerate(_SIGNS):
        noisy = _with_noise(graph, inputs, precision, sign, generator(f"drift/{number}"))
        for name in whole:
            limits[name] = max(limits[name], _MARGIN * _distance(noisy[name], judged[name]))
        # The limits only grow, so most models need one run.
        if not (beyond := [name for name in whole if distances[name] > limits[name]]):
            return
    name = beyond[0]
    got, before = whole[name], judged[name]
    if not _are_alike(got, before):
        kind, how = "structure", f"is {_describe(got)}, where it was {_describe(before)}"
    else:
        unit = "" if dtypes.dtype_of(got).is_float else " elements"
        kind, how = "value", f"moves by {distances[name]:.3g}{unit}, past {limits[name]:.3g}"
    raise Mismatch(
        kind,
        f"every node is right, but when no tensor is exposed, the output {name!r} {how}",
        [
            "note: suspect an optimization that spans many nodes, or the reuse of memory",
            "note: this limit is an estimate, from runs in which each node is off by its bound",
        ],
        distances[name],
    )


def _with_noise(
    graph: ModelGraph,
    inputs: Mapping[str, Array],
    precision: Precision,
    sign: float | None,
    rng: np.random.Generator,
) -> Tensors:
    def moved(x: Expected) -> Array:
        if x.error is None or not x.dtype.is_float:
            return x.rounded()
        signs = sign or rng.integers(0, 2, x.value.shape, np.int8) * 2 - 1
        with np.errstate(all="ignore"):
            # An exact result stays so: a mask's zero is often multiplied by 3e38 next.
            is_exact = (x.error < UNDERFLOW_ONLY) & (dtypes.round_to(x.value, x.dtype) == x.value)
            value = x.value + signs * ~is_exact * (x.error + x.dtype.unit * np.abs(x.value))
            return dtypes.cast(np.where(np.isfinite(x.value), value, x.value), x.dtype)

    tensors = Tensors(graph, inputs)
    for node in graph.nodes:
        step = tensors.step_of(node)
        call = step.call([tensors[name] if name else None for name in step.inputs])
        outputs = map_tensors(moved, expected_of_call(call, precision))
        tensors.update(zip(step.outputs, outputs, strict=False))
        tensors.release(node)
    return tensors


def _are_alike(a: Any, b: Any) -> bool:
    are_arrays = isinstance(a, np.ndarray) and isinstance(b, np.ndarray)
    return are_arrays and (a.dtype, a.shape) == (b.dtype, b.shape)


def _describe(value: Any) -> str:
    is_array = isinstance(value, np.ndarray)
    return f"{value.dtype} {show(value.shape)}" if is_array else f"a {type(value).__name__}"


def _distance(a: Any, b: Any) -> float:
    """Return the largest difference between floats, or else how many elements differ."""
    if isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
        return _distance(np.array([a[key] for key in b]), np.array([*b.values()]))
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        return max(map(_distance, a, b), default=0.0)
    if not _are_alike(a, b):
        return 0.0 if a is b else math.inf
    if not dtypes.dtype_of(a).is_float:
        return float(np.count_nonzero(a != b))
    a, b = dtypes.widen(a), dtypes.widen(b)
    differ = (a != b) & ~(np.isnan(a) & np.isnan(b))
    return float(np.nan_to_num(np.abs(a[differ] - b[differ]), nan=math.inf).max(initial=0.0))


def _slack(value: Any) -> float:
    if not isinstance(value, np.ndarray):
        return 0.0
    if not (dtype := dtypes.dtype_of(value)).is_float:
        return 1.0  # a near tie may fall either way
    sizes = np.abs(dtypes.widen(value))
    share = max(_FEW_ROUNDINGS * dtype.unit, _FEW_IN_FLOAT32 * dtype.working.unit)
    return share * float(sizes.max(where=np.isfinite(sizes), initial=0.0))
