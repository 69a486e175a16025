"""Bugs of the random ops."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.fault import data, fault, given, right_result, with_input
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, widen

_UNIFORM, _NORMAL = ("RandomUniform", "RandomUniformLike"), ("RandomNormal", "RandomNormalLike")
_DRAWING = (*_UNIFORM, *_NORMAL, "Bernoulli", "Multinomial", "Dropout")


def _rearranged(call: Call, places: Callable[[Array], Array]) -> Any:
    """Return the right draws, with each element taking the draw from another place."""
    outputs = right_result(call)
    drawn = outputs[-1]
    moved = drawn.ravel()[places(np.arange(drawn.size))].reshape(drawn.shape)
    return _dropping(call, moved) if call.op.name == "Dropout" else moved


def _ratio(call: Call) -> float | None:
    """Return a Dropout's ratio, or None outside training."""
    return (0.5 if given(call, 1) is None else float(given(call, 1))) if given(call, 2) else None


def _dropping(call: Call, mask: Array, scale: float | None = None) -> Any:
    if (ratio := _ratio(call)) is None or mask.dtype != bool:
        return None
    return data(call) * mask * (scale or 1 / (1 - ratio)), mask


@fault("draws once for the whole tensor", *_DRAWING)
def constant(call: Call) -> Any:
    return _rearranged(call, np.zeros_like)


@fault("starts its generator again every 1,024 elements", *_DRAWING)
def repeated_block(call: Call) -> Any:
    return _rearranged(call, lambda places: places % 1024)


@fault("gives two threads the same draws", *_DRAWING)
def repeated_half(call: Call) -> Any:
    return _rearranged(call, lambda places: places % ((len(places) + 1) // 2))


@fault("uses each draw for two neighbours", *_DRAWING)
def repeated_neighbours(call: Call) -> Any:
    return _rearranged(call, lambda places: places // 2)


@fault("takes `high` for the width", *_UNIFORM)
def high_as_width(call: Call) -> Any:
    return right_result(call, high=call.attrs["low"] + call.attrs["high"])


@fault("covers only 97% of its range", *_UNIFORM)
def short_range(call: Call) -> Any:
    return right_result(call, high=0.03 * call.attrs["low"] + 0.97 * call.attrs["high"])


@fault("takes `scale` for the variance", *_NORMAL)
def scale_as_variance(call: Call) -> Any:
    return right_result(call, scale=call.attrs["scale"] ** 0.5)


@fault("draws with a deviation that is 6% too small", *_NORMAL)
def narrow_normal(call: Call) -> Any:
    return right_result(call, scale=0.94 * call.attrs["scale"])


@fault("cuts its draws off at two deviations", *_NORMAL)
def truncated_normal(call: Call) -> Any:
    mean, reach = call.attrs["mean"], 2 * call.attrs["scale"]
    return np.clip(widen(right_result(call)[0]), mean - reach, mean + reach)


@fault("gives 0 with the probability of 1", "Bernoulli")
def inverted(call: Call) -> Any:
    return with_input(call, 0, lambda p: 1 - widen(p))


@fault("rounds its probabilities to eighths", "Bernoulli")
def coarse(call: Call) -> Any:
    return with_input(call, 0, lambda p: np.rint(widen(p) * 8) / 8)


@fault("takes its input for probabilities, and not their logarithms", "Multinomial")
def no_exponential(call: Call) -> Any:
    return with_input(call, 0, lambda x: np.log(np.abs(widen(x))))


@fault("always takes the likeliest class", "Multinomial")
def greedy(call: Call) -> Any:
    return np.broadcast_to(data(call).argmax(1)[:, None], right_result(call)[0].shape)


@fault("draws from the first row for all", "Multinomial")
def first_row(call: Call) -> Any:
    return with_input(call, 0, lambda x: np.broadcast_to(x[:1], x.shape))


@fault("does not scale what it keeps", "Dropout")
def unscaled(call: Call) -> Any:
    return _dropping(call, right_result(call)[-1], scale=1.0)


@fault("keeps the share that it should drop", "Dropout")
def keeps_the_ratio(call: Call) -> Any:
    return _dropping(call, ~right_result(call)[-1])


@fault("returns the mask of another draw", "Dropout")
def other_mask(call: Call) -> Any:
    y, mask = right_result(call)
    return y, np.roll(mask, 1)


@fault("drops elements outside training", "Dropout")
def always_trains(call: Call) -> Any:
    return right_result(call, call.inputs[0], given(call, 1), np.array(True))
