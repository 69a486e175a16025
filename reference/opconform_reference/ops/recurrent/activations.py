"""The activation functions that a recurrent layer may name, and their parameters."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from opconform_reference.core.attr import Floats
from opconform_reference.core.dtypes import Array
from opconform_reference.core.validity import require
from opconform_reference.ops.activation.sigmoids import logistic


class _Formula(NamedTuple):
    function: Callable[[Array, float, float], Array]  # of x, alpha and beta
    # The size of the terms that may cancel in it, to which its error is in proportion, as to |y|.
    scale: Callable[[float, float], float]
    defaults: tuple[float | None, ...] = ()  # of alpha, then beta, as far as it takes them


_FORMULAS = {
    "Relu": _Formula(lambda x, a, b: np.maximum(x, 0), lambda a, b: 0),
    "Tanh": _Formula(lambda x, a, b: np.tanh(x), lambda a, b: 1),
    "Sigmoid": _Formula(lambda x, a, b: logistic(x), lambda a, b: 1),
    "Affine": _Formula(lambda x, a, b: a * x + b, lambda a, b: b, (1.0, 0.0)),
    "LeakyRelu": _Formula(lambda x, a, b: np.where(x >= 0, x, a * x), lambda a, b: 0, (0.01,)),
    "ThresholdedRelu": _Formula(lambda x, a, b: np.where(x < a, 0, x), lambda a, b: 0, (1.0,)),
    "ScaledTanh": _Formula(lambda x, a, b: a * np.tanh(b * x), lambda a, b: a, (None, None)),
    "HardSigmoid": _Formula(lambda x, a, b: np.clip(a * x + b, 0, 1), lambda a, b: b, (0.2, 0.5)),
    "Elu": _Formula(lambda x, a, b: np.where(x >= 0, x, a * np.expm1(x)), lambda a, b: a, (1.0,)),
    "Softsign": _Formula(lambda x, a, b: x / (1 + np.abs(x)), lambda a, b: 0),
    "Softplus": _Formula(lambda x, a, b: np.logaddexp(x, 0), lambda a, b: 1),
}


class Activation(NamedTuple):
    name: str
    alpha: float = 0.0
    beta: float = 0.0

    def __call__(self, x: Array) -> Array:
        return _FORMULAS[self.name].function(x, self.alpha, self.beta)

    @property
    def scale(self) -> float:
        return abs(_FORMULAS[self.name].scale(self.alpha, self.beta))


def readings(names: Sequence[str], alphas: Floats, betas: Floats) -> list[list[Activation]]:
    """Return the activations with their parameters, under each reading of "consumed in order".

    In the first, only a function that takes a parameter consumes one. If a list has an entry for
    every function, each may also take its own.
    """
    for name in names:
        require(name in _FORMULAS, f"{name!r} is none of {', '.join(_FORMULAS)}")
    consumed = _with_parameters(names, alphas, betas, by_position=False)
    if len(names) not in (len(alphas), len(betas)):
        return [consumed]
    own = _with_parameters(names, alphas, betas, by_position=True)
    return [consumed] if own == consumed else [consumed, own]


def _with_parameters(
    names: Sequence[str], alphas: Floats, betas: Floats, by_position: bool
) -> list[Activation]:
    lists, activations = (alphas, betas), []
    left = list(map(iter, lists))
    for position, name in enumerate(names):
        parameters = []
        for given, rest, default in zip(lists, left, _FORMULAS[name].defaults, strict=False):
            is_own = by_position and len(given) == len(names)
            value = given[position] if is_own else next(rest, default)
            require(value is not None, f"{name} needs an alpha and a beta")
            parameters.append(float(np.float32(value)))
        activations.append(Activation(name, *parameters))
    return activations
